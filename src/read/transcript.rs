//! What was said, by whom and when.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::name::speaker_key;
use crate::options::setting::choice;
use crate::{Error, Result};

choice! {
    /// Why some words are not counted as speech.
    pub enum Disfluency {
        /// "um", or "you know" as discourse.
        Filler,
        /// The earlier copy in "the the man".
        Repeat,
        /// A cut-off word, or words that the speaker replaced.
        Repair,
        /// A stretch that the transcriber could not make out.
        Unintelligible,
        /// A transcriber's note, a timestamp or other markup.
        Note,
        /// A phrase that the options ignore.
        Ignored,
    }
}

/// A stretch of one speaker's talk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Utterance {
    /// Who spoke, if the transcript says.
    pub speaker: Option<String>,
    /// Seconds from the start of the recording.
    pub start: Option<f64>,
    /// Seconds from the start of the recording.
    pub end: Option<f64>,
    /// The words, as bytes of the transcript's text.
    pub span: Range<usize>,
}

/// One recording's text and its utterances, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    /// The `doc_id` of its results.
    pub id: String,
    /// The text that every offset points into.
    pub text: String,
    /// The parts of the text that are speech.
    pub utterances: Vec<Utterance>,
    /// Stretches of the text, in order, that its format marks as disfluent.
    pub marks: Vec<(Range<usize>, Disfluency)>,
    /// Names and values that are carried into its rows, such as its participant and prompt.
    pub metadata: Vec<(String, String)>,
    /// Whether its text is not known, as with R's `NA`. Its measures are then missing, where silence has 0 words.
    pub is_missing: bool,
}

impl Transcript {
    /// A transcript with no utterances.
    pub fn new(id: &str) -> Self {
        Self { id: id.to_owned(), ..Self::default() }
    }

    /// A transcript whose text is not known.
    pub fn missing(id: &str) -> Self {
        Self { is_missing: true, ..Self::new(id) }
    }

    /// One unnamed speaker's text.
    pub fn monologue(id: &str, text: &str) -> Self {
        let mut transcript = Self::new(id);
        transcript.push(None, None, None, text);
        transcript
    }

    /// Refuses NULs, and spans that are out of order or that do not lie on the text's characters.
    pub(crate) fn check(&self) -> Result<()> {
        if self.text.contains('\0') {
            return Err(Error::input("holds NUL characters"));
        }
        let fit = |spans: Vec<&Range<usize>>| {
            spans.iter().all(|&span| self.text.get(span.clone()).is_some())
                && spans.is_sorted_by(|a, b| a.end <= b.start)
        };
        if fit(self.utterances.iter().map(|u| &u.span).collect())
            && fit(self.marks.iter().map(|mark| &mark.0).collect())
        {
            return Ok(());
        }
        Err(Error::input("an utterance or mark lies outside the text, or overlaps the one before"))
    }

    /// Makes "INTERVIEWER" and "Interviewer" one speaker, spelt as at first.
    pub(crate) fn with_one_spelling_a_speaker(mut self) -> Self {
        let mut first = FxHashMap::default();
        for name in self.utterances.iter_mut().filter_map(|utterance| utterance.speaker.as_mut()) {
            name.clone_from(first.entry(speaker_key(name)).or_insert_with(|| name.clone()));
        }
        self
    }

    /// Adds an utterance, on a line of its own.
    pub fn push(&mut self, speaker: Option<&str>, start: Option<f64>, end: Option<f64>, text: &str) {
        if !self.utterances.is_empty() {
            self.text.push('\n');
        }
        let span = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        self.utterances.push(Utterance { speaker: speaker.map(String::from), start, end, span });
    }
}
