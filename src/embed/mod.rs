//! Words and sentences become vectors.

pub(crate) mod algebra;
pub(crate) mod encoder;
pub(crate) mod vectors;
