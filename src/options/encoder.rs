//! The options that choose transformer encoders.

use super::setting::{choice, option_group};

choice! {
    /// How the vectors of a sentence's tokens become one.
    pub enum TokenPooling {
        /// Their mean.
        Mean,
        /// The greatest value in each dimension.
        Max,
        /// The first token's.
        Cls,
    }
}

choice! {
    /// The arithmetic of an encoder's matrix products.
    pub enum Precision {
        /// Single precision, as the model was published.
        F32,
        /// 16-bit integers, on a processor with AVX2: faster and almost the same. Elsewhere it is `F32`.
        Int16,
        /// 8-bit integers: faster on any processor, and slightly different.
        Int8,
    }
}

option_group! {
    /// Which transformer encoders to use.
    pub struct EncoderOptions as "encoder" {
        /// A sentence-transformers model or a BERT, for sentence vectors: a folder, or a Hugging Face name such as
        /// all-MiniLM-L6-v2, with @REVISION if wanted. A name that is not in the cache is downloaded.
        encoder: Option<String> = None,
        /// A BERT, such as bert-base-cased, for words in context and next-sentence probabilities. Without it,
        /// the encoder serves if it is a plain BERT.
        bert: Option<String> = None,
        /// How a plain BERT's tokens make a sentence vector: mean, max or cls. A sentence-transformers model
        /// has its own pooling.
        bert_pooling: TokenPooling = TokenPooling::Mean,
        /// The encoders' arithmetic: f32; int16, which is faster with AVX2 and almost the same; or int8, which is
        /// faster on any processor and can move a similarity by 0.03.
        precision: Precision = Precision::F32,
    }
}
