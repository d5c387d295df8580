//! Links nouns and names to earlier mentions, by rule.

use rustc_hash::FxHashMap;

use super::discourse::Discourse;
use crate::doc::{Relation, Tree, Upos};
use crate::words::WordSet;

/// A definite noun can stand for an earlier one in its group. Words after a bar only point back:
/// "the child" can be "a boy", but "the boy" is not "a girl".
const SYNONYMS: &[&str] = &[
    "man guy gentleman fellow bloke chap dude",
    "men guys gentlemen fellows blokes chaps dudes",
    "woman lady",
    "women ladies",
    "boy lad | kid child",
    "girl | kid child",
    "kid child",
    "kids children",
    "baby infant",
    "mother mom mum mommy mummy",
    "father dad daddy",
    "grandmother grandma granny",
    "grandfather grandpa granddad",
    "people folks",
    "policeman cop officer",
    "police cops policemen",
    "doctor physician",
    "dog puppy",
    "cat kitten",
    "picture image photo photograph drawing painting",
    "movie film",
    "couch sofa settee",
    "taxi cab",
    "car vehicle",
    "bike bicycle",
    "shop store",
    "television tv",
    "phone telephone cellphone",
    "stomach tummy belly",
];
/// A near-synonym reaches back this many sentences.
const SYNONYM_REACH: usize = 12;
/// How many entities are kept for each word.
const REMEMBERED: usize = 8;
static INDEFINITE: WordSet = WordSet::new("a an another some any no every each either neither what which");
static DEFINITE: WordSet = WordSet::new("the this that these those");

/// The nouns and names heard so far.
#[derive(Default)]
pub(super) struct NounLinker<'a> {
    /// For each word, its entities and their first mention with it, the most recently mentioned last.
    by_word: FxHashMap<&'a str, Vec<(usize, usize)>>,
}

impl<'a> NounLinker<'a> {
    /// The entity that a mention other than a personal pronoun refers to, if it is not new.
    pub fn antecedent(&self, discourse: &Discourse<'a>, token: usize, sentence: usize) -> Option<usize> {
        let tree = discourse.tree;
        if let Some(noun) = tree.relative_antecedent(token) {
            return discourse.entity_of(noun);
        }
        if !tree[token].is_noun() {
            return None;
        }
        let described = if tree[token].relation == Relation::Appos {
            Some(tree[token].head)
        } else {
            let is_denied = || {
                tree.near_children(token).any(|child| matches!(tree.word(child), "not" | "no" | "never" | "if" | "?"))
            };
            tree.subject(token).filter(|_| tree.is_predicate_noun(token) && !is_denied())
        };
        // "That is the man" says who "that" is, so the noun keeps its own entity.
        let is_full = |&subject: &usize| !matches!(tree.word(subject), "this" | "that" | "what" | "there" | "here");
        let described = described.filter(is_full).and_then(|word| discourse.entity_of(word));
        described.filter(|&entity| !discourse.entities[entity].is_participant).or_else(|| match tree[token].upos {
            Upos::Propn => self.same_name(tree, token),
            _ => self.same_noun(discourse, token, sentence),
        })
    }

    pub fn remember(&mut self, discourse: &Discourse<'a>, token: usize, entity: usize) {
        let tree = discourse.tree;
        let words = match tree[token].upos {
            Upos::Propn => name(tree, token),
            Upos::Noun => vec![tree.word(token)],
            _ => return,
        };
        for word in words {
            let earlier = self.by_word.entry(word).or_default();
            let first = earlier.iter().position(|&(other, _)| other == entity).map_or(token, |at| earlier.remove(at).1);
            earlier.drain(..earlier.len().saturating_sub(REMEMBERED));
            earlier.push((entity, first));
        }
    }

    fn earlier(&self, word: &str) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.by_word.get(word).into_iter().flatten().rev().copied()
    }

    /// "Watson" and "John" are "John Watson", but "Mary Watson" and "Mrs Watson" are not "Mr Watson".
    fn same_name(&self, tree: &Tree, token: usize) -> Option<usize> {
        let (own, title) = (name(tree, token), tree.child(token, Relation::NmodDesc).map(|title| tree.word(title)));
        let agrees = |&(_, other): &(usize, usize)| {
            let (theirs, their_title) =
                (name(tree, other), tree.child(other, Relation::NmodDesc).map(|title| tree.word(title)));
            let within = |short: &[&str], long: &[&str]| short.iter().all(|word| long.contains(word));
            let is_rival =
                title.zip(their_title).is_some_and(|(a, b)| a != b && a.starts_with('m') && b.starts_with('m'));
            (within(&own, &theirs) || within(&theirs, &own)) && !is_rival
        };
        own.iter().rev().find_map(|word| self.earlier(word).find(agrees)).map(|(entity, _)| entity)
    }

    fn same_noun(&self, discourse: &Discourse, token: usize, sentence: usize) -> Option<usize> {
        let tree = discourse.tree;
        let determiner = tree.child(token, Relation::Det).map_or("", |determiner| tree.word(determiner));
        if INDEFINITE.has(determiner) {
            return None;
        }
        // Two arguments of one verb are different things: "the man looks at the guy".
        let is_apart = |&(entity, _): &(usize, usize)| {
            discourse.entities[entity]
                .last
                .is_none_or(|last| tree[last.head].head != tree[token].head && last.head != tree[token].head)
        };
        let same = self.earlier(tree.word(token));
        let found = match tree.contrast(token) {
            Some("first") => same
                .filter(|&(_, first)| matches!(tree.contrast(first), None | Some("first")))
                .min_by_key(|&(_, first)| first),
            Some(contrast) => {
                let with = |is_like: &dyn Fn(&str) -> bool| {
                    same.clone().find(|&(_, first)| tree.contrast(first).is_some_and(is_like))
                };
                with(&|other| other == contrast).or_else(|| with(&|other| rank_of(other) == rank_of(contrast)))
            }
            None => {
                let owner =
                    |noun: usize| tree.child(noun, Relation::NmodPoss).and_then(|owner| discourse.entity_of(owner));
                let is_compatible =
                    |&(_, first): &(usize, usize)| owner(token).zip(owner(first)).is_none_or(|(a, b)| a == b);
                // "The old man" is the one that was called old.
                let adjective = tree.child(token, Relation::Amod).map(|adjective| tree.word(adjective));
                let shares = |&(_, first): &(usize, usize)| {
                    tree.near_children(first).any(|child| Some(tree.word(child)) == adjective)
                };
                let same = same.filter(is_compatible);
                same.clone().find(shares).or_else(|| same.clone().find(is_apart))
            }
        };
        let synonym = || {
            let is_near = |&(entity, _): &(usize, usize)| {
                discourse.entities[entity]
                    .last
                    .is_some_and(|last| discourse.sentences_since(last, sentence) <= SYNONYM_REACH)
            };
            let groups = SYNONYMS.iter().filter(|group| {
                group.contains(tree.word(token)) && group.split(' ').any(|word| word == tree.word(token))
            });
            let words = groups.flat_map(|group| group.split(' ').take_while(|&word| word != "|"));
            let others = words.filter(|&word| word != tree.word(token)).flat_map(|word| self.earlier(word));
            others
                .filter(is_near)
                .filter(is_apart)
                .max_by_key(|&(entity, _)| discourse.entities[entity].last.map(|last| last.head))
        };
        let may_be_synonym = DEFINITE.has(determiner) && tree.contrast(token).is_none() && !introduces(tree, token);
        found.or_else(|| may_be_synonym.then(synonym).flatten()).map(|(entity, _)| entity)
    }
}

fn rank_of(contrast: &str) -> &str {
    if matches!(contrast, "another" | "other" | "different") { "second" } else { contrast }
}

/// In "there's this guy" and "and then this guy comes in", "this" is as good as "a".
fn introduces(tree: &Tree, token: usize) -> bool {
    let is_this =
        tree.child(token, Relation::Det).is_some_and(|determiner| matches!(tree.word(determiner), "this" | "these"));
    is_this && (tree.has(tree[token].head, Relation::Expl) || tree[token].relation == Relation::Obj)
}

/// The words of a name, without its title.
fn name<'a>(tree: &Tree<'a>, token: usize) -> Vec<&'a str> {
    let is_part = |&child: &usize| {
        matches!(tree[child].relation, Relation::Flat | Relation::Compound) && tree[child].upos == Upos::Propn
    };
    [token].into_iter().chain(tree.near_children(token).filter(is_part).take(4)).map(|part| tree.word(part)).collect()
}
