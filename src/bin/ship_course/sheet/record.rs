//! Splits a CSV file into rows and cells, and remembers the bytes that each came from.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::text;

/// One row of a sheet.
#[derive(Default)]
pub struct Record {
    /// The number that a spreadsheet shows beside this row.
    pub number: usize,
    texts: Vec<String>,
    /// Each cell as the file has it, with its quotes and in its encoding.
    pub(super) raw_cells: Vec<Vec<u8>>,
    /// Where the row is in the file, without its line end.
    pub(super) span: Range<usize>,
}

impl Record {
    /// A cell's text. Beyond the end of the row it is empty.
    pub fn text(&self, column: usize) -> &str {
        self.texts.get(column).map_or("", String::as_str)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.texts.iter().map(String::as_str)
    }

    /// The column of the first cell with this text, in any letter case.
    pub fn find(&self, text: &str) -> Option<usize> {
        let plain = |text: &str| text.to_lowercase().replace(char::is_whitespace, " ");
        let wanted = plain(text);
        self.texts().position(|own| plain(own) == wanted)
    }

    pub fn has(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    /// Whether a cell opens a quote and does not close it, and so has swallowed the rows below.
    pub(super) fn has_stray_quote(&self) -> bool {
        self.raw_cells.iter().any(|cell| {
            let is_open = cell.starts_with(b"\"") && !cell.trim_ascii_end().ends_with(b"\"");
            is_open && cell.iter().any(is_line_end)
        })
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Reads all rows that hold something.
pub fn read_all(bytes: &[u8], separator: u8) -> Vec<Record> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let mut unquoted = vec![0; bytes.len() + 1];
    let mut rows = Vec::new();
    let mut row = Record::default();
    let mut number = 1;
    let mut start = 0;
    let mut end = 0;
    loop {
        let (mut result, read, length) = reader.read_field(&bytes[start..], &mut unquoted);
        let next_start = start + read;
        if row.texts.is_empty() {
            // The reader skips empty lines, but a spreadsheet counts them.
            start += bytes[start..].iter().take_while(|b| is_line_end(b)).count();
            number += text::decode(&bytes[end..start]).matches('\n').count();
            row.number = number;
            row.span.start = start;
        }
        end = next_start;
        if result == ReadFieldResult::InputEmpty {
            // An empty input tells the reader that the file has ended.
            result = reader.read_field(&[], &mut unquoted).0;
        } else if read > 0 {
            // The separator or line end is no part of the cell.
            end -= 1;
        }
        let ReadFieldResult::Field { record_end } = result else {
            return rows;
        };
        let text = text::decode(&unquoted[..length]);
        row.texts.push(text.trim().to_string());
        row.raw_cells.push(bytes[start..end].to_vec());
        row.span.end = end;
        start = next_start;
        if record_end {
            if row.texts().any(|text| !text.is_empty()) {
                rows.push(row);
            }
            row = Record::default();
        }
    }
}
