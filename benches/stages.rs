//! `cargo bench`: the library's main calls, without process start-up.
#![allow(missing_docs)] // criterion's macros make public functions

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use speechnet::{Analyzer, Options, Source, Task};

const SPEECH: &str = include_str!("../examples/transcripts/harbour.txt");
const UNPUNCTUATED: &str = include_str!("../examples/transcripts/violin-unpunctuated.txt");

fn analyzer(options: &[(&str, &str)]) -> Analyzer {
    Analyzer::new(Options::from_pairs([&[("threads", "1")], options].concat()).unwrap()).unwrap()
}

fn uncached_null(criterion: &mut Criterion) {
    for (nodes, edges) in [(16, 15), (30, 34), (40, 45), (50, 55), (50, 150), (200, 250)] {
        criterion.bench_function(&format!("null/{nodes} nodes, {edges} edges"), |bencher| {
            let compute = |analyzer: &mut Analyzer| analyzer.null(nodes, edges, &mut |_, _| true).unwrap();
            bencher.iter_batched_ref(|| analyzer(&[("measures", "network")]), compute, BatchSize::NumIterations(16));
        });
    }
}

fn analyze(criterion: &mut Criterion) {
    let (network, all) = (analyzer(&[("measures", "network")]), analyzer(&[]));
    let conllu = all.table(Task::Conllu, &[Source::text("speech", SPEECH)], &mut |_, _| true).unwrap().value;
    let conllu = conllu.column("conllu").and_then(|column| column.text(0)).unwrap();
    for (name, analyzer, source) in [
        ("network", &network, Source::text("speech", SPEECH)),
        ("network, unpunctuated", &network, Source::text("speech", UNPUNCTUATED)),
        ("network, from a parse", &network, Source::conllu("speech", conllu)),
        ("default", &all, Source::text("speech", SPEECH)),
        ("default, 9,000 words", &all, Source::text("speech", SPEECH.repeat(75))),
    ] {
        let sources = [source];
        criterion
            .bench_function(&format!("analyze/{name}"), |bencher| bencher.iter(|| analyzer.analyze(&sources).unwrap()));
    }
}

criterion_group!(benches, uncached_null, analyze);
criterion_main!(benches);
