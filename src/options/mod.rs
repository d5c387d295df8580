//! Every option, a file for each group: the one struct behind the command line's flags and every host's keywords.

mod annotate;
mod coherence;
mod encoder;
mod fluency;
mod network;
mod null;
mod presets;
mod read;
mod select;
pub(crate) mod setting;
mod study;
mod vectors;
mod wordgraph;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::annotate::{AnnotateOptions, Brackets, Sentences};
pub use self::coherence::{CoherenceOptions, Pooling, SifFit, Unit};
pub use self::encoder::{EncoderOptions, Precision, TokenPooling};
pub use self::fluency::{Clustering, FluencyOptions, Layout, Threshold, ThresholdRule};
pub use self::network::{Extractor, NetworkOptions};
pub use self::null::NullOptions;
pub use self::presets::Preset;
pub use self::read::{ReadOptions, SpeakerLabels};
pub use self::select::{Rows, SelectOptions};
use self::setting::option_group;
pub use self::setting::{Lines, OptionSpec, ValueKind};
pub use self::study::{IndexOptions, Split, StudyOptions};
pub use self::vectors::{LsaOptions, Passage, VectorOptions};
pub use self::wordgraph::WordGraphOptions;
use crate::limits::{self, Limit};
use crate::table::{ColumnKind, Table};
use crate::{Error, Result, files};

const CONFIG_BYTES: Limit = Limit::new(1 << 20, "bytes in a file of options");

option_group! {
    /// What to compute, and with what means.
    pub struct RunOptions as "run" {
        /// The groups of measures, or single measures, to compute.
        measures: Vec<String> = ["basic", "network", "wordgraph", "coherence"].map(String::from).to_vec(),
        /// Set the options that reproduce a paper. Options that are given as well take precedence.
        preset: Option<Preset> = None,
        /// A TOML file of options, as name = value. Options that are given as well take precedence.
        config: Option<PathBuf> = None,
        /// How many threads to use; 0 for one per core. Results do not depend on it.
        threads: usize = 0,
    }
}

/// Declares [`Options`] from its groups.
macro_rules! options {
    ($($(#[$meta:meta])* $field:ident: $group:ty,)*) => {
        /// Every option, by stage. Set the fields, or use [`Options::from_pairs`].
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Options {
            $($(#[$meta])* #[serde(flatten)] pub $field: $group,)*
        }

        impl Options {
            /// The description of every option.
            pub fn specs() -> impl Iterator<Item = &'static OptionSpec> {
                [$(<$group>::SPECS),*].into_iter().flatten()
            }

            fn set_field(&mut self, name: &str, value: &str) -> Option<Result<()>> {
                None$(.or_else(|| self.$field.set(name, value)))*
            }
        }
    };
}

options! {
    /// What to compute, and with what means.
    run: RunOptions,
    /// How files are read.
    read: ReadOptions,
    /// Which speech is measured.
    select: SelectOptions,
    /// How text is cleaned and parsed.
    annotate: AnnotateOptions,
    /// Which edges a network has.
    network: NetworkOptions,
    /// The random graphs that a network is compared with.
    null: NullOptions,
    /// How transcripts become a study.
    study: StudyOptions,
    /// How word graphs are made.
    wordgraph: WordGraphOptions,
    /// Where word vectors come from.
    vectors: VectorOptions,
    /// How coherence is measured.
    coherence: CoherenceOptions,
    /// How verbal fluency lists are read and scored.
    fluency: FluencyOptions,
    /// How an LSA space is fitted.
    lsa: LsaOptions,
    /// Which transformer encoders to use.
    encoder: EncoderOptions,
    /// How a composite index is fitted.
    index: IndexOptions,
}

impl Options {
    /// Options from names and values as text. Whatever their order, these override the `config` file's,
    /// which override the `preset`'s.
    ///
    /// ```
    /// let options = speechnet::Options::from_pairs([("preset", "netts"), ("edge_window", "10")])?;
    /// assert!(options.network.first_sentence_adjectives);
    /// # Ok::<(), speechnet::Error>(())
    /// ```
    pub fn from_pairs(pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Result<Self> {
        let mut pairs: Vec<(String, String)> =
            pairs.into_iter().map(|(n, v)| (n.as_ref().into(), v.as_ref().into())).collect();
        if let Some(path) = Self::default().with(&pairs)?.run.config {
            let from_file = read_config(&path).and_then(|pairs| Self::default().with(&pairs).map(|_| pairs));
            pairs.splice(..0, from_file.map_err(|error| Error::usage(error.at(path.display())))?);
        }
        let preset = Self::default().with(&pairs)?.run.preset;
        Self::default().with(preset.map_or(&[], Preset::pairs))?.with(&pairs)
    }

    fn with(mut self, pairs: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Self> {
        pairs.iter().try_for_each(|(name, value)| self.set(name.as_ref(), value.as_ref()))?;
        Ok(self)
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match self.set_field(&name.replace(['-', '.'], "_"), value) {
            Some(outcome) => outcome.map_err(|error| error.at(name)),
            None => Err(Error::unknown("option", name, Self::specs().map(|spec| spec.name))),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.run.measures.is_empty() {
            return Err(Error::usage("measures: name at least one"));
        }
        self.fluency.check().and(self.lsa.check()).and(self.coherence.check())?;
        limits::THREADS.check(self.run.threads).and(self.read.check()).and(self.null.check()).map_err(Error::usage)
    }

    /// The files and folders that the options name.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let values = serde_json::to_value(self).unwrap_or_default();
        let paths =
            Self::specs().filter(|spec| spec.kind == ValueKind::Path).filter_map(|spec| values[spec.name].as_str());
        paths.map(PathBuf::from).collect()
    }

    /// A row per option: `option`, `group`, `kind`, `value` and `help`.
    pub fn table(&self) -> Table {
        let values = serde_json::to_value(self).unwrap_or_default();
        let mut table = Table::new(["option", "group", "kind", "value", "help"].map(|name| (name, ColumnKind::Text)));
        for spec in Self::specs() {
            table.push(
                [spec.name, spec.group, spec.kind.into(), &as_text(&values[spec.name], ","), &spec.help()]
                    .map(Into::into),
            );
        }
        table
    }
}

fn as_text(value: &serde_json::Value, separator: &str) -> String {
    match value {
        serde_json::Value::Null => String::new(),
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(items) => {
            items.iter().map(|item| as_text(item, separator)).collect::<Vec<_>>().join(separator)
        }
        other => other.to_string(),
    }
}

fn read_config(path: &Path) -> Result<Vec<(String, String)>> {
    let bytes = files::bytes(path)?;
    CONFIG_BYTES.check(bytes.len())?;
    let text = files::decode(&bytes, None)?;
    let values: serde_json::Map<String, serde_json::Value> = toml::from_str(&text).map_err(Error::usage)?;
    Ok(values.iter().map(|(name, value)| (name.clone(), as_text(value, "\n"))).collect())
}
