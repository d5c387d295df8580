//! A paragraph for a paper's methods section, and the settings behind it.

use std::fmt::{self, Write};

use serde_json::Value;

use super::Report;
use crate::escape::Xml;

/// Options whose values may quote a transcript or name a person.
const PRIVATE: [&str; 5] = ["prompt", "ignore", "speaker", "fillers", "extra_fillers"];

pub(super) fn write(out: &mut String, report: &Report) -> fmt::Result {
    let mut provenance = report.provenance.clone();
    let mut changed = Vec::new();
    for (name, value) in provenance["options"]
        .as_object_mut()
        .into_iter()
        .flatten()
        .filter(|(name, value)| report.defaults[name.as_str()] != **value)
    {
        if report.study.options.omit_text && (PRIVATE.contains(&name.as_str()) || name == "metadata") {
            *value = "(left out)".into();
        }
        if !matches!(name.as_str(), "threads" | "metadata" | "config" | "omit_text") {
            changed.push(format!("{name} = {value}"));
        }
    }
    let options =
        if changed.is_empty() { "its default options".into() } else { format!("the options {}", changed.join(", ")) };
    let mut text = format!("Transcripts were analysed with speechnet {}, using {options}.", crate::VERSION);
    let has = |measure: &str| report.study.measures.iter().any(|name| name.starts_with(measure));
    let option = |name: &str| &provenance["options"][name];
    if has("connected_components_z") {
        let isolates = if *option("no_isolates") == Value::Bool(true) { " and no isolated nodes" } else { "" };
        let sampled = format!("{} seeded random graphs", option("samples"));
        let null = if *option("sample") == Value::Bool(true) {
            format!("estimated from {sampled}")
        } else {
            format!("computed exactly up to 50 nodes and estimated from {sampled} above that")
        };
        write!(
            text,
            " Semantic speech networks were built after Nettekoven et al., and their component statistics were expressed as z-scores against directed Erdős–Rényi graphs with the same numbers of nodes and edges{isolates}; the null distribution was {null}."
        )?;
    }
    if has("wg_") {
        text += " Word graphs followed Mota et al., averaged over windows of words.";
    }
    if has("coherence_") {
        text += " Coherence was computed from the cosine similarities of consecutive sentences' vectors.";
    }
    if report.participants.is_some() {
        text += " Each measure was computed for each transcript and then averaged within participant, with visits kept apart.";
    }
    if report.comparison.is_some() {
        text += " Groups were compared with two-sided Mann–Whitney and Welch tests, with Holm's correction over all measures and pairs of groups. \
                 Following Hitczenko et al., each measure was correlated with length and with each covariate, and each group effect was estimated \
                 again by linear regression with word count and mean sentence length held constant.";
    }
    write!(out, r#"<h2 id="methods">Methods</h2><blockquote>{}</blockquote>"#, Xml(&text))?;
    writeln!(
        out,
        "<details><summary>Version, models and every option</summary><pre>{}</pre></details>",
        Xml(&format!("{provenance:#}"))
    )
}
