//! Reads a CSV file into rows, and writes another in the same form.

use anyhow::{Context, Result, bail, ensure};
use csv::{QuoteStyle, ReaderBuilder, StringRecord, Terminator, WriterBuilder};
use encoding_rs::{Encoding, UTF_8};

use super::cells::number;
use crate::files::text;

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
    /// The rows above the header, such as a title.
    above: Vec<Record>,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    is_ascii: bool,
    has_windows_line_ends: bool,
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
            let mut above = read_rows(&text, separator)?;
            if let Some(index) = above
                .iter()
                .position(|row| headings.iter().any(|heading| row.has(heading)))
            {
                let rows = above.split_off(index + 1);
                let header = above.remove(index);
                tries.push(Sheet {
                    headings: header.texts().map(comparable).collect(),
                    header,
                    rows,
                    above,
                    separator,
                    quotes_every_cell: text.starts_with('"'),
                    encoding: text::encoding_of(file),
                    has_byte_order_mark: Encoding::for_bom(file).is_some(),
                    is_ascii: file.is_ascii(),
                    has_windows_line_ends: file.contains(&b'\r'),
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

    /// The name of the encoding, if the file does not make it certain.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        if self.has_byte_order_mark || self.encoding == UTF_8 {
            return None;
        }
        Some(self.encoding.name())
    }

    /// Every cell, untrimmed. The row that a spreadsheet shows as 1 has the index 0, and no row below the header is shorter than it.
    pub fn table(&self) -> Vec<Vec<String>> {
        let mut table: Vec<Vec<String>> = Vec::new();
        for row in self.above.iter().chain([&self.header]).chain(&self.rows) {
            table.resize(row.number - 1, Vec::new());
            table.push(row.cells.iter().map(String::from).collect());
        }
        for row in &mut table[self.header.number..] {
            row.resize(self.header.cells.len().max(row.len()), String::new());
        }
        table
    }

    /// Writes these rows with this sheet's separator and quotes, for an upload. The file is in UTF-8, unless this sheet is in UTF-16.
    pub fn write_alike(&self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        Ok(self.in_unicode(&self.text_of(rows, false)?, self.has_byte_order_mark))
    }

    /// The sheet's own file with these rows, in the form in which its owner has saved it.
    pub fn write_back(&self, rows: &[Vec<String>]) -> Result<Vec<u8>> {
        let text = self.text_of(rows, self.has_windows_line_ends)?;
        if self.guessed_encoding().is_none() {
            // Without a byte-order mark, Excel would garble the first name with an accent.
            let needs_mark = self.is_ascii && !text.is_ascii();
            return Ok(self.in_unicode(&text, self.has_byte_order_mark || needs_mark));
        }
        // A new row may have a letter that an old code page lacks. The third result of `encode` says so.
        let text = text.replace(
            |letter: char| self.encoding.encode(&letter.to_string()).2,
            "?",
        );
        Ok(self.encoding.encode(&text).0.into())
    }

    fn text_of(&self, rows: &[Vec<String>], has_windows_line_ends: bool) -> Result<String> {
        let mut form = WriterBuilder::new();
        form.delimiter(self.separator).flexible(true);
        if self.quotes_every_cell {
            form.quote_style(QuoteStyle::Always);
        }
        if has_windows_line_ends {
            form.terminator(Terminator::CRLF);
        }
        let mut table = form.from_writer(Vec::new());
        for row in rows {
            table.write_record(row)?;
        }
        Ok(String::from_utf8(table.into_inner()?)?)
    }

    fn in_unicode(&self, text: &str, with_byte_order_mark: bool) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        if !with_byte_order_mark {
            text.into()
        } else if self.encoding == UTF_8 {
            marked.into()
        } else {
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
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
