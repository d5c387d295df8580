//! Cuts responses into the units that are compared: sentences, clauses or windows.

use std::ops::Range;

use crate::doc::{Doc, Relation, Tree};
use crate::options::Unit;

/// The units of each response, as indices of the document's tokens. Each unit has a word.
pub(super) struct Units<'a> {
    pub doc: &'a Doc,
    pub responses: Vec<Vec<Vec<usize>>>,
    pub is_english: bool,
    /// Whether the tokens' parts of speech mean anything.
    pub is_tagged: bool,
}

impl<'a> Units<'a> {
    /// `responses` are indices of sentences.
    pub fn sentences(doc: &'a Doc, responses: &[Vec<usize>]) -> Self {
        Self::cut(doc, responses, |sentences| sentences.map(Vec::from_iter).collect())
    }

    pub fn new(doc: &'a Doc, tree: &Tree, responses: &[Vec<usize>], unit: Unit, window: usize) -> Self {
        match unit {
            Unit::Sentence => Self::sentences(doc, responses),
            Unit::Clause => Self::cut(doc, responses, |sentences| sentences.flat_map(|s| clauses(tree, s)).collect()),
            Unit::Window => Self::cut(doc, responses, |sentences| {
                let words: Vec<usize> = sentences.flatten().filter(|&at| tree[at].is_word()).collect();
                words.chunks_exact(window).map(Vec::from).collect()
            }),
        }
    }

    fn cut(
        doc: &'a Doc,
        responses: &[Vec<usize>],
        cut: impl Fn(&mut dyn Iterator<Item = Range<usize>>) -> Vec<Vec<usize>>,
    ) -> Self {
        let of_response = |response: &Vec<usize>| {
            let mut units = cut(&mut response.iter().map(|&sentence| doc.sentences[sentence].tokens.clone()));
            units.retain(|unit| unit.iter().any(|&at| doc.tokens[at].is_word()));
            units
        };
        let mut sentences = responses.iter().flatten().map(|&sentence| &doc.sentences[sentence]);
        Self {
            doc,
            responses: responses.iter().map(of_response).collect(),
            is_english: sentences.clone().all(|sentence| sentence.english),
            is_tagged: sentences.all(|sentence| sentence.parsed),
        }
    }

    /// The cleaned text of every unit, by response.
    pub fn texts(&self) -> Vec<Vec<String>> {
        let text = |unit: &Vec<usize>| self.doc.cleaned(unit.iter().copied());
        self.responses.iter().map(|response| response.iter().map(text).collect()).collect()
    }
}

/// A sentence's tokens by the nearest predicate above them, in the order of each clause's first token.
/// An infinitive that completes a verb ("wants to go") is part of that verb's clause.
fn clauses(tree: &Tree, sentence: Range<usize>) -> Vec<Vec<usize>> {
    use Relation::*;
    let is_predicate = |at: usize| {
        tree.is_clause(at) && !matches!(tree[at].relation, Aux | AuxPass | Cop | Xcomp | Case | Mark | Fixed | Compound)
    };
    let mut heads: Vec<usize> = sentence.clone().filter(|&at| tree[at].head == at).collect();
    let mut clauses = Vec::new();
    while let Some(head) = heads.pop() {
        let mut clause = tree.descend(head, |child| !is_predicate(child));
        heads.extend(clause.iter().flat_map(|&at| tree.children(at)).filter(|&child| is_predicate(child)));
        clause.sort_unstable();
        clauses.push(clause);
    }
    clauses.sort_unstable_by_key(|clause| clause.iter().copied().find(|&at| tree[at].is_word()));
    clauses
}
