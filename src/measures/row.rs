//! The values of one row of `analyze`, and the reasons for those that are missing.

use super::Columns;
use crate::table::{Cell, ColumnKind, Table};

#[derive(Clone)]
enum Value {
    Missing,
    Number(f64),
    Text(String),
}

/// Every measure is missing until it is set. Setting one that was not asked for does nothing.
pub(crate) struct Row<'a> {
    columns: &'a Columns,
    values: Vec<Value>,
    notes: Vec<String>,
}

impl<'a> Row<'a> {
    pub fn new(columns: &'a Columns) -> Self {
        Self { columns, values: vec![Value::Missing; columns.measures.len()], notes: Vec::new() }
    }

    pub fn wants(&self, name: &str) -> bool {
        self.columns.position(name).is_some()
    }

    pub fn set<'b>(&mut self, name: &str, value: impl Into<Cell<'b>>) {
        if let Some(position) = self.columns.position(name) {
            self.values[position] = match value.into() {
                Cell::Missing => Value::Missing,
                Cell::Number(number) => Value::Number(number),
                Cell::Text(text) => Value::Text(text.to_owned()),
            };
        }
    }

    /// Sets a measure or, if there is no finite value and it was asked for, notes why.
    pub fn set_or(&mut self, name: &str, value: Option<f64>, reason: &str) {
        match value.filter(|value| value.is_finite()) {
            Some(value) => self.set(name, value),
            None if self.wants(name) => self.note(reason),
            None => {}
        }
    }

    /// Says why something is missing. A reason is given once.
    pub fn note(&mut self, reason: &str) {
        if !self.notes.iter().any(|note| note == reason) {
            self.notes.push(reason.to_owned());
        }
    }

    pub fn empty_table(columns: &Columns) -> Table {
        let measures = columns.measures.iter().map(|measure| (measure.name.as_str(), measure.kind));
        Table::new(measures.chain([("notes", ColumnKind::Text)]))
    }

    /// The measures and `notes`.
    pub fn into_table(self) -> Table {
        let mut table = Self::empty_table(self.columns);
        let cells = self.values.iter().map(|value| match value {
            Value::Missing => Cell::Missing,
            Value::Number(number) => Cell::Number(*number),
            Value::Text(text) => Cell::Text(text),
        });
        table.push(cells.chain([Cell::Text(&self.notes.join("; "))]));
        table
    }
}
