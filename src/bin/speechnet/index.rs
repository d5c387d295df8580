//! `speechnet index fit`, `apply` and `report`.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use speechnet::{Cell, Index, Options, Problem, Result, Table, read_table};

use crate::output::Outputs;
use crate::{Subcommand, complain, flags, progress};

pub fn index() -> Subcommand {
    let file = |name: &'static str, help| Arg::new(name).required(true).value_parser(value_parser!(PathBuf)).help(help);
    let (table, model) = (file("TABLE", "What analyze --measures series wrote"), file("MODEL", "What index fit wrote"));
    let fit = flags::command("fit", "Fit an index to baseline rows, and write the model as JSON").arg(&table);
    let apply = flags::command("apply", "Score each row with a model").args([&model, &table]);
    let part = Arg::new("part").long("part").value_parser(Index::PARTS).default_value("summary").help("Which table");
    let command = Command::new("index").about("The composite index of the series features").subcommands([
        flags::with_options(fit, &["index"]),
        flags::with_options(apply, &[]),
        flags::command("report", "A model's summary, features, components or loadings").args([model, part]),
    ]);
    (command.subcommand_required(true).arg_required_else_help(true), run)
}

fn run(matches: &ArgMatches) -> Result<Vec<Problem>> {
    let (action, matches) = matches.subcommand().expect("a subcommand is required");
    let given = |name| matches.try_get_one::<PathBuf>(name).ok().flatten();
    let path = |name| given(name).expect("it is required");
    let options = if action == "report" { Options::default() } else { flags::options(matches)? };
    let inputs = [given("MODEL"), given("TABLE"), options.run.config.as_ref()];
    let inputs = inputs.into_iter().flatten().cloned().collect();
    let outputs = Outputs::sparing(|| inputs);
    let write = |text: String| outputs.write(flags::output_path(matches), &text);
    match action {
        "fit" => {
            let index = with_table(path("TABLE"), &options, |table| Index::fit(table, &options, &mut progress::bar()))?;
            write(index.to_json())?;
            summarise(&index.report("summary")?);
        }
        "apply" => {
            let index = Index::read(path("MODEL"))?;
            write(with_table(path("TABLE"), &options, |table| index.apply(table))?.to_csv())?;
        }
        _ => {
            let part = matches.get_one::<String>("part").expect("it has a default");
            write(Index::read(path("MODEL"))?.report(part)?.to_csv())?;
        }
    }
    if let Some(path) = given("provenance") {
        let provenance = serde_json::json!({ "version": speechnet::VERSION, "options": options });
        outputs.write(Some(path), &format!("{provenance:#}\n"))?;
    }
    Ok(Vec::new())
}

fn with_table<T>(path: &Path, options: &Options, work: impl FnOnce(&Table) -> Result<T>) -> Result<T> {
    read_table(path, &options.read).and_then(|table| work(&table)).map_err(|error| error.at(path.display()))
}

fn summarise(summary: &Table) {
    let show = |name, digits| match summary.cell(name, 0) {
        Cell::Number(number) => format!("{number:.digits$}"),
        _ => "unknown".to_owned(),
    };
    let [rows, left_out, kept, dropped, components] =
        ["rows", "rows_left_out", "features_kept", "features_dropped", "components"].map(|name| show(name, 0));
    let [variance, stability] = ["variance_explained", "split_half_r"].map(|name| show(name, 2));
    complain(format_args!(
        "fitted on {rows} rows ({left_out} left out for missing features); {kept} features kept and {dropped} dropped; \
         {components} components explain {variance} of their variance; split-half r is {stability}. \
         `speechnet index report` lists the features and loadings"
    ));
}
