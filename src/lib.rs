//! Semantic speech networks and coherence measures for psychosis research.
//!
//! ```
//! use speechnet::{Analyzer, Cell, Options, Source};
//!
//! let analyzer = Analyzer::new(Options::default())?;
//! let table = analyzer.analyze(&[Source::text("picture", "I see a man. He wears a hat.")])?.value;
//! assert_eq!(table.cell("nodes", 0), Cell::Number(3.0));
//! # Ok::<(), speechnet::Error>(())
//! ```
//!
//! Data flows one way: `read` → `annotate` → `network` → `null` → `measures`. An [`Analyzer`] runs the stages.

mod analyzer;
mod annotate;
mod cancel;
#[allow(unsafe_code)]
mod capi;
mod corpus;
mod doc;
mod embed;
mod error;
mod escape;
mod fluency;
mod graph;
mod limits;
mod measures;
mod network;
mod nn;
mod null;
mod options;
mod presets;
mod random;
mod read;
mod setting;
mod stats;
mod study;
mod table;
mod words;

pub use analyzer::{Analyzer, Output, Problem, Progress, Task};
#[cfg(feature = "training")]
pub use annotate::dump_candidates;
pub use annotate::{AnnotateOptions, Brackets, Sentences};
pub use corpus::Source;
pub use doc::{Rows, SelectOptions};
pub use embed::encoder::{EncoderOptions, Precision, TokenPooling};
pub use embed::vectors::VectorOptions;
pub use embed::vectors::lsa::{LsaOptions, Passage};
pub use error::{Error, ErrorKind, Result};
pub use fluency::{Clustering, FluencyOptions, Layout, Threshold, ThresholdRule};
pub use measures::coherence::{CoherenceOptions, Pooling, SifFit, Unit};
pub use measures::{WordGraphOptions, catalogue};
pub use network::{Edge, Extractor, Format, Mention, Network, NetworkBuilder, NetworkOptions, Node, Origin};
pub use null::NullOptions;
pub use options::{Options, RunOptions};
pub use presets::Preset;
pub use read::{Disfluency, ReadOptions, SpeakerLabels, Transcript, Utterance, read_table};
pub use setting::{Lines, OptionSpec, ValueKind};
pub use study::index::{Index, IndexOptions};
pub use study::{Split, StudyOptions};
pub use table::{Cell, Column, ColumnKind, CsvWriter, Table};

/// This release's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
