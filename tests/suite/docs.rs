//! The manual's page of measures is the catalogue's. `.ci/docs` runs the other pages' commands.

use std::fs;

use crate::common::{root, texts};

const MARKER: &str = "<!-- Generated from the catalogue: SPEECHNET_UPDATE=1 cargo test docs -->\n";

#[test]
fn the_page_of_measures_is_the_catalogue() {
    let catalogue = speechnet::catalogue();
    let [names, groups, definitions, undefined, by_length, sources] =
        ["measure", "group", "definition", "undefined", "depends_on_length", "source"]
            .map(|name| texts(&catalogue, name));
    let path = root().join("docs/measures.md");
    let page = fs::read_to_string(&path).unwrap();
    let mut made = page[..page.find(MARKER).unwrap() + MARKER.len()].to_owned();
    let mut order: Vec<usize> = (0..catalogue.rows()).collect();
    order.sort_by_key(|&row| groups.iter().position(|group| *group == groups[row]));
    for rows in order.chunk_by(|&a, &b| groups[a] == groups[b]) {
        made += &format!(
            "\n## `{}`\n\n| Column | Definition | Missing when | Depends on length | Source |\n| --- | --- | --- | --- | --- |\n",
            groups[rows[0]]
        );
        for &row in rows {
            let cells = [definitions[row], undefined[row], by_length[row], sources[row]]
                .map(|cell| cell.replace('|', "\\|").replace('<', "&lt;"));
            made += &format!("| `{}` | {} |\n", names[row], cells.join(" | "));
        }
    }
    if std::env::var_os("SPEECHNET_UPDATE").is_some() {
        fs::write(&path, &made).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == made, "docs/measures.md is stale: SPEECHNET_UPDATE=1 cargo test docs");
}
