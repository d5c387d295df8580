//! Splits delimited text into cells.
//!
//! Speech is full of quotation marks, and many programs write it without escaping them. A CSV library takes a cell's
//! first mark as the start of a quoted cell and silently swallows the rows up to the next one. Here a cell is quoted
//! only if its closing mark also ends it.

use rustc_hash::FxHashMap;

use super::{CELLS, GridRow};
use crate::read::lines::{count_breaks, lines};
use crate::{Error, Result};

/// In order of preference: commas and semicolons also occur inside cells.
const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// How many rows show the separator.
const SAMPLE: usize = 100;

/// Every row of the text, empty cells included.
pub(super) fn rows(text: &str) -> Result<Vec<GridRow>> {
    let first = lines(text).next().map_or("", |line| line.text);
    let hint = first.trim_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let separator = hint.unwrap_or_else(|| separator(text, first));
    let mut rows: Vec<GridRow> =
        Splitter::new(text, separator).skip(usize::from(hint.is_some())).collect::<Result<_>>()?;
    // R's write.table gives its row names no cell in the header. Tabs or quotes rule out a separator inside a cell.
    let is_from_r = separator == '\t'
        || first.starts_with('"') && lines(text).nth(1).is_some_and(|line| line.text.starts_with('"'));
    if let [header, below @ ..] = &mut rows[..]
        && is_from_r
        && header.cells.len() > 1
        && below.iter().all(|row| row.cells.len() == header.cells.len() + 1)
        && below.iter().zip(1..).all(|(row, number): (_, usize)| row.cells[0].parse() == Ok(number))
        && below.iter().any(|row| !row.cells[header.cells.len()].is_empty())
    {
        header.cells.insert(0, String::new());
    }
    Ok(rows)
}

/// The separator that splits the most rows, and the most into equally many cells.
fn separator(text: &str, first_line: &str) -> char {
    let score = |separator: &char| {
        let mut rows_of_width: FxHashMap<usize, usize> = FxHashMap::default();
        let rows = Splitter::new(text, *separator).take(SAMPLE).map_while(Result::ok);
        rows.filter(|row| row.cells.len() > 1).for_each(|row| *rows_of_width.entry(row.cells.len()).or_default() += 1);
        rows_of_width.values().sum::<usize>() + rows_of_width.values().max().unwrap_or(&0)
    };
    // R's write.table puts spaces between quoted names.
    if first_line.starts_with('"') && first_line.contains("\" \"") && !first_line.contains(SEPARATORS) {
        return ' ';
    }
    SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(',')
}

struct Splitter<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
    cells: usize,
}

impl<'a> Splitter<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1, cells: 0 }
    }

    fn unpadded(&self, text: &'a str) -> &'a str {
        if self.separator == ' ' { text } else { text.trim_start_matches(' ') }
    }

    /// Takes the next cell, and leaves the separator or line break after it.
    fn cell(&mut self) -> Result<String> {
        let ends = [self.separator, '\n', '\r'];
        if let Some(opened) = self.unpadded(self.rest).strip_prefix('"') {
            match closing_quote(opened).map(|at| (&opened[..at], self.unpadded(&opened[at + 1..]))) {
                // Tab-separated files are often unquoted, and there a quotation can run over several rows.
                Some((inside, _)) if self.separator == '\t' && inside.contains('\t') && inside.contains(&ends[1..]) => {
                }
                Some((inside, after)) if after.is_empty() || after.starts_with(ends) => {
                    self.line += count_breaks(inside);
                    self.rest = after;
                    return Ok(inside.replace("\"\"", "\""));
                }
                Some((inside, _)) if !inside.contains(ends) => {}
                _ if self.separator == '\t' => {}
                _ => {
                    let problem = "a quoted cell is not closed, or a quotation mark inside it is not doubled";
                    return Err(Error::input(problem).at(format_args!("line {}", self.line)));
                }
            }
        }
        let (cell, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest;
        Ok(cell.to_owned())
    }

    fn row(&mut self) -> Result<GridRow> {
        let mut row = GridRow { line: self.line, cells: Vec::new() };
        loop {
            self.cells += 1;
            CELLS.check(self.cells)?;
            row.cells.push(self.cell()?);
            let Some(rest) = self.rest.strip_prefix(self.separator) else { break };
            self.rest = rest;
        }
        self.rest = self.rest.strip_prefix('\r').unwrap_or(self.rest);
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        self.line += 1;
        Ok(row)
    }
}

impl Iterator for Splitter<'_> {
    type Item = Result<GridRow>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.rest.is_empty()).then(|| self.row().inspect_err(|_| self.rest = ""))
    }
}

/// The position of the first quotation mark that is not doubled.
pub(in crate::read) fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}
