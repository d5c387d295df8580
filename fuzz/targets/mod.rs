//! What must hold for any input. libFuzzer and the seeded property tests run the same checks.

mod files;
mod pipeline;
mod saved;

use std::path::{Path, PathBuf};

use speechnet::{Analyzer, ErrorKind, Options, Output, Result, Source, Table, Task};

/// A check, and good inputs to start from. A case, such as a file's kind, is a number with a body of bytes.
pub struct Target {
    pub name: &'static str,
    seeds: fn() -> Vec<(usize, Vec<u8>)>,
    check: fn(usize, &[u8]),
}

pub const ALL: [Target; 9] = [
    files::TRANSCRIPTS,
    files::TABLES,
    files::FLUENCY,
    files::VECTORS,
    files::ENCODERS,
    pipeline::TEXT,
    pipeline::CONLLU,
    saved::NETWORKS,
    saved::INDEX,
];

impl Target {
    /// Its seeds, each as the case's byte and then the body.
    pub fn inputs(&self) -> impl Iterator<Item = Vec<u8>> {
        (self.seeds)().into_iter().map(|(case, body)| [vec![case as u8], body].concat())
    }

    pub fn run(&self, input: &[u8]) {
        if let Some((&case, body)) = input.split_first() {
            (self.check)(case.into(), body);
        }
    }
}

type Pairs<'a> = &'a [(&'a str, &'a str)];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(path(name)).unwrap()
}

/// Gives `work` the path of a new file.
fn with_file<T>(name: &str, contents: &[u8], work: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    work(path.to_str().unwrap())
}

/// The value, if the input was taken. It may be refused, but not with a panic or a fault of our own.
#[track_caller]
fn accepted<T>(outcome: Result<T>) -> Option<T> {
    let is_ours = |error: &speechnet::Error| {
        error.kind() == ErrorKind::Internal || error.to_string().contains("lies outside the text")
    };
    outcome.inspect_err(|error| assert!(!is_ours(error), "{error}")).ok()
}

#[track_caller]
fn without_faults<T>(outcome: Result<Output<T>>) -> Option<T> {
    let Output { value, problems } = accepted(outcome)?;
    problems.into_iter().for_each(|problem| _ = accepted::<()>(Err(problem.error)));
    Some(value)
}

fn analyzer(options: Pairs) -> Option<Analyzer> {
    accepted(
        Options::from_pairs([("threads", "1"), ("samples", "20")].iter().chain(options).copied())
            .and_then(Analyzer::new),
    )
}

#[track_caller]
fn table(analyzer: &Analyzer, task: Task, sources: &[Source]) -> Option<Table> {
    without_faults(analyzer.table(task, sources, &mut |_, _| true)).inspect(check_ranges)
}

/// Cosines and shares lie within their bounds.
fn check_ranges(table: &Table) {
    for column in table.columns() {
        let is_cosine = ["coherence_mean", "coherence_encoder", "second_order", "on_topic", "mean_similarity"]
            .iter()
            .any(|start| column.name().starts_with(start));
        if is_cosine || matches!(column.name(), "vector_coverage" | "mann_whitney_p" | "welch_p") {
            assert!(
                column.numbers().iter().all(|value| value.is_nan() || value.abs() <= 1.0 + 1e-9),
                "{}",
                column.name()
            );
        }
    }
}

/// Three short parsed transcripts, `d0` to `d2`, in the words of the fixtures' vectors.
fn cohort() -> Source {
    Source::conllu("cohort", String::from_utf8(bytes("tests/fixtures/coherence/cohort.conllu")).unwrap())
}
