//! Damaged files of every format get a result or a message, never a panic.

use std::io::{Cursor, Read};

use speechnet::{ErrorKind, Source, Task};

use super::{dialogue, docx, refusal, zip};
use crate::common::{Dice, analyzer, folder};

const SPLINTERS: [&str; 36] = [
    "\n",
    "\n\n",
    "\r",
    "\t",
    " ",
    ":",
    ": ",
    "\"",
    ",",
    ";",
    "<",
    ">",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "-",
    "*",
    "_",
    "é",
    "⌈",
    "\u{a0}",
    "\u{15}",
    "-->",
    "0:01",
    "99999999999999999999",
    "-1",
    "[/]",
    "[x 9]",
    "[: ]",
    "<v ",
    "null",
    "S1",
    "İ",
];

fn damage(text: &str, dice: &mut Dice) -> String {
    let mut text = text.to_owned();
    for _ in 0..=dice.below(4) {
        let start = text.floor_char_boundary(dice.below(text.len() + 1));
        let end = text.floor_char_boundary(start + dice.below(40));
        match dice.below(8) {
            0 => text.truncate(start),
            1 => text.replace_range(start..end, ""),
            2 => text.replace_range(start..end, &text[start..end].repeat(2)),
            3 => text.replace_range(start..end, dice.pick(&SPLINTERS)),
            _ => text.insert_str(start, dice.pick(&SPLINTERS)),
        }
    }
    text
}

/// Damages the XML inside an archive, or now and then the archive itself.
fn damage_archive(bytes: &[u8], dice: &mut Dice) -> Vec<u8> {
    if dice.below(4) == 0 {
        let mut bytes = bytes.to_vec();
        let at = dice.below(bytes.len());
        bytes[at] = dice.below(256) as u8;
        return bytes;
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let victim = dice.below(archive.len());
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let (mut part, mut xml) = (archive.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut xml).unwrap();
        let name = String::from_utf8(part.name_raw().to_vec()).unwrap();
        parts.push((name, if index == victim { damage(&xml, dice) } else { xml }));
    }
    zip(&parts.iter().map(|(name, xml)| (name.as_str(), xml.clone())).collect::<Vec<_>>())
}

#[test]
fn no_damage_gives_an_internal_error() {
    let (mut dice, mut files) = (Dice(1), Vec::new());
    for (name, contents) in dialogue::files() {
        for round in 0..30 {
            let damaged = match std::str::from_utf8(&contents) {
                Ok(text) => damage(text, &mut dice).into_bytes(),
                Err(_) => damage_archive(&contents, &mut dice),
            };
            files.push((format!("{round}-{name}"), damaged));
        }
    }
    let folder = folder(&files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect::<Vec<_>>());
    let output = analyzer(&[]).table(Task::Text, &[Source::Path(folder.path().into())], &mut |_, _| true).unwrap();
    assert!(output.value.rows() > files.len() && output.problems.len() > files.len() / 20);
    for problem in output.problems {
        let contents = String::from_utf8_lossy(&std::fs::read(&problem.source).unwrap()).into_owned();
        let message = problem.error.to_string();
        let is_ours = problem.error.kind() == ErrorKind::Internal || message.contains("lies outside the text");
        assert!(!is_ours, "{problem}\n{contents}");
    }
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    assert!(refusal("t.json", nested("[", "]"), &[]).contains("line 1"));
    assert!(super::turns("t.docx", docx(&nested("<w:r>", "</w:r>")), &[]).is_empty());
    assert_eq!(super::turns("t.cha", format!("*PAR:\thello {} .", nested("<", ">")), &[]), ["PAR|hello."]);
    assert!(refusal("t.cha", "*PAR:\tno [x 999999999] .", &[]).contains("over the limit"));
}
