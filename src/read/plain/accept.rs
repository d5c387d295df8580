//! Decides, from a text as a whole, which of the things that look like labels are.

use rustc_hash::FxHashMap;

use super::Entry;
use super::label::{Form, Label};
use crate::read::SpeakerLabels;
use crate::read::name::Name;
use crate::{Options, Sentences};

fn key(label: &Label) -> (String, Form) {
    (label.name.to_lowercase(), label.form)
}

/// Removes the labels that are only prose with a colon in it.
pub(super) fn keep_real_labels(entries: &mut [Entry], options: &Options) {
    let rule = options.read.speaker_labels;
    let labels = || entries.iter().filter_map(|entry| entry.label.as_ref());
    let mut uses: FxHashMap<(String, Form), usize> = FxHashMap::default();
    labels().for_each(|label| *uses.entry(key(label)).or_default() += 1);
    let is_sure = |label: &Label| label.kind == Name::Role || uses[&key(label)] > 1;
    let evidence = |label: &Label| match label.form {
        Form::Bare => 1 + usize::from(uses[&key(label)] > 1),
        form => {
            if is_sure(label) {
                3
            } else {
                1 + usize::from(form == Form::Time)
            }
        }
    };
    let mut weights = [Form::Bare, Form::Dash, Form::Tab, Form::Time, Form::Colon].map(|form| (form, 0));
    for (form, weight) in &mut weights {
        *weight = labels().filter(|label| label.form == *form).map(evidence).sum();
    }
    let usual = weights.iter().max_by_key(|(_, weight)| *weight).map_or(Form::Colon, |(form, _)| *form);
    let starts_low = |label: &Label| label.speech.starts_with(char::is_lowercase);
    let sure: Vec<&Label> = labels().filter(|label| label.form == usual && is_sure(label)).collect();
    let capitalises = !sure.is_empty() && !sure.iter().any(|label| starts_low(label));
    let is_low = |label: &Label| label.name.starts_with(char::is_lowercase);
    let has_low_names = sure.iter().all(|label| is_low(label));
    let is_real = |label: &Label| match label.form {
        _ if rule == SpeakerLabels::Never => false,
        Form::Colon if rule == SpeakerLabels::Always => true,
        // A wrapped line can start with "doctor: no".
        _ if is_low(label) && !has_low_names && uses[&key(label)] == 1 => false,
        Form::Colon | Form::Tab | Form::Time if label.kind == Name::Role => true,
        // A known speaker whose colon was forgotten.
        form if form != usual => form != Form::Bare && uses.contains_key(&(key(label).0, usual)) && is_sure(label),
        _ if is_sure(label) => true,
        Form::Time => true,
        Form::Dash | Form::Bare => false,
        // Someone who speaks once is written as the others are.
        Form::Colon | Form::Tab => !(capitalises && starts_low(label)),
    };
    let real: Vec<bool> = entries.iter().map(|entry| entry.label.as_ref().is_some_and(is_real)).collect();
    entries.iter_mut().zip(real).filter(|(_, is_real)| !is_real).for_each(|(entry, _)| entry.label = None);
    if rule == SpeakerLabels::Auto && !is_labelled(entries, options.annotate.sentences) {
        entries.iter_mut().for_each(|entry| entry.label = None);
    }
}

/// Whether there are enough labels, early enough, for this to be a labelled transcript.
fn is_labelled(entries: &[Entry], sentences: Sentences) -> bool {
    let Some(first) = entries.iter().position(|entry| entry.label.is_some()) else { return false };
    let before = entries[..first].iter().filter(|entry| entry.reads_as_speech()).count();
    let lines = before + entries[first..].iter().filter(|entry| !entry.is_note).count();
    let labels: Vec<&Label> = entries.iter().filter_map(|entry| entry.label.as_ref()).collect();
    let mut names: Vec<String> = labels.iter().map(|label| label.name.to_lowercase()).collect();
    names.sort_unstable();
    names.dedup();
    if labels.len() == 1 && first > 0 && labels[0].name.starts_with(char::is_lowercase) {
        return false;
    }
    let recurs = names.len() < labels.len();
    let is_marked = |label: &&Label| match label.form {
        Form::Colon | Form::Tab => label.kind == Name::Role || label.times.start.is_some(),
        Form::Time => label.kind == Name::Role || label.speech.is_empty() && lines > 1,
        Form::Dash => label.kind == Name::Role && (labels.len() > 1 || label.name.contains(' ')),
        Form::Bare => labels.len() > 1,
    };

    let is_shouted = |label: &&Label| label.form == Form::Colon && !label.name.contains(char::is_lowercase);
    let is_marked = labels.iter().any(is_marked) || before == 0 && names.len() > 1 && labels.iter().all(is_shouted);
    let has_own_line = |label: &&Label| label.speech.is_empty();
    let is_dense = 2 * labels.len() >= lines - labels.iter().copied().filter(has_own_line).count();
    let starts_paragraphs =
        entries[first..].iter().all(|entry| entry.label.is_some() || entry.is_note || !entry.follows_blank);
    // A list of sentences has the odd one that starts with a name and a colon.
    if sentences == Sentences::Lines {
        return if is_marked {
            before == 0 && 10 * labels.len() >= lines || is_dense && recurs
        } else {
            is_dense && recurs && before == 0
        };
    }
    match before {
        0 if labels.len() == 1 => is_marked || labels.iter().all(is_shouted),
        0 if names.len() == 1 && labels[0].form == Form::Dash => is_marked,
        0 => {
            is_marked || recurs || starts_paragraphs && labels.iter().all(|label| label.form == Form::Colon || is_dense)
        }
        _ if is_marked => before <= labels.len() && (labels.len() > 1 || labels[0].name.ends_with(char::is_numeric)),
        _ => recurs && names.len() > 1 && 2 * before <= labels.len(),
    }
}
