//! English words and their lemmas.

use std::sync::LazyLock;

use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

use super::parser::WEIGHTS;
use crate::doc::{Relation, Token, Upos};

static WORDS: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
    let mut words = FxHashSet::with_capacity_and_hasher(40_000, Default::default());
    words.extend(WEIGHTS.lines("words"));
    words
});

/// The treebanks' lemma for each inflected word and its tag.
static LEMMAS: LazyLock<FxHashMap<(&str, &str), &str>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut fields = line.split('\t');
        Some(((fields.next()?, fields.next()?), fields.next()?))
    };
    WEIGHTS.lines("lemmas").filter_map(entry).collect()
});

/// Whether a word, in lower case, is a common English word or name.
pub(super) fn is_known(word: &str) -> bool {
    WORDS.contains(word)
}

/// Spells out the contractions of a tagged English sentence.
pub(super) fn expand_contractions(tokens: &mut [Token]) {
    for at in 0..tokens.len() {
        let token = &tokens[at];
        let next = tokens.get(at + 1).map_or("", |next| next.word.as_str());
        let rest = tokens[at + 1..].iter().take(4).filter(|token| !token.dropped);
        let verb = rest.clone().find(|token| !matches!(token.upos, Upos::Adv | Upos::Part | Upos::Pron));
        let is_perfect =
            token.relation == Relation::Aux && verb.is_some_and(|v| v.is_past_participle() || v.word == "got");
        let word = match token.word.as_str() {
            "n't" | "nt" => "not",
            "ca" if matches!(next, "n't" | "nt") => "can",
            "wo" if matches!(next, "n't" | "nt") => "will",
            "sha" if next == "n't" => "shall",
            "ai" if matches!(next, "n't" | "nt") => {
                match (at.checked_sub(1).map_or("", |before| tokens[before].word.as_str()), is_perfect) {
                    ("i" | "you" | "we" | "they", true) => "have",
                    (_, true) => "has",
                    ("i", _) => "am",
                    ("you" | "we" | "they", _) => "are",
                    _ => "is",
                }
            }
            "gon" if next == "na" => "going",
            "wan" if next == "na" => "want",
            "na" | "ta" if token.upos == Upos::Part => "to",
            "'s" | "s" if token.upos == Upos::Pron => "us",
            // These need no tag.
            "'m" => "am",
            "'re" => "are",
            "'ve" => "have",
            "'ll" => "will",
            _ if !matches!(token.upos, Upos::Aux | Upos::Verb) => continue,
            "'s" | "s" => {
                if is_perfect {
                    "has"
                } else {
                    "is"
                }
            }
            "'d" => {
                if is_perfect {
                    "had"
                } else {
                    "would"
                }
            }
            "m" => "am",
            "re" => "are",
            "ve" => "have",
            "ll" => "will",
            _ => continue,
        };
        tokens[at].word = word.into();
    }
}

/// The lemma of a tagged English token.
pub(super) fn lemma(token: &Token) -> CompactString {
    let (word, tag) = (token.word.as_str(), token.xpos.as_str());
    if token.upos == Upos::Propn {
        return token.form.clone();
    }
    if let Some(lemma) = LEMMAS.get(&(word, tag)) {
        return (*lemma).into();
    }
    let stem = match tag {
        "NNS" | "VBZ" => without_s(word),
        "VBD" | "VBN" => word.strip_suffix("ed").map(restore),
        "VBG" => word.strip_suffix("ing").or(word.strip_suffix("in'")).map(restore),
        "JJR" | "RBR" => word.strip_suffix("er").map(restore),
        "JJS" | "RBS" => word.strip_suffix("est").map(restore),
        _ => None,
    };
    stem.filter(|stem| stem.len() > 1).unwrap_or_else(|| word.into())
}

fn without_s(word: &str) -> Option<CompactString> {
    if let Some(stem) = word.strip_suffix("men") {
        return Some(format_compact!("{stem}man"));
    }
    let plain = word.strip_suffix('s').filter(|stem| !stem.ends_with('s'))?;
    let changed = match (word.strip_suffix("ies"), word.strip_suffix("ves"), word.strip_suffix("es")) {
        (Some(stem), ..) => format_compact!("{stem}y"),
        (_, Some(stem), _) if stem.ends_with(['l', 'r', 'a']) => format_compact!("{stem}f"),
        (.., Some(stem)) if ["s", "x", "z", "ch", "sh", "o"].iter().any(|end| stem.ends_with(end)) => stem.into(),
        _ => return Some(plain.into()),
    };
    Some(if is_known(plain) && !is_known(&changed) { plain.into() } else { changed })
}

/// Undoes the spelling changes that an ending brings: "hopp", "hop" and "carri" give hop, hope and carry.
fn restore(stem: &str) -> CompactString {
    let is_vowel = |c: &u8| b"aeiou".contains(c);
    let with_e = format_compact!("{stem}e");
    match stem.as_bytes() {
        [.., b'i'] if !is_known(&with_e) => format_compact!("{}y", &stem[..stem.len() - 1]),
        [.., _, _, a, b] if a == b && a.is_ascii() && !b"lsfz".contains(a) && !is_vowel(a) => {
            stem[..stem.len() - 1].into()
        }
        [.., a, b, c] if !is_vowel(a) && is_vowel(b) && !is_vowel(c) && is_known(&with_e) => with_e,
        _ if !is_known(stem) && is_known(&with_e) => with_e,
        [.., b'v' | b'z' | b'c' | b'u'] => with_e,
        _ => stem.into(),
    }
}
