//! Tests of group differences, as R computes them. Every p-value is two-sided, and NaN where it is undefined.

use statrs::function::{beta::checked_beta_reg, gamma::checked_gamma_ur};

use crate::stats::{co_moment, mean, pearson, ranks, variance};

/// R's `wilcox.test` is exact, without ties, for groups smaller than this.
const EXACT_BELOW: usize = 50;

fn student_p(t: f64, freedom: f64) -> f64 {
    if t.is_nan() || freedom.is_nan() {
        f64::NAN
    } else {
        checked_beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t)).unwrap_or(f64::NAN)
    }
}

fn chi_squared_p(statistic: f64, freedom: f64) -> f64 {
    if statistic == 0.0 { 1.0 } else { checked_gamma_ur(freedom / 2.0, statistic / 2.0).unwrap_or(f64::NAN) }
}

/// The first group's U, and its p: exact for small groups without ties, and otherwise from the normal
/// approximation with corrections for ties and continuity.
pub(super) fn mann_whitney(first: &[f64], second: &[f64]) -> (f64, f64) {
    let (m, n) = (first.len(), second.len());
    if m == 0 || n == 0 {
        return (f64::NAN, f64::NAN);
    }
    let mut ranks = ranks(&[first, second].concat());
    let (u, pairs) = (ranks[..m].iter().sum::<f64>() - (m * (m + 1) / 2) as f64, (m * n) as f64);
    let spread = (pairs / (m + n) as f64 * variance(&ranks, 1)).sqrt();
    ranks.sort_by(f64::total_cmp);
    ranks.dedup();
    if m.max(n) >= EXACT_BELOW || ranks.len() < m + n {
        let z = ((u - pairs / 2.0).abs() - 0.5).max(0.0) / spread;
        return (u, chi_squared_p(z * z, 1.0));
    }
    // The counts of each U are the coefficients of a Gaussian binomial, which 128 bits hold exactly.
    let mut counts = vec![0_i128; m * n + 1];
    counts[0] = 1;
    for step in 1..=m {
        (n + step..counts.len()).rev().for_each(|at| counts[at] -= counts[at - n - step]);
        (step..counts.len()).for_each(|at| counts[at] += counts[at - step]);
    }
    let tail: i128 = counts[..=u.min(pairs - u) as usize].iter().sum();
    (u, (2.0 * tail as f64 / counts.iter().sum::<i128>() as f64).min(1.0))
}

/// Welch's t, its degrees of freedom and p.
pub(super) fn welch(first: &[f64], second: &[f64]) -> [f64; 3] {
    let [(a, m), (b, n)] = [first, second].map(|group| (variance(group, 1) / group.len() as f64, group.len() as f64));
    let (t, freedom) =
        ((mean(first) - mean(second)) / (a + b).sqrt(), (a + b).powi(2) / (a * a / (m - 1.0) + b * b / (n - 1.0)));
    [t, freedom, student_p(t, freedom)]
}

/// The difference of the means over the pooled standard deviation.
pub(super) fn cohens_d(first: &[f64], second: &[f64]) -> f64 {
    let pooled =
        (co_moment(first, first) + co_moment(second, second)) / (first.len() + second.len()).saturating_sub(2) as f64;
    (mean(first) - mean(second)) / pooled.sqrt()
}

/// Pearson's r and p.
pub(super) fn correlation(x: &[f64], y: &[f64]) -> (f64, f64) {
    let (r, freedom) = (pearson(x, y), x.len() as f64 - 2.0);
    if freedom < 1.0 { (f64::NAN, f64::NAN) } else { (r, student_p(r * (freedom / (1.0 - r * r)).sqrt(), freedom)) }
}

/// The share of the ranks' variance that lies between the groups (epsilon squared), and Kruskal and Wallis' p.
pub(super) fn kruskal_wallis(groups: &[Vec<f64>]) -> (f64, f64) {
    let (ranks, groups) = (ranks(&groups.concat()), groups.iter().filter(|group| !group.is_empty()));
    let (mut rest, mut between) = (&ranks[..], 0.0);
    for group in groups.clone() {
        between +=
            group.len() as f64 * (mean(rest.split_off(..group.len()).unwrap_or_default()) - mean(&ranks)).powi(2);
    }
    let (share, freedom) = (between / co_moment(&ranks, &ranks), groups.count() as f64 - 1.0);
    if freedom < 1.0 { (f64::NAN, f64::NAN) } else { (share, chi_squared_p(share * (ranks.len() - 1) as f64, freedom)) }
}

/// The coefficient of `predictor`, and its p, in a linear regression of `outcome` on it and the covariates.
/// A covariate that the others determine is left out. NaN if the covariates determine either variable.
pub(super) fn adjusted_effect(outcome: &[f64], predictor: &[f64], covariates: &[Vec<f64>]) -> (f64, f64) {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    // What is left of some values once the basis has explained what it can.
    let residual = |values: &[f64], basis: &[Vec<f64>]| {
        let mut left = values.to_vec();
        for column in basis {
            let slope = co_moment(&left, column) / co_moment(column, column);
            left.iter_mut().zip(column).for_each(|(left, value)| *left -= slope * value);
        }
        (co_moment(&left, &left) > 1e-14 * co_moment(values, values)).then_some(left)
    };
    for covariate in covariates {
        basis.extend(residual(covariate, &basis));
    }
    let freedom = outcome.len() as f64 - basis.len() as f64 - 2.0;
    let Some((y, x)) = residual(outcome, &basis).zip(residual(predictor, &basis)).filter(|_| freedom >= 1.0) else {
        return (f64::NAN, f64::NAN);
    };
    let r = pearson(&x, &y);
    (co_moment(&x, &y) / co_moment(&x, &x), student_p(r * (freedom / (1.0 - r * r)).sqrt(), freedom))
}

/// Holm's correction over the p-values that are not NaN.
pub(super) fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).filter(|&at| !p_values[at].is_nan()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut corrected, mut floor) = (p_values.to_vec(), 0.0_f64);
    for (rank, &at) in order.iter().enumerate() {
        floor = floor.max((order.len() - rank) as f64 * p_values[at]);
        corrected[at] = floor.min(1.0);
    }
    corrected
}
