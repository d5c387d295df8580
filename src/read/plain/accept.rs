//! Decides, from a text as a whole, which of the things that look like labels are.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Entry;
use super::label::{Form, Label};
use crate::options::{Options, Sentences, SpeakerLabels};
use crate::read::name::Name;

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
    let has_low_names = if sure.is_empty() { labels().all(is_low) } else { sure.iter().all(|label| is_low(label)) };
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
    let labels: Vec<&Label> = entries.iter().filter_map(|entry| entry.label.as_ref()).collect();
    let has_title = entries[..first].iter().any(|entry| !entry.is_note);
    let unlabelled = entries[..first].iter().filter(|entry| entry.reads_as_speech()).count();
    let body = || entries[first..].iter().filter(|entry| !entry.is_note);
    // A name above its speech makes one line with it.
    let lines = unlabelled + body().filter(|entry| entry.label.is_none_or(|label| !label.speech.is_empty())).count();
    let is_dense = |lines_a_label: usize| lines_a_label * labels.len() >= lines;
    let names = labels.iter().map(|label| label.name.to_lowercase()).collect::<FxHashSet<_>>().len();
    let recurs = names < labels.len();
    let is_marked = |label: &&Label| match label.form {
        Form::Colon | Form::Tab => label.kind == Name::Role || label.times.start.is_some(),
        Form::Time => label.kind == Name::Role || label.speech.is_empty() && lines > 0,
        Form::Dash => label.kind == Name::Role && (labels.len() > 1 || label.name.contains(' ')),
        Form::Bare => labels.len() > 1,
    };
    let is_shouted = labels.iter().all(|label| label.form == Form::Colon && !label.name.contains(char::is_lowercase));
    let is_marked = is_marked(&labels[0])
        || 3 * labels.iter().copied().filter(is_marked).count() >= labels.len()
        || is_shouted && unlabelled == 0 && (names > 1 || sentences == Sentences::Auto && !has_title);
    if let [only] = labels[..] {
        let is_plain = unlabelled == 0 && !(has_title && only.name.starts_with(char::is_lowercase));
        let is_early = is_plain || unlabelled == 1 && only.name.ends_with(char::is_numeric);
        return is_marked && is_early && (sentences == Sentences::Auto || is_dense(10));
    }
    let starts_paragraphs = body().skip(1).all(|entry| entry.label.is_some() == entry.follows_blank);
    match (sentences, is_marked) {
        // A list of sentences has the odd one that starts with a name and a colon.
        (Sentences::Lines, true) => unlabelled == 0 && is_dense(10) || recurs && is_dense(2),
        (Sentences::Lines, false) => unlabelled == 0 && recurs && is_dense(2),
        (Sentences::Auto, true) => unlabelled <= labels.len(),
        _ if labels[0].form == Form::Dash && names == 1 => false,
        _ if recurs => unlabelled == 0 || names > 1 && 2 * unlabelled <= labels.len(),
        _ => unlabelled == 0 && (starts_paragraphs || is_dense(if has_title { 1 } else { 3 })),
    }
}
