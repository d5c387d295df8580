//! Transcribers' notes, timestamps and other markup inside speech.

use crate::options::Brackets;
use crate::read::Disfluency;
use crate::words::WordSet;

/// No note is longer, in bytes. It bounds the search for a closing bracket.
const LONGEST: usize = 400;
/// Markdown's and conversation analysts' marks, and brackets that close nothing.
const SYMBOLS: &str = "\\_]}°↑↓⌉⌊⌋♪";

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
     interviewer participant gasps groans hums singing gasp inaudibly",
);
/// How stage directions start and end: "points to the picture", "door slams".
static ACTIONS: WordSet = WordSet::new(
    "points pointing gesturing shakes shaking shrugging smiling waves waving taps tapping claps clapping snaps \
     slams slamming opens closes barks barking buzzes buzzing knocks knocking rustling rustles creaks enters exits \
     mimics mimicking imitates imitating indicates indicating mutters muttering shouts stammers swallows sips \
     interrupts interrupting interrupted speaks reads",
);
static COPULAS: WordSet = WordSet::new("is was are were");
/// Notes are telegraphic; speech has these.
static SPOKEN: WordSet = WordSet::new(
    "i you we he she it they me my your his her that this the a an and but so is was are do did what yeah yes no \
     okay ok oh well right mm hm mhm um uh huh not like just really sure exactly wow yep yup nope",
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

/// The markup that starts at `at`, if any. Speech ends at `end`, and `before` is the word before.
pub(super) fn find(whole: &str, at: usize, end: usize, before: &str, brackets: Brackets) -> Option<Markup> {
    let text = &whole[at..end];
    let run = |byte: u8| text.bytes().take_while(|own| own.eq_ignore_ascii_case(&byte)).count();
    let note = |length| Some(Markup::Note(length, Disfluency::Note));
    let (open, close) = match text.as_bytes() {
        [b'(', b'(', ..] => ("((", "))"),
        [b'[', b'[', ..] => ("[[", "]]"),
        [b'(', ..] => ("(", ")"),
        [b'[', ..] => ("[", "]"),
        [b'{', ..] => ("{", "}"),
        [b'<', next, ..] if next.is_ascii_alphanumeric() || *next == b'/' => ("<", ">"),
        [b'*', ..] => ("*", "*"),
        [b'/', ..] if !whole[..at].ends_with(char::is_alphanumeric) => ("/", "/"),
        [b'#', b'0'..=b'9', ..] => ("#", "#"),
        [b'0'..=b'9', ..] => return timestamp(text, before).and_then(note),
        [b'x' | b'X', b'x' | b'X', b'x' | b'X', ..] => {
            let is_whole = !text[run(b'x')..].starts_with(char::is_alphanumeric);
            return is_whole.then_some(Markup::Note(run(b'x'), Disfluency::Unintelligible));
        }
        [b'&', ..] if text.starts_with("&nbsp;") => return note("&nbsp;".len()),
        [b'_', ..] if run(b'_') > 2 => return Some(Markup::Note(run(b'_'), Disfluency::Unintelligible)),
        _ if text.starts_with('⌈') => ("⌈", "⌉"),
        _ => return text.chars().next().filter(|&c| SYMBOLS.contains(c)).and_then(|c| note(c.len_utf8())),
    };
    let rest = &text[open.len()..text.floor_char_boundary(LONGEST)];
    let stray = || if matches!(open, "[" | "[[" | "{" | "*" | "⌈") { note(open.len()) } else { None };
    let Some(inside) = memchr::memmem::find(rest.as_bytes(), close.as_bytes()).map(|length| &rest[..length]) else {
        return stray();
    };
    let length = open.len() + inside.len() + close.len();
    let words = inside.split_whitespace().take(9).count();
    // These marks do not show whether they open or close.
    if open == close && (words > 3 || inside.starts_with(' ')) {
        return stray();
    }
    // A long aside in round brackets is speech, though it mention music or a pause.
    let content = Content::of(inside, open == "(" && words > 4 || words > 8);
    // In "[dog?]" the transcriber doubts a word. In "[do you?]" the speaker asks.
    let doubt = inside.trim_end_matches([' ', '\\']).strip_suffix('?').map(|words| words.trim_end_matches('?'));
    let is_note = match (open, content) {
        (_, Content::Unintelligible) => return Some(Markup::Note(length, Disfluency::Unintelligible)),
        ("((" | "[[", _) => true,
        ("<", _) => content != Content::Personal,
        ("#", _) => content == Content::Nothing && inside.contains(':'),
        ("*", _) => content == Content::Note,
        ("/", _) => inside.starts_with("RD-"),
        ("⌈", _) => content == Content::Nothing,
        (_, Content::Nothing | Content::Note) => true,
        ("[", _) if brackets == Brackets::Auto => {
            content == Content::Other && doubt.is_none() && !is_beside_overlap(whole, at)
        }
        ("[", _) => brackets == Brackets::Notes,
        _ => false,
    };
    match (open, doubt) {
        _ if is_note => note(length),
        ("[" | "(", Some(words)) if words.split_whitespace().count() <= 3 && content != Content::Personal => {
            Some(Markup::Around(open.len() + words.len()..length))
        }
        ("[" | "{" | "<" | "⌈", _) => Some(Markup::Around(length - close.len()..length)),
        _ => stray(),
    }
}

/// What the words in some brackets read as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Nothing,
    Unintelligible,
    Note,
    /// Speech with a personal pronoun.
    Personal,
    Speech,
    Other,
}

impl Content {
    /// In what `is_long`, only the first words can make a note.
    fn of(inside: &str, is_long: bool) -> Self {
        let lower = inside.to_lowercase().replace("cross talk", "crosstalk").replace("cross-talk", "crosstalk");
        let words: Vec<&str> = lower.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let has = |set: &WordSet| words.iter().any(|word| set.has(word));
        let Some(&first) = words.first() else {
            return if inside.contains('?') { Self::Unintelligible } else { Self::Nothing };
        };
        let is_clause = is_long || has(&PERSONAL) || has(&COPULAS);
        let is_direction = |word: &&str| ACTIONS.has(word) || EVENTS.has(word);
        match () {
            () if UNINTELLIGIBLE.has(first) || has(&UNINTELLIGIBLE) && !is_long && !has(&PERSONAL) => {
                Self::Unintelligible
            }
            () if is_direction(&first) && first.ends_with('s') && !has(&COPULAS) => Self::Note,
            () if !is_clause && (has(&EVENTS) || ACTIONS.has(first) || words.last().is_some_and(is_direction)) => {
                Self::Note
            }
            () if !has(&PERSONAL) && is_long && words.iter().take(2).any(is_direction) => Self::Note,
            () if has(&PERSONAL) => Self::Personal,
            () if has(&SPOKEN) => Self::Speech,
            () => Self::Other,
        }
    }
}

/// Whether the line above or below has speech in square brackets: overlaps are marked in pairs.
fn is_beside_overlap(text: &str, at: usize) -> bool {
    let is_line = |line: &&str| !line.trim().is_empty();
    let above =
        text[text.ceil_char_boundary(at.saturating_sub(LONGEST))..at].rsplit(['\n', '\r']).skip(1).find(is_line);
    let below = text[at..text.floor_char_boundary(at + LONGEST)].split(['\n', '\r']).skip(1).find(is_line);
    let bracketed = [above.and_then(|line| line.rsplit_once('[')), below.and_then(|line| line.split_once('['))];
    let mut insides = bracketed.into_iter().flatten().filter_map(|(_, rest)| rest.split_once(']'));
    insides.any(|(inside, _)| {
        !inside.ends_with('?') && matches!(Content::of(inside, false), Content::Personal | Content::Speech)
    })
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
