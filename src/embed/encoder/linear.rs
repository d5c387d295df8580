//! A linear layer in either precision.
//!
//! A few of BERT's dimensions are far larger than the rest, and would use up an 8-bit range. So before they are
//! rounded, inputs and weights are both turned by a Hadamard matrix, which keeps their products and spreads each
//! dimension over a whole [`BLOCK`].

use super::Precision;
use crate::nn::{DenseLinear, QuantisedLinear, Workspace, vectorised};

const BLOCK: usize = 128;
const LANES: usize = 8;
/// The greatest weight, and the greatest sum of two neighbours. AVX2 multiplies each such pair by inputs of up to
/// 255 and adds the products in 16 bits, which a larger sum would overflow.
const LEVELS: f32 = 127.0;

/// A thread's buffers for [`Linear`].
#[derive(Default)]
pub(super) struct Buffers {
    turned: Vec<f32>,
    quantised: Workspace,
}

pub(super) enum Linear {
    Dense(DenseLinear),
    Quantised { layer: QuantisedLinear, inputs: usize },
}

impl Linear {
    /// `weights` has a row per output.
    pub fn new(weights: &[f32], bias: Vec<f32>, precision: Precision) -> Self {
        if precision == Precision::F32 {
            return Self::Dense(DenseLinear::new(weights, &bias));
        }
        let (inputs, mut turned) = (weights.len() / bias.len(), Vec::new());
        let (mut levels, mut scales) = (Vec::with_capacity(weights.len()), Vec::new());
        for row in weights.chunks_exact(inputs) {
            let row = turn(row, inputs, &mut turned);
            vectorised(
                #[inline(always)]
                || {
                    // Positive numbers have the order of their bits.
                    let sizes =
                        row.as_chunks().0.iter().flat_map(|&[a, b]| [a, b, a + b]).map(|size| size.abs().to_bits());
                    let greatest = f32::from_bits(sizes.fold(0, u32::max));
                    let per_step = LEVELS / greatest.max(1e-20);
                    // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
                    levels.extend(row.iter().map(|weight| (weight * per_step + 12_582_912.0).to_bits() as i8));
                    // Turning both sides multiplies their product by BLOCK.
                    scales.push(greatest / LEVELS / BLOCK as f32);
                },
            );
        }
        Self::Quantised { layer: QuantisedLinear::new(&levels, scales, bias), inputs }
    }

    /// Applies the layer to each row of `input`, and replaces `output` or, if `add`, adds to it.
    pub fn apply(&self, input: &[f32], output: &mut [f32], add: bool, buffers: &mut Buffers) {
        match self {
            Self::Dense(layer) => layer.apply(input, output, add),
            Self::Quantised { layer, inputs } => {
                let (input, space) = (turn(input, *inputs, &mut buffers.turned), &mut buffers.quantised);
                if add {
                    layer.apply(input, output, space, |old, new| old + new);
                } else {
                    layer.apply(input, output, space, |_, new| new);
                }
            }
        }
    }
}

/// The Walsh-Hadamard transform of each row, which is first padded with zeros to whole blocks.
fn turn<'a>(rows: &[f32], width: usize, buffer: &'a mut Vec<f32>) -> &'a [f32] {
    buffer.clear();
    for row in rows.chunks_exact(width) {
        let start = buffer.len();
        buffer.extend_from_slice(row);
        buffer.resize(start + width.next_multiple_of(BLOCK), 0.0);
        vectorised(
            #[inline(always)]
            || {
                for block in buffer[start..].as_chunks_mut::<BLOCK>().0 {
                    for lanes in block.as_chunks_mut().0 {
                        *lanes = exchange::<4>(exchange::<2>(exchange::<1>(*lanes)));
                    }
                    butterflies::<LANES>(block);
                    butterflies::<{ 4 * LANES }>(block);
                }
            },
        );
    }
    buffer
}

/// One step of the transform within a vector, between lanes that are `APART`.
#[inline(always)]
fn exchange<const APART: usize>(lanes: [f32; LANES]) -> [f32; LANES] {
    let mut next = [0.0; LANES];
    for at in 0..LANES {
        next[at] = lanes[at ^ APART] + lanes[at] * if at & APART == 0 { 1.0 } else { -1.0 };
    }
    next
}

/// Two steps of the transform, between values that are `APART` and twice as far apart.
#[inline(always)]
fn butterflies<const APART: usize>(block: &mut [f32; BLOCK]) {
    for [a, b, c, d] in block.as_chunks_mut::<APART>().0.as_chunks_mut::<4>().0 {
        for at in 0..APART {
            let [p, q, r, s] = [a[at] + b[at], a[at] - b[at], c[at] + d[at], c[at] - d[at]];
            [a[at], b[at], c[at], d[at]] = [p + r, q + s, p - r, q - s];
        }
    }
}
