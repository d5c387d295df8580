//! Latent semantic analysis: word vectors from the user's own corpus.

use std::fmt::Write;

use nalgebra::DMatrix;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Vectors;
use crate::algebra;
use crate::cancel::Cancel;
use crate::doc::Excerpt;
use crate::limits::Limit;
use crate::nn::vectorised;
use crate::options::{LsaOptions, Passage};
use crate::random::Random;
use crate::{Error, Result};

const SIZE: Limit = Limit::new(100_000_000, "words or passages times dimensions in an LSA space");
/// With no more words, or no more passages, than this, the decomposition is exact.
const EXACT: usize = 1000;
const ITERATIONS: usize = 7;
/// An eigenvalue below this share of the largest is rounding error.
const NEGLIGIBLE: f64 = 1e-12;

/// The words of each of an excerpt's passages, as they would be looked up.
pub(crate) fn passages(excerpt: &Excerpt, passage: Passage, vectors: &Vectors) -> Vec<Vec<String>> {
    let (doc, all) = (excerpt.doc, excerpt.responses.concat());
    let words = |sentences: &[usize]| {
        let tokens = sentences.iter().flat_map(|&sentence| &doc.tokens[doc.sentences[sentence].tokens.clone()]);
        tokens
            .filter(|token| token.is_word())
            .map(|token| vectors.key(token).replace(char::is_whitespace, "_"))
            .collect()
    };
    match passage {
        Passage::Transcript => vec![words(&all)],
        Passage::Response => excerpt.responses.iter().map(|response| words(response)).collect(),
        Passage::Sentence => all.chunks(1).map(words).collect(),
    }
}

/// A row of a sparse matrix: its columns in order, and their values.
type Sparse = Vec<(usize, f64)>;

/// How often each word is used in each passage.
#[derive(Default)]
pub(crate) struct Counts {
    words: FxHashMap<String, Sparse>,
    passages: usize,
}

impl Counts {
    pub fn add(&mut self, passage: Vec<String>) {
        let number = self.passages;
        self.passages += usize::from(!passage.is_empty());
        for word in passage {
            let row = self.words.entry(word).or_default();
            match row.last_mut() {
                Some((last, count)) if *last == number => *count += 1.0,
                _ => row.push((number, 1.0)),
            }
        }
    }

    /// The rows of U S in the log-entropy matrix's decomposition U S V', commonest word first, as word2vec text.
    /// Call it inside a rayon pool.
    pub fn fit(self, options: &LsaOptions, seed: u64, cancel: &Cancel) -> Result<String> {
        let total = |row: &Sparse| row.iter().map(|(_, count)| *count as usize).sum::<usize>();
        let mut words: Vec<(String, Sparse)> =
            self.words.into_iter().filter(|(_, row)| total(row) >= options.min_count).collect();
        words.sort_by_cached_key(|(word, row)| (std::cmp::Reverse(total(row)), word.clone()));
        let too_small =
            || Error::input("the corpus is too small for LSA: give more transcripts, or set passage to sentence");
        if words.len().min(self.passages) < 2 {
            return Err(too_small());
        }
        let (words, mut rows): (Vec<String>, Vec<Sparse>) = words.into_iter().unzip();
        for row in &mut rows {
            let total = total(row) as f64;
            let entropy: f64 = row.iter().map(|(_, count)| -count / total * (count / total).ln()).sum();
            let weight =
                Some(1.0 - entropy / (self.passages as f64).ln()).filter(|&weight| weight > NEGLIGIBLE).unwrap_or(0.0);
            row.iter_mut().for_each(|(_, count)| *count = count.ln_1p() * weight);
        }
        let vectors = decompose(&rows, self.passages, options.dimensions, seed, cancel)?;
        if vectors.nrows() < 2 {
            return Err(too_small());
        }
        let mut text = format!("{} {}\n", words.len(), vectors.nrows());
        for (word, vector) in words.iter().zip(vectors.column_iter()) {
            text.push_str(word);
            vector.iter().for_each(|&value| _ = write!(text, " {}", value as f32));
            text.push('\n');
        }
        Ok(text)
    }
}

fn transposed(rows: &[Sparse], columns: usize) -> Vec<Sparse> {
    let mut transposed = vec![Vec::new(); columns];
    for (at, row) in rows.iter().enumerate() {
        row.iter().for_each(|&(column, value)| transposed[column].push((at, value)));
    }
    transposed
}

/// A column for each sparse row: the sum of `block`'s columns, weighted by that row.
fn combine(rows: &[Sparse], block: &DMatrix<f64>) -> DMatrix<f64> {
    let (height, mut combined) = (block.nrows(), DMatrix::zeros(block.nrows(), rows.len()));
    let add_row = |(sum, row): (&mut [f64], &Sparse)| {
        vectorised(
            #[inline(always)]
            || {
                for &(at, value) in row {
                    algebra::add_scaled(sum, &block.as_slice()[at * height..], value);
                }
            },
        )
    };
    combined.as_mut_slice().par_chunks_mut(height.max(1)).zip(rows).with_min_len(64).for_each(add_row);
    combined
}

/// The eigenvalues that are not negligible, no more than `most`, and their eigenvectors as rows.
fn leading(symmetric: DMatrix<f64>, most: usize) -> (Vec<f64>, DMatrix<f64>) {
    let (mut values, vectors) = algebra::eigen(symmetric);
    values.truncate(values.iter().take(most).take_while(|&&value| value > NEGLIGIBLE * values[0]).count());
    let vectors = vectors.columns(0, values.len()).transpose();
    (values, vectors)
}

fn scaled(mut matrix: DMatrix<f64>, values: &[f64], power: f64) -> DMatrix<f64> {
    matrix.row_iter_mut().zip(values).for_each(|(mut row, value)| row *= value.powf(power));
    matrix
}

/// (U S)', from the eigenvectors of A'A or AA', whichever is smaller. A large one gets Halko, Martinsson and Tropp's
/// subspace iteration.
fn decompose(rows: &[Sparse], columns: usize, dimensions: usize, seed: u64, cancel: &Cancel) -> Result<DMatrix<f64>> {
    let by_passage = transposed(rows, columns);
    let (short, long) = if columns < rows.len() { (&by_passage[..], rows) } else { (rows, &by_passage[..]) };
    let (size, width) = (short.len(), dimensions + dimensions / 2 + 10);
    SIZE.check(long.len().saturating_mul(dimensions.min(size)))?;
    let (values, axes) = if size <= EXACT.max(width) {
        let mut products = DMatrix::zeros(size, size);
        for row in long {
            cancel.check()?;
            row.iter().for_each(|&(b, y)| row.iter().for_each(|&(a, x)| products[(a, b)] += x * y));
        }
        leading(products, dimensions)
    } else {
        let multiply = |basis: &DMatrix<f64>| combine(short, &combine(long, basis));
        let mut random = Random::new(&[seed]);
        let mut basis = DMatrix::from_fn(width, size, |_, _| random.below(2) as f64 - 0.5);
        for _ in 0..ITERATIONS {
            cancel.check()?;
            let image = multiply(&basis);
            let (squares, axes) = leading(&image * image.transpose(), width);
            if squares.is_empty() {
                return Ok(DMatrix::zeros(0, rows.len()));
            }
            basis = scaled(axes, &squares, -0.5) * image;
        }
        let (values, axes) = leading(multiply(&basis) * basis.transpose(), dimensions);
        (values, axes * basis)
    };
    Ok(if columns < rows.len() { combine(rows, &axes) } else { scaled(axes, &values, 0.5) })
}
