//! Captions and speech recognisers' output.

use speechnet::Task;

use super::{basic, table, turns};
use crate::common::{numbers, texts};

/// SRT with a cue a second.
fn srt(cues: &[&str]) -> String {
    (1..).zip(cues).map(|(n, text)| format!("{n}\n00:00:0{n},000 --> 00:00:0{},000\n{text}\n\n", n + 1)).collect()
}

#[test]
fn a_cue_does_not_end_a_sentence() {
    let file = srt(&["{\\an8}The man is", "<font color=\"red\">lean</font>ing on\na post &amp;", "42", "dogs."]);
    assert_eq!(turns("t.srt", &file, &[]), ["|The man is leaning on a post & 42 dogs."]);
    assert_eq!(numbers(&basic("t.srt", &file), "sentences"), [1.0]);
    assert_eq!(turns("t.srt", file, &[("to_time", "2")]), ["|The man is"]);
}

#[test]
fn captions_name_speakers_on_every_cue_or_once_a_turn() {
    let zoom = srt(&["jo's iPad: I saw", "jo's iPad: one thing: a dog.", "Who?", "Sam: Nice."]);
    assert_eq!(turns("t.srt", zoom, &[]), ["jo's iPad|I saw one thing: a dog.", "|Who?", "Sam|Nice."]);
    let film = srt(&["JO: I saw", "a dog.", "SAM: Where", "was it?", "Remember: I asked."]);
    assert_eq!(turns("t.srt", film, &[]), ["JO|I saw a dog.", "SAM|Where was it? Remember: I asked."]);
    let both = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v.loud Jo>Hello.</v> <v Sam>Hi,\nJo.";
    assert_eq!(turns("t.vtt", both, &[]), ["Jo|Hello.", "Sam|Hi, Jo."]);
}

#[test]
fn rolling_captions_are_read_once() {
    let cue = |n: u32, text| format!("00:0{n}.000 --> 00:0{}.000 align:start position:0%\n{text}\n\n", n + 1);
    let file =
        format!("WEBVTT\n\n{}{}{}", cue(1, "I<00:01.500><c> saw</c>"), cue(2, "I saw\n "), cue(3, "I saw\na dog"));
    assert_eq!(numbers(&basic("t.vtt", &file), "repeats"), [0.0]);
    assert_eq!(turns("t.vtt", file, &[]), ["|I saw a dog"]);
}

#[test]
fn a_segment_without_a_speaker_is_kept() {
    let file = r#"{"segments": [{"text": " I saw", "speaker": "SPEAKER_00"},
        {"text": " a dog.", "words": [{"word": "a"}, {"word": "dog.", "speaker": "SPEAKER_00"}]},
        {"text": " Really?", "speaker": null}, {"text": " Yes.", "speaker": "SPEAKER_00"}]}"#;
    assert_eq!(turns("t.json", file, &[]), ["SPEAKER_00|I saw a dog.", "|Really?", "SPEAKER_00|Yes."]);
    let alone =
        r#"{"segments": [{"text": "I saw", "speaker": "SPEAKER_00"}, {"text": "a dog.", "speaker": "SPEAKER_00"}]}"#;
    let table = basic("t.json", alone);
    assert_eq!((texts(&table, "speaker"), numbers(&table, "words")), (vec!["SPEAKER_00"], &[4.0][..]));
}

#[test]
fn whisper_and_its_kin_give_seconds() {
    for (name, file) in [
        ("t.json", r#"{"text": "x", "words": [{"word": "Hello", "start": 0.5}, {"word": "you.", "end": 2}]}"#),
        ("t.json", r#"{"text": "x", "chunks": [{"text": " Hello you.", "timestamp": [0.5, 2.0]}]}"#),
        ("t.json", r#"{"transcription": [{"text": " Hello you.", "offsets": {"from": 500, "to": 2000}}]}"#),
        ("t.json", r#"[{"start": 0.5, "end": 1, "text": "Hello"}, {"start": 1, "end": 2, "text": "you."}]"#),
        ("t.tsv", "start\tend\ttext\n500\t1000\tHello\n1000\t2000\tyou.\n"),
        ("t.txt", "[00:00.500 --> 00:01.000]  Hello\n[00:01.000 --> 00:02.000]  you.\n"),
    ] {
        assert_eq!(table(Task::Text, name, file, &[]).to_csv().lines().nth(1), Some("t,,0.5,2,Hello you."), "{file}");
    }
}

#[test]
fn channels_that_overlap_do_not_alternate_word_by_word() {
    let channel = |name: &str, words: &[(f64, &str)]| {
        let item = |&(start, word): &(f64, &str)| serde_json::json!({"start_time": start.to_string(), "end_time": (start + 0.4).to_string(), "alternatives": [{"content": word}]});
        serde_json::json!({"channel_label": name, "items": words.iter().map(item).collect::<Vec<_>>()})
    };
    let channels =
        [channel("ch_0", &[(0.2, "go"), (0.7, "on")]), channel("ch_1", &[(0.0, "I"), (0.5, "saw"), (1.0, "it")])];
    let file = serde_json::json!({"results": {"items": [], "channel_labels": {"channels": channels}}});
    assert_eq!(turns("t.json", file.to_string(), &[]), ["ch_1|I saw it", "ch_0|go on"]);
}
