//! The last stage: tables of measures become a study's results.

pub(crate) mod stats;
