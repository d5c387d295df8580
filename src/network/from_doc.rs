//! Makes the network of an excerpt of an annotated document.

use rustc_hash::FxHashMap;

use super::builder::{Candidate, assemble};
use super::extract::{self, Link};
use super::nodes::{Identities, Key};
use super::{Edge, Extractor, Mention, Network, NetworkOptions, Origin};
use crate::Result;
use crate::doc::{Doc, Excerpt, Tree};

impl Origin {
    pub(crate) fn of(excerpt: &Excerpt) -> Self {
        Self {
            doc_id: excerpt.doc.transcript.id.clone(),
            speaker: excerpt.speaker.map(String::from),
            turn: excerpt.turn,
            metadata: excerpt.doc.transcript.metadata.clone(),
        }
    }
}

/// Makes networks from one document.
pub(crate) struct NetworkMaker<'a> {
    tree: &'a Tree<'a>,
    identities: Identities<'a>,
    options: &'a NetworkOptions,
}

impl<'a> NetworkMaker<'a> {
    pub fn new(doc: &'a Doc, tree: &'a Tree<'a>, options: &'a NetworkOptions) -> Self {
        Self { tree, identities: Identities::new(doc, tree), options }
    }

    pub fn network(&self, excerpt: &Excerpt<'a>) -> Result<Network> {
        if let Some(reason) = excerpt.unanalysable() {
            return Ok(Network {
                origin: Origin::of(excerpt),
                unanalysed: Some(reason.to_owned()),
                ..Network::default()
            });
        }
        let (doc, tree) = (excerpt.doc, self.tree);
        let (mut candidates, mut indices) = (Vec::new(), FxHashMap::default());
        let mut edges = Vec::new();
        let mut extraction = extract::Extraction::new(tree);
        let mut has_spoken = false;
        for (index, sentence) in excerpt.sentences() {
            let speaker = doc.speaker(sentence);
            let mut links = extraction.links(sentence);
            links.retain(|link| self.options.extractors.contains(&link.extractor));
            if self.options.first_sentence_adjectives && has_spoken {
                links.retain(|link| link.extractor != Extractor::Adjective);
            }
            has_spoken |= tree[sentence.tokens.clone()].iter().any(|token| token.is_word());

            let mut spoken: Vec<usize> =
                sentence.tokens.clone().filter(|&token| extract::names_entity(tree, token)).collect();
            spoken.extend(links.iter().flat_map(|link| [link.from, link.to]));
            spoken.sort_unstable();
            spoken.dedup();
            let mut nodes_of = |&token: &usize| {
                let identities = self.identities.of(token, speaker).into_iter();
                let kept =
                    identities.filter(|identity| !(self.options.drop_self && identity.key == Key::Speaker(speaker)));
                let node = |identity: super::nodes::Identity<'a>| {
                    let node = *indices.entry(identity.key).or_insert_with(|| {
                        candidates.push(Candidate::new(self.identities.label(identity.token), false));
                        candidates.len() - 1
                    });
                    candidates[node].is_noun |= tree[token].is_noun();
                    if sentence.tokens.contains(&token) {
                        let phrase = tree.noun_phrase(token);
                        let span = doc.span(phrase.clone());
                        candidates[node].node.mentions.push(Mention {
                            text: doc.original(phrase),
                            sentence: index + 1,
                            start: span.start,
                            end: span.end,
                        });
                    }
                    node
                };
                kept.map(node).collect::<Vec<usize>>()
            };
            let nodes: Vec<Vec<usize>> = spoken.iter().map(&mut nodes_of).collect();
            let nodes_of = |token: usize| &nodes[spoken.partition_point(|&other| other < token)];
            for Link { from, to, relation, extractor, may_loop } in links {
                let ends = nodes_of(from).iter().flat_map(|&from| nodes_of(to).iter().map(move |&to| (from, to)));
                for (from, to) in ends.filter(|(from, to)| may_loop || from != to) {
                    edges.push((
                        from,
                        to,
                        Edge { relation: relation.clone(), extractor: Some(extractor), sentence: Some(index + 1) },
                    ));
                }
            }
            crate::limits::EDGES.check(edges.len())?;
        }
        assemble(Origin::of(excerpt), candidates, edges)
    }
}
