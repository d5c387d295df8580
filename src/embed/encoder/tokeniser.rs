//! Splits text into a model's pieces, as its tokenizer.json says: BERT's WordPiece or SentencePiece's unigrams.
//!
//! Special tokens are never matched in the text: a speaker's "[SEP]" is three ordinary tokens.

use std::ops::Range;

use compact_str::CompactString;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use spm_precompiled::Precompiled;
use unicode_categories::UnicodeCategories;
use unicode_normalization::UnicodeNormalization;

use super::config::unsupported;
use crate::{Error, Result};

/// SentencePiece's mark for the start of a word.
const SPACE: char = '▁';

/// A text's pieces, without the special ones around them.
#[derive(Default)]
pub(super) struct Pieces {
    pub ids: Vec<u32>,
    /// Each word's pieces and spelling. Punctuation is in no word, and ends the word before it.
    pub words: Vec<(Range<usize>, CompactString)>,
}

impl Pieces {
    fn push(&mut self, id: u32, spelling: &str, continues: bool) {
        let at = self.ids.len();
        self.ids.push(id);
        if spelling.chars().any(char::is_alphanumeric) {
            match self.words.last_mut().filter(|(pieces, _)| continues && pieces.end == at) {
                Some((pieces, word)) => {
                    pieces.end += 1;
                    word.push_str(spelling);
                }
                None => self.words.push((at..at + 1, spelling.into())),
            }
        }
    }
}

enum Scheme {
    WordPiece { lowercase: bool, strip_accents: bool, split_ideographs: bool, longest_word: usize },
    Unigram { normaliser: Precompiled, scores: Vec<f64>, unknown_score: f64 },
}

pub(super) struct Tokeniser {
    scheme: Scheme,
    vocabulary: FxHashMap<CompactString, u32>,
    /// In bytes.
    longest_piece: usize,
    unknown: u32,
    /// The token that opens a sequence, and the one that closes it.
    pub brackets: [u32; 2],
}

impl Tokeniser {
    pub fn new(file: &Value) -> Result<Self> {
        let malformed = || Error::input("tokenizer.json is malformed");
        let id = |value: &Value| u32::deserialize(value).map_err(|_| malformed());
        let (model, normaliser, splitter) = (&file["model"], &file["normalizer"], &file["pre_tokenizer"]);
        let steps = splitter["pretokenizers"].as_array().map_or(std::slice::from_ref(splitter), Vec::as_slice);
        let kinds: Vec<&str> = [normaliser].into_iter().chain(steps).filter_map(|step| step["type"].as_str()).collect();
        let (scheme, mut vocabulary, unknown): (_, FxHashMap<CompactString, u32>, _) =
            match (&model["vocab"], &kinds[..]) {
                (Value::Object(pieces), ["BertNormalizer", "BertPreTokenizer"])
                    if model["continuing_subword_prefix"] == "##" =>
                {
                    let lowercase = normaliser["lowercase"] == true;
                    let scheme = Scheme::WordPiece {
                        lowercase,
                        strip_accents: normaliser["strip_accents"].as_bool().unwrap_or(lowercase),
                        split_ideographs: normaliser["handle_chinese_chars"] == true,
                        longest_word: id(&model["max_input_chars_per_word"])? as usize,
                    };
                    let unknown = id(&model["vocab"][model["unk_token"].as_str().unwrap_or_default()])?;
                    (
                        scheme,
                        pieces.iter().map(|(piece, at)| Ok((piece.into(), id(at)?))).collect::<Result<_>>()?,
                        unknown,
                    )
                }
                (Value::Array(_), ["Precompiled", "WhitespaceSplit", "Metaspace"])
                    if model["byte_fallback"] != true =>
                {
                    let pieces = Vec::<(&str, f64)>::deserialize(&model["vocab"]).map_err(|_| malformed())?;
                    let scores: Vec<f64> = pieces.iter().map(|&(_, score)| score).collect();
                    let unknown_score = scores.iter().copied().fold(0.0, f64::min) - 10.0;
                    let normaliser = Precompiled::deserialize(normaliser).map_err(|_| malformed())?;
                    let vocabulary = pieces.iter().map(|&(piece, _)| piece.into()).zip(0..).collect();
                    (Scheme::Unigram { normaliser, scores, unknown_score }, vocabulary, id(&model["unk_id"])?)
                }
                _ => {
                    let kind = model["type"].as_str().unwrap_or("unnamed");
                    return Err(unsupported(format_args!("the {kind} tokenizer with {}", kinds.join(", "))));
                }
            };
        for added in file["added_tokens"].as_array().into_iter().flatten() {
            if added["special"] != true {
                return Err(unsupported("a tokenizer with added words"));
            }
            vocabulary.remove(added["content"].as_str().unwrap_or_default());
        }
        let wrapper = &file["post_processor"];
        let bracket = |name: &str, at: usize| match wrapper["single"][at]["SpecialToken"]["id"].as_str() {
            Some(token) => id(&wrapper["special_tokens"][token]["ids"][0]),
            None => id(&wrapper[name][1]),
        };
        let longest_piece = vocabulary.keys().map(CompactString::len).max().unwrap_or(0);
        Ok(Self { scheme, vocabulary, longest_piece, unknown, brackets: [bracket("cls", 0)?, bracket("sep", 2)?] })
    }

    pub fn greatest_id(&self) -> u32 {
        self.vocabulary.values().chain(&self.brackets).fold(self.unknown, |most, &id| most.max(id))
    }

    /// The same for two files that split text in the same way, however they were saved.
    pub fn digest(&self) -> u32 {
        let pieces =
            self.vocabulary.iter().map(|(piece, id)| crc32fast::hash(piece.as_bytes()).wrapping_mul(2 * id + 1));
        let folding = match self.scheme {
            Scheme::WordPiece { lowercase, strip_accents, .. } => u32::from(lowercase) + 2 * u32::from(strip_accents),
            Scheme::Unigram { .. } => 4,
        };
        pieces.fold(folding, u32::wrapping_add)
    }

    pub fn split(&self, text: &str) -> Pieces {
        let mut pieces = Pieces::default();
        match &self.scheme {
            &Scheme::WordPiece { lowercase, strip_accents, split_ideographs, longest_word } => {
                let is_noise = |c: char| c == '\u{fffd}' || c.is_other() && !matches!(c, '\t' | '\n' | '\r');
                let mut text: String = text.chars().filter(|&c| !is_noise(c)).collect();
                if strip_accents {
                    text = text.nfd().filter(|c| !c.is_mark_nonspacing()).collect();
                }
                let mut spaced = String::with_capacity(2 * text.len());
                for c in text.chars() {
                    if c.is_ascii_punctuation() || c.is_punctuation() || split_ideographs && is_ideograph(c) {
                        spaced.extend([' ', c, ' ']);
                    } else if lowercase {
                        spaced.extend(c.to_lowercase());
                    } else {
                        spaced.push(c);
                    }
                }
                for word in spaced.split_whitespace() {
                    let found = (word.chars().count() <= longest_word).then(|| self.longest_matches(word)).flatten();
                    let found = found.unwrap_or_else(|| vec![(self.unknown, word)]);
                    found.into_iter().enumerate().for_each(|(at, (id, spelling))| pieces.push(id, spelling, at > 0));
                }
            }
            Scheme::Unigram { normaliser, scores, unknown_score } => {
                for word in normaliser.normalize_string(text).split_whitespace() {
                    for part in word.strip_prefix(SPACE).unwrap_or(word).split(SPACE) {
                        for (id, spelling) in self.likeliest(&format!("{SPACE}{part}"), scores, *unknown_score) {
                            pieces.push(id, spelling.trim_start_matches(SPACE), !spelling.starts_with(SPACE));
                        }
                    }
                }
            }
        }
        pieces
    }

    /// WordPiece: the longest piece that fits, again and again. `None` if some part has none.
    fn longest_matches<'a>(&self, word: &'a str) -> Option<Vec<(u32, &'a str)>> {
        let (mut found, mut rest) = (Vec::new(), word);
        while !rest.is_empty() {
            let prefix = if found.is_empty() { "" } else { "##" };
            let mut piece = format!("{prefix}{}", &rest[..rest.floor_char_boundary(self.longest_piece)]);
            while !self.vocabulary.contains_key(piece.as_str()) {
                piece.pop().filter(|_| piece.len() > prefix.len())?;
            }
            let spelling;
            (spelling, rest) = rest.split_at(piece.len() - prefix.len());
            found.push((self.vocabulary[piece.as_str()], spelling));
        }
        Some(found)
    }

    /// Unigram: the pieces with the greatest total score, by the Viterbi algorithm.
    fn likeliest<'a>(&self, word: &'a str, scores: &[f64], unknown_score: f64) -> Vec<(u32, &'a str)> {
        // For each offset: the best score of the text before it, and the start and id of that path's last piece.
        let mut best = vec![(f64::NEG_INFINITY, 0, self.unknown); word.len() + 1];
        best[0].0 = 0.0;
        for (start, _) in word.char_indices() {
            for (offset, c) in word[start..].char_indices().take_while(|&(offset, _)| offset <= self.longest_piece) {
                let end = start + offset + c.len_utf8();
                let (id, score) = match self.vocabulary.get(&word[start..end]) {
                    Some(&id) => (id, scores[id as usize]),
                    None if offset == 0 => (self.unknown, unknown_score),
                    None => continue,
                };
                if best[start].0 + score > best[end].0 {
                    best[end] = (best[start].0 + score, start, id);
                }
            }
        }
        let (mut found, mut end) = (Vec::new(), word.len());
        while end > 0 {
            let (_, mut start, id) = best[end];
            // A run of unknown characters is one piece.
            while id == self.unknown && start > 0 && best[start].2 == id {
                start = best[start].1;
            }
            found.push((id, &word[start..end]));
            end = start;
        }
        found.reverse();
        found
    }
}

/// The CJK ideographs, each of which is a word to BERT.
fn is_ideograph(c: char) -> bool {
    matches!(
        u32::from(c),
        0x3400..=0x4DBF | 0x4E00..=0x9FFF | 0xF900..=0xFAFF | 0x20000..=0x2A6DF | 0x2A700..=0x2B81F | 0x2B920..=0x2CEAF
            | 0x2F800..=0x2FA1F
    )
}
