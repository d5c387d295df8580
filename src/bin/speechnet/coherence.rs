//! The commands for the user's own embeddings and word vectors.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use speechnet::{Output, Problem, Result, Task};

use crate::flags::{self, Job};
use crate::{Subcommand, progress, tables};

pub fn commands() -> Vec<Subcommand> {
    let groups = [tables::READING, &["coherence", "vectors"]].concat();
    let words = Arg::new("words").long("words").action(ArgAction::SetTrue).help("A row for each word");
    let sentences = flags::command("sentences", "The sentences or words that coherence compares, to embed elsewhere");
    let table = Arg::new("paths").value_name("TABLE").required(true).value_parser(value_parser!(PathBuf));
    let table = table.help("What `sentences` wrote, with each row's vector in numbered columns such as V1, V2, V3");
    let coherence = flags::command("coherence", "Coherence measures from your own sentence or word embeddings");
    let lsa_command = flags::with_paths(flags::command("lsa", "Fit word vectors to your own corpus, for --vectors"));
    vec![
        (flags::with_options(flags::with_paths(sentences).arg(words), &groups), units),
        (flags::with_options(coherence.arg(table), &["coherence", "vectors"]), of_table),
        (flags::with_options(lsa_command, &[tables::READING, &["vectors", "lsa"]].concat()), lsa),
    ]
}

fn units(matches: &ArgMatches) -> Result<Vec<Problem>> {
    tables::stream(matches, if matches.get_flag("words") { Task::Words } else { Task::Sentences })
}

fn of_table(matches: &ArgMatches) -> Result<Vec<Problem>> {
    let (job, path) = (Job::new(matches)?, matches.get_one::<PathBuf>("paths").expect("it is required"));
    let table = speechnet::read_table(path, &job.analyzer.options().read)
        .and_then(|table| job.analyzer.coherence_of_table(&table, &mut progress::bar()))
        .map_err(|error| error.at(path.display()))?;
    job.outputs.write(flags::output_path(matches), &table.to_csv()).and(job.finish()).map(|()| Vec::new())
}

fn lsa(matches: &ArgMatches) -> Result<Vec<Problem>> {
    let job = Job::new(matches)?;
    let Output { value, problems } = job.analyzer.lsa(&job.sources, &mut progress::bar())?;
    job.outputs.write(flags::output_path(matches), &value).and(job.finish()).map(|()| problems)
}
