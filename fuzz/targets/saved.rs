//! What speechnet saves and opens again: networks and index models.

use std::sync::LazyLock;

use speechnet::{Analyzer, Format, Index, Network, Options, Source, Table, Task, read_table};

use super::{Target, accepted, analyzer, bytes, table, with_file};

/// A network opens as it was saved, and its other exports are well formed.
pub fn check_network(network: &Network) {
    let json = network.export(Format::Json).unwrap();
    assert_eq!(Network::from_json(&json).unwrap().export(Format::Json).unwrap(), json);
    for xml in [Format::Graphml, Format::Svg].into_iter().filter_map(|format| accepted(network.export(format))) {
        roxmltree::Document::parse(&xml).unwrap();
    }
    assert_eq!(
        network.export(Format::Dot).unwrap().lines().count(),
        network.node_table().rows() + network.edges().count() + 2
    );
    assert_eq!(
        network.mention_table().rows(),
        network.graph().node_weights().map(|node| node.mentions.len()).sum::<usize>()
    );
}

pub const NETWORKS: Target = Target {
    name: "networks",
    seeds: || {
        let mut builder = speechnet::NetworkBuilder::new("t");
        builder
            .node("a", None)
            .node("b", None)
            .node("c", None)
            .edge("a", "b", "x")
            .edge("b", "a", "")
            .edge("a", "a", "y");
        let small = builder.build().unwrap().export(Format::Json).unwrap().replace([' ', '\n'], "");
        vec![(0, bytes("tests/data/network-v1.json")), (0, small.clone().into()), (1, small.into())]
    },
    check: |case, body| {
        static ANALYZER: LazyLock<Analyzer> = LazyLock::new(|| {
            analyzer(&[("measures", "network"), ("null_details", "true"), ("edge_window", "2"), ("normalise", "L3")])
                .unwrap()
        });
        let Some(network) = accepted(Network::from_json(&String::from_utf8_lossy(body))) else { return };
        check_network(&network);
        table(&ANALYZER, if case % 2 == 0 { Task::Measures } else { Task::Report }, &[Source::Network(network)]);
    },
};

const FEATURES: &str = "doc_id,group,series_static_mean_k1,series_static_sd_k1,series_static_max_k1\n\
                        a,x,0.1,2,5\nb,x,0.4,1,NA\nc,x,0.2,4,7\nd,y,0.9,3,1\ne,y,,5,2\nf,y,0.5,0,4\n";

fn features(csv: &[u8]) -> Option<Table> {
    with_file("t.csv", csv, |path| accepted(read_table(path.as_ref(), &Default::default())))
}

fn fit(case: usize, table: &Table) -> Option<Index> {
    let options = Options::from_pairs([("impute_by", if case < 2 { "" } else { "group" })]).unwrap();
    accepted(Index::fit(table, &options, &mut |_, _| true))
}

/// Even cases are models, and odd ones are tables to fit.
pub const INDEX: Target = Target {
    name: "index",
    seeds: || {
        let model = |case| fit(case, &features(FEATURES.as_bytes()).unwrap()).unwrap().to_json().replace("  ", "");
        vec![(0, model(0).into()), (1, FEATURES.into()), (2, model(2).into()), (3, FEATURES.into())]
    },
    check: |case, body| {
        static TABLE: LazyLock<Table> = LazyLock::new(|| features(FEATURES.as_bytes()).unwrap());
        let index = match case % 2 {
            0 => accepted(Index::from_json(&String::from_utf8_lossy(body))),
            _ => features(body).and_then(|table| fit(case % 4, &table)),
        };
        let Some(index) = index else { return };
        let again = Index::from_json(&index.to_json()).expect("a model that was saved opens");
        assert_eq!(accepted(again.apply(&TABLE)), accepted(index.apply(&TABLE)));
        assert!(Index::PARTS.iter().all(|part| accepted(index.report(part)).is_some()));
    },
};
