//! Speech as word vectors, and the ways of pooling them into sentence vectors.

use rustc_hash::FxHashMap;

use super::units::Units;
use crate::algebra;
use crate::embed::vectors::{self, Vectors, Word};
use crate::options::Pooling;
use crate::random::Random;

/// A vector for each sentence of each response.
pub(super) type Responses = Vec<Vec<Vec<f64>>>;

pub(super) struct Entry {
    /// `None` if it has no vector.
    pub word: Option<Word>,
    /// How often it is said.
    pub count: usize,
}

/// One spoken word.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub entry: usize,
    pub is_content: bool,
    pub is_stop_word: bool,
}

#[derive(Default)]
pub(super) struct Speech {
    pub entries: Vec<Entry>,
    /// The words of each sentence of each response.
    pub responses: Vec<Vec<Vec<Use>>>,
}

impl Speech {
    pub fn new(units: &Units, vectors: &Vectors) -> Self {
        let (mut entries, mut known) = (Vec::<Entry>::new(), FxHashMap::default());
        let mut of_unit = |unit: &Vec<usize>| {
            let words = unit.iter().map(|&at| &units.doc.tokens[at]).filter(|token| token.is_word());
            let uses = words.map(|token| {
                let entry = *known.entry(vectors.key(token)).or_insert_with_key(|key| {
                    entries.push(Entry { word: vectors.get(key), count: 0 });
                    entries.len() - 1
                });
                entries[entry].count += 1;
                let is_content = !units.is_tagged || vectors::is_content(token.upos);
                let is_listed = vectors.is_stop_word(&token.word, units.is_english);
                Use { entry, is_content, is_stop_word: is_listed.unwrap_or(!is_content) }
            });
            uses.collect()
        };
        let responses = units.responses.iter().map(|response| response.iter().map(&mut of_unit).collect()).collect();
        Self { entries, responses }
    }

    /// Sentences of these lengths, with each word drawn uniformly from the vocabulary and taken as a content word.
    pub fn random(lengths: &[Vec<usize>], vectors: &Vectors, random: &mut Random) -> Self {
        let mut entries = Vec::with_capacity(lengths.iter().flatten().sum());
        let mut draw = |_| {
            entries.push(Entry { word: vectors.at(random.below(vectors.len())), count: 1 });
            Use { entry: entries.len() - 1, is_content: true, is_stop_word: false }
        };
        let mut of_response =
            |lengths: &Vec<usize>| lengths.iter().map(|&length| (0..length).map(&mut draw).collect()).collect();
        let responses = lengths.iter().map(&mut of_response).collect();
        Self { entries, responses }
    }

    /// The share of the words that have a vector; NaN if there are none.
    pub fn coverage(&self) -> f64 {
        let uses = self.responses.iter().flatten().flatten();
        uses.clone().filter(|word| self.entries[word.entry].word.is_some()).count() as f64 / uses.count() as f64
    }

    /// The mean of each sentence's weighted words. Sentences with no usable word are left out.
    pub fn pool(&self, pooling: Pooling, inverse_probability: bool) -> Responses {
        let weight = |spoken: &Use, word: &Word| match pooling {
            Pooling::MeanContent => spoken.is_content.then_some(1.0),
            Pooling::MeanAll | Pooling::Encoder => Some(1.0),
            Pooling::Tfidf if inverse_probability => Some(word.probability.recip()),
            Pooling::Tfidf | Pooling::Sif => Some(vectors::smooth_weight(word.probability)),
            Pooling::InverseCount => (!spoken.is_stop_word).then(|| (self.entries[spoken.entry].count as f64).recip()),
        };
        let of_sentence = |sentence: &Vec<Use>| {
            let (mut sum, mut used) = (Vec::new(), 0.0);
            for (spoken, word) in self.known(sentence) {
                if let Some(weight) = weight(spoken, word) {
                    sum.resize(word.vector.len(), 0.0);
                    algebra::add_scaled(&mut sum, &word.vector, weight);
                    used += 1.0;
                }
            }
            sum.iter_mut().for_each(|value| *value /= used);
            sum.iter().any(|&value| value != 0.0).then_some(sum)
        };
        self.responses.iter().map(|response| response.iter().filter_map(of_sentence).collect()).collect()
    }

    /// Those of a sentence's words that have a vector.
    pub fn known<'a>(&'a self, sentence: &'a [Use]) -> impl Iterator<Item = (&'a Use, &'a Word)> {
        sentence.iter().filter_map(|spoken| Some((spoken, self.entries[spoken.entry].word.as_ref()?)))
    }
}
