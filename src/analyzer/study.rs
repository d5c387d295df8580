//! Runs the study stage over a batch's rows.

use super::{Analyzer, Task, batch};
use crate::Result;
use crate::annotate::Depth;
use crate::cancel::{Cancel, Progress};
use crate::corpus::{Item, Source};
use crate::doc::Excerpt;
use crate::measures::coherence::{Cohort, sentence_lengths};
use crate::network::{Network, Origin};
use crate::null::component_statistics;
use crate::options::Options;
use crate::problem::{Output, explained};
use crate::study::{Detail, Observation, Simulator, Study};
use crate::table::{Column, ColumnKind, Table};

impl Analyzer {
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
        let mut observations = Vec::new();
        self.measurer.of_excerpts(&doc, &excerpts, cohort, for_report, cancel, |excerpt, measured| {
            let network = measured.network.filter(|_| for_report);
            let detail = network.map(|network| self.detail(&network, Some(excerpt), &measured.curve, cancel));
            let (origin, detail) = (Origin::of(excerpt), detail.transpose()?.unwrap_or_default());
            let lengths = excerpt.unanalysable().is_none().then(|| sentence_lengths(excerpt));
            observations.push(Observation::new(origin, &measured.row, lengths, detail));
            Ok(())
        })?;
        Ok(observations)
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
