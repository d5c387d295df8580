//! Words and sentences become vectors.

pub(crate) mod encoder;
pub(crate) mod vectors;
