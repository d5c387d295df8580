//! The embedded weight files, as model/training/weights_file.py writes them.

use safetensors::SafeTensors;

use super::QuantisedLinear;

/// A safetensors file that is part of the library, so that anything wrong with it is a bug.
pub(crate) struct Weights(SafeTensors<'static>);

impl Weights {
    pub fn new(bytes: &'static [u8]) -> Self {
        Self(SafeTensors::deserialize(bytes).expect("embedded weights are well formed"))
    }

    pub fn bytes(&self, name: &str) -> &'static [u8] {
        self.0.tensor(name).expect("embedded weights are complete").data()
    }

    pub fn floats(&self, name: &str) -> Vec<f32> {
        self.bytes(name).as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    }

    pub fn lines(&self, name: &str) -> std::str::Lines<'static> {
        std::str::from_utf8(self.bytes(name)).expect("embedded text is UTF-8").lines()
    }

    /// A digest of the file's contents.
    pub fn revision(&self) -> &'static str {
        self.lines("revision").next().unwrap_or_default()
    }

    pub fn linear(&self, name: &str) -> QuantisedLinear {
        let (scales, bias) = (self.floats(&format!("{name}.scale")), self.floats(&format!("{name}.bias")));
        QuantisedLinear::new(bytemuck::cast_slice(self.bytes(name)), scales, bias)
    }

    pub fn embeddings(&self, name: &str) -> Embeddings {
        let (levels, scales) = (bytemuck::cast_slice(self.bytes(name)), self.floats(&format!("{name}.scale")));
        Embeddings { width: levels.len() / scales.len(), levels, scales }
    }
}

/// A table of vectors in 8 bits, read in place.
pub(crate) struct Embeddings {
    levels: &'static [i8],
    scales: Vec<f32>,
    width: usize,
}

impl Embeddings {
    pub fn row(&self, index: usize) -> impl ExactSizeIterator<Item = f32> + use<> {
        let (levels, scale) = (self.levels, self.scales[index]);
        levels[index * self.width..][..self.width].iter().map(move |&level| f32::from(level) * scale)
    }
}
