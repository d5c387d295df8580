//! Transcribers' notes, timestamps and other markup inside speech.

use super::Brackets;
use crate::read::Disfluency;
use crate::words::WordSet;

/// No note is longer, in bytes. It bounds the search for a closing bracket.
const LONGEST: usize = 200;

static UNINTELLIGIBLE: WordSet = WordSet::new(
    "inaudible unintelligible unin unclear indistinct indiscernible indecipherable incomprehensible incomp unk \
     inaud unint crosstalk garbled mumbles mumbling mumbled xx xxx xxxx yyy",
);
static EVENTS: WordSet = WordSet::new(
    "laugh laughs laughing laughter chuckle chuckles chuckling giggle giggles giggling pause pauses silence silent \
     sigh sighs sighing cough coughs coughing sneeze sneezes sniff sniffs sniffles clears throat breath breathes \
     breathing inhales exhales yawn yawns cries crying sobs whispers whispering noise noises static music applause \
     rings ringing beep beeps interruption overlap overlapping redacted anonymised anonymized sic phonetic ph sp \
     nods nodding shrugs gestures smiles hesitates stutters trails affirmative recording audio seconds sec secs \
     interviewer participant gasps groans hums singing",
);
/// Notes are telegraphic; speech has these.
static SPOKEN: WordSet = WordSet::new(
    "i you we he she it they me my your his her that this the a an and but so is was are do did what yeah yes no \
     okay ok oh well right mm hm mhm um uh huh not like just",
);
static PERSONAL: WordSet = WordSet::new("i you we me my your he she they");
static BEFORE_CLOCK_TIME: WordSet =
    WordSet::new("at by about around until till from to past before after since like is was it's maybe between for");

/// Markup at the start of some text.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Markup {
    /// This many bytes are not speech.
    Note(usize, Disfluency),
    /// The bracket is not speech, nor are these bytes further on that close it, but the words between are.
    Around(std::ops::Range<usize>),
}

/// The markup that starts `text`, if any. `before` is the word before it.
pub(super) fn find(text: &str, before: &str, brackets: Brackets) -> Option<Markup> {
    let (open, close) = match text.as_bytes() {
        [b'(', b'(', ..] => ("((", "))"),
        [b'(', ..] => ("(", ")"),
        [b'[', ..] => ("[", "]"),
        [b'{', ..] => ("{", "}"),
        [b'<', next, ..] if next.is_ascii_alphanumeric() || *next == b'/' => ("<", ">"),
        [b'*', ..] => ("*", "*"),
        [b'#', b'0'..=b'9', ..] => ("#", "#"),
        [b'0'..=b'9', ..] => return timestamp(text, before).map(|length| Markup::Note(length, Disfluency::Note)),
        [b'x' | b'X', b'x' | b'X', b'x' | b'X', ..] => {
            let length = text.bytes().take_while(|byte| byte.eq_ignore_ascii_case(&b'x')).count();
            let is_whole = !text[length..].starts_with(char::is_alphanumeric);
            return is_whole.then_some(Markup::Note(length, Disfluency::Unintelligible));
        }
        _ => return None,
    };
    let rest = &text[open.len()..text.floor_char_boundary(LONGEST)];
    let inside = &rest[..rest.find(close)?];
    let end = open.len() + inside.len() + close.len();
    let lower = inside.to_lowercase();
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_known = |set: &WordSet| words.iter().any(|word| set.has(word));
    let is_personal = is_known(&PERSONAL);
    if is_known(&UNINTELLIGIBLE) && !is_personal || words.is_empty() && inside.contains('?') {
        return Some(Markup::Note(end, Disfluency::Unintelligible));
    }
    let is_event = is_known(&EVENTS) && !is_personal;
    let is_unsure = inside.trim_end().ends_with('?');
    let is_note = match open {
        "((" | "<" => true,
        "#" => words.is_empty() && inside.contains(':'),
        "*" => is_event,
        _ if is_event || words.is_empty() => true,
        "[" => brackets == Brackets::Notes || brackets == Brackets::Auto && !is_unsure && !is_known(&SPOKEN),
        _ => false,
    };
    match open {
        _ if is_note => Some(Markup::Note(end, Disfluency::Note)),
        "[" | "(" if is_unsure && words.len() <= 3 => {
            Some(Markup::Around(open.len() + inside.trim_end().len() - 1..end))
        }
        "[" | "{" => Some(Markup::Around(end - 1..end)),
        _ => None,
    }
}

/// The length of a time such as 00:02:22.440 or 1:05, unless it is a time of day that was spoken.
fn timestamp(text: &str, before: &str) -> Option<usize> {
    let length = text.bytes().take(16).take_while(|byte| byte.is_ascii_digit() || b":.,".contains(byte)).count();
    let stamp = text[..length].trim_end_matches([':', '.', ',']);
    let fields: Vec<&str> = stamp.split(['.', ',']).next()?.split(':').collect();
    if !(2..=4).contains(&fields.len()) || fields[0].len() > 3 || fields[1..].iter().any(|field| field.len() != 2) {
        return None;
    }
    let after = text[stamp.len()..].trim_start_matches(' ').as_bytes();
    let is_followed = [&b"am"[..], b"pm", b"a.m", b"p.m", b"o'c"].iter().any(|word| {
        after.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
            && (word.len() == 3 || !after.get(2).is_some_and(u8::is_ascii_alphabetic))
    });
    let is_clock = fields.len() == 2 && !stamp.starts_with('0') && (is_followed || BEFORE_CLOCK_TIME.has(before));
    (!is_clock).then_some(stamp.len())
}
