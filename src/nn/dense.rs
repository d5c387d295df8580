//! Layers in single precision. Their last bits can differ between processors.

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Sum, SumSquareSub};

/// A tile of output is this many rows of two vectors, which with their operands fill AVX2's registers.
const ROWS: usize = 6;
/// A thread takes at least this many rows, or reading the weights would outweigh the arithmetic.
const LEAST_ROWS: usize = 8 * ROWS;
const CACHE_LINE: usize = 64;

/// `y = W x + b`. No row of input changes another's result.
///
/// A transcript has only a few hundred tokens. For so few rows, one pass over the weights that keeps each tile in
/// registers until it is finished is faster than a general matrix product.
pub(crate) struct DenseLinear {
    /// From `start`: for each panel of outputs, a line of biases and then a line of weights for each input.
    packed: Vec<f32>,
    start: usize,
    inputs: usize,
    outputs: usize,
}

impl DenseLinear {
    /// `weights` has a row per output.
    pub fn new(weights: &[f32], bias: &[f32]) -> Self {
        let (line, inputs, outputs) = (LineLength.dispatch(), weights.len() / bias.len(), bias.len());
        let mut packed = vec![0.0; outputs.next_multiple_of(line) * (1 + inputs) + CACHE_LINE / size_of::<f32>()];
        let start = packed.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<f32>();
        let panels = packed[start..].chunks_exact_mut(line * (1 + inputs));
        for (panel, (rows, bias)) in panels.zip(weights.chunks(line * inputs).zip(bias.chunks(line))) {
            panel[..bias.len()].copy_from_slice(bias);
            for (at, row) in rows.chunks_exact(inputs).enumerate() {
                panel[line + at..].iter_mut().step_by(line).zip(row).for_each(|(packed, weight)| *packed = *weight);
            }
        }
        Self { packed, start, inputs, outputs }
    }

    /// Applies the layer to each row of `input`, and replaces `output` or, if `add`, adds to it.
    /// Call it inside a rayon pool, or the global one starts.
    pub fn apply(&self, input: &[f32], output: &mut [f32], add: bool) {
        let share = (input.len() / self.inputs).div_ceil(rayon::current_num_threads());
        let rows = share.max(LEAST_ROWS).next_multiple_of(ROWS);
        let parts = input.par_chunks(rows * self.inputs).zip(output.par_chunks_mut(rows * self.outputs));
        parts.for_each(|(input, output)| Product { layer: self, input, output, add }.dispatch());
    }
}

/// The number of values in two of this processor's vectors.
struct LineLength;

impl SimdOp for LineLength {
    type Output = usize;

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) -> usize {
        2 * isa.f32().len()
    }
}

struct Product<'a> {
    layer: &'a DenseLinear,
    input: &'a [f32],
    output: &'a mut [f32],
    add: bool,
}

impl SimdOp for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (ops, line, &DenseLinear { inputs, outputs, .. }) = (isa.f32(), LineLength.eval(isa), self.layer);
        let (panel_length, packed) = (line * (1 + inputs), &self.layer.packed[self.layer.start..]);
        let mut finished = vec![0.0; line];
        for (panel, first) in packed.chunks_exact(panel_length).zip((0..outputs).step_by(line)) {
            let (bias, weights) = panel.split_at(line);
            for (input, output) in self.input.chunks(ROWS * inputs).zip(self.output.chunks_mut(ROWS * outputs)) {
                // The last tile repeats its last row.
                let row = |at: usize| &input[(at * inputs).min(input.len() - inputs)..][..inputs];
                let rows: [&[f32]; ROWS] = [row(0), row(1), row(2), row(3), row(4), row(5)];
                let mut sums = [ops.load_many::<2>(bias); ROWS];
                for (at, weights) in (0..inputs).zip(weights.chunks_exact(line)) {
                    let [low, high] = ops.load_many(weights);
                    for (sums, row) in sums.iter_mut().zip(rows) {
                        let value = ops.splat(row[at]);
                        *sums = [ops.mul_add(value, low, sums[0]), ops.mul_add(value, high, sums[1])];
                    }
                }
                for ([low, high], output) in sums.into_iter().zip(output.chunks_exact_mut(outputs)) {
                    ops.store(low, &mut finished);
                    ops.store(high, &mut finished[line / 2..]);
                    let merge = |(old, new): (&mut f32, &f32)| *old = if self.add { *old + new } else { *new };
                    match output.get_mut(first..first + line) {
                        Some(whole) => whole.iter_mut().zip(&finished[..line]).for_each(merge),
                        None => output[first..].iter_mut().zip(&finished).for_each(merge),
                    }
                }
            }
        }
    }
}

/// Standardises each row, then scales and shifts each dimension.
pub(crate) struct LayerNorm {
    pub gain: Vec<f32>,
    pub bias: Vec<f32>,
    pub epsilon: f32,
}

impl LayerNorm {
    pub fn apply(&self, rows: &mut [f32]) {
        let width = self.gain.len();
        for row in rows.chunks_exact_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: 1.0 / (variance + self.epsilon).sqrt(),
                element_scale: Some(&self.gain),
                element_bias: Some(&self.bias),
                bias: 0.0,
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}

/// The Gaussian error linear unit, in its exact form.
pub(crate) fn gelu(values: &mut [f32]) {
    Gelu {}.map_mut(values);
}
