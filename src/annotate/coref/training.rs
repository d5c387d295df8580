//! Shows model/training/train_resolver.py the choices that the resolver faces.

use std::io::Write;

use super::ranker::Ranker;
use crate::Result;
use crate::annotate::{Annotator, Depth};
use crate::cancel::Cancel;
use crate::doc::{ConlluReader, Pronoun};
use crate::nn::Weights;
use crate::options::AnnotateOptions;

/// Resolves parsed CoNLL-U with the given weights, and writes each candidate of each pronoun as 32-bit words:
/// the pronoun's position in the file and its kind; the positions of the candidate's latest noun and latest
/// mention, or -1; the number of features; and each feature's slot and value.
pub fn dump_candidates(weights: &'static [u8], conllu: String, out: &mut impl Write) -> Result<()> {
    let (ranker, annotator, cancel) =
        (Ranker::new(&Weights::new(weights)), Annotator::new(&AnnotateOptions::default())?, Cancel::default());
    let mut offset = 0;
    for doc in ConlluReader::new("", conllu, true) {
        let doc = annotator.annotate_tokens(doc?, Depth::Syntax, &cancel)?;
        let mut words: Vec<u32> = Vec::new();
        super::resolve_with(&doc, &ranker, &cancel, |token, candidates| {
            let position = |token: Option<usize>| token.map_or(u32::MAX, |token| (offset + token) as u32);
            let kind = Pronoun::of(&doc.tokens[token]).map_or(0, |pronoun| (pronoun as u32).saturating_sub(1));
            for candidate in candidates {
                words.extend([position(Some(token)), kind, position(candidate.heads[0]), position(candidate.heads[1])]);
                words.push(candidate.features.len() as u32);
                words.extend(candidate.features.iter().flat_map(|&(slot, value)| [u32::from(slot), value.to_bits()]));
            }
        })?;
        out.write_all(bytemuck::cast_slice(&words))?;
        offset += doc.tokens.len();
    }
    Ok(())
}
