//! The parser's encoder, as model/training/parser_model.py defines it.

use std::ops::Range;

use rten_simd::SimdOp;

use crate::nn::{
    ExactAttention, HEAD_WIDTH, Head, QuantisedLinear, Transposed, Weights, Workspace, rms_norm, vectorised,
};

const WIDTH: usize = 128;
const LAYERS: usize = 6;
const KERNEL: usize = 5;
/// Distances between words are clipped here.
pub(super) const REACH: usize = 24;
/// The most words that the encoder sees at once.
pub(super) const LONGEST: usize = 128;

/// A table by clipped distance, spread out so that the score for query i and key j is at `len / 2 + i - j`.
fn unclipped(table: &[f32]) -> Vec<f32> {
    (0..4 * LONGEST).map(|at| table[(2 * LONGEST + REACH).saturating_sub(at).min(2 * REACH)]).collect()
}

struct Block {
    convolution: Vec<f32>,
    /// The queries are already scaled.
    qkv: QuantisedLinear,
    positions: Vec<Vec<f32>>,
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
    pub features: Vec<f32>,
    pub output: Vec<f32>,
    scores: Vec<f32>,
    state: Vec<f32>,
    normed: Vec<f32>,
    wide: Vec<f32>,
}

impl Encoder {
    pub fn new(weights: &Weights) -> Self {
        let block = |layer| Block {
            convolution: weights.floats(&format!("{layer}.convolution")),
            qkv: weights.linear(&format!("{layer}.qkv")),
            positions: weights.floats(&format!("{layer}.position")).chunks(2 * REACH + 1).map(unclipped).collect(),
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
        let Buffers { space, scores, state, normed, wide, .. } = buffers;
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
            block.attend(wide, passages, scores, normed);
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

    fn attend(&self, qkv: &[f32], passages: &[Range<usize>], scratch: &mut Vec<f32>, mixed: &mut [f32]) {
        const HEADS: usize = WIDTH / HEAD_WIDTH;
        let words: &[[[Head; HEADS]; 3]] = qkv.as_chunks().0.as_chunks().0.as_chunks().0;
        let mixed: &mut [[Head; HEADS]] = mixed.as_chunks_mut().0.as_chunks_mut().0;
        for passage in passages {
            ExactAttention {
                words: &words[passage.clone()],
                biases: &self.positions,
                scratch,
                mixed: &mut mixed[passage.clone()],
            }
            .dispatch();
        }
    }
}
