//! Multi-head self-attention over one sequence.

use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use super::exact::{LANES, add_scaled, vectorised};

/// This many queries share each pass over the keys and the values.
const QUERIES: usize = 4;

/// A thread's buffers for attention.
#[derive(Default)]
pub(crate) struct Attention {
    /// For each block of [`LANES`] tokens, one head's keys, dimension by dimension.
    keys: Vec<[f32; LANES]>,
    /// For each block of [`LANES`] dimensions, one head's values, token by token.
    values: Vec<[f32; LANES]>,
    scores: [Vec<f32>; QUERIES],
}

impl Attention {
    /// `projected` has a row per token: its query, key and value, each `width` long. `output` gets a row for as
    /// many of the first tokens as it has room for. `bias` is empty, or holds for each head the score to add
    /// at every distance from query to key, with distance 0 in the middle.
    pub fn apply(&mut self, projected: &[f32], width: usize, heads: usize, bias: &[Vec<f32>], output: &mut [f32]) {
        let (tokens, rows, size) = (projected.len() / (3 * width), output.len() / width, width / heads);
        let scale = 1.0 / (size as f32).sqrt();
        self.keys.resize(tokens.div_ceil(LANES) * size, [0.0; LANES]);
        self.values.resize(size.div_ceil(LANES) * tokens, [0.0; LANES]);
        self.scores.iter_mut().for_each(|scores| scores.resize(tokens.next_multiple_of(LANES), 0.0));
        vectorised(
            #[inline(always)]
            || {
                for head in 0..heads {
                    let part =
                        |token: usize, part: usize| &projected[(3 * token + part) * width + head * size..][..size];
                    for token in 0..tokens {
                        for (lanes, key) in self.keys[token / LANES * size..].iter_mut().zip(part(token, 1)) {
                            lanes[token % LANES] = key * scale;
                        }
                        for (block, value) in part(token, 2).chunks(LANES).enumerate() {
                            copy(value, &mut self.values[block * tokens + token]);
                        }
                    }
                    for first in (0..rows).step_by(QUERIES) {
                        // The last group repeats its last query.
                        let group: [usize; QUERIES] = std::array::from_fn(|at| (first + at).min(rows - 1));
                        for (block, keys) in self.keys.chunks_exact(size).enumerate() {
                            let sums = products(group.map(|query| part(query, 0)), keys);
                            for (scores, sums) in self.scores.iter_mut().zip(sums) {
                                scores[block * LANES..][..LANES].copy_from_slice(&sums);
                            }
                        }
                        for (scores, query) in self.scores.iter_mut().zip(group) {
                            if let Some(bias) = bias.get(head) {
                                add_scaled(scores, &bias[bias.len() / 2 - query..][..tokens], 1.0);
                            }
                            Softmax::new_mut(&mut scores[..tokens]).dispatch();
                        }
                        for (block, values) in self.values.chunks_exact(tokens).enumerate() {
                            let sums = products(self.scores.each_ref().map(Vec::as_slice), values);
                            for (query, sums) in group.into_iter().zip(sums) {
                                copy(&sums, &mut output[query * width + head * size..][..size][block * LANES..]);
                            }
                        }
                    }
                }
            },
        );
    }
}

/// Copies as many of [`LANES`] values as both sides have room for.
#[inline(always)]
fn copy(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<LANES>(), to.first_chunk_mut::<LANES>()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.iter_mut().zip(from).for_each(|(to, from)| *to = *from),
    }
}

/// Each row's weighted sum of the blocks.
#[inline(always)]
fn products(rows: [&[f32]; QUERIES], blocks: &[[f32; LANES]]) -> [[f32; LANES]; QUERIES] {
    let [a, b, c, d] = rows;
    let mut sums = [[0.0; LANES]; QUERIES];
    for (lanes, ((a, b), (c, d))) in blocks.iter().zip(a.iter().zip(b).zip(c.iter().zip(d))) {
        add_scaled(&mut sums[0], lanes, *a);
        add_scaled(&mut sums[1], lanes, *b);
        add_scaled(&mut sums[2], lanes, *c);
        add_scaled(&mut sums[3], lanes, *d);
    }
    // Without this the compiler vectorises across the rows, not the lanes.
    std::hint::black_box(sums)
}
