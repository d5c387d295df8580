//! The index of complete rows: principal components, the removal of redundant features, and principal components again.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use crate::algebra::{dot, eigen};
use crate::stats::{mean, ranks, sd};

/// A feature whose rank correlation with a kept one is above this is redundant.
const REDUNDANT: f64 = 0.8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Component {
    /// The variance of its scores, with divisor n - 1 as in scikit-learn.
    pub eigenvalue: f64,
    pub variance_explained: f64,
    /// A unit vector whose largest element is positive.
    pub loadings: Vec<f64>,
}

/// The weighted mean of the principal components of some features.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Projection {
    /// The positions of those features in a row.
    pub inputs: Vec<usize>,
    pub means: Vec<f64>,
    pub sds: Vec<f64>,
    pub components: Vec<Component>,
}

impl Projection {
    fn fit(columns: &[Vec<f64>], inputs: Vec<usize>) -> Self {
        let (means, sds): (Vec<f64>, Vec<f64>) =
            inputs.iter().map(|&at| (mean(&columns[at]), sd(&columns[at], 0))).unzip();
        let standardised = inputs.iter().zip(means.iter().zip(&sds));
        let standardised =
            standardised.map(|(&at, (mean, sd))| columns[at].iter().map(|value| (value - mean) / sd).collect());
        let (eigenvalues, vectors) = eigen(covariances(&standardised.collect::<Vec<_>>(), columns[0].len() - 1));
        let total: f64 = eigenvalues.iter().sum();
        // Kaiser's criterion. The mean eigenvalue is n / (n - 1), so the first always passes.
        let kept =
            eigenvalues.iter().zip(vectors.as_slice().chunks(inputs.len())).take_while(|(value, _)| **value > 1.0);
        let components = kept.map(|(&eigenvalue, loadings)| Component {
            eigenvalue,
            variance_explained: eigenvalue / total,
            loadings: loadings.to_vec(),
        });
        Self { components: components.collect(), inputs, means, sds }
    }

    pub fn variance_explained(&self) -> f64 {
        self.components.iter().map(|component| component.variance_explained).sum()
    }

    /// What one standard deviation of each input adds to the score.
    pub fn weights(&self) -> Vec<f64> {
        let sum =
            |at: usize| self.components.iter().map(|part| part.variance_explained * part.loadings[at]).sum::<f64>();
        (0..self.inputs.len()).map(|at| sum(at) / self.variance_explained()).collect()
    }

    /// The function from a complete row to its score, whose mean on the fitting sample is 0.
    pub fn scorer(&self) -> impl Fn(&[f64]) -> f64 {
        let weights = self.weights();
        move |row| {
            self.inputs
                .iter()
                .enumerate()
                .map(|(at, &input)| weights[at] * (row[input] - self.means[at]) / self.sds[at])
                .sum()
        }
    }
}

/// A fit, and how it chose its features.
pub(super) struct Selection {
    pub projection: Projection,
    /// Each feature's rank correlation with the preliminary index.
    pub relevance: Vec<f64>,
    /// For a redundant feature, the kept one that it follows.
    pub twins: Vec<Option<usize>>,
}

impl Selection {
    /// `None` if no feature varies.
    pub fn fit(rows: &[impl AsRef<[f64]>]) -> Option<Self> {
        let columns = transposed(rows);
        let mut order: Vec<usize> = (0..columns.len()).filter(|&at| varies(&columns[at])).collect();
        order.first()?;
        let preliminary = Projection::fit(&columns, order.clone());
        let score = preliminary.scorer();
        let index = Ranked::of(&rows.iter().map(|row| score(row.as_ref())).collect::<Vec<_>>());
        let ranked: Vec<Ranked> = columns.iter().map(|column| Ranked::of(column)).collect();
        let relevance: Vec<f64> = ranked.iter().map(|ranks| ranks.correlation(&index)).collect();
        order.sort_by(|&a, &b| relevance[b].abs().total_cmp(&relevance[a].abs()));
        let (mut kept, mut twins) = (Vec::new(), vec![None; columns.len()]);
        for at in order {
            twins[at] =
                kept.iter().copied().find(|&other: &usize| ranked[at].correlation(&ranked[other]).abs() > REDUNDANT);
            if twins[at].is_none() {
                kept.push(at);
            }
        }
        kept.sort_unstable();
        Some(Self { projection: Projection::fit(&columns, kept), relevance, twins })
    }
}

/// Centred ranks and their sum of squares, so that each of the many Spearman correlations is one product.
struct Ranked(Vec<f64>, f64);

impl Ranked {
    fn of(values: &[f64]) -> Self {
        let middle = (values.len() + 1) as f64 / 2.0;
        let centred: Vec<f64> = ranks(values).into_iter().map(|rank| rank - middle).collect();
        let squares = dot(&centred, &centred);
        Self(centred, squares)
    }

    fn correlation(&self, other: &Self) -> f64 {
        (dot(&self.0, &other.0) / (self.1 * other.1).sqrt()).clamp(-1.0, 1.0)
    }
}

/// Whether the values differ by more than rounding.
pub(super) fn varies(values: &[f64]) -> bool {
    sd(values, 0) > 1e-12 * mean(values).abs()
}

/// The sums of products of centred columns, over `divisor`.
pub(super) fn covariances(columns: &[Vec<f64>], divisor: usize) -> DMatrix<f64> {
    let mut matrix = DMatrix::from_fn(columns.len(), columns.len(), |a, b| {
        if a < b { 0.0 } else { dot(&columns[a], &columns[b]) / divisor as f64 }
    });
    matrix.fill_upper_triangle_with_lower_triangle();
    matrix
}

pub(super) fn transposed(rows: &[impl AsRef<[f64]>]) -> Vec<Vec<f64>> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    (0..width).map(|at| rows.iter().map(|row| row.as_ref()[at]).collect()).collect()
}
