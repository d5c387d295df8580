//! The units that coherence compares, as tables for a host to embed.

use super::Context;
use super::units::Units;
use crate::doc::Excerpt;
use crate::table::{Cell, ColumnKind::*, Table};

/// What a row of such a table is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grain {
    Sentence,
    Word,
}

impl Grain {
    pub fn empty_table(self) -> Table {
        let own: &[_] = if self == Self::Word { &[("word", Text), ("upos", Text)] } else { &[("text", Text)] };
        Table::new([("response", Integer), ("sentence", Integer), ("role", Text)].iter().chain(own).copied())
    }
}

impl Context<'_> {
    /// Responses and their sentences count from 1. The prompt is response 0, and its `role` is "prompt", not "speech".
    pub fn table(&self, excerpt: &Excerpt, grain: Grain) -> Table {
        let mut table = grain.empty_table();
        let mut add = |units: &Units, first: usize| {
            for (response, number) in units.responses.iter().zip(first..) {
                for (unit, position) in response.iter().zip(1_usize..) {
                    let keys =
                        [number.into(), position.into(), Cell::Text(if number == 0 { "prompt" } else { "speech" })];
                    if grain == Grain::Sentence {
                        table.push(keys.into_iter().chain([(&units.doc.cleaned(unit.iter().copied())).into()]));
                        continue;
                    }
                    for token in unit.iter().map(|&at| &units.doc.tokens[at]).filter(|token| token.is_word()) {
                        let upos: Option<&str> = units.is_tagged.then(|| token.upos.into());
                        table.push(
                            keys.into_iter().chain([Cell::Text(&self.coherence.vectors.key(token)), upos.into()]),
                        );
                    }
                }
            }
        };
        let (units, prompt) = self.units(excerpt);
        prompt.iter().for_each(|prompt| add(prompt, 0));
        add(&units, 1);
        table
    }
}
