//! The tables of an encoder's own vectors.

use super::{Analyzer, Task};
use crate::cancel::Cancel;
use crate::doc::{Excerpt, Token};
use crate::embed::encoder::Encoder;
use crate::limits::Limit;
use crate::table::{Cell, ColumnKind::*, Table};
use crate::{Error, Result};

const VALUES: Limit = Limit::new(100_000_000, "values in one speaker's vectors");

impl Analyzer {
    /// The model that gives a task's vectors: the one for that role, or else the other.
    fn encoder_for(&self, task: Task) -> Result<&Encoder> {
        let (sentence, context) = (self.measurer.encoders.sentence(), self.measurer.encoders.context());
        let encoder = if task == Task::WordVectors { context.or(sentence) } else { sentence.or(context) };
        encoder.ok_or_else(|| Error::usage("encoder: name a model, such as all-MiniLM-L6-v2"))
    }

    /// Refuses a task that needs an encoder, if there is none.
    pub(super) fn check_encoder(&self, task: Task) -> Result<()> {
        if matches!(task, Task::SentenceVectors | Task::WordVectors) {
            self.encoder_for(task).map(drop)
        } else {
            Ok(())
        }
    }

    pub(super) fn empty_vectors(&self, task: Task) -> Table {
        let dimensions: Vec<String> =
            (1..=self.encoder_for(task).map_or(0, Encoder::width)).map(|at| format!("d{at}")).collect();
        let keys = [("sentence", Integer), ("text", Text), ("notes", Text)];
        Table::new(keys.into_iter().chain(dimensions.iter().map(|name| (name.as_str(), Number))))
    }

    /// A row for each of an excerpt's cleaned sentences, or for each word in them.
    pub(super) fn encoded(&self, task: Task, excerpt: &Excerpt, cancel: &Cancel) -> Result<Table> {
        let (doc, encoder, mut table) = (excerpt.doc, self.encoder_for(task)?, self.empty_vectors(task));
        let spoken = excerpt.sentences().filter(|(_, s)| doc.tokens[s.tokens.clone()].iter().any(Token::is_word));
        let (indices, texts): (Vec<usize>, Vec<String>) =
            spoken.map(|(at, s)| (at, doc.cleaned(s.tokens.clone()))).unzip();
        let rows = if task == Task::WordVectors { excerpt.tokens().count() } else { texts.len() };
        VALUES.check(rows.saturating_mul(encoder.width()))?;
        let notes: Vec<&str> = texts.iter().map(|text| encoder.length_note(text).unwrap_or_default()).collect();
        let mut push = |at: usize, text: &str, vector: &[f32]| {
            let keys = [(indices[at] + 1).into(), text.into(), notes[at].into()];
            table.push(keys.into_iter().chain(vector.iter().map(|&value| Cell::from(f64::from(value)))));
        };
        if task == Task::WordVectors {
            encoder.words(&texts, cancel, push)?;
        } else {
            let vectors = encoder.sentences(&texts, cancel)?.values;
            vectors.iter().enumerate().for_each(|(at, vector)| push(at, &texts[at], vector));
        }
        Ok(table)
    }
}
