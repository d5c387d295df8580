//! Pieces of speech, on their way to becoming a transcript's utterances.

use super::Transcript;
use crate::Options;

/// A silence of more seconds than this is not part of a turn.
pub(crate) const LONGEST_PAUSE: f64 = 5.0;

/// A caption, an interval or a row.
#[derive(Clone, Debug, Default)]
pub(super) struct Segment {
    pub speaker: Option<String>,
    pub start: Option<f64>,
    pub end: Option<f64>,
    pub text: String,
}

/// A transcript with an utterance for each segment.
pub(super) fn transcript(id: &str, segments: impl IntoIterator<Item = Segment>) -> Transcript {
    let mut transcript = Transcript::new(id);
    for Segment { speaker, start, end, text } in segments {
        transcript.push(speaker.as_deref(), start, end, text.trim());
    }
    transcript
}

/// Joins each speaker's consecutive segments, whose ends need not be the ends of sentences. A turn is cut only at a
/// long silence after a sentence, and at the ends of the options' time range.
pub(super) fn join_turns(segments: impl IntoIterator<Item = Segment>, options: &Options) -> Vec<Segment> {
    let cuts = [options.select.from_time, options.select.to_time];
    let goes_on = |turn: &Segment, next: &Segment| {
        let is_silent = turn.end.zip(next.start).is_some_and(|(end, start)| start - end > LONGEST_PAUSE);
        let starts = turn.start.zip(next.start);
        let is_cut = cuts.iter().flatten().any(|&cut| starts.is_some_and(|(own, next)| own < cut && cut <= next));
        turn.speaker == next.speaker && !is_cut && !(is_silent && turn.text.ends_with(['.', '?', '!']))
    };
    let mut turns: Vec<Segment> = Vec::new();
    for mut segment in segments {
        segment.text = segment.text.split_whitespace().collect::<Vec<_>>().join(" ");
        match turns.last_mut() {
            _ if segment.text.is_empty() => {}
            Some(turn) if goes_on(turn, &segment) => {
                turn.text.extend([" ", &segment.text]);
                turn.start = turn.start.or(segment.start);
                turn.end = turn.end.into_iter().chain(segment.end).reduce(f64::max);
            }
            _ => turns.push(segment),
        }
    }
    turns
}
