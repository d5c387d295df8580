//! Finds the words in a phrase that can be nodes: not hedges, set phrases or mere quantities.

use crate::doc::{Relation, Tree, Upos};
use crate::words::WordSet;

/// In "a lot of people" and "some sort of workers" the entity follows "of".
static QUANTITIES: WordSet = WordSet::new(
    "kind kinds sort sorts type types lot lots bit couple bunch load loads plenty ton tons all some both each any most \
     many much few several none either neither more less half number",
);
/// "or something", "and stuff"
static EXTENDERS: WordSet =
    WordSet::new("something anything whatever stuff everything whatnot somewhere someone things");
/// Nouns that name nothing after their preposition.
const IDIOMS: &[(&str, &str)] = &[
    ("of", "course"),
    ("in", "fact"),
    ("for", "example"),
    ("for", "instance"),
    ("at", "all"),
    ("at", "least"),
    ("in", "general"),
    ("by", "way"),
    ("at", "first"),
    ("for", "sure"),
    ("in", "particular"),
    ("after", "all"),
    ("in", "addition"),
    ("as", "result"),
    ("at", "last"),
    ("of", "all"),
    ("like", "that"),
    ("like", "this"),
    ("for", "while"),
    ("for", "bit"),
    ("after", "while"),
    ("at", "point"),
    ("at", "moment"),
    ("in", "sense"),
    ("about", "it"),
];
/// Bare nouns that are the middle of a preposition: "in front of".
static RELATIONAL: WordSet = WordSet::new("front top spite terms case charge place behalf back");
static QUESTION_WORDS: WordSet = WordSet::new("what who whom whose which whatever whoever whichever there here");
/// Adjectives that count or point, and so describe nothing.
static DETERMINING: WordSet = WordSet::new(
    "other another same different many few several more most much less least such own last next first second third \
     fourth fifth sixth seventh eighth ninth tenth whole entire certain only enough various very particular fewer else past rid looking \
     able unable likely supposed about going sure",
);
static PLACE_ADVERBS: WordSet =
    WordSet::new("outside inside outdoors indoors upstairs downstairs home abroad alone away");

/// The noun phrase after "of", if `head` only says how much or what kind.
fn quantified(tree: &Tree, head: usize) -> Option<usize> {
    let word = tree.word(head);
    let is_bare = || !tree.has(head, Relation::Det) && tree.has(head, Relation::Case);
    let is_literal = || word == "number" && tree.child(head, Relation::Det).is_none_or(|det| tree.word(det) != "a");
    if !(QUANTITIES.has(word) && !is_literal() || RELATIONAL.has(word) && is_bare()) {
        return None;
    }
    let mut phrases =
        tree.near_children(head).filter(|&child| matches!(tree[child].relation, Relation::Nmod | Relation::Obl));
    phrases.find(|&child| tree.child(child, Relation::Case).is_some_and(|case| tree.word(case) == "of"))
}

/// Whether `token` is the noun phrase after "of" that its governor stands in for.
pub(super) fn is_quantified(tree: &Tree, token: usize) -> bool {
    quantified(tree, tree[token].head) == Some(token)
}

/// Whether a token heads a phrase that names something.
pub(crate) fn names_entity(tree: &Tree, token: usize) -> bool {
    let word = tree.word(token);
    let is_plain = || {
        !tree.near_children(token).any(|child| {
            matches!(
                tree[child].relation,
                Relation::Amod | Relation::Compound | Relation::NmodPoss | Relation::Acl | Relation::AclRelcl
            )
        })
    };
    let is_extender = || {
        tree[token].relation == Relation::Conj && EXTENDERS.has(word) && is_plain() && !tree.has(token, Relation::Det)
    };
    let is_idiom = || {
        let case = tree.child(token, Relation::Case).map_or("", |case| tree.word(case));
        IDIOMS.contains(&(case, word)) && is_plain()
    };
    // "a bit", "a lot", "kind of" with nothing after it, "each other"
    let is_degree = || matches!(word, "bit" | "lot" | "kind" | "sort" | "kinda" | "sorta" | "little" | "each" | "any");
    tree.is_nominal(token)
        && !(QUESTION_WORDS.has(word)
            || tree[token].feats.contains("PronType=Int")
            || tree.relative_antecedent(token).is_some())
        && !(is_degree() || is_extender() || is_idiom() || quantified(tree, token).is_some())
}

pub(super) fn describes(tree: &Tree, token: usize) -> bool {
    matches!(tree[token].upos, Upos::Adj | Upos::Verb) && !tree[token].dropped && !DETERMINING.has(tree.word(token))
}

pub(super) fn is_place_adverb(tree: &Tree, token: usize) -> bool {
    tree[token].upos == Upos::Adv
        && PLACE_ADVERBS.has(tree.word(token))
        && !tree.near_children(token).any(|child| matches!(tree.word(child), "right" | "straight"))
}

/// The words that name what the phrase at `head`, without its conjuncts, refers to: no more than `most`.
pub(super) fn named(tree: &Tree, head: usize, most: usize) -> Vec<usize> {
    let mut heads = vec![tree.relative_antecedent(head).unwrap_or(head)];
    for _ in 0..3 {
        let inner = |head| quantified(tree, head).map_or_else(|| vec![head], |inner| tree.conjuncts(inner, most));
        heads = heads.into_iter().flat_map(inner).take(most).collect();
    }
    heads.retain(|&head| names_entity(tree, head));
    heads
}

/// Each conjunct of a phrase with each word that names it or, if it is said of a subject, describes.
pub(super) fn objects(tree: &Tree, head: usize, is_state: bool) -> Vec<(usize, usize)> {
    let words = |conjunct: usize| {
        let is_quality = is_state && describes(tree, conjunct) || is_place_adverb(tree, conjunct);
        if is_quality { vec![conjunct] } else { named(tree, conjunct, usize::MAX) }
            .into_iter()
            .map(move |word| (conjunct, word))
    };
    tree.conjuncts(head, usize::MAX).into_iter().flat_map(words).collect()
}

/// The words of the preposition that introduces a phrase: "on", "out of", "in front of".
pub(super) fn preposition(tree: &Tree, head: usize) -> Vec<usize> {
    let cases = |head: usize| {
        let cases = tree
            .children_by(head, Relation::Case)
            .filter(|&case| tree[case].upos != Upos::Part || tree.word(case) == "to");
        cases.take(3).flat_map(|case| [case].into_iter().chain(tree.children_by(case, Relation::Fixed).take(3)))
    };
    let mut words: Vec<usize> = cases(head).collect();
    if words.len() > 1 {
        words.retain(|&word| tree.word(word) != "like"); // "in like a park"
    }
    // Parsers often hang the first word of "next to" or "close to" from the verb.
    let before = words.first().and_then(|&first| tree.previous(first));
    if let Some(before) = before.filter(|&before| {
        matches!(tree.word(before), "next" | "close")
            && tree[head].head != before
            && tree[before].relation == Relation::Advmod
    }) {
        words.insert(0, before);
    }
    if let Some(inner) = quantified(tree, head).filter(|_| RELATIONAL.has(tree.word(head))) {
        words.extend([head].into_iter().chain(cases(inner)));
    }
    words
}
