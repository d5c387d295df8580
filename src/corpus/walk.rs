//! Finds the files in a folder, and names them.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::{Error, ErrorKind, Result};

pub(crate) struct File {
    pub path: PathBuf,
    /// Its stem, led by its subfolders.
    pub id: String,
    /// Whether it was found in a folder, and not named by the user.
    pub was_found: bool,
}

/// The file at `root`, or every file below it, in the order of their names.
pub(crate) fn files(root: &Path) -> Vec<Result<File>> {
    let id =
        |path: &Path| path.with_extension("").iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    if !root.is_dir() {
        let name = root.file_name().map_or(root, Path::new);
        return vec![Ok(File { path: root.to_owned(), id: id(name), was_found: false })];
    }
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let found = entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry)).filter_map(|entry| match entry {
        Ok(entry) if entry.file_type().is_file() => {
            let id = id(entry.path().strip_prefix(root).unwrap_or(entry.path()));
            Some(Ok(File { path: entry.into_path(), id, was_found: true }))
        }
        Ok(_) => None,
        Err(error) => Some(Err(Error::new(ErrorKind::Io, error))),
    });
    let found: Vec<Result<File>> = found.collect();
    if found.is_empty() { vec![Err(Error::input("the folder holds no files"))] } else { found }
}

/// Hidden files, Word's lock files, and what archivers and file managers leave behind.
fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with('.') || name.starts_with("~$") || matches!(name.as_str(), "__macosx" | "thumbs.db" | "desktop.ini")
}
