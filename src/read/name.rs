//! Whether some words can be a speaker's name.

use unicode_normalization::UnicodeNormalization;

use crate::words::WordSet;

static ROLES: WordSet = WordSet::new(
    "speaker speakers spk spkr interviewer interviewee participant respondent subject patient client doctor therapist \
     clinician counsellor counselor psychologist psychiatrist nurse researcher investigator experimenter examiner \
     assessor rater moderator facilitator interpreter informant caregiver carer mother father parent child teacher \
     student students host guest caller int inv par exp resp ppt pt dr chi mot",
);
/// Who speaks, if no number follows; what a line is about, if one does.
static SIDES: WordSet = WordSet::new("question answer response");
/// What a colon follows in prose.
static HEADINGS: WordSet = WordSet::new(
    "note notes nb ps warning caution important example problem solution reason result results conclusion summary \
     update edit reminder remember tip hint fact point idea lesson moral rule goal plan option step part section \
     chapter page figure table item number picture image photo card scene slide task story day week source quote \
     first second third fourth last next finally also anyway however actually basically honestly seriously \
     overall meanwhile otherwise well okay ok yes yeah no oh look listen see imagine think guess wait sorry please \
     one two three four five today yesterday tomorrow morning afternoon evening night monday tuesday wednesday \
     thursday friday saturday sunday breakfast lunch dinner left right top bottom background foreground pros cons thing things \
     http https email from to cc re dear hello hi",
);
static FUNCTION_WORDS: WordSet = WordSet::new(
    "the this that these those there here it it's he she we they you my our your his her their and but or so then \
     now because if when what why how where who which is was are were said says asked like um uh",
);
/// The fields above a transcript.
static FIELDS: WordSet = WordSet::new(
    "date time duration length title location place site venue file filename audio recording transcriber transcribed \
     transcript transcription typist study project id session visit interview language age sex gender group diagnosis \
     name code version attendees present participants keywords topic",
);
static PARTICLES: WordSet = WordSet::new("de del der den van von da di du la le el al bin binti of & - |");

/// How surely some words name a speaker, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Name {
    /// "alice"
    LowerCase,
    /// "Alice Chen", "Q"
    Capitalised,
    /// "Interviewer", "Speaker 2", "S1"
    Role,
}

/// What the spellings of one speaker's name share: "Speaker 1", "SPEAKER1" and "Speaker 1." are one.
pub(crate) fn speaker_key(name: &str) -> String {
    name.trim_end_matches(['.', ':', ' ']).nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// The runs of letters, in lower case.
pub(super) fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphabetic() && c != '\'')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether a label such as "Date" or "Participant ID" introduces a fact about the recording.
pub(super) fn is_field(label: &str) -> bool {
    let words = words(label);
    let is_numbered = label.ends_with(|c: char| c.is_ascii_digit());
    let is_title = !label.starts_with(char::is_lowercase) && !words.iter().any(|word| FUNCTION_WORDS.has(word));
    words.len() <= 4
        && !is_numbered
        && is_title
        && words.first().into_iter().chain(words.last()).any(|word| FIELDS.has(word))
}

pub(super) fn classify(text: &str) -> Option<Name> {
    let is_allowed =
        |c: char| c.is_alphanumeric() || " .,'’-_#&/@|\u{a0}".contains(c) || ('\u{300}'..'\u{370}').contains(&c);
    if text.len() > 60 || !text.starts_with(char::is_alphabetic) || !text.chars().all(is_allowed) {
        return None;
    }
    let (parts, words): (Vec<&str>, _) = (text.split_whitespace().collect(), words(text));
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let ends_sentence = |part: &&str| part.ends_with('.') && part.len() > 5;
    let is_prose =
        words.iter().any(|word| HEADINGS.has(word) || FUNCTION_WORDS.has(word) || has_digit && SIDES.has(word));
    let is_date = has_digit && text.contains([',', '/']);
    if parts.len() > 5 || parts.iter().any(ends_sentence) || is_prose || is_date || is_field(text) {
        return None;
    }
    let is_capitalised =
        |part: &&str| part.contains(|c: char| c.is_alphanumeric() && !c.is_lowercase()) || PARTICLES.has(part);
    let is_role = |word: &String| ROLES.has(word);
    let is_code = parts.len() == 1 && has_digit && words.iter().all(|word| word.len() <= 4);
    if is_code || is_role(&words[0]) && words[1..].iter().all(|word| word.len() == 1) {
        Some(Name::Role)
    } else if parts.iter().all(is_capitalised) {
        Some(if words.last().is_some_and(is_role) { Name::Role } else { Name::Capitalised })
    } else if parts.len() <= 2 && words.last().is_some_and(is_role) {
        Some(Name::Capitalised)
    } else {
        (parts.len() <= 2 && words[0] != "i" || text == "i").then_some(Name::LowerCase)
    }
}
