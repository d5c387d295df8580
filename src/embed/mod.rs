//! Words and sentences become vectors.

pub(crate) mod encoder;
