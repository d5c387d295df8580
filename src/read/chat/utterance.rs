//! A CHAT main tier: words, groups in angle brackets, codes in square brackets, and time bullets.

use super::word::{self, Word};
use crate::limits::{self, Limit};
use crate::read::Disfluency;
use crate::{Error, Result};

/// CLAN writes a bullet as a control character, and shows it as a dot.
const BULLETS: [char; 2] = ['\u{15}', '•'];
const SCOPE: Limit = Limit::new(1000, "words that a CHAT code applies to");
const COPIES: Limit = Limit::new(1000, "words that [x N] adds to a CHAT utterance");

#[derive(Default)]
pub(super) struct Parsed {
    pub words: Vec<Word>,
    pub start: Option<f64>,
    pub end: Option<f64>,
}

pub(super) fn parse(tier: &str) -> Result<Parsed> {
    let mut parsed = Parsed::default();
    // A code applies to the words from `scope` on: the last word or group.
    let (mut scope, mut groups, mut copies) = (0, Vec::new(), 0);
    let mut rest = tier.trim_start();
    while let Some(first) = rest.chars().next() {
        limits::TOKENS.check(parsed.words.len().max(groups.len()))?;
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '<' => {
                groups.push(parsed.words.len());
                after
            }
            '>' => {
                scope = groups.pop().ok_or_else(|| Error::input("a > closes no group"))?.min(parsed.words.len());
                after
            }
            '[' => {
                let code = after.split_once(']').filter(|(code, _)| !code.contains('['));
                let (code, after) = code.ok_or_else(|| Error::input("a [ is not closed"))?;
                apply(code.trim(), &mut parsed.words, scope, &mut copies)?;
                after
            }
            _ if BULLETS.contains(&first) => {
                let (bullet, after) =
                    after.split_once(BULLETS).ok_or_else(|| Error::input("a time bullet is not closed"))?;
                let mut times = bullet.trim_end_matches('-').rsplit('_').map(|ms| ms.parse::<u64>().ok());
                if let (Some(Some(end)), Some(Some(start))) = (times.next(), times.next()) {
                    parsed.start = parsed.start.or(Some(start as f64 / 1000.0));
                    parsed.end = Some(end as f64 / 1000.0);
                }
                after
            }
            _ => {
                let skip = if rest.starts_with("+<") { 2 } else { first.len_utf8() };
                let ends = |c: char| c.is_whitespace() || "<>[".contains(c) || BULLETS.contains(&c);
                let (code, after) = rest.split_at(rest[skip..].find(ends).map_or(rest.len(), |at| skip + at));
                // In "the (.) [/] the" and "the , [/] the" the code is still the word's.
                let word = word::parse(code);
                if code.contains(char::is_alphabetic) && (word.is_some() || code.starts_with(['0', '&', 'w'])) {
                    scope = parsed.words.len();
                }
                parsed.words.extend(word);
                after
            }
        }
        .trim_start();
    }
    if !groups.is_empty() {
        return Err(Error::input("a < is not closed"));
    }
    drop_stranded_commas(&mut parsed.words);
    Ok(parsed)
}

fn apply(code: &str, words: &mut Vec<Word>, scope: usize, copies: &mut usize) -> Result<()> {
    let scope = scope.min(words.len());
    SCOPE.check(words.len() - scope)?;
    match code.split_once(char::is_whitespace).unwrap_or((code, "")) {
        ("/", _) => mark(&mut words[scope..], Disfluency::Repeat),
        ("//" | "///" | "/-" | "/?", _) => mark(&mut words[scope..], Disfluency::Repair),
        ("e", _) => mark(&mut words[scope..], Disfluency::Note),
        // `[: target]` spells a word that was mispronounced. After `[:: target]` the word is a real one, and stays.
        (":", target) => {
            let kind = words.drain(scope..).next().and_then(|word| word.mark);
            words.extend(target.split_whitespace().filter_map(word::parse));
            kind.filter(|&kind| kind != Disfluency::Unintelligible)
                .into_iter()
                .for_each(|kind| mark(&mut words[scope..], kind));
        }
        ("x", times) if scope < words.len() => {
            let mut copy = words[scope..].to_vec();
            mark(&mut copy, Disfluency::Repeat);
            let more = times.trim().parse::<usize>().unwrap_or(1).saturating_sub(1);
            *copies = copies.saturating_add(more.saturating_mul(copy.len()));
            COPIES.check(*copies)?;
            words.splice(scope..scope, std::iter::repeat_n(copy, more).flatten());
        }
        _ => {}
    }
    Ok(())
}

/// Marks a stretch so that it counts once. Fillers and fragments inside it keep their own marks.
fn mark(words: &mut [Word], kind: Disfluency) {
    for (at, word) in words.iter_mut().filter(|word| word.mark.is_none()).enumerate() {
        word.mark = Some(if at == 0 { kind } else { Disfluency::Note });
    }
}

/// Drops the commas that set off a filler or follow a retracing, as they are dropped in plain text.
fn drop_stranded_commas(words: &mut [Word]) {
    for at in 1..words.len() {
        if words[at].text == "," && words[at - 1].mark.is_some_and(|kind| kind != Disfluency::Unintelligible) {
            words[at].mark = Some(Disfluency::Note);
            if at > 1 && words[at - 2].text == "," && words[at - 1].mark == Some(Disfluency::Filler) {
                words[at - 2].mark = Some(Disfluency::Note);
            }
        }
    }
}
