//! Descriptive statistics of samples without missing values. Where one is undefined, it is NaN.

pub(crate) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sum of products about the means. It is exactly 0 if either sample is constant.
pub(crate) fn co_moment(x: &[f64], y: &[f64]) -> f64 {
    if [x, y].iter().any(|values| values.iter().all(|value| *value == values[0])) {
        return 0.0;
    }
    let (mean_x, mean_y) = (mean(x), mean(y));
    x.iter().zip(y).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum()
}

/// The variance with divisor n - `ddof`, as in NumPy.
pub(crate) fn variance(values: &[f64], ddof: usize) -> f64 {
    co_moment(values, values) / values.len().saturating_sub(ddof) as f64
}

/// The standard deviation with divisor n - `ddof`.
pub(crate) fn sd(values: &[f64], ddof: usize) -> f64 {
    variance(values, ddof).sqrt()
}

/// The quantile of sorted values, by linear interpolation (NumPy's default, R's type 7).
pub(crate) fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let position = share * last as f64;
    let (below, above) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
    below + (above - below) * position.fract()
}

/// Ranks from 1. Ties share their mean rank.
pub(crate) fn ranks(values: &[f64]) -> Vec<f64> {
    let mut order: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tie in order.chunk_by(|a, b| a.0 == b.0) {
        tie.iter().for_each(|&(_, at)| ranks[at] = below as f64 + (tie.len() + 1) as f64 / 2.0);
        below += tie.len();
    }
    ranks
}

pub(crate) fn pearson(x: &[f64], y: &[f64]) -> f64 {
    (co_moment(x, y) / (co_moment(x, x) * co_moment(y, y)).sqrt()).clamp(-1.0, 1.0)
}
