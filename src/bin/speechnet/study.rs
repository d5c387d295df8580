//! The commands that take a study from transcripts to results.

use speechnet::{Options, Task};

use crate::{Subcommand, flags, tables};

pub fn commands() -> Vec<Subcommand> {
    let groups: Vec<&str> =
        Options::specs().map(|spec| spec.group).filter(|group| !matches!(*group, "index" | "fluency")).collect();
    let command = |name, about| flags::with_options(flags::with_paths(flags::command(name, about)), &groups);
    vec![
        (command("participants", "Each participant's mean of each measure"), |matches| {
            tables::stream(matches, Task::Participants)
        }),
        (command("compare", "Group differences in each measure, with an audit for confounds"), |matches| {
            tables::stream(matches, Task::Compare)
        }),
        (command("report", "A study as one self-contained HTML page"), |matches| {
            tables::stream_text(matches, Task::Report, "html")
        }),
    ]
}
