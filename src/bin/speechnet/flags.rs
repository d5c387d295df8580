//! Flags for the library's options, and the arguments that most commands share.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use speechnet::{Analyzer, Cell, Options, Result, Source, ValueKind};

use crate::output::Outputs;

/// A command that writes to standard output or `-o`.
pub fn command(name: &'static str, about: &'static str) -> Command {
    let output = Arg::new("output").short('o').long("output").value_name("FILE").value_parser(value_parser!(PathBuf));
    Command::new(name).about(about).arg(output.help("Write here, not to standard output"))
}

/// Adds the files and folders to read.
pub fn with_paths(command: Command) -> Command {
    command.arg(
        Arg::new("paths")
            .value_name("PATH")
            .required(true)
            .num_args(1..)
            .value_parser(value_parser!(PathBuf))
            .help("Files or folders"),
    )
}

/// Adds a flag for every option, so that one set of flags serves every command. The help shows those in `groups`.
pub fn with_options(command: Command, groups: &[&str]) -> Command {
    let defaults = Options::default().table();
    let provenance = Arg::new("provenance").long("provenance").value_name("FILE").value_parser(value_parser!(PathBuf));
    let command = command.arg(provenance.help("Also write the version, models and options as JSON"));
    command.args(Options::specs().enumerate().map(|(row, spec)| {
        let help = match defaults.cell("value", row) {
            Cell::Text(default) if !matches!(default, "" | "false") => format!("{} [default: {default}]", spec.help()),
            _ => spec.help(),
        };
        let flag = Arg::new(spec.name)
            .long(spec.name.replace('_', "-"))
            .help(help)
            .help_heading(format!("Options ({})", spec.group));
        let flag = flag.hide(spec.group != "run" && !groups.contains(&spec.group));
        match spec.kind {
            ValueKind::Switch => {
                flag.num_args(0..=1).require_equals(true).default_missing_value("true").value_name("BOOL")
            }
            ValueKind::List => flag.action(ArgAction::Append).value_name("LIST"),
            ValueKind::Number => flag.allow_negative_numbers(true).value_name("N"),
            ValueKind::Path => flag.value_name("FILE"),
            ValueKind::Text => flag.value_name("TEXT"),
        }
    }))
}

/// The options that the flags of [`with_options`] give.
pub fn options(matches: &ArgMatches) -> Result<Options> {
    let given = |name: &str| Some(matches.get_many::<String>(name)?.cloned().collect::<Vec<_>>().join("\n"));
    Options::from_pairs(Options::specs().filter_map(|spec| Some((spec.name, given(spec.name)?))))
}

pub fn output_path(matches: &ArgMatches) -> Option<&Path> {
    matches.get_one::<PathBuf>("output").map(PathBuf::as_path)
}

/// What a command with options works with.
pub struct Job {
    pub analyzer: Rc<Analyzer>,
    pub sources: Vec<Source>,
    pub outputs: Outputs,
    provenance: Option<PathBuf>,
}

impl Job {
    pub fn new(matches: &ArgMatches) -> Result<Self> {
        Self::reading(matches, Analyzer::input_files)
    }

    /// `inputs` lists the files that the job will read.
    pub fn reading(matches: &ArgMatches, inputs: fn(&Analyzer, &[Source]) -> Vec<PathBuf>) -> Result<Self> {
        let analyzer = Rc::new(Analyzer::load(options(matches)?, &mut crate::progress::download())?);
        let paths = matches.try_get_many::<PathBuf>("paths").ok().flatten().into_iter().flatten();
        let sources: Vec<Source> = paths.cloned().map(Source::Path).collect();
        let own = (analyzer.clone(), sources.clone());
        let outputs = Outputs::sparing(move || inputs(&own.0, &own.1));
        Ok(Self { analyzer, sources, outputs, provenance: matches.get_one("provenance").cloned() })
    }

    /// Writes the provenance, if it was asked for.
    pub fn finish(&self) -> Result<()> {
        self.provenance.as_deref().map_or(Ok(()), |path| self.outputs.write(Some(path), &self.analyzer.provenance()))
    }
}
