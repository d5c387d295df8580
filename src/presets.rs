//! The options that reproduce each paper.

use crate::setting::choice;

choice! {
    /// A paper whose analysis to follow.
    pub enum Preset {
        /// Nettekoven et al.'s netts.
        Netts,
    }
}

impl Preset {
    pub(crate) fn pairs(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Netts => &[("first_sentence_adjectives", "true")],
        }
    }
}
