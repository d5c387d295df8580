//! Lets the calling thread stop its workers.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result};

/// Told how many transcripts are done and how many are known of, on the calling thread, after each
/// one and at least ten times a second. Return `false` to cancel.
pub type Progress<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

/// A flag that long loops check.
#[derive(Debug, Default)]
pub(crate) struct Cancel(AtomicBool);

impl Cancel {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        if self.0.load(Ordering::Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }
}
