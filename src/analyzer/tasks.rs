//! The tables that a batch of transcripts can give.

use super::Analyzer;
use crate::annotate::Depth;
use crate::cancel::Cancel;
use crate::corpus::Item;
use crate::doc::{Excerpt, Tree};
use crate::measures::coherence::{Cohort, Grain};
use crate::network::{Network, Origin, Phrases};
use crate::options::Rows;
use crate::options::setting::{Setting, choice};
use crate::table::{Cell, Column, ColumnKind::*, Table};
use crate::{Error, Result};

choice! {
    /// A table made from transcripts. Those with rows for each transcript start with `doc_id` and, but for
    /// `Conllu`, `speaker`.
    pub enum Task {
        /// A row per transcript and speaker: the measures and `notes`.
        Measures,
        /// A row per edge: `from`, `to`, `relation`, `extractor`, `sentence`.
        Edges,
        /// A row per triple of whole phrases: `sentence`, `sentence_text`, `subject`, `relation`, `object`.
        Relations,
        /// A row per utterance, after cleaning: `start`, `end`, `text`.
        Text,
        /// A row per transcript: `conllu`, its annotation.
        Conllu,
        /// A row per cleaned sentence: `sentence`, `text`, `notes` and the encoder's vector, `d1` onwards.
        SentenceVectors,
        /// The same for each word in context.
        WordVectors,
        /// A row per unit that coherence compares, for the host to embed: `response`, `sentence`, `role`, `text`.
        Sentences,
        /// A row per word of those units: `response`, `sentence`, `role`, `word`, `upos`.
        Words,
        /// A row per participant and visit: `participant`, `group`, `transcripts`, the covariates and each measure's mean.
        Participants,
        /// A row per measure and pair of groups: the comparison of participant means, and its audit for confounds.
        Compare,
        /// One row: `html`, a self-contained page about the study.
        Report,
        /// A row per verbal fluency list, from typed lists or tables of them. It has no `speaker`.
        Fluency,
        /// A row per item of those lists: `position`, `item`, `similarity`, `boundary`.
        FluencyPairs,
    }
}

impl Task {
    /// The task with this name.
    pub fn named(name: &str) -> Result<Self> {
        Self::parse(name).map_err(|error| error.at("task"))
    }
}

impl Analyzer {
    pub(super) fn empty_table(&self, task: Task) -> Table {
        let rest = match task {
            Task::Measures => self.measurer.empty_table(),
            Task::Edges => Network::default().edge_table(),
            Task::Relations => Phrases::empty_table(),
            Task::Text => Table::new([("start", Number), ("end", Number), ("text", Text)]),
            Task::SentenceVectors | Task::WordVectors => self.empty_vectors(task),
            Task::Sentences => Grain::Sentence.empty_table(),
            Task::Words => Grain::Word.empty_table(),
            Task::Fluency | Task::FluencyPairs => unreachable!("lists are not transcripts"),
            Task::Participants | Task::Compare | Task::Report => unreachable!("a study is one table"),
            Task::Conllu => return Table::new([("doc_id", Text), ("conllu", Text)]),
        };
        self.keyed(task, &Origin::default(), rest)
    }

    pub(super) fn perform(&self, task: Task, item: Item, cohort: &Cohort, cancel: &Cancel) -> Result<Table> {
        let mut parts = Vec::new();
        if matches!((task, &item), (Task::Edges | Task::Relations, Item::Transcript(transcript)) if transcript.is_missing)
        {
            return Ok(self.empty_table(task));
        }
        match (task, item) {
            (Task::Measures, Item::Network(network)) => {
                parts.push((network.origin.clone(), self.measurer.of_network(&network, cancel)?))
            }
            (Task::Measures, item) => {
                let doc = self.doc_of(item, self.measurer.depth(), cancel)?;
                let excerpts = Excerpt::all(&doc, &self.options.select)?;
                parts.extend(
                    excerpts.iter().map(Origin::of).zip(self.measurer.of_excerpts(&doc, &excerpts, cohort, cancel)?),
                );
            }
            (Task::Edges, item) => {
                let networks = self.networks_of(item, cancel)?;
                refuse_if_unanalysed(networks.iter().map(Network::unanalysed))?;
                parts.extend(networks.into_iter().map(|network| (network.origin.clone(), network.edge_table())));
            }
            (Task::Relations, item) => {
                let doc = self.doc_of(item, Depth::Syntax, cancel)?;
                let (tree, excerpts) = (Tree::new(&doc), Excerpt::all(&doc, &self.options.select)?);
                refuse_if_unanalysed(excerpts.iter().map(Excerpt::unanalysable))?;
                for excerpt in &excerpts {
                    parts.push((Origin::of(excerpt), Phrases { doc: &doc, tree: &tree }.table(excerpt)?));
                }
            }
            (Task::SentenceVectors | Task::WordVectors, item) => {
                let doc = self.doc_of(item, Depth::Syntax, cancel)?;
                for excerpt in &Excerpt::all(&doc, &self.options.select)? {
                    parts.push((Origin::of(excerpt), self.encoded(task, excerpt, cancel)?));
                }
            }
            (Task::Sentences, item) => parts = self.units(item, Grain::Sentence, cancel)?,
            (Task::Words, item) => parts = self.units(item, Grain::Word, cancel)?,
            (Task::Fluency | Task::FluencyPairs, _) => unreachable!("lists are not transcripts"),
            (Task::Participants | Task::Compare | Task::Report, _) => unreachable!("a study is one table"),
            (Task::Text, item) => return self.text(item, cancel),
            (Task::Conllu, item) => {
                let (doc, mut table) = (self.doc_of(item, Depth::Everything, cancel)?, self.empty_table(task));
                table.push([(&doc.transcript.id).into(), (&doc.to_conllu()).into()]);
                return Ok(table);
            }
        }
        let mut tables = parts.into_iter().map(|(origin, part)| self.keyed(task, &origin, part));
        let mut table = tables.next().unwrap_or_default();
        tables.for_each(|next| table.append(&next));
        Ok(table)
    }

    /// The chosen speakers' utterances, in the order spoken.
    fn text(&self, item: Item, cancel: &Cancel) -> Result<Table> {
        let doc = self.doc_of(item, Depth::Syntax, cancel)?;
        let excerpts = Excerpt::all(&doc, &self.options.select)?;
        let sentences = excerpts.iter().flat_map(|excerpt| excerpt.sentences().map(|(index, _)| (index, excerpt.turn)));
        let mut sentences: Vec<(usize, Option<usize>)> = sentences.collect();
        sentences.sort_unstable();
        let mut table = self.empty_table(Task::Text);
        for group in sentences.chunk_by(|a, b| doc.sentences[a.0].utterance == doc.sentences[b.0].utterance) {
            let utterance = &doc.transcript.utterances[doc.sentences[group[0].0].utterance];
            let tokens = group.iter().map(|&(index, _)| doc.sentences[index].tokens.clone());
            let text = doc.cleaned(
                tokens.filter(|tokens| doc.tokens[tokens.clone()].iter().any(|token| token.is_word())).flatten(),
            );
            let keys = [(&doc.transcript.id).into(), utterance.speaker.as_ref().into()]
                .into_iter()
                .chain(group[0].1.map(Cell::from));
            table.push(keys.chain([utterance.start.into(), utterance.end.into(), (&text).into()]));
        }
        Ok(table)
    }

    /// Leads a table with the columns that say whose speech it describes.
    fn keyed(&self, task: Task, origin: &Origin, mut table: Table) -> Table {
        let mut keys =
            vec![("doc_id", Text, (&origin.doc_id).into()), ("speaker", Text, origin.speaker.as_ref().into())];
        if self.options.select.rows == Rows::Turn || task == Task::Measures && origin.turn.is_some() {
            keys.push(("turn", Integer, origin.turn.into()));
        }
        if matches!(task, Task::Measures | Task::Sentences | Task::Words) {
            keys.extend(origin.metadata.iter().map(|(name, value)| (name.as_str(), Text, Cell::from(value))));
        }
        for (at, (name, kind, cell)) in keys.into_iter().enumerate() {
            // A transcript's own column keeps its values under another name if a measure has that one.
            table.insert_renaming(at, Column::of(name, kind, std::iter::repeat_n(cell, table.rows())));
        }
        table
    }
}

/// A table with no `notes` column cannot show why it has no rows.
fn refuse_if_unanalysed<'a>(reasons: impl Iterator<Item = Option<&'a str>>) -> Result<()> {
    reasons.collect::<Option<Vec<_>>>().and_then(|reasons| reasons.first().map(Error::input)).map_or(Ok(()), Err)
}
