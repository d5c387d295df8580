//! Fills missing features by iterated linear regression of each on all the others.
//!
//! The regressions have a small ridge, since a study seldom has many more rows than features. The inverse of the
//! covariance matrix holds every one of them, and one linear solve gives the values on which a row's regressions agree.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::pca::{covariances, transposed};
use crate::stats::mean;
use crate::{Error, Result};

/// Times features / rows, this is added to each variance.
const RIDGE: f64 = 0.1;
const ROUNDS: usize = 50;
/// In standard deviations.
const TOLERANCE: f64 = 1e-3;

/// Works on rows in which NaN is missing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Imputer {
    means: Vec<f64>,
    scales: Vec<f64>,
    /// The inverse covariance matrix of the scaled features.
    precision: Vec<Vec<f64>>,
}

impl Imputer {
    /// `means` are the first guesses, and `scales` are positive. `tick` is called in each round, and may cancel.
    pub fn fit(rows: &[&[f64]], means: &[f64], scales: &[f64], tick: &mut dyn FnMut() -> Result<()>) -> Result<Self> {
        let guess = |(&value, &mean): (&f64, &f64)| if value.is_nan() { mean } else { value };
        let mut filled: Vec<Vec<f64>> = rows.iter().map(|row| row.iter().zip(means).map(guess).collect()).collect();
        let mut round = 0;
        loop {
            tick()?;
            let imputer = Self::of_complete(&filled, scales)?;
            let mut change = 0.0_f64;
            for (row, filled) in rows.iter().zip(&mut filled) {
                let next = imputer.complete(row)?;
                change = next
                    .iter()
                    .zip(&*filled)
                    .zip(scales)
                    .fold(change, |most, ((a, b), scale)| most.max((a - b).abs() / scale));
                *filled = next;
            }
            round += 1;
            if change < TOLERANCE || round == ROUNDS {
                return Ok(imputer);
            }
        }
    }

    fn of_complete(rows: &[Vec<f64>], scales: &[f64]) -> Result<Self> {
        let (mut columns, count) = (transposed(rows), scales.len());
        let means: Vec<f64> = columns.iter().map(|column| mean(column)).collect();
        for ((column, mean), scale) in columns.iter_mut().zip(&means).zip(scales) {
            column.iter_mut().for_each(|value| *value = (*value - mean) / scale);
        }
        let ridge = DMatrix::from_diagonal_element(count, count, RIDGE * count as f64 / rows.len() as f64);
        let inverse = (covariances(&columns, rows.len()) + ridge).cholesky().ok_or_else(singular)?.inverse();
        Ok(Self {
            means,
            scales: scales.to_vec(),
            precision: inverse.as_slice().chunks(count).map(<[f64]>::to_vec).collect(),
        })
    }

    /// Whether it is for rows of this length.
    pub fn has_width(&self, width: usize) -> bool {
        let lengths = [self.means.len(), self.scales.len(), self.precision.len()];
        lengths.into_iter().chain(self.precision.iter().map(Vec::len)).all(|length| length == width)
    }

    /// The row with its missing values filled.
    pub fn complete(&self, row: &[f64]) -> Result<Vec<f64>> {
        let (missing, present): (Vec<usize>, Vec<usize>) = (0..row.len()).partition(|&at| row[at].is_nan());
        let (count, mut row) = (missing.len(), row.to_vec());
        let scaled = |at: usize| (row[at] - self.means[at]) / self.scales[at];
        let pull = DVector::from_fn(count, |a, _| {
            -present.iter().map(|&b| self.precision[missing[a]][b] * scaled(b)).sum::<f64>()
        });
        let among = DMatrix::from_fn(count, count, |a, b| self.precision[missing[a]][missing[b]]);
        for (at, value) in missing.iter().zip(&among.cholesky().ok_or_else(singular)?.solve(&pull)) {
            row[*at] = self.means[*at] + value * self.scales[*at];
        }
        Ok(row)
    }
}

fn singular() -> Error {
    Error::input("the regressions that impute missing features have no solution")
}
