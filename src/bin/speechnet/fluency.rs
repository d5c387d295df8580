//! `speechnet fluency`.

use clap::{Arg, ArgAction, ArgMatches};
use speechnet::{Output, Problem, Result, Task};

use crate::flags::{self, Job};
use crate::{Subcommand, progress};

pub fn fluency() -> Subcommand {
    let pairs = Arg::new("pairs").long("pairs").action(ArgAction::SetTrue);
    let pairs = pairs.help("A row per item: its similarity to the one before, and whether it starts a cluster");
    let command = flags::with_paths(flags::command("fluency", "Verbal fluency scores: a row per list")).arg(pairs);
    (flags::with_options(command, &["read", "vectors", "fluency", "study"]), run)
}

fn run(matches: &ArgMatches) -> Result<Vec<Problem>> {
    let job = Job::reading(matches, |own, sources| [own.input_files(sources), own.fluency_files(sources)].concat())?;
    let task = if matches.get_flag("pairs") { Task::FluencyPairs } else { Task::Fluency };
    let Output { value, problems } = job.analyzer.table(task, &job.sources, &mut progress::bar())?;
    job.outputs.write(flags::output_path(matches), &value.to_csv()).and(job.finish()).map(|()| problems)
}
