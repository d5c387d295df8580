//! The speaker and times that start a line.

use crate::read::name::{self, Name};
use crate::read::time::seconds;

/// No label is longer, in bytes.
const LONGEST: usize = 80;

/// What sets a name apart from the speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::read) enum Form {
    /// `Name: text`
    Colon,
    /// `Name`, a tab, `text`
    Tab,
    /// `Teacher 4-text`
    Dash,
    /// `Name 0:01` above the text, or `S1 0:01 text`
    Time,
    /// `[Interviewer] text`, or `Interviewer` above the text
    Bare,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Label<'a> {
    pub name: &'a str,
    pub kind: Name,
    pub form: Form,
    pub times: Times,
    /// The rest of the line.
    pub speech: &'a str,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Times {
    pub start: Option<f64>,
    pub end: Option<f64>,
}

/// Takes `0:01`, `[00:00:01]`, `(0:01 - 0:05)`, or seconds that a tab follows, from the start of the text.
pub(super) fn times(text: &str) -> Option<(Times, &str)> {
    fn one(text: &str) -> Option<(f64, &str)> {
        let length = text.bytes().take(24).take_while(|byte| byte.is_ascii_digit() || b":.,".contains(byte)).count();
        let stamp = text[..length].trim_end_matches([':', '.', ',']);
        let rest = &text[stamp.len()..];
        let is_column = rest.trim_start_matches(|c: char| c.is_ascii_digit() || " .".contains(c)).starts_with('\t');
        let is_time = stamp.contains(':') || stamp.contains('.') && is_column;
        Some((seconds(stamp).filter(|_| is_time && !rest.starts_with(char::is_alphabetic))?, rest))
    }
    let text = text.trim_start();
    let inside = text.strip_prefix(['[', '(']);
    let (start, rest) = one(inside.unwrap_or(text))?;
    let second = one(rest.trim_start_matches([' ', '\t', '-', '–', '>'])).filter(|&(end, _)| end >= start);
    let rest = second.map_or(rest, |(_, rest)| rest);
    let rest = if inside.is_some() { rest.trim_start().strip_prefix([']', ')'])? } else { rest };
    Some((Times { start: Some(start), end: second.map(|(end, _)| end) }, rest))
}

/// The label that starts a line, if the line alone allows it to be one.
pub(in crate::read) fn find(line: &str) -> Option<Label<'_>> {
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}>-•*_".contains(c));
    // Line numbers: "12<tab>P: text" and "12. P: text".
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = unnumbered.len() < line.len() && ["\t", " ", ". "].iter().any(|gap| unnumbered.starts_with(gap));
    let line = if is_numbered { unnumbered[1..].trim_start() } else { line };
    let (before, line) = times(line).map_or((None, line), |(times, rest)| (Some(times), rest));
    let line = line.trim_start_matches(|c: char| c.is_whitespace() || "-–*_".contains(c));
    let (name, rest, is_bracketed) = split_name(line)?;
    let rest = skip_aside(rest.trim_start_matches([' ', '\u{a0}', '*', '_']));
    let (between, rest) = times(rest).map_or((None, rest), |(times, rest)| (Some(times), rest));
    let rest = rest.trim_start_matches([' ', '*', '_']);
    let (form, speech) = match rest.trim_start().strip_prefix([':', '：']) {
        Some(speech) if speech.starts_with('/') => return None,
        Some(speech) => (Form::Colon, speech.trim_start_matches(['*', '_'])),
        None if rest.starts_with('\t') => (Form::Tab, rest),
        None if between.or(before).is_some() && (between.is_some() || rest.trim().is_empty()) => (Form::Time, rest),
        None if is_bracketed || rest.trim().is_empty() => (Form::Bare, rest),
        None => (Form::Dash, rest.strip_prefix(['-', '–', '—'])?),
    };
    let after = times(speech).filter(|&(times, rest)| between.or(before).is_none() && is_stamp(speech, times, rest));
    let speech = after.map_or(speech, |(_, rest)| rest).trim();
    let times = before.or(between).or(after.map(|(times, _)| times)).unwrap_or_default();
    let kind = name::classify(name)?;
    let is_possible = match form {
        Form::Colon | Form::Tab => true,
        Form::Time if between.is_none() => kind == Name::Role,
        Form::Time => kind == Name::Role || speech.is_empty() && (kind == Name::Capitalised || !name.contains(' ')),
        // "Mother-in-law" and "I - I think" are speech.
        Form::Dash => {
            kind > Name::LowerCase
                && name != "I"
                && (name.ends_with(char::is_numeric) || !speech.starts_with(char::is_lowercase))
        }
        Form::Bare => kind == Name::Role && !name.starts_with(char::is_lowercase),
    };
    is_possible.then_some(Label { name, kind, form, times, speech })
}

/// How much of a label's speech is its own, if another speaker's label follows on the same line.
pub(super) fn own_length(label: &Label) -> Option<usize> {
    let is_initial = |name: &str| name.len() == 1 && name.starts_with(char::is_uppercase);
    let is_next = |next: Label| {
        next.form == Form::Colon
            && !next.name.starts_with(char::is_lowercase)
            && (next.kind == Name::Role || is_initial(next.name) && is_initial(label.name))
    };
    let stops = label.speech.match_indices(['.', '?', '!', '…']).map(|(at, stop)| at + stop.len());
    stops.into_iter().find(|&at| {
        let rest = &label.speech[at..];
        rest.starts_with(' ')
            && rest[..rest.floor_char_boundary(LONGEST)].contains(':')
            && find(rest).is_some_and(is_next)
    })
}

/// In "P: 10:30, I think" and "P: 10:30 pm" the time was spoken.
fn is_stamp(speech: &str, times: Times, rest: &str) -> bool {
    let next = rest.split_whitespace().next().unwrap_or("").trim_end_matches(['.', ',']).to_lowercase();
    let is_bare = times.end.is_none() && !speech.trim_start().starts_with(['[', '(']);
    !(is_bare && (rest.starts_with([',', '.', '?', '!']) || matches!(next.as_str(), "am" | "pm" | "a.m" | "p.m")))
}

/// The name, what follows it, and whether it was in brackets.
fn split_name(line: &str) -> Option<(&str, &str, bool)> {
    let head = &line[..line.floor_char_boundary(LONGEST)];
    if head.starts_with(['[', '<']) {
        let close = head.find([']', '>'])?;
        return Some((line[1..close].trim().trim_end_matches(':'), &line[close + 1..], true));
    }
    let ends_name = |&(at, c): &(usize, char)| match c {
        ':' | '：' | '\t' | '(' | '[' | '*' | '–' | '—' => true,
        ' ' | '\u{a0}' => {
            line[at + c.len_utf8()..].starts_with(|c: char| c.is_ascii_digit()) && times(&line[at..]).is_some()
        }
        // The hyphen of "Mary-Kate:" and "P-01:" is the name's own.
        '-' => {
            let (before, after) = (&line[..at], &head[at + 1..]);
            let goes_on = after.split_once(':').is_some_and(|(more, _)| !more.contains(' '));
            !goes_on && (before.ends_with(' ') || name::classify(before) == Some(Name::Role))
        }
        _ => false,
    };
    let end =
        head.char_indices().find(ends_name).map(|(at, _)| at).or((head.len() == line.len()).then_some(line.len()))?;
    Some((line[..end].trim().trim_end_matches('_'), &line[end..], false))
}

/// Skips the brackets in "Jo (she/her):" and "P (laughing):".
fn skip_aside(text: &str) -> &str {
    let close = text[..text.floor_char_boundary(LONGEST)].find([')', ']']);
    let is_aside = text.starts_with(['(', '[']) && times(text).is_none();
    let rest = close.filter(|_| is_aside).map(|close| &text[close + 1..]);
    rest.filter(|rest| rest.trim_start().starts_with(':') || times(rest).is_some()).unwrap_or(text)
}
