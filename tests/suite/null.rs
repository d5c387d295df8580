//! The null model, against rational arithmetic and against listing every graph.

use speechnet::{ErrorKind, Table};

use crate::common::{analyzer, assert_close, numbers, texts};

fn null(nodes: usize, edges: usize, options: &[(&str, &str)]) -> Table {
    analyzer(options).null(nodes, edges, &mut |_, _| true).unwrap()
}

#[test]
fn matches_rational_arithmetic() {
    let lines: Vec<Vec<&str>> =
        include_str!("../data/null-exact.csv").lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(lines.len(), 180);
    for size in lines.chunks(5) {
        let no_isolates = if size[0][2] == "true" { "false" } else { "true" };
        let table = null(size[0][0].parse().unwrap(), size[0][1].parse().unwrap(), &[("no_isolates", no_isolates)]);
        for (row, line) in size.iter().enumerate() {
            assert_eq!((texts(&table, "statistic")[row], texts(&table, "method")[row]), (line[3], "exact"));
            assert_close(numbers(&table, "mean")[row], line[4].parse().unwrap(), 1e-9);
            assert_close(numbers(&table, "sd")[row], line[5].parse().unwrap(), 1e-9);
        }
    }
}

#[test]
fn matches_a_list_of_every_graph_on_four_nodes() {
    let pairs: Vec<(usize, usize)> = (0..16).map(|pair| (pair / 4, pair % 4)).filter(|(from, to)| from != to).collect();
    for edges in 0..=12 {
        let graphs = (0..1u32 << 12).filter(|graph| graph.count_ones() == edges);
        let components = |graph: u32| {
            let mut labels = [0, 1, 2, 3];
            for (_, &(from, to)) in pairs.iter().enumerate().filter(|(bit, _)| graph >> bit & 1 == 1) {
                labels = labels.map(|label| if label == labels[from] { labels[to] } else { label });
            }
            (0..4).filter(|label| labels.contains(label)).count() as f64
        };
        let counts: Vec<f64> = graphs.map(components).collect();
        let mean = counts.iter().sum::<f64>() / counts.len() as f64;
        let variance = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / counts.len() as f64;
        let table = null(4, edges as usize, &[]);
        assert_close(numbers(&table, "mean")[0], mean, 1e-12);
        assert_close(numbers(&table, "sd")[0], variance.sqrt(), 1e-12);
    }
}

#[test]
fn the_sampler_agrees_within_sampling_error() {
    for (nodes, edges) in [(5, 4), (16, 15), (30, 34), (12, 20)] {
        let (exact, sampled) =
            (null(nodes, edges, &[]), null(nodes, edges, &[("sample", "true"), ("samples", "10000")]));
        assert_eq!(texts(&sampled, "method")[0], "sampled");
        for row in 0..5 {
            let sd = numbers(&exact, "sd")[row];
            assert_close(numbers(&sampled, "mean")[row], numbers(&exact, "mean")[row], 4.0 * sd / 100.0);
            assert_close(numbers(&sampled, "sd")[row], sd, 0.06 * sd);
        }
    }
}

#[test]
fn a_sample_depends_on_the_seed_and_not_on_threads() {
    let draw = |seed, threads| null(300, 320, &[("seed", seed), ("threads", threads)]);
    assert_eq!(draw("1", "1"), draw("1", "3"));
    assert_ne!(draw("1", "1"), draw("2", "1"));
}

#[test]
fn extreme_sizes_stay_finite() {
    for (nodes, edges, components) in [(1, 0, 1.0), (50, 0, 50.0), (50, 1, 49.0), (20, 380, 1.0), (20, 343, 1.0)] {
        let table = null(nodes, edges, &[]);
        assert_eq!((numbers(&table, "mean")[0], numbers(&table, "sd")[0]), (components, 0.0));
    }
}

#[test]
fn sizes_without_a_null_are_refused() {
    for (nodes, edges, no_isolates, reason) in
        [(0, 0, "no", "node"), (3, 7, "no", "more edges"), (9, 4, "yes", "too few"), (51, 60, "yes", "up to 50")]
    {
        let error = analyzer(&[("no_isolates", no_isolates)]).null(nodes, edges, &mut |_, _| true).unwrap_err();
        assert!(error.kind() == ErrorKind::Usage && error.to_string().contains(reason), "{error}");
    }
}
