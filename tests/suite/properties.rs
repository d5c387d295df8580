//! The fuzz targets' checks, on seeded damage to their seeds.

use std::panic::catch_unwind;

use crate::common::Dice;
use crate::targets;

/// Between the bars: what has a meaning in some format.
const SPLINTERS: &str = "\n|\n\n|\r|\t| |:|: |\"|,|;|<|>|[|]|(|)|{|}|-|*|_|é|⌈|\u{a0}|\u{15}|-->|0:01|0|1|7|-1|1e308|\
                         99999999999999999999|[/]|[x 9]|[: ]|<v |null|NA|S1|İ|conj|'s";

fn damage(input: &[u8], dice: &mut Dice) -> Vec<u8> {
    let (mut input, splinters): (_, Vec<&str>) = (input.to_vec(), SPLINTERS.split('|').collect());
    for _ in 0..=dice.below(3) {
        // The first byte says what the rest is.
        let start = 1 + dice.below(input.len());
        let longest = dice.pick(&[2, 40]);
        let end = input.len().min(start + dice.below(longest));
        let (end, new) = match dice.below(10) {
            0 => (input.len(), Vec::new()),
            1 => (end, Vec::new()),
            2 => (start, input[start..end].to_vec()),
            3 => (end, vec![dice.below(256) as u8]),
            4..=6 => (end, dice.pick(&splinters).into()),
            _ => (start, dice.pick(&splinters).into()),
        };
        input.splice(start..end, new);
    }
    input
}

#[test]
fn every_target_holds_on_damaged_input() {
    for target in &targets::ALL {
        let (mut dice, seeds) = (Dice(1), target.inputs().collect::<Vec<_>>());
        let rounds = if target.name == "transcripts" { 3000 } else { 200 };
        let damaged = seeds.iter().cycle().take(rounds).map(|seed| damage(seed, &mut dice));
        for input in seeds.iter().cloned().chain(damaged) {
            assert!(catch_unwind(|| target.run(&input)).is_ok(), "{}: {}", target.name, input.escape_ascii());
        }
    }
}
