//! The first stage: files and strings become transcripts.

mod archive;
mod captions;
mod chat;
mod decode;
mod docx;
mod format;
mod json;
mod lines;
mod name;
mod options;
mod plain;
mod rows;
mod segment;
mod table;
mod tiers;
mod time;
mod transcript;
mod xml;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use decode::decode;
pub(crate) use format::{Contents, EXTENSIONS, from_bytes, from_text};
pub(crate) use name::speaker_key;
pub use options::{ReadOptions, SpeakerLabels};
pub(crate) use rows::from_table;
pub(crate) use segment::LONGEST_PAUSE;
pub use table::read_table;
pub(crate) use table::{Grid, GridRow, choose_column, find_column, is_numeric, labels, list_names, name_key, numbers};
pub use transcript::{Disfluency, Transcript, Utterance};

use crate::{Result, limits};

/// A file's bytes, unless there are too many.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    limits::FILE_BYTES.check(size)?;
    let mut bytes = Vec::with_capacity(size);
    file.take(limits::FILE_BYTES.most as u64 + 1).read_to_end(&mut bytes)?; // a pipe has no size
    limits::FILE_BYTES.check(bytes.len())?;
    Ok(bytes)
}
