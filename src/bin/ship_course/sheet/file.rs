//! Reads a CSV file into rows, and writes another in the same form.

use anyhow::{Context, Result, bail, ensure};
use csv::{QuoteStyle, ReaderBuilder, StringRecord, WriterBuilder};
use encoding_rs::{Encoding, UTF_8};

use super::cells::number;
use crate::text;

/// An export of 3,000 students and 200 assignments has about 4 MB.
pub const MOST_MEGABYTES: u64 = 20;
const MOST_ROWS: usize = 100_000;
const MOST_COLUMNS: usize = 2_000;

pub struct Sheet {
    pub header: Record,
    /// The rows below the header, without the empty ones.
    pub rows: Vec<Record>,
    /// The headings in the form in which they are compared.
    headings: Vec<String>,
    separator: u8,
    quotes_every_cell: bool,
    /// The encoding that a byte-order mark has named, if there was one.
    encoding: Option<&'static Encoding>,
}

/// One row of a sheet.
pub struct Record {
    /// The number that a spreadsheet shows beside this row.
    pub number: usize,
    cells: StringRecord,
    /// Whether a cell opens a quote and does not close it, and so has swallowed the rows below.
    has_stray_quote: bool,
}

impl Sheet {
    /// Reads the sheet whose header is the first row with one of these headings.
    pub fn read(file: &[u8], headings: &[&str]) -> Result<Sheet> {
        let text = text::decode(file);
        let mut tries = Vec::new();
        for separator in *b",;\t" {
            let mut rows = read_rows(&text, separator)?.into_iter();
            if let Some(header) = rows.find(|row| headings.iter().any(|heading| row.has(heading))) {
                tries.push(Sheet {
                    headings: header.texts().map(comparable).collect(),
                    header,
                    rows: rows.collect(),
                    separator,
                    quotes_every_cell: text.starts_with('"'),
                    encoding: Encoding::for_bom(file).map(|(encoding, _)| encoding),
                });
            }
        }
        // With a wrong separator, Canvas's "Student, Test" looks like a header too, but a later one.
        let Some(sheet) = tries.into_iter().min_by_key(|sheet| sheet.header.number) else {
            bail!(
                "it has none of the columns {}, and starts with {:?}. Save it as CSV, with its headings in English.",
                headings.join(", "),
                text::shortened(text.lines().next().unwrap_or(""), 60)
            );
        };
        if let Some(row) = sheet.rows.iter().find(|row| row.has_stray_quote) {
            bail!(
                "row {}: a cell starts with \" and does not end with it. Save the sheet again from a spreadsheet.",
                row.number
            );
        }
        Ok(sheet)
    }

    /// The first column with this heading, in any letter case.
    pub fn find(&self, heading: &str) -> Option<usize> {
        let wanted = comparable(heading);
        self.headings.iter().position(|own| *own == wanted)
    }

    /// The column with this heading, which must be there.
    pub fn column(&self, heading: &str) -> Result<usize> {
        let all: Vec<&str> = self.header.texts().take(50).collect();
        self.find(heading).with_context(|| {
            format!("it has no column {heading:?}, only {all:?}. Use the export's own headings.")
        })
    }

    /// A row's text under this heading. It is empty if there is no such column.
    pub fn cell<'a>(&self, row: &'a Record, heading: &str) -> &'a str {
        self.find(heading).map_or("", |column| row.text(column))
    }

    /// The decimal sign of the numbers from this column on, or else the one that goes with the separator.
    pub fn decimal_sign(&self, first_column: usize) -> char {
        for row in &self.rows {
            for text in row.texts().skip(first_column) {
                if let Some(sign) = text.chars().rfind(|sign| ".,".contains(*sign))
                    && number(text, f64::MAX).is_ok()
                {
                    return sign;
                }
            }
        }
        if self.separator == b';' { ',' } else { '.' }
    }

    /// A file of these rows, for whoever has made this sheet. It is in UTF-8, unless this one is in UTF-16.
    pub fn write_alike(&self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        let mut form = WriterBuilder::new();
        if self.quotes_every_cell {
            form.quote_style(QuoteStyle::Always);
        }
        let mut table = form.delimiter(self.separator).from_writer(Vec::new());
        for row in rows {
            table.write_record(row)?;
        }
        let text = String::from_utf8(table.into_inner()?)?;
        let marked = format!("\u{feff}{text}");
        Ok(match self.encoding {
            None => text.into(),
            Some(encoding) if encoding == UTF_8 => marked.into(),
            Some(_) => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        })
    }
}

impl Record {
    /// A cell's text. Beyond the end of the row it is empty.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim)
    }

    /// Whether a cell has this text, in any letter case.
    pub fn has(&self, text: &str) -> bool {
        let wanted = comparable(text);
        // The length rules out nearly every cell, which keeps a large sheet quick.
        self.texts()
            .any(|own| own.len().abs_diff(text.len()) <= 2 && comparable(own) == wanted)
    }
}

fn comparable(text: &str) -> String {
    text.to_lowercase().replace(char::is_whitespace, " ")
}

/// Reads all rows that hold something.
fn read_rows(text: &str, separator: u8) -> Result<Vec<Record>> {
    let mut form = ReaderBuilder::new();
    form.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = form.from_reader(text.as_bytes());
    let mut rows = Vec::new();
    let mut cells = StringRecord::new();
    let mut number = 0;
    let mut start = 0;
    while reader.read_record(&mut cells)? {
        let end = reader.position().byte() as usize;
        let raw = &text[start..end];
        start = end;
        // The reader skips empty lines, but a spreadsheet counts them.
        number += 1 + raw.chars().take_while(|sign| *sign == '\n').count();
        ensure!(
            rows.len() < MOST_ROWS && cells.len() <= MOST_COLUMNS,
            "it has more than {MOST_ROWS} rows or {MOST_COLUMNS} columns. Delete those that are not needed."
        );
        let row = Record {
            number,
            has_stray_quote: cells.iter().any(|cell| {
                cell.contains('\n') && !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
            }),
            cells: cells.clone(),
        };
        if row.texts().any(|text| !text.is_empty()) {
            rows.push(row);
        }
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_counted_as_a_spreadsheet_counts_them() {
        let file = b"Title\r\n\r\nid;note\r\n1;\"two\r\nlines\"\r\n;\r\n\r\n2;x";
        let sheet = Sheet::read(file, &["id"]).unwrap();
        let numbers: Vec<usize> = sheet.rows.iter().map(|row| row.number).collect();
        assert_eq!(numbers, [4, 7]);
    }
}
