//! Verbal fluency: lists of items become counts, similarities and clusters.

mod clusters;
mod keys;
mod lexicon;
mod list;
mod norms;
mod score;
mod series;
mod spelling;
mod table;
mod typed;

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use lexicon::Lexicon;
use list::{Found, List};
use score::Scorer;
use series::Series;

use crate::cancel::Cancel;
use crate::corpus::{Metadata, Source, walk};
use crate::embed::vectors::Vectors;
use crate::options::Options;
use crate::problem::{Output, Problem};
use crate::table::{Column, ColumnKind, Table};
use crate::{Error, Result};

/// A file or a given source, and what it holds.
struct Input {
    name: String,
    file: Option<walk::File>,
    found: Result<Found>,
}

fn inputs<'a>(sources: &'a [Source], options: &'a Options) -> impl Iterator<Item = Input> + 'a {
    sources.iter().flat_map(move |source| {
        let Source::Path(root) = source else {
            let given = list::from_given(source, options);
            return Vec::from_iter(given.map(|(name, found)| Input { name: name.to_owned(), file: None, found }));
        };
        let read = |file: Result<walk::File>| match file {
            Ok(file) => {
                let found = Error::catching(|| list::from_file(&file.id, &file.path, options));
                Input { name: file.path.display().to_string(), file: Some(file), found }
            }
            Err(error) => Input { name: root.display().to_string(), file: None, found: Err(error) },
        };
        walk::files(root).into_iter().map(read).collect()
    })
}

/// The files that hold lists, or that fail as if they did.
pub(crate) fn files(sources: &[Source], options: &Options) -> Vec<PathBuf> {
    inputs(sources, options)
        .filter(|input| !matches!(input.found, Ok(Err(_))))
        .filter_map(|input| Some(input.file?.path))
        .collect()
}

/// A row per list or, with `pairs`, per item.
pub(crate) fn measure(
    sources: &[Source],
    pairs: bool,
    options: &Options,
    vectors: &Vectors,
    cancel: &Cancel,
) -> Result<Output<Table>> {
    let (lexicon, metadata) = (Lexicon::new(vectors, options)?, Metadata::of(sources, options)?);
    let series = |list: &List| Series::new(&list.said, &lexicon, vectors.is_embedded(), &options.fluency, cancel);
    let (mut all, mut problems, mut seen) = (Vec::new(), Vec::new(), FxHashMap::default());
    for Input { name, file, found } in inputs(sources, options) {
        cancel.check()?;
        let mut report = |error, failed| problems.push(Problem { source: name.clone(), error, failed });
        match found {
            Ok(Err(reason)) if file.is_some_and(|file| file.was_found) => report(reason.at("skipped"), false),
            Ok(Err(error)) | Err(error) => report(error, true),
            Ok(Ok(lists)) => {
                for mut list in lists {
                    metadata.iter().for_each(|metadata| metadata.join(&list.id, &mut list.metadata));
                    match (seen.insert((list.id.clone(), list.keys.clone()), name.clone()), series(&list)) {
                        (Some(first), _) => {
                            report(Error::input(format!("doc_id '{}' is already taken by {first}", list.id)), true)
                        }
                        (None, Err(error)) => report(error.at(&list.id), true),
                        (None, Ok(series)) => all.push((list, series)),
                    }
                }
            }
        }
    }
    problems.extend(metadata.into_iter().flat_map(Metadata::into_unmatched));
    let scorer = Scorer::new(&options.fluency, &lexicon, vectors.is_embedded(), &all);
    let table = |list: &List, series: &Series| {
        keyed(list, !pairs, if pairs { scorer.pairs(series) } else { scorer.row(list, series) })
    };
    let nothing = List::typed("", "");
    let mut value = table(&nothing, &series(&nothing)?);
    value.take_rows();
    for (list, series) in &all {
        cancel.check()?;
        value.append(&table(list, series));
    }
    Ok(Output { value, problems })
}

/// Leads a table with the columns that say whose list it describes.
fn keyed(list: &List, with_metadata: bool, mut table: Table) -> Table {
    let keys = list.keys.iter().map(|(name, value)| (name.as_str(), value.as_ref()));
    let metadata = list.metadata.iter().filter(|_| with_metadata);
    let metadata = metadata.map(|(name, value)| (name.as_str(), Some(value).filter(|value| !value.is_empty())));
    for (at, (name, value)) in [("doc_id", Some(&list.id))].into_iter().chain(keys).chain(metadata).enumerate() {
        table.insert_renaming(at, Column::of(name, ColumnKind::Text, std::iter::repeat_n(value, table.rows())));
    }
    table
}
