//! The parser's encoder, as model/training/parser_model.py defines it.

use std::ops::Range;

use crate::nn::{LANES, QuantisedLinear, Transposed, Weights, Workspace, add_scaled, rms_norm, softmax, vectorised};

const WIDTH: usize = 128;
const LAYERS: usize = 6;
const HEAD_WIDTH: usize = 32;
const KERNEL: usize = 5;
/// Distances between words are clipped here.
pub(super) const REACH: usize = 24;
/// The most words that the encoder sees at once.
pub(super) const LONGEST: usize = 128;

/// A score for each distance from one word to another.
pub(super) struct DistanceBias(Vec<f32>);

impl DistanceBias {
    pub fn new(clipped: &[f32]) -> Self {
        Self((0..2 * LONGEST).map(|at| clipped[(at + REACH).saturating_sub(LONGEST).min(2 * REACH)]).collect())
    }

    /// The scores from word `from` to each of `length` words, padded with negative infinity.
    #[inline(always)]
    pub fn row<'a>(&self, from: usize, length: usize, buffer: &'a mut [f32; LONGEST]) -> &'a mut [f32] {
        let row = &mut buffer[..length.next_multiple_of(LANES)];
        for (to, (score, &bias)) in (0u32..).zip(row.iter_mut().zip(&self.0[LONGEST - from..])) {
            *score = if to < length as u32 { bias } else { f32::NEG_INFINITY };
        }
        row
    }
}

struct Block {
    convolution: Vec<f32>,
    /// The queries are already scaled.
    qkv: QuantisedLinear,
    positions: Vec<DistanceBias>,
    out: QuantisedLinear,
    up: QuantisedLinear,
    down: QuantisedLinear,
}

pub(super) struct Encoder {
    input: QuantisedLinear,
    blocks: Vec<Block>,
    pub output: QuantisedLinear,
}

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Buffers {
    pub space: Workspace,
    pub keys: Transposed,
    state: Vec<f32>,
    normed: Vec<f32>,
    wide: Vec<f32>,
}

impl Encoder {
    pub fn new(weights: &Weights) -> Self {
        let block = |layer| Block {
            convolution: weights.floats(&format!("{layer}.convolution")),
            qkv: weights.linear(&format!("{layer}.qkv")),
            positions: weights
                .floats(&format!("{layer}.position"))
                .chunks(2 * REACH + 1)
                .map(DistanceBias::new)
                .collect(),
            out: weights.linear(&format!("{layer}.out")),
            up: weights.linear(&format!("{layer}.up")),
            down: weights.linear(&format!("{layer}.down")),
        };
        Self {
            input: weights.linear("input"),
            blocks: (0..LAYERS).map(block).collect(),
            output: weights.linear("output"),
        }
    }

    /// Encodes passages whose rows lie end to end in `features`. No passage affects another's result.
    pub fn run(&self, features: &[f32], passages: &[Range<usize>], buffers: &mut Buffers, output: &mut Vec<f32>) {
        let rows = features.len() / self.input.inputs();
        let Buffers { space, keys, state, normed, wide } = buffers;
        state.resize(rows * WIDTH, 0.0);
        normed.resize(rows * WIDTH, 0.0);
        wide.resize(rows * 3 * WIDTH, 0.0);
        output.resize(rows * self.output.outputs(), 0.0);
        self.input.apply(features, state, space, |_, new| new);
        for block in &self.blocks {
            normalise(state, normed);
            block.convolve(normed, passages, state);
            normalise(state, normed);
            block.qkv.apply(normed, wide, space, |_, new| new);
            block.attend(wide, passages, keys, normed);
            block.out.apply(normed, state, space, |old, new| old + new);
            normalise(state, normed);
            let hidden = &mut wide[..rows * block.up.outputs()];
            block.up.apply(normed, hidden, space, |_, new| if new > 0.0 { new } else { 0.0 });
            block.down.apply(hidden, state, space, |old, new| old + new);
        }
        normalise(state, normed);
        self.output.apply(normed, output, space, |_, new| new);
    }
}

fn normalise(state: &[f32], normed: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            for (row, out) in state.as_chunks::<WIDTH>().0.iter().zip(normed.as_chunks_mut::<WIDTH>().0) {
                rms_norm(row, out);
            }
        },
    );
}

impl Block {
    fn convolve(&self, normed: &[f32], passages: &[Range<usize>], state: &mut [f32]) {
        let (normed, taps) = (normed.as_chunks::<WIDTH>().0, self.convolution.as_chunks::<WIDTH>().0);
        let state = state.as_chunks_mut::<WIDTH>().0;
        vectorised(
            #[inline(always)]
            || {
                for passage in passages {
                    for row in passage.clone() {
                        for near in
                            row.saturating_sub(KERNEL / 2).max(passage.start)..passage.end.min(row + KERNEL / 2 + 1)
                        {
                            let (sum, values, tap) = (&mut state[row], &normed[near], &taps[near + KERNEL / 2 - row]);
                            for i in 0..WIDTH {
                                sum[i] += values[i] * tap[i];
                            }
                        }
                    }
                }
            },
        );
    }

    fn attend(&self, qkv: &[f32], passages: &[Range<usize>], keys: &mut Transposed, mixed: &mut [f32]) {
        const HEADS: usize = WIDTH / HEAD_WIDTH;
        let qkv = qkv.as_chunks::<HEAD_WIDTH>().0.as_chunks::<{ 3 * HEADS }>().0;
        let mixed = mixed.as_chunks_mut::<HEAD_WIDTH>().0.as_chunks_mut::<HEADS>().0;
        let mut buffer = [0.0; LONGEST];
        vectorised(
            #[inline(always)]
            || {
                for passage in passages {
                    let words = &qkv[passage.clone()];
                    for (head, position) in (0..HEADS).zip(&self.positions) {
                        keys.fill(HEAD_WIDTH, words.iter().map(|word| &word[HEADS + head][..]));
                        for (at, word) in words.iter().enumerate() {
                            let weights = position.row(at, words.len(), &mut buffer);
                            keys.add_products(&word[head], weights);
                            softmax(weights);
                            let mut sum = [0.0; HEAD_WIDTH];
                            for (other, &weight) in words.iter().zip(&*weights) {
                                add_scaled(&mut sum, &other[2 * HEADS + head], weight);
                            }
                            mixed[passage.start + at][head] = sum;
                        }
                    }
                }
            },
        );
    }
}
