//! Linear algebra in double precision. Sums of vectors run in a fixed order, so they are the same on every processor.

use nalgebra::DMatrix;

const LANES: usize = 8;

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

#[inline(always)]
pub(crate) fn add_scaled<T: Copy + Into<f64>>(sum: &mut [f64], values: &[T], scale: f64) {
    sum.iter_mut().zip(values).for_each(|(sum, &value)| *sum += value.into() * scale);
}

/// The vector scaled to length 1, if it has a direction.
pub(crate) fn unit(vector: &[f64]) -> Option<Vec<f64>> {
    let scale = dot(vector, vector).sqrt().recip();
    scale.is_normal().then(|| vector.iter().map(|value| value * scale).collect())
}

/// The cosine between two vectors of length 1.
pub(crate) fn cosine(a: &[f64], b: &[f64]) -> f64 {
    dot(a, b).clamp(-1.0, 1.0)
}

/// A symmetric matrix's eigenvalues, largest first, and their eigenvectors as columns, each with its largest
/// element positive.
pub(crate) fn eigen(matrix: DMatrix<f64>) -> (Vec<f64>, DMatrix<f64>) {
    let found = matrix.symmetric_eigen();
    let mut order: Vec<usize> = (0..found.eigenvalues.len()).collect();
    order.sort_by(|&a, &b| found.eigenvalues[b].total_cmp(&found.eigenvalues[a]));
    let mut vectors = found.eigenvectors.select_columns(&order);
    for mut vector in vectors.column_iter_mut() {
        vector *= vector[vector.iamax()].signum();
    }
    (order.iter().map(|&at| found.eigenvalues[at]).collect(), vectors)
}
