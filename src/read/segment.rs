//! Pieces of speech, on their way to becoming a transcript's utterances.

use super::{Transcript, speaker_key};
use crate::options::{Options, Sentences};

/// A silence of more seconds than this is not part of a turn.
pub(crate) const LONGEST_PAUSE: f64 = 5.0;
/// Words that are further apart, in seconds, may have another speaker's between them.
const LONGEST_GAP: f64 = 0.5;

/// A caption, an interval, a row or a word.
#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    pub speaker: Option<String>,
    pub start: Option<f64>,
    pub end: Option<f64>,
    pub text: String,
}

impl Segment {
    pub fn ends_sentence(&self) -> bool {
        self.text.trim_end_matches(['"', '”', '\'', '’', ' ']).ends_with(['.', '?', '!'])
    }

    fn has_speaker_of(&self, other: &Self) -> bool {
        self.speaker == other.speaker
            || self.speaker.as_deref().map(speaker_key) == other.speaker.as_deref().map(speaker_key)
    }

    fn silence_before(&self, next: &Self) -> f64 {
        self.end.zip(next.start).map_or(0.0, |(end, start)| start - end)
    }
}

/// A transcript with an utterance for each segment.
pub(super) fn transcript(id: &str, segments: Vec<Segment>) -> Transcript {
    let mut transcript = Transcript::new(id);
    for Segment { speaker, start, end, text } in segments {
        transcript.push(speaker.as_deref(), start, end, text.trim());
    }
    transcript
}

/// Sorts by start. A segment without one stays behind the segment before it.
pub(super) fn sort(segments: &mut Vec<Segment>) {
    let mut last = 0.0;
    let mut keyed: Vec<(f64, Segment)> = Vec::new();
    for segment in segments.drain(..) {
        last = segment.start.unwrap_or(last);
        keyed.push((last, segment));
    }
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
    segments.extend(keyed.into_iter().map(|(_, segment)| segment));
}

/// Joins each speaker's consecutive captions, whose ends need not be the ends of sentences. A turn is cut only at a
/// long silence after a sentence.
pub(super) fn join_turns(mut segments: Vec<Segment>, options: &Options) -> Vec<Segment> {
    segments.retain(|segment| !segment.text.trim().is_empty());
    let gap = if options.annotate.sentences == Sentences::Lines { "\n" } else { " " };
    join(segments, gap, |turn, next| {
        !(is_cut(turn, next, options) || turn.silence_before(next) > LONGEST_PAUSE && turn.ends_sentence())
    })
}

/// Joins the rows or intervals that plainly share a sentence. Without punctuation, each is taken to be an utterance.
pub(super) fn join_sentences(segments: Vec<Segment>, options: &Options) -> Vec<Segment> {
    let is_punctuated = 3 * segments.iter().filter(|segment| segment.ends_sentence()).count() >= segments.len();
    if !is_punctuated || options.annotate.sentences == Sentences::Lines {
        return segments;
    }
    join(segments, " ", |first, next| {
        let is_open = first.text.ends_with(|c: char| c.is_alphanumeric() || c == ',');
        is_open && next.text.starts_with(char::is_lowercase) && !is_cut(first, next, options)
    })
}

/// Joins one channel's words into phrases, so that two people who talk at once do not alternate word by word.
pub(super) fn join_words(words: impl IntoIterator<Item = Segment>) -> Vec<Segment> {
    join(words, " ", |phrase, next| !phrase.ends_sentence() && phrase.silence_before(next) <= LONGEST_GAP)
}

/// Whether the options' time range starts or ends between these two.
fn is_cut(first: &Segment, next: &Segment, options: &Options) -> bool {
    let mut cuts = [options.select.from_time, options.select.to_time].into_iter().flatten();
    first.start.zip(next.start).is_some_and(|(own, next)| cuts.any(|cut| own < cut && cut <= next))
}

fn join(
    segments: impl IntoIterator<Item = Segment>,
    gap: &str,
    goes_on: impl Fn(&Segment, &Segment) -> bool,
) -> Vec<Segment> {
    let mut joined: Vec<Segment> = Vec::new();
    for segment in segments {
        match joined.last_mut() {
            Some(last) if last.has_speaker_of(&segment) && goes_on(last, &segment) => {
                last.text.extend([gap, segment.text.trim()]);
                last.start = last.start.or(segment.start);
                last.end = last.end.into_iter().chain(segment.end).reduce(f64::max);
            }
            _ => joined.push(segment),
        }
    }
    joined
}

/// Whether the times are whole numbers that, as seconds, would make a word last half a minute. Whisper's TSV has
/// milliseconds under the plain names `start` and `end`.
pub(super) fn are_in_milliseconds(segments: &[Segment]) -> bool {
    let timed = || segments.iter().filter_map(|s| Some((s.start?, s.end?, s.text.split_whitespace().count())));
    timed().all(|(start, end, _)| start.fract() == 0.0 && end.fract() == 0.0)
        && timed().map(|(start, end, words)| end - start - 30.0 * words as f64).sum::<f64>() > 0.0
        && timed().any(|(.., words)| words > 0)
}

pub(super) fn convert_milliseconds(segments: &mut [Segment]) {
    let times = segments.iter_mut().flat_map(|segment| [&mut segment.start, &mut segment.end]);
    times.flatten().for_each(|time| *time /= 1000.0);
}
