//! English personal pronouns.

use super::{Token, Upos};

/// A personal pronoun, whatever its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Pronoun {
    He,
    She,
    It,
    They,
    I,
    We,
    You,
}

impl Pronoun {
    pub fn of(token: &Token) -> Option<Self> {
        if !matches!(token.upos, Upos::Pron | Upos::Det) {
            return None;
        }
        Some(match token.word.as_str() {
            "he" | "him" | "his" | "himself" | "hisself" => Self::He,
            "she" | "her" | "hers" | "herself" => Self::She,
            "it" | "its" | "itself" => Self::It,
            "they" | "them" | "their" | "theirs" | "themselves" | "themself" | "theirselves" | "'em" | "em" => {
                Self::They
            }
            "i" | "me" | "my" | "mine" | "myself" => Self::I,
            "we" | "us" | "our" | "ours" | "ourselves" => Self::We,
            "you" | "your" | "yours" | "yourself" | "yourselves" | "ya" | "y'all" => Self::You,
            _ => return None,
        })
    }

    pub fn is_third_person(self) -> bool {
        matches!(self, Self::He | Self::She | Self::It | Self::They)
    }
}
