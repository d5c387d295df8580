//! The commands for the user's own embeddings.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use speechnet::{Problem, Result, Task};

use crate::flags::{self, Job};
use crate::{Subcommand, progress, tables};

pub fn commands() -> Vec<Subcommand> {
    let groups = [tables::READING, &["coherence", "vectors"]].concat();
    let words = Arg::new("words").long("words").action(ArgAction::SetTrue).help("A row for each word");
    let sentences = flags::command("sentences", "The sentences or words that coherence compares, to embed elsewhere");
    let table = Arg::new("paths").value_name("TABLE").required(true).value_parser(value_parser!(PathBuf));
    let table = table.help("What `sentences` wrote, with each row's vector in numbered columns such as V1, V2, V3");
    let coherence = flags::command("coherence", "Coherence measures from your own sentence or word embeddings");
    vec![
        (flags::with_options(flags::with_paths(sentences).arg(words), &groups), |matches| {
            tables::stream(matches, if matches.get_flag("words") { Task::Words } else { Task::Sentences })
        }),
        (flags::with_options(coherence.arg(table), &["coherence", "vectors"]), of_table),
    ]
}

fn of_table(matches: &ArgMatches) -> Result<Vec<Problem>> {
    let (job, path) = (Job::new(matches)?, matches.get_one::<PathBuf>("paths").expect("it is required"));
    let table = speechnet::read_table(path, &job.analyzer.options().read)
        .and_then(|table| job.analyzer.coherence_of_table(&table, &mut progress::bar()))
        .map_err(|error| error.at(path.display()))?;
    job.outputs.write(flags::output_path(matches), &table.to_csv()).and(job.finish()).map(|()| Vec::new())
}
