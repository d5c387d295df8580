//! Limits on input, set well above real use. docs/limits.md states them.

use crate::{Error, ErrorKind, Result};

/// The greatest allowed amount of something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

impl Limit {
    pub const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    pub fn check(self, amount: usize) -> Result<()> {
        if amount > self.most {
            return Err(Error::new(ErrorKind::Limit, format!("over the limit of {} {}", self.most, self.what)));
        }
        Ok(())
    }
}

pub(crate) const FILE_BYTES: Limit = Limit::new(256 << 20, "bytes in an input file");
pub(crate) const TRANSCRIPT_BYTES: Limit = Limit::new(32 << 20, "bytes in a transcript");
pub(crate) const WORDS: Limit = Limit::new(1_000_000, "words in a transcript");
pub(crate) const TOKENS: Limit = Limit::new(2_000_000, "words and punctuation marks in a transcript");
pub(crate) const NODES: Limit = Limit::new(1_000_000, "nodes in a network");
pub(crate) const EDGES: Limit = Limit::new(2_000_000, "edges in a network");
pub(crate) const TRIPLE_BYTES: Limit = Limit::new(256 << 20, "bytes in one transcript's triples");
pub(crate) const ROWS: Limit = Limit::new(5_000_000, "rows in a table");
pub(crate) const DIMENSIONS: Limit = Limit::new(16_384, "dimensions in a vector");
pub(crate) const SAMPLES: Limit = Limit::new(1_000_000, "random graphs");
pub(crate) const THREADS: Limit = Limit::new(1024, "threads");
