//! A CSV file in which cells can be replaced, while every other byte stays.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::cells::number;
use super::record::{self, Record};
use crate::text;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Sheet {
    /// The file without its byte-order mark. UTF-16 is held as UTF-8.
    bytes: Vec<u8>,
    /// The encoding that the byte-order mark has named, if there was one.
    encoding: Option<&'static Encoding>,
    separator: u8,
    pub header: Record,
    /// The rows below the header, without the empty ones.
    pub rows: Vec<Record>,
}

/// A new text for one cell of [`Sheet::rows`].
pub struct Change {
    pub row: usize,
    pub column: usize,
    pub text: String,
}

impl Sheet {
    /// Reads the sheet whose header is the first row with one of these headings.
    pub fn read(file: &[u8], headings: &[&str]) -> Result<Sheet> {
        let separators = b",;\t".iter();
        let tries = separators.filter_map(|&sign| Sheet::read_with(sign, file, headings));
        // With a wrong separator, Canvas's "Student, Test" looks like a header too, but a later one.
        let Some(sheet) = tries.min_by_key(|sheet| sheet.header.number) else {
            bail!(
                "it has none of the columns {}, and starts with {:?}. Save it as CSV, with its headings in English.",
                headings.join(", "),
                text::shortened(text::decode(file).lines().next().unwrap_or(""), 60)
            );
        };
        if let Some(row) = sheet.rows.iter().find(|row| row.has_stray_quote()) {
            bail!(
                "row {}: a cell starts with \" and does not end with it. Save the sheet again from a spreadsheet.",
                row.number
            );
        }
        Ok(sheet)
    }

    /// Returns `None` if no row has one of the headings when it is split at this separator.
    fn read_with(separator: u8, file: &[u8], headings: &[&str]) -> Option<Sheet> {
        let encoding = Encoding::for_bom(file).map(|(encoding, _)| encoding);
        let bytes = match encoding {
            None => file.to_vec(),
            Some(encoding) if encoding == UTF_8 => file[BYTE_ORDER_MARK.len()..].to_vec(),
            Some(encoding) => encoding.decode(file).0.as_bytes().to_vec(),
        };
        let mut rows = record::read_all(&bytes, separator).into_iter();
        Some(Sheet {
            bytes,
            encoding,
            separator,
            header: rows.find(|row| headings.iter().any(|heading| row.has(heading)))?,
            rows: rows.collect(),
        })
    }

    /// The column with this heading, which must be there.
    pub fn column(&self, heading: &str) -> Result<usize> {
        let all: Vec<&str> = self.header.texts().take(50).collect();
        self.header.find(heading).with_context(|| {
            format!("it has no column {heading:?}, only {all:?}. Use the export's own headings.")
        })
    }

    /// A row's text under this heading. It is empty if there is no such column.
    pub fn cell<'a>(&self, row: &'a Record, heading: &str) -> &'a str {
        let column = self.header.find(heading);
        column.map_or("", |column| row.text(column))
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

    /// The file with these changes. Their texts must be ASCII, which fits every encoding.
    pub fn with(&self, changes: Vec<Change>, keeps_other_rows: bool) -> Vec<u8> {
        let mut changed_rows = BTreeMap::new();
        for Change { row, column, text } in changes {
            let old_cells = self.rows[row].raw_cells.clone();
            let cells = changed_rows.entry(row).or_insert(old_cells);
            // A spreadsheet may have left out the empty cells at the end of a row.
            if cells.len() <= column {
                cells.resize(column + 1, Vec::new());
            }
            cells[column] = self.quoted_if_needed(text).into_bytes();
        }
        let mut bytes = Vec::new();
        let mut copied = 0;
        let mut last_end = self.header.span.end;
        for (index, Record { span, .. }) in self.rows.iter().enumerate() {
            if let Some(cells) = changed_rows.get(&index) {
                bytes.extend(&self.bytes[copied..span.start]);
                bytes.extend(cells.join(&self.separator));
                copied = span.end;
            } else if !keeps_other_rows {
                // The line end before the row goes with it.
                bytes.extend(&self.bytes[copied..last_end]);
                copied = span.end;
            }
            last_end = span.end;
        }
        bytes.extend(&self.bytes[copied..]);
        self.in_own_encoding(bytes)
    }

    fn quoted_if_needed(&self, text: String) -> String {
        if text.contains([char::from(self.separator), '"', ' ']) {
            return format!("\"{}\"", text.replace('"', "\"\""));
        }
        text
    }

    fn in_own_encoding(&self, bytes: Vec<u8>) -> Vec<u8> {
        let marked = [BYTE_ORDER_MARK.as_bytes(), &bytes].concat();
        let to_bytes = match self.encoding {
            None => return bytes,
            Some(encoding) if encoding == UTF_8 => return marked,
            Some(encoding) if encoding == UTF_16BE => u16::to_be_bytes,
            Some(_) => u16::to_le_bytes,
        };
        let text = String::from_utf8_lossy(&marked);
        text.encode_utf16().flat_map(to_bytes).collect()
    }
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
