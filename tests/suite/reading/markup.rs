//! Transcribers' marks inside speech.

use super::{basic, turns};
use crate::common::numbers;

#[test]
fn notes_never_become_words() {
    for note in [
        "[inaudible]",
        "[inaudible 00:01:02]",
        "(laughs)",
        "((to the nurse))",
        "<UNIN/>",
        "(pause 0.3)",
        "(0.4)",
        "[crosstalk]",
        "[points to the picture]",
        "(points at the door)",
        "(dog barks)",
        "(long pause while looking at the card)",
        "[laughs while she speaks]",
        "[the phone rings]",
        "[NAME]",
        "{REDACTED}",
        "\\[laughs\\]",
        "*sighs*",
        "/unintelligible/",
        "/RD-NAME-2/",
        "<laugh>",
        "[?? 6:52]",
        "___",
    ] {
        assert_eq!(turns("t.txt", format!("I saw {note} a dog."), &[]), ["|I saw a dog."], "{note}");
    }
}

#[test]
fn unsure_overlapping_and_personal_words_stay() {
    for text in [
        "I saw a [dog?].",
        "I saw a <UNSURE>dog</UNSURE>.",
        "[I saw] a dog.",
        "I saw a {dog}.",
        "I saw a (dog?).",
        "I saw a **dog**.",
        "<I saw> a °dog°.",
        "I saw [a dog.",
    ] {
        assert_eq!(turns("t.txt", text, &[]), ["|I saw a dog."], "{text}");
    }
    assert_eq!(turns("t.txt", "We left (the music was loud).", &[]), ["|We left (the music was loud)."]);
    let aside = "He ran (like a man who hears music again).";
    assert_eq!(turns("t.txt", aside, &[]), [format!("|{aside}")]);
    assert_eq!(turns("t.txt", "A **big** dog [inaudible] ran **far**.", &[]), ["|A big dog ran far."]);
    assert_eq!(turns("t.txt", "A: I saw a [dog]\nB: [Oh really]", &[]), ["A|I saw a dog", "B|Oh really"]);
    let corpus = "Line\tSpkr\tStTime\tContent\tEnTime\n1\tP\t0.5\tI like [music] [<laugh>] [/unintelligible/]\t2.0";
    assert_eq!(turns("t.txt", corpus, &[]), ["P|I like music"]);
}

#[test]
fn what_is_dropped_is_counted() {
    let table = basic("t.txt", "The the wom- woman [inaudible] saw, um, a <UNIN/> dog (laughs).");
    let counts = ["words", "fillers", "repeats", "repairs", "unintelligible"].map(|name| numbers(&table, name)[0]);
    assert_eq!(counts, [5.0, 1.0, 1.0, 1.0, 2.0]);
}
