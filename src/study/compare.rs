//! Compares groups on participant means, beside the audit for confounds that Hitczenko et al. call for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::baseline::{Baseline, Simulator};
use super::inference::{adjusted_effect, cohens_d, correlation, holm, kruskal_wallis, mann_whitney, welch};
use super::observations::{LENGTHS, Study};
use super::participants::{Covariate, Participants};
use crate::cancel::Cancel;
use crate::limits::Limit;
use crate::stats::{mean, sd};
use crate::table::{Cell, ColumnKind, Table};
use crate::{Error, Result};

const ALPHA: f64 = 0.05;
const GROUPS: Limit = Limit::new(20, "groups in a comparison");
/// A column with more values than this holds names or notes, not categories.
const MOST_CATEGORIES: usize = 20;

const COMPARISON: [&str; 19] = [
    "n_a",
    "n_b",
    "mean_a",
    "mean_b",
    "sd_a",
    "sd_b",
    "difference",
    "cohens_d",
    "mann_whitney_u",
    "mann_whitney_p",
    "mann_whitney_p_holm",
    "welch_t",
    "welch_df",
    "welch_p",
    "welch_p_holm",
    "length_adjusted_difference",
    "length_adjusted_p",
    "length_baseline_difference",
    "length_baseline_p",
];

/// One measure in one pair of groups.
struct Contrast<'a> {
    measure: &'a str,
    groups: [&'a str; 2],
    /// The values of [`COMPARISON`], then of the audit's columns.
    values: Vec<f64>,
    flags: Vec<String>,
    notes: &'static str,
}

/// A variable that may explain a measure, for each participant.
struct Confound<'a> {
    name: &'a str,
    values: &'a Covariate,
}

impl Confound<'_> {
    fn columns(&self) -> [String; 2] {
        let name = self.name;
        match self.values {
            Covariate::Numeric(_) => [format!("r_{name}"), format!("r_{name}_p")],
            Covariate::Categorical(_) => [format!("epsilon2_{name}"), format!("kruskal_{name}_p")],
        }
    }

    /// The strength of its association with a measure among some participants, and p.
    fn association(&self, measure: &[f64], among: &[usize]) -> (f64, f64) {
        match self.values {
            Covariate::Numeric(values) => {
                let (x, y): (Vec<f64>, Vec<f64>) =
                    among.iter().map(|&at| (measure[at], values[at])).filter(|(_, y)| !y.is_nan()).unzip();
                correlation(&x, &y)
            }
            Covariate::Categorical(values) => {
                let mut groups: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
                among
                    .iter()
                    .filter_map(|&at| Some((values[at].as_ref()?, measure[at])))
                    .for_each(|(value, y)| groups.entry(value).or_default().push(y));
                kruskal_wallis(&groups.into_values().collect::<Vec<_>>())
            }
        }
    }
}

struct Comparer<'a> {
    study: &'a Study,
    participants: &'a Participants,
    /// Each of [`LENGTHS`], then the covariates.
    confounds: Vec<Confound<'a>>,
    lengths: &'a [Vec<f64>; 3],
    baseline: Baseline,
}

/// A row per stratum, measure and pair of groups. Call it inside a rayon pool.
pub(super) fn table(
    study: &Study,
    participants: &Participants,
    simulator: &Simulator,
    cancel: &Cancel,
) -> Result<Table> {
    let groups: BTreeSet<&String> =
        participants.all.iter().filter_map(|participant| participant.group.as_ref()).collect();
    if groups.len() < 2 {
        return Err(Error::usage(format!(
            "a comparison needs metadata whose group column puts the transcripts in two or more groups, not {}",
            groups.len()
        )));
    }
    GROUPS.check(groups.len())?;
    let lengths = [0, 1, 2].map(|at| {
        participants.all.iter().map(|p| p.mean(|row| study.observations[row].lengths()[at])).collect::<Vec<_>>()
    });
    let as_covariates = lengths.clone().map(Covariate::Numeric);
    let is_usable = |(name, covariate): &&(String, Covariate)| match covariate {
        Covariate::Numeric(_) => !LENGTHS.contains(&name.as_str()),
        Covariate::Categorical(values) => {
            (2..=MOST_CATEGORIES).contains(&values.iter().flatten().collect::<BTreeSet<_>>().len())
        }
    };
    let covariates = participants.covariates.iter().filter(is_usable).map(|(name, values)| (name.as_str(), values));
    let confounds = LENGTHS
        .into_iter()
        .zip(&as_covariates)
        .chain(covariates)
        .map(|(name, values)| Confound { name, values })
        .collect();
    let comparer = Comparer {
        study,
        participants,
        confounds,
        lengths: &lengths,
        baseline: Baseline::new(study, participants, simulator, cancel)?,
    };

    let audit: Vec<String> = comparer.confounds.iter().flat_map(Confound::columns).collect();
    let keys = participants
        .splits
        .iter()
        .copied()
        .chain(["measure", "group_a", "group_b"])
        .map(|name| (name, ColumnKind::Text));
    let numbers = COMPARISON.into_iter().chain(audit.iter().map(String::as_str));
    let numbers =
        numbers.map(|name| (name, if name.starts_with("n_") { ColumnKind::Integer } else { ColumnKind::Number }));
    let mut table = Table::new(keys.chain(numbers).chain([("flags", ColumnKind::Text), ("notes", ColumnKind::Text)]));
    let mut start = 0;
    for stratum in participants.all.chunk_by(|a, b| a.stratum == b.stratum) {
        cancel.check()?;
        for Contrast { measure, groups, values, flags, notes } in comparer.stratum(start..start + stratum.len()) {
            let keys = stratum[0]
                .stratum
                .iter()
                .map(|value| Cell::from(value.as_ref()))
                .chain([measure, groups[0], groups[1]].map(Cell::from));
            table.push(
                keys.chain(values.into_iter().map(Cell::from)).chain([Cell::Text(&flags.join("; ")), notes.into()]),
            );
        }
        start += stratum.len();
    }
    Ok(table)
}

impl<'a> Comparer<'a> {
    /// The contrasts among some participants. They are one family for Holm's correction.
    fn stratum(&self, members: Range<usize>) -> Vec<Contrast<'a>> {
        let group_of = |at: usize| self.participants.all[at].group.as_deref();
        let groups: BTreeSet<&str> = members.clone().filter_map(group_of).collect();
        let mut contrasts = Vec::new();
        for (index, measure) in self.study.measures.iter().enumerate() {
            let means = self.participants.means(self.study, index);
            let measured: Vec<usize> =
                members.clone().filter(|&at| group_of(at).is_some() && !means[at].is_nan()).collect();
            let audit: Vec<(f64, f64)> =
                self.confounds.iter().map(|confound| confound.association(&means, &measured)).collect();
            for (position, &a) in groups.iter().enumerate() {
                for &b in groups.iter().skip(position + 1) {
                    let sides = [a, b]
                        .map(|group| measured.iter().copied().filter(|&at| group_of(at) == Some(group)).collect());
                    contrasts.push(self.contrast(measure, [a, b], &means, &sides, &audit));
                }
            }
        }
        for name in ["mann_whitney_p", "welch_p"] {
            let column =
                COMPARISON.iter().position(|column| *column == name).expect("it is listed, before its correction");
            let corrected = holm(&contrasts.iter().map(|contrast| contrast.values[column]).collect::<Vec<_>>());
            contrasts.iter_mut().zip(corrected).for_each(|(contrast, p)| contrast.values[column + 1] = p);
        }
        contrasts
    }

    fn contrast(
        &self,
        measure: &'a str,
        groups: [&'a str; 2],
        means: &[f64],
        sides: &[Vec<usize>; 2],
        audit: &[(f64, f64)],
    ) -> Contrast<'a> {
        let pick = |values: &[f64], members: &[usize]| members.iter().map(|&at| values[at]).collect::<Vec<f64>>();
        let (a, b) = (pick(means, &sides[0]), pick(means, &sides[1]));
        let (difference, (u, rank_p), [t, freedom, welch_p]) =
            (mean(&a) - mean(&b), mann_whitney(&a, &b), welch(&a, &b));

        let [words, _, sentence_length] = self.lengths;
        let both: Vec<usize> = sides.concat().into_iter().filter(|&at| !sentence_length[at].is_nan()).collect();
        let is_a: Vec<f64> =
            both.iter().map(|&at| f64::from(self.participants.all[at].group.as_deref() == Some(groups[0]))).collect();
        let (adjusted, adjusted_p) =
            adjusted_effect(&pick(means, &both), &is_a, &[pick(words, &both), pick(sentence_length, &both)]);
        let (expected, baseline_p) = self.baseline.test(measure, sides, difference);

        let mut flags = Vec::new();
        if (rank_p < ALPHA || welch_p < ALPHA) && !LENGTHS.contains(&measure) {
            let tracks_length = audit[..LENGTHS.len()].iter().any(|&(_, p)| p < ALPHA);
            if tracks_length && (adjusted_p >= ALPHA || adjusted_p.is_nan() || adjusted * difference < 0.0) {
                flags.push("length: the difference is gone with length held constant".to_owned());
            }
            if baseline_p >= ALPHA {
                flags.push("length: random words in sentences of these lengths differ as much".to_owned());
            }
            let related =
                self.confounds.iter().zip(audit).filter(|(_, (_, p))| *p < ALPHA).map(|(confound, _)| confound.name);
            let related = related.collect::<Vec<_>>().join(", ");
            flags.extend((!related.is_empty()).then(|| format!("also varies with {related}")));
        }
        let notes = if a.len().min(b.len()) < 2 {
            "a group has fewer than two participants with this measure"
        } else if welch_p.is_nan() {
            "the measure does not vary within the groups"
        } else if adjusted_p.is_nan() {
            "length cannot be held constant: it determines the measure or the group, or there are too few participants"
        } else {
            ""
        };
        let mut values = vec![
            a.len() as f64,
            b.len() as f64,
            mean(&a),
            mean(&b),
            sd(&a, 1),
            sd(&b, 1),
            difference,
            cohens_d(&a, &b),
        ];
        values.extend([u, rank_p, f64::NAN, t, freedom, welch_p, f64::NAN, adjusted, adjusted_p, expected, baseline_p]);
        values.extend(audit.iter().flat_map(|&(strength, p)| [strength, p]));
        Contrast { measure, groups, values, flags, notes }
    }
}
