//! The options of the reading stage.

use super::decode::encoding_named;
use crate::Result;
use crate::setting::option_group;

option_group! {
    /// How files are read.
    pub struct ReadOptions as "read" {
        /// The encoding of text files, such as utf-16le or windows-1252. By default it is detected.
        encoding: Option<String> = None,
    }
}

impl ReadOptions {
    pub(crate) fn check(&self) -> Result<()> {
        self.encoding.as_deref().map_or(Ok(()), |label| encoding_named(label).map(drop))
    }
}
