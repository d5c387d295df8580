//! `speechnet embed`.

use clap::{Arg, ArgAction};
use speechnet::Task;

use crate::{Subcommand, flags, tables};

pub fn embed() -> Subcommand {
    let words = Arg::new("words").long("words").action(ArgAction::SetTrue).help("A row per word in context");
    let command = flags::with_paths(flags::command("embed", "An encoder's vectors: a row per cleaned sentence"));
    (flags::with_options(command.arg(words), &[tables::READING, &["encoder"]].concat()), |matches| {
        tables::stream(matches, if matches.get_flag("words") { Task::WordVectors } else { Task::SentenceVectors })
    })
}
