//! The first stage: files and strings become transcripts.

mod decode;
mod options;
mod transcript;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) use decode::decode;
pub use options::ReadOptions;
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
