//! The `basic` group: how much was said, and how.

use rustc_hash::FxHashMap;

use super::{Measure, Row};
use crate::doc::{Doc, Excerpt, Pronoun, Token, Tree};
use crate::read::Disfluency;

pub(super) const GROUP: &str = "basic";
const MATTR_WINDOW: usize = 50;

pub(super) fn catalogue() -> Vec<Measure> {
    let netts = |name, definition| Measure::new(GROUP, "Nettekoven et al.", name, definition);
    let own = |name, definition| Measure::new(GROUP, "speechnet", name, definition);
    vec![
        netts("words", "Words after cleaning, without punctuation. A contraction is two words.").count(),
        netts("sentences", "Sentences that have a word after cleaning.").count(),
        netts("mean_sentence_length", "words / sentences.").undefined("no words").by_length(),
        own("fillers", "Fillers found. \"You know\" is one.").count(),
        Measure::new(GROUP, "Covington and McFall", "mattr", "Mean type/token ratio over every window of 50 words.")
            .undefined("fewer than 50 words"),
        netts(
            "ambiguous_pronouns",
            "Entities whose first mention is a third-person pronoun, other than expletive \"it\".",
        )
        .undefined("not English")
        .count(),
    ]
}

/// Marks each token that is a third-person pronoun and the first mention of its entity.
pub(super) fn unresolved_pronouns(doc: &Doc, tree: &Tree) -> Vec<bool> {
    let is_third_person =
        |at: usize| Pronoun::of(&tree[at]).is_some_and(Pronoun::is_third_person) && tree.is_nominal(at);
    let mut unresolved: Vec<bool> = (0..tree.len()).map(is_third_person).collect();
    let mut first = FxHashMap::default();
    for mention in doc.mentions.iter().filter(|mention| !tree[mention.head].dropped) {
        unresolved[mention.head] &=
            *first.entry(mention.entity).or_insert(mention.head) == mention.head || mention.coordination;
    }
    unresolved
}

pub(super) fn measure(excerpt: &Excerpt, unresolved: &[bool], row: &mut Row) {
    let words: Vec<&str> = excerpt.tokens().filter(|token| token.is_word()).map(|token| token.word.as_str()).collect();
    let sentences =
        excerpt.sentences().filter(|(_, s)| excerpt.doc.tokens[s.tokens.clone()].iter().any(Token::is_word)).count();
    row.set("words", words.len());
    row.set("sentences", sentences);
    row.set_or("mean_sentence_length", Some(words.len() as f64 / sentences as f64), super::NO_WORDS);
    row.set("fillers", excerpt.tokens().filter(|token| token.disfluency == Some(Disfluency::Filler)).count());
    row.set_or("mattr", mattr(&words), if words.is_empty() { super::NO_WORDS } else { "mattr needs 50 words" });
    let ambiguous =
        excerpt.sentences().flat_map(|(_, sentence)| sentence.tokens.clone()).filter(|&at| unresolved[at]).count();
    let is_english = excerpt.sentences().all(|(_, sentence)| sentence.english);
    row.set_or("ambiguous_pronouns", is_english.then_some(ambiguous as f64), "ambiguous_pronouns needs English");
}

fn mattr(words: &[&str]) -> Option<f64> {
    let windows = (words.len() + 1).checked_sub(MATTR_WINDOW).filter(|&windows| windows > 0)?;
    // A word adds a type to each window that holds it but not its previous use.
    let mut previous: FxHashMap<&str, usize> = FxHashMap::default();
    let types = words.iter().enumerate().map(|(at, word)| {
        let first_window =
            (at + 1).saturating_sub(MATTR_WINDOW).max(previous.insert(word, at).map_or(0, |before| before + 1));
        (at + 1).min(windows).saturating_sub(first_window)
    });
    Some(types.sum::<usize>() as f64 / (windows * MATTR_WINDOW) as f64)
}
