//! Transcripts and tables as researchers have them.

mod annotated;
mod captions;
mod damaged;
mod dialogue;
mod folders;
mod labels;
mod markup;
mod tables;

use std::io::{Cursor, Write};

use speechnet::{Output, Source, Table, Task};

use crate::common::{analyzer, folder, texts};

type Pairs<'a> = &'a [(&'a str, &'a str)];

/// A task's table and problems for a file with this name and these contents.
fn output(task: Task, name: &str, contents: impl AsRef<[u8]>, options: Pairs) -> Output<Table> {
    let folder = folder(&[(name, contents)]);
    analyzer(options).table(task, &[Source::Path(folder.path().join(name))], &mut |_, _| true).unwrap()
}

#[track_caller]
fn table(task: Task, name: &str, contents: impl AsRef<[u8]>, options: Pairs) -> Table {
    let output = output(task, name, contents, options);
    assert_eq!(output.problems, []);
    output.value
}

/// Each utterance of a file, as "speaker|text".
#[track_caller]
fn turns(name: &str, contents: impl AsRef<[u8]>, options: Pairs) -> Vec<String> {
    let table = table(Task::Text, name, contents, options);
    texts(&table, "speaker").iter().zip(texts(&table, "text")).map(|(who, text)| format!("{who}|{text}")).collect()
}

#[track_caller]
fn basic(name: &str, contents: impl AsRef<[u8]>) -> Table {
    table(Task::Measures, name, contents, &[("measures", "basic")])
}

/// The message with which a file is refused.
#[track_caller]
fn refusal(name: &str, contents: impl AsRef<[u8]>, options: Pairs) -> String {
    let problems = output(Task::Text, name, contents, options).problems;
    assert!(problems.len() == 1 && problems[0].failed && problems[0].source.ends_with(name), "{problems:?}");
    problems[0].error.to_string()
}

fn zip(parts: &[(&str, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(contents.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn docx(body: &str) -> Vec<u8> {
    let namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    zip(&[("word/document.xml", format!("<w:document xmlns:w=\"{namespace}\"><w:body>{body}</w:body></w:document>"))])
}

/// A Word paragraph, with its tabs and line breaks.
fn paragraph(text: &str) -> String {
    let text = text.replace('\t', "</w:t><w:tab/><w:t>").replace('\n', "</w:t><w:br/><w:t>");
    format!("<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")
}

/// A workbook from each sheet's name and its rows, with `|` between cells.
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |id: usize, kind: &str, target: &str| {
        format!("<Relationship Id=\"r{id}\" Type=\"{OFFICE}/{kind}\" Target=\"{target}\"/>")
    };
    let (mut names, mut relations, mut parts) = (String::new(), String::new(), Vec::new());
    for (at, (name, rows)) in sheets.iter().enumerate() {
        names += &format!("<sheet name=\"{name}\" sheetId=\"{}\" r:id=\"r{at}\"/>", at + 1);
        relations += &relation(at, "worksheet", &format!("worksheets/{at}.xml"));
        let mut data = String::new();
        for (row, cells) in (1..).zip(rows.lines()) {
            data += &format!("<row r=\"{row}\">");
            for (column, cell) in ('A'..).zip(cells.split('|')) {
                data += &match cell.parse::<f64>() {
                    Ok(_) => format!("<c r=\"{column}{row}\"><v>{cell}</v></c>"),
                    Err(_) => format!("<c r=\"{column}{row}\" t=\"inlineStr\"><is><t>{cell}</t></is></c>"),
                };
            }
            data += "</row>";
        }
        parts
            .push((format!("xl/worksheets/{at}.xml"), format!("<worksheet><sheetData>{data}</sheetData></worksheet>")));
    }
    let mut parts: Vec<(&str, String)> = parts.iter().map(|(name, xml)| (name.as_str(), xml.clone())).collect();
    parts.extend([
        ("_rels/.rels", format!("<Relationships>{}</Relationships>", relation(0, "officeDocument", "xl/workbook.xml"))),
        ("xl/workbook.xml", format!("<workbook xmlns:r=\"{OFFICE}\"><sheets>{names}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{relations}</Relationships>")),
    ]);
    zip(&parts)
}
