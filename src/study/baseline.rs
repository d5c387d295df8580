//! Hitczenko et al.'s length-only baseline: the group difference that random words would give.

use rayon::prelude::*;

use super::Study;
use super::participants::Participants;
use crate::Result;
use crate::cancel::Cancel;
use crate::measures::coherence::Coherence;
use crate::random::Random;
use crate::stats::mean;

/// How often the group difference is recomputed.
const REPLICATES: usize = 1000;
/// Transcripts are independent, so a replicate can take any one random version of each, and a few versions of many
/// transcripts make as many different studies as are needed. This many versions are shared among the transcripts.
const VERSIONS: usize = 6000;
const VERSIONS_EACH: (usize, usize) = (8, 100);

/// Scores random speech.
pub(crate) struct Simulator<'a> {
    pub coherence: &'a Coherence,
    pub seed: u64,
}

pub(super) struct Baseline {
    /// For each coherence measure of the study: each participant's mean in each replicate.
    measures: Vec<(String, Vec<Vec<f64>>)>,
}

impl Baseline {
    /// Call it inside a rayon pool.
    pub fn new(study: &Study, participants: &Participants, simulator: &Simulator, cancel: &Cancel) -> Result<Self> {
        let names = simulator.coherence.baseline(&[], &mut Random::new(&[]));
        let wanted: Vec<(usize, String)> = names
            .into_iter()
            .map(|(name, _)| name)
            .enumerate()
            .filter(|(_, name)| study.measures.contains(name))
            .collect();
        let count = (VERSIONS / study.observations.len().max(1)).clamp(VERSIONS_EACH.0, VERSIONS_EACH.1);
        let replicate = |(index, participant): (usize, &super::participants::Participant)| {
            let mut random = Random::new(&[simulator.seed, index as u64]);
            let rows = participant.transcripts.concat();
            let mut versions: Vec<Vec<Vec<f64>>> = Vec::new();
            for &row in &rows {
                let sentences = study.observations[row].sentences.as_deref().unwrap_or_default();
                let mut version = |_| {
                    cancel.check()?;
                    let scores = simulator.coherence.baseline(sentences, &mut random);
                    Ok(wanted.iter().map(|&(score, _)| scores[score].1).collect())
                };
                versions.push((0..count).map(&mut version).collect::<Result<_>>()?);
            }
            let mut means = vec![Vec::with_capacity(REPLICATES); wanted.len()];
            for _ in 0..REPLICATES {
                let chosen: Vec<&Vec<f64>> = versions.iter().map(|versions| &versions[random.below(count)]).collect();
                for (measure, means) in means.iter_mut().enumerate() {
                    let mut chosen = chosen.iter();
                    means.push(participant.mean(|_| chosen.next().map_or(f64::NAN, |version| version[measure])));
                }
            }
            Ok(means)
        };
        let everyone = if wanted.is_empty() { &[] } else { &participants.all[..] };
        let mut simulated: Vec<Vec<Vec<f64>>> =
            everyone.par_iter().enumerate().map(replicate).collect::<Result<_>>()?;
        let by_measure = |(measure, (_, name)): (usize, (usize, String))| {
            (name, simulated.iter_mut().map(|own| std::mem::take(&mut own[measure])).collect())
        };
        Ok(Self { measures: wanted.into_iter().enumerate().map(by_measure).collect() })
    }

    /// The mean difference between two groups of participants under random words, and the share of replicates that
    /// reach the observed difference in its direction. NaN for a measure with no baseline.
    pub fn test(&self, measure: &str, groups: &[Vec<usize>; 2], observed: f64) -> (f64, f64) {
        let Some((_, participants)) = self.measures.iter().find(|(name, _)| name == measure) else {
            return (f64::NAN, f64::NAN);
        };
        let difference = |replicate: usize| {
            let [a, b] = groups.each_ref().map(|group| {
                mean(
                    &group
                        .iter()
                        .map(|&at| participants[at][replicate])
                        .filter(|value| !value.is_nan())
                        .collect::<Vec<_>>(),
                )
            });
            a - b
        };
        let differences: Vec<f64> = (0..REPLICATES).map(difference).collect();
        let reaching =
            differences.iter().filter(|&&difference| difference * observed.signum() >= observed.abs()).count();
        let expected = mean(&differences);
        (
            expected,
            if (expected + observed).is_nan() { f64::NAN } else { (reaching + 1) as f64 / (REPLICATES + 1) as f64 },
        )
    }
}
