//! The last stage: tables of measures become a study's results.

pub(crate) mod index;
pub(crate) mod stats;
