//! Tells what a file is, and hands it to its reader.

use super::{Grid, Transcript, archive, decode, plain, rows};
use crate::doc::is_conllu;
use crate::network::is_saved_network;
use crate::{Error, Options, Result};

/// The extensions of the files that are read from a folder.
pub(crate) const EXTENSIONS: &[&str] = &["", "txt", "text", "md", "conllu", "conll", "json", "csv", "tsv", "xlsx"];

/// What a file, a string or a table holds.
pub(crate) enum Contents {
    /// One that is malformed does not stop the others.
    Transcripts(Vec<Result<Transcript>>),
    Conllu {
        id: String,
        text: String,
    },
    /// The id and CoNLL-U of each document in a table of parsed words.
    Parses(Vec<(String, String)>),
    /// A saved network's JSON.
    Network(String),
    /// Something else, such as a study's metadata or results.
    NoSpeech(Error),
}

impl Contents {
    pub fn one(transcript: Transcript) -> Self {
        Self::Transcripts(vec![Ok(transcript)])
    }
}

/// Reads a file, whose extension is given in lower case.
pub(crate) fn from_bytes(id: &str, extension: &str, bytes: &[u8], options: &Options) -> Result<Contents> {
    if archive::is_archive(bytes)? || matches!(extension, "csv" | "tsv") {
        return rows::from_grid(id, Grid::from_bytes(bytes, &options.read)?, options);
    }
    let text = decode(bytes, options.read.encoding.as_deref())?;
    if extension.starts_with("conll") || is_conllu(&text) {
        Ok(Contents::Conllu { id: id.to_owned(), text })
    } else if is_saved_network(&text) || extension == "json" {
        Ok(Contents::Network(text))
    } else {
        from_text(id, &text, options)
    }
}

/// Reads a string, or a plain-text file.
pub(crate) fn from_text(id: &str, text: &str, options: &Options) -> Result<Contents> {
    plain::read(id, text, options).map(Contents::one)
}
