//! Joins metadata to a batch, and runs the study stage over its rows.

use super::{Analyzer, Output, Problem, Progress, Task, batch};
use crate::annotate::Depth;
use crate::cancel::Cancel;
use crate::corpus::{Item, Source};
use crate::doc::{Excerpt, Tree};
use crate::measures::coherence::{Cohort, sentence_lengths};
use crate::network::{Network, NetworkMaker, Origin};
use crate::null::component_statistics;
use crate::read::read_table;
use crate::study::{Detail, Metadata, Observation, Simulator, Study};
use crate::table::{Column, ColumnKind, Table};
use crate::{Error, Options, Result};

impl Analyzer {
    /// The rows of the option's file and of the sources' tables, if there are any. The file is read for each call,
    /// since an analyzer may outlive an edit.
    pub(super) fn metadata(&self, sources: &[Source]) -> Result<Option<Metadata>> {
        let mut metadata: Option<Metadata> = None;
        if let Some(path) = &self.options.study.metadata {
            // The transcripts' own sheet and columns are not the metadata's.
            let table = read_table(path, &Default::default());
            table
                .and_then(|table| metadata.get_or_insert_default().add(&table))
                .map_err(|error| Error::usage(error.at(path.display())))?;
        }
        for source in sources {
            if let Source::Metadata(table) = source {
                metadata.get_or_insert_default().add(table)?;
            }
        }
        Ok(metadata)
    }

    /// The table of a task that needs every transcript first.
    pub(super) fn study(&self, task: Task, sources: &[Source], progress: Progress) -> Result<Output<Table>> {
        let mut study = Study::new(&self.options.study, &self.measurer.empty_table());
        let cohort = self.cohort(sources, progress)?;
        let keep = |observations: Vec<Observation>| {
            study.observations.extend(observations);
            Ok(())
        };
        let problems = self.each(
            sources,
            progress,
            |item, cancel| self.observe(item, task == Task::Report, &cohort, cancel),
            keep,
        )?;
        let simulator = Simulator { coherence: &self.measurer.coherence, seed: self.options.null.seed };
        let conclude = |cancel: &Cancel| match task {
            Task::Compare => study.compare(&simulator, cancel),
            Task::Report => {
                let html =
                    study.report(self.provenance_value(), serde_json::json!(Options::default()), &simulator, cancel)?;
                let mut table = Table::default();
                table.insert(0, Column::of("html", ColumnKind::Text, [&html])).map(|()| table)
            }
            _ => study.participant_means(),
        };
        let value = batch::run_one(self.threads, progress, conclude).map_err(|error| explained(error, &problems))?;
        Ok(Output { value, problems })
    }

    fn observe(&self, item: Item, for_report: bool, cohort: &Cohort, cancel: &Cancel) -> Result<Vec<Observation>> {
        if let Item::Network(network) = item {
            let detail = if for_report { self.detail(&network, None, &[], cancel)? } else { String::new() };
            return Ok(vec![Observation::new(
                network.origin.clone(),
                &self.measurer.of_network(&network, cancel)?,
                None,
                detail,
            )]);
        }
        let doc = self.doc_of(item, if for_report { Depth::Coreference } else { self.measurer.depth() }, cancel)?;
        let excerpts = Excerpt::all(&doc, &self.options.select)?;
        let rows = self.measurer.of_excerpts(&doc, &excerpts, cohort, cancel)?;
        let mut details = vec![String::new(); excerpts.len()];
        if for_report {
            let tree = Tree::new(&doc);
            let maker = NetworkMaker::new(&doc, &tree, &self.options.network);
            let coherence = self.measurer.coherence.of(&tree, &excerpts, &self.measurer.encoders, cancel)?;
            for (detail, excerpt) in details.iter_mut().zip(&excerpts) {
                let curve = if excerpt.unanalysable().is_none() {
                    coherence.curve(excerpt, cohort)?.concat()
                } else {
                    Vec::new()
                };
                *detail = self.detail(&maker.network(excerpt)?, Some(excerpt), &curve, cancel)?;
            }
        }
        let observation = |((excerpt, row), detail): ((&Excerpt, Table), String)| {
            Observation::new(
                Origin::of(excerpt),
                &row,
                excerpt.unanalysable().is_none().then(|| sentence_lengths(excerpt)),
                detail,
            )
        };
        Ok(excerpts.iter().zip(rows).zip(details).map(observation).collect())
    }

    fn detail(
        &self,
        network: &Network,
        excerpt: Option<&Excerpt>,
        similarities: &[f64],
        cancel: &Cancel,
    ) -> Result<String> {
        let (nodes, arcs) = (network.graph().node_count(), network.arcs());
        let null = self.measurer.null.components(nodes, arcs.len(), cancel)?.ok();
        let components = null.as_ref().map(|null| (&null.laws[0], component_statistics(nodes, &arcs)[0]));
        Ok(Detail { network, excerpt, components, similarities, omit_text: self.options.study.omit_text }.html())
    }
}

/// A study that cannot be concluded has no table to carry its problems, and they may be the cause.
fn explained(error: Error, problems: &[Problem]) -> Error {
    match problems
        .iter()
        .find(|problem| problem.failed)
        .or(problems.first())
        .filter(|_| error.kind() == crate::ErrorKind::Usage)
    {
        Some(first) => Error::new(
            error.kind(),
            format_args!("{error} (inputs with problems: {}; the first is {first})", problems.len()),
        ),
        None => error,
    }
}
