//! Lists each measure once, and picks the columns that the options ask for.

use rustc_hash::FxHashMap;

use super::{basic, coherence, network, series, wordgraph};
use crate::embed::encoder::Encoders;
use crate::options::Options;
use crate::table::{ColumnKind, Table};
use crate::{Error, Result};

/// The description of one column of `analyze`.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub name: String,
    pub group: &'static str,
    pub kind: ColumnKind,
    pub definition: String,
    /// When it is missing.
    pub undefined: &'static str,
    pub source: &'static str,
    /// Whether it drifts with the amount of speech or the length of its sentences.
    pub depends_on_length: bool,
    /// Whether asking for its group gives it, under the current options. It can always be asked for by name.
    pub comes_with_group: bool,
}

impl Measure {
    /// A real number that comes with its group and does not depend on length.
    pub fn new(
        group: &'static str,
        source: &'static str,
        name: impl Into<String>,
        definition: impl Into<String>,
    ) -> Self {
        let (name, definition) = (name.into(), definition.into());
        Self {
            name,
            group,
            kind: ColumnKind::Number,
            definition,
            undefined: "",
            source,
            depends_on_length: false,
            comes_with_group: true,
        }
    }

    pub fn of_kind(self, kind: ColumnKind) -> Self {
        Self { kind, ..self }
    }

    pub fn undefined(self, undefined: &'static str) -> Self {
        Self { undefined, ..self }
    }

    pub fn by_length(self) -> Self {
        Self { depends_on_length: true, ..self }
    }

    /// A whole number that grows with the amount of speech.
    pub fn count(self) -> Self {
        self.of_kind(ColumnKind::Integer).by_length()
    }

    pub fn only_if(self, comes_with_group: bool) -> Self {
        Self { comes_with_group, ..self }
    }
}

/// Every measure, in column order.
pub(crate) fn all(options: &Options, encoders: &Encoders) -> Vec<Measure> {
    [
        basic::catalogue(),
        network::catalogue(&options.null),
        wordgraph::catalogue(&options.wordgraph),
        coherence::catalogue(&options.coherence, encoders),
        series::catalogue(encoders),
    ]
    .concat()
}

/// A row per measure: `measure`, `group`, `definition`, `undefined`, `depends_on_length` and `source`.
pub fn catalogue() -> Table {
    let names = ["measure", "group", "definition", "undefined", "depends_on_length", "source"];
    let mut table = Table::new(names.map(|name| (name, ColumnKind::Text)));
    for measure in all(&Options::default(), &Encoders::default()) {
        let length = if measure.depends_on_length { "yes" } else { "no" };
        table.push(
            [&measure.name, measure.group, &measure.definition, measure.undefined, length, measure.source]
                .map(Into::into),
        );
    }
    table
}

/// The measures that the options ask for.
pub(crate) struct Columns {
    pub measures: Vec<Measure>,
    positions: FxHashMap<String, usize>,
}

impl Columns {
    pub fn new(options: &Options, encoders: &Encoders) -> Result<Self> {
        let mut measures = all(options, encoders);
        let wanted = &options.run.measures;
        let names = || measures.iter().map(|m| m.group).chain(measures.iter().map(|m| m.name.as_str()));
        if let Some(unknown) = wanted.iter().find(|name| !names().any(|known| known.eq_ignore_ascii_case(name))) {
            let mut known: Vec<&str> = names().collect();
            let mut seen = rustc_hash::FxHashSet::default();
            known.retain(|name| seen.insert(*name));
            return Err(Error::unknown("measure or group", unknown, known));
        }
        let is_wanted = |name: &str| wanted.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
        let has_group = |group| is_wanted(group) || group == coherence::GROUP && is_wanted(coherence::METHODS);
        measures.retain(|measure| is_wanted(&measure.name) || measure.comes_with_group && has_group(measure.group));
        Ok(Self::of(measures))
    }

    pub fn of(measures: Vec<Measure>) -> Self {
        let positions = measures.iter().map(|measure| measure.name.clone()).zip(0..).collect();
        Self { measures, positions }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn has_group(&self, group: &str) -> bool {
        self.measures.iter().any(|measure| measure.group == group)
    }
}
