//! The manual stays true: its page of measures is the catalogue's, and its commands run.

use std::fs;

use crate::common::{cli, root, texts};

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

#[test]
#[cfg(unix)]
fn the_commands_on_the_example_transcripts_run() {
    let mut count = 0;
    for page in ["README.md", "docs/cli.md", "docs/networks.md", "docs/study.md"] {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples")).unwrap();
        let text = fs::read_to_string(root().join(page)).unwrap();
        for line in
            text.split("```").skip(1).step_by(2).flat_map(str::lines).filter_map(|line| line.strip_prefix("speechnet "))
        {
            let ran = cli(folder.path(), &line.split_whitespace().take_while(|word| *word != "#").collect::<Vec<_>>());
            assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{page}: {line}");
            count += 1;
        }
    }
    assert!(count > 10);
}
