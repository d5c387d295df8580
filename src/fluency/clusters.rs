//! Cluster boundaries. Each rule gives one for every pair of neighbours; a pair with no similarity (NaN) has none.

use super::lexicon::Item;

pub(super) fn below(similarities: &[f64], threshold: f64) -> Vec<bool> {
    similarities.iter().map(|&similarity| similarity < threshold).collect()
}

/// As in the thesis' own analysis, the first similarity is compared with itself, and a cluster's mean starts from
/// the similarity across its boundary.
pub(super) fn sharp_change(similarities: &[f64], factor: f64) -> Vec<bool> {
    let (mut sum, mut count) = (similarities.iter().copied().find(|first| !first.is_nan()).unwrap_or(0.0), 1.0);
    let is_boundary = |&similarity: &f64| {
        let is_boundary = similarity < sum / count / factor;
        if is_boundary {
            (sum, count) = (similarity, 1.0);
        } else if !similarity.is_nan() {
            (sum, count) = (sum + similarity, count + 1.0);
        }
        is_boundary
    };
    similarities.iter().map(is_boundary).collect()
}

pub(super) fn similarity_drop(similarities: &[f64]) -> Vec<bool> {
    let is_below = |at: usize, other: usize| similarities.get(other).is_some_and(|&other| similarities[at] < other);
    (0..similarities.len()).map(|at| is_below(at, at.wrapping_sub(1)) && is_below(at, at + 1)).collect()
}

/// An intrusion shares no category with anything. A word that neither the scheme nor the vectors know is no switch.
pub(super) fn norms(items: &[&Item]) -> Vec<bool> {
    let is_known = |item: &&Item| item.direction.is_some() || !item.categories.is_empty();
    let share = |pair: &[&Item]| pair[0].categories.iter().any(|category| pair[1].categories.contains(category));
    items.windows(2).map(|pair| pair.iter().all(is_known) && !share(pair)).collect()
}

/// The number of items in each cluster.
pub(super) fn sizes(boundaries: &[bool]) -> Vec<f64> {
    boundaries.split(|&is_boundary| is_boundary).map(|inside| inside.len() as f64 + 1.0).collect()
}

/// Precision, recall and F1 against a rater's boundaries; NaN where there is none to count.
pub(super) fn agreement(found: &[bool], rated: &[bool]) -> [f64; 3] {
    let count = |boundaries: &[bool]| boundaries.iter().filter(|&&is_boundary| is_boundary).count() as f64;
    let both = found.iter().zip(rated).filter(|(found, rated)| **found && **rated).count() as f64;
    [both / count(found), both / count(rated), 2.0 * both / (count(found) + count(rated))]
}
