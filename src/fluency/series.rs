//! A list's items in their standard forms, and the similarities between them.

use std::rc::Rc;

use super::lexicon::{Item, Lexicon};
use super::list::{Entry, Said};
use super::typed;
use crate::Result;
use crate::algebra;
use crate::cancel::Cancel;
use crate::limits::Limit;
use crate::options::FluencyOptions;
use crate::stats;

const ITEMS: Limit = Limit::new(100_000, "items in a fluency list");
const BYTES: Limit = Limit::new(2 << 20, "bytes in a typed fluency list");

pub(super) struct Named {
    /// In the list as it was said, from 1.
    pub position: usize,
    pub item: Rc<Item>,
    pub is_marked: Option<bool>,
}

pub(super) struct Series {
    /// Every item, immediate repeats included.
    pub said: Vec<Rc<Item>>,
    /// Without immediate repeats.
    pub items: Vec<Named>,
    /// Of each of `items` to the next; NaN if one is unknown.
    pub similarities: Vec<f64>,
    /// Whether too few are known for the list to be in the language of the embedded vectors.
    pub is_foreign: bool,
}

impl Series {
    pub fn new(
        said: &Said,
        lexicon: &Lexicon,
        is_embedded: bool,
        options: &FluencyOptions,
        cancel: &Cancel,
    ) -> Result<Self> {
        let plain = |text: String| Entry { text, is_marked: None, similarity: f64::NAN };
        let entries: Vec<Entry> = match said {
            Said::Typed(text) => {
                BYTES.check(text.len())?;
                typed::items(text, |words| lexicon.is_name(words)).into_iter().map(plain).collect()
            }
            Said::Entries(entries) => {
                let letter = typed::common_letter(entries.iter().map(|entry| entry.text.as_str()));
                entries.iter().map(|entry| Entry { text: typed::item(&entry.text, letter), ..*entry }).collect()
            }
            Said::Missing => Vec::new(),
        };
        ITEMS.check(entries.len())?;
        let mut series = Self { said: Vec::new(), items: Vec::new(), similarities: Vec::new(), is_foreign: false };
        for entry in entries.iter().filter(|entry| !entry.text.is_empty()) {
            cancel.check()?;
            let whole = lexicon.resolve(&entry.text);
            let parts = if options.single_words {
                whole.name.split(' ').map(|word| lexicon.resolve(word)).collect()
            } else {
                vec![whole]
            };
            for (part, item) in parts.into_iter().enumerate() {
                let given =
                    options.similarity_column.is_some().then_some(if part == 0 { entry.similarity } else { f64::NAN });
                series.push(item, entry.is_marked.map(|is_marked| is_marked && part == 0), given);
            }
        }
        series.is_foreign =
            is_embedded && options.similarity_column.is_none() && 2 * series.directions().len() < series.items.len();
        if series.is_foreign {
            series.similarities.fill(f64::NAN);
        }
        Ok(series)
    }

    fn push(&mut self, item: Rc<Item>, is_marked: Option<bool>, given: Option<f64>) {
        self.said.push(item.clone());
        if let Some(Named { item: before, .. }) = self.items.last() {
            if before.key == item.key {
                return;
            }
            let cosine = || Some(algebra::cosine(before.direction.as_ref()?, item.direction.as_ref()?));
            self.similarities.push(given.or_else(cosine).unwrap_or(f64::NAN));
        }
        self.items.push(Named { position: self.said.len(), item, is_marked });
    }

    /// The similarities of the pairs that have one.
    pub fn scored(&self) -> Vec<f64> {
        self.similarities.iter().copied().filter(|similarity| !similarity.is_nan()).collect()
    }

    /// Those of the known items.
    pub fn directions(&self) -> Vec<&[f64]> {
        self.items.iter().filter(|_| !self.is_foreign).filter_map(|named| named.item.direction.as_deref()).collect()
    }
}

pub(super) fn sum(directions: &[&[f64]]) -> Vec<f64> {
    let mut sum = vec![0.0; directions.first().map_or(0, |first| first.len())];
    directions.iter().for_each(|direction| algebra::add_scaled(&mut sum, direction, 1.0));
    sum
}

/// The mean of the cosine matrix of each window of items, with its diagonal and without. NaN if there is no window.
pub(super) fn coherence(directions: &[&[f64]], window: usize) -> [f64; 2] {
    // The matrix sums to the squared length of the sum of the directions.
    let totals: Vec<f64> = directions.windows(window).map(sum).map(|sum| algebra::dot(&sum, &sum)).collect();
    let (total, size) = (stats::mean(&totals), window as f64);
    [total / (size * size), (total - size) / (size * (size - 1.0))]
}
