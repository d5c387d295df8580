//! Tables as CSV.

use std::fmt::Write as _;
use std::io::{self, Write};

use super::{Cell, Table};

/// Writes tables that have the same columns as one CSV file.
///
/// Missing values are empty cells. Text that a spreadsheet would run as a formula is led by an apostrophe.
pub struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    field: String,
    has_header: bool,
}

impl<W: Write> CsvWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(output: W) -> Self {
        Self { writer: csv::Writer::from_writer(output), field: String::new(), has_header: false }
    }

    /// Writes the table's rows, after its header if it is the first table.
    pub fn write(&mut self, table: &Table) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            self.record(table.columns().iter().map(|column| Cell::Text(column.name())))?;
        }
        (0..table.rows()).try_for_each(|row| self.record(table.columns().iter().map(|column| column.cell(row))))
    }

    /// Writes what is still buffered.
    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }

    fn record<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>>) -> io::Result<()> {
        for cell in cells {
            self.field.clear();
            let _ = match cell {
                Cell::Missing => Ok(()),
                Cell::Number(number) if number != 0.0 && !(1e-5..1e16).contains(&number.abs()) => {
                    write!(self.field, "{number:e}")
                }
                Cell::Number(number) => write!(self.field, "{number}"),
                Cell::Text(text) => write!(self.field, "{}{text}", if is_formula(text) { "'" } else { "" }),
            };
            self.writer.write_field(&self.field)?;
        }
        Ok(self.writer.write_record(None::<&str>)?)
    }
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) && !text.parse().is_ok_and(f64::is_finite)
}

impl Table {
    /// The table as [`CsvWriter`] writes it.
    pub fn to_csv(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = CsvWriter::new(&mut bytes);
        writer.write(self).and_then(|()| writer.finish()).expect("memory is writable");
        String::from_utf8(bytes).expect("every field is UTF-8")
    }
}
