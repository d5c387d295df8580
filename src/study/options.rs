//! The options of the study stage.

use std::path::PathBuf;

use crate::setting::{choice, option_group};

choice! {
    /// A column of the metadata that splits a study.
    pub enum Split {
        /// Each visit apart.
        Visit,
        /// Each task apart.
        Task,
    }
}

option_group! {
    /// How transcripts become a study.
    pub struct StudyOptions as "study" {
        /// A table to join on doc_id, with participant, group, visit, task, prompt and any covariates.
        metadata: Option<PathBuf> = None,
        /// Average and compare within each task, or each visit. Visits are always kept apart.
        by: Vec<Split> = Vec::new(),
        /// Leave all transcript text, labels and speakers' names out of the report.
        omit_text: bool = false,
    }
}
