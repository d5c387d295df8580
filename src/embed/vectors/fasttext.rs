//! fastText's .bin files, whose character n-grams give a vector to any word.
//!
//! Only the input matrix is read: the output matrix, which would double the memory, is of no use here.

use std::io::BufRead;

use super::file::{self, Contents};
use crate::limits::Limit;
use crate::{Error, Result};

pub(super) const MAGIC: [u8; 4] = 793_712_314_i32.to_le_bytes();
const NGRAM: Limit = Limit::new(64, "characters in a subword");

/// Where the vectors of a word's character n-grams are.
pub(super) struct Subwords {
    shortest: usize,
    longest: usize,
    buckets: usize,
}

impl Subwords {
    pub fn buckets(&self, word: &str) -> Vec<usize> {
        let marked = format!("<{word}>");
        let starts: Vec<usize> = marked.char_indices().map(|(at, _)| at).chain([marked.len()]).collect();
        let characters = starts.len() - 1;
        let mut buckets = Vec::new();
        for first in 0..characters {
            for length in self.shortest.max(1)..=self.longest.min(characters - first) {
                let is_bare_mark = length == 1 && (first == 0 || first + 1 == characters);
                if !is_bare_mark {
                    buckets.push(hash(&marked.as_bytes()[starts[first]..starts[first + length]]) % self.buckets);
                }
            }
        }
        buckets
    }
}

/// FNV-1a, on signed bytes as in fastText.
fn hash(bytes: &[u8]) -> usize {
    bytes.iter().fold(2_166_136_261_u32, |hash, &byte| (hash ^ byte as i8 as u32).wrapping_mul(16_777_619)) as usize
}

/// The next `N` little-endian whole numbers of `width` bytes. A negative one comes out too large for any limit.
fn numbers<const N: usize>(input: &mut impl BufRead, width: usize) -> Result<[usize; N]> {
    let mut numbers = [0; N];
    for number in &mut numbers {
        let mut bytes = [0; 8];
        input.read_exact(&mut bytes[..width]).map_err(file::cut_short)?;
        *number = usize::try_from(u64::from_le_bytes(bytes)).unwrap_or(usize::MAX);
    }
    Ok(numbers)
}

pub(super) fn read(input: &mut impl BufRead) -> Result<Contents> {
    let [_magic, _version, dimensions, .., buckets, shortest, longest, _update_rate] = numbers::<14>(input, 4)?;
    let [_sampling] = numbers(input, 8)?;
    let [entries, words, _labels] = numbers(input, 4)?;
    let [_tokens, pruned] = numbers(input, 8)?;
    let mut contents = Contents::default();
    contents
        .size(words.saturating_add(buckets), dimensions)
        .and(file::WORDS.check(entries))
        .and(NGRAM.check(longest))?;
    let (mut counts, mut word) = (Vec::new(), Vec::new());
    for entry in 0..entries {
        file::read_until(input, 0, &mut word)?;
        let ([count], [_kind]) = (numbers(input, 8)?, numbers(input, 1)?);
        if entry < words {
            // Every word keeps its row, even if two come out alike when their broken characters are replaced.
            let text = contents.decode(&word[..word.len().saturating_sub(1)]);
            if !contents.vocabulary.add(&text) {
                contents.vocabulary.add(&format!("\0{entry}"));
            }
            counts.push(count as f64);
        }
    }
    if pruned != usize::MAX || numbers(input, 1)? != [0] {
        return Err(Error::input("is a quantised fastText model (.ftz); give the .bin or .vec file"));
    }
    let [rows, columns] = numbers(input, 8)?;
    if (rows, columns, contents.vocabulary.len()) != (words + buckets, dimensions, words) {
        return Err(Error::input("is a damaged fastText model: its sizes disagree"));
    }
    let mut row = vec![0.0; dimensions];
    for number in 1..=rows {
        file::read_floats(input, &mut row)
            .and_then(|()| contents.push_values(&row))
            .map_err(|error| error.at(format_args!("binary vector {number} of {rows}")))?;
    }
    contents.subwords = (buckets > 0 && longest > 0).then_some(Subwords { shortest, longest, buckets });
    contents.counts = Some(counts);
    Ok(contents)
}
