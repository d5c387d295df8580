//! Builds a network from nodes, edges and coreference merges.

use petgraph::graph::NodeIndex;
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, Network, Node, Origin};
use crate::{Error, Result, limits};

/// Collects a host's own nodes, edges and merges, in any order.
///
/// ```
/// let mut builder = speechnet::NetworkBuilder::new("picture-1");
/// builder.edge("i", "man", "see").edge("he", "hat", "wears").merge("man", "he");
/// for name in ["i", "man", "he", "hat"] {
///     builder.node(name, None);
/// }
/// assert_eq!(builder.build()?.graph().node_count(), 3);
/// # Ok::<(), speechnet::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NetworkBuilder {
    doc_id: String,
    nodes: Vec<(String, String)>,
    edges: Vec<[String; 3]>,
    merges: Vec<[String; 2]>,
}

impl NetworkBuilder {
    /// A builder with nothing in it.
    pub fn new(doc_id: &str) -> Self {
        Self { doc_id: doc_id.to_owned(), nodes: Vec::new(), edges: Vec::new(), merges: Vec::new() }
    }

    /// Adds a node, unless one has this name. Its label is its name by default.
    pub fn node(&mut self, name: &str, label: Option<&str>) -> &mut Self {
        self.nodes.push((name.to_owned(), label.unwrap_or(name).to_owned()));
        self
    }

    /// Adds an edge between two named nodes. Add edges in the order spoken.
    pub fn edge(&mut self, from: &str, to: &str, relation: &str) -> &mut Self {
        self.edges.push([from, to, relation].map(String::from));
        self
    }

    /// Says that two nodes are one entity. The merged node takes its label from the earliest added
    /// of its nodes that was never the `other`.
    pub fn merge(&mut self, keep: &str, other: &str) -> &mut Self {
        self.merges.push([keep, other].map(String::from));
        self
    }

    /// The network. As in one made from text, equal edges collapse and a node in no edge counts as unconnected.
    pub fn build(&self) -> Result<Network> {
        let mut indices = FxHashMap::default();
        let distinct = self.nodes.iter().filter(|(name, _)| {
            let next = indices.len();
            *indices.entry(name.as_str()).or_insert(next) == next
        });
        let labels: Vec<&String> = distinct.map(|(_, label)| label).collect();
        // Node names may be a patient's words, so errors give positions.
        let index = |name: &String, what: &str, position: usize| {
            indices
                .get(name.as_str())
                .copied()
                .ok_or_else(|| Error::input(format!("{what} {} names an unknown node", position + 1)))
        };
        let (mut sets, mut is_other) = (UnionFind::<usize>::new(labels.len()), vec![false; labels.len()]);
        for (position, [keep, other]) in self.merges.iter().enumerate() {
            let (keep, other) = (index(keep, "merge", position)?, index(other, "merge", position)?);
            sets.union(keep, other);
            is_other[other] |= keep != other;
        }
        let roots = sets.into_labeling();
        let mut order: Vec<usize> = (0..labels.len()).collect();
        order.sort_by_key(|&node| is_other[node]);
        let mut nodes: Vec<Option<Candidate>> = vec![None; labels.len()];
        for node in order {
            nodes[roots[node]].get_or_insert_with(|| Candidate::new(labels[node], true));
        }
        let edges = self.edges.iter().enumerate().map(|(position, [from, to, relation])| {
            let edge = Edge { relation: relation.clone(), ..Edge::default() };
            Ok((roots[index(from, "edge", position)?], roots[index(to, "edge", position)?], edge))
        });
        let nodes = nodes.into_iter().map(|node| node.unwrap_or_else(|| Candidate::new("", false))).collect();
        assemble(Origin { doc_id: self.doc_id.clone(), ..Origin::default() }, nodes, edges.collect::<Result<_>>()?)
    }
}

/// What becomes a node if an edge reaches it.
#[derive(Clone)]
pub(super) struct Candidate {
    pub node: Node,
    /// Whether it counts as unconnected otherwise.
    pub is_noun: bool,
}

impl Candidate {
    pub fn new(label: &str, is_noun: bool) -> Self {
        Self { node: Node { name: String::new(), label: label.to_owned(), mentions: Vec::new() }, is_noun }
    }
}

/// The network of some edges between candidates. Equal edges collapse, and nodes are in the order first used.
pub(super) fn assemble(
    origin: Origin,
    candidates: Vec<Candidate>,
    edges: Vec<(usize, usize, Edge)>,
) -> Result<Network> {
    limits::NODES.check(candidates.len())?;
    limits::EDGES.check(edges.len())?;
    let mut network = Network { origin, ..Network::default() };
    let mut placed: Vec<Option<NodeIndex>> = vec![None; candidates.len()];
    let mut candidates: Vec<Option<Candidate>> = candidates.into_iter().map(Some).collect();
    let (mut names, mut uses) = (FxHashSet::default(), FxHashMap::<String, usize>::default());
    let mut seen = FxHashSet::default();
    let is_new: Vec<bool> =
        edges.iter().map(|(from, to, edge)| seen.insert((*from, *to, edge.relation.as_str()))).collect();
    for ((from, to, edge), _) in edges.into_iter().zip(is_new).filter(|(_, is_new)| *is_new) {
        let [from, to] = [from, to].map(|end| {
            *placed[end].get_or_insert_with(|| {
                let mut node = candidates[end].take().expect("placed once").node;
                node.name.clone_from(&node.label);
                while !names.insert(node.name.clone()) {
                    let count = uses.entry(node.label.clone()).or_insert(1);
                    *count += 1;
                    node.name = format!("{} ({count})", node.label);
                }
                network.graph.add_node(node)
            })
        });
        network.graph.add_edge(from, to, edge);
    }
    network.unconnected =
        candidates.into_iter().flatten().filter(|left| left.is_noun).map(|left| left.node.label).collect();
    Ok(network)
}
