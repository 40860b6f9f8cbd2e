//! A CSV file in which single cells can be replaced, while every other byte stays.

use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::text;

pub struct Sheet {
    /// What follows the byte-order mark. UTF-16 is held as UTF-8.
    bytes: Vec<u8>,
    marked_as: Option<&'static Encoding>,
    pub separator: u8,
    pub rows: Vec<Vec<Cell>>,
}

pub struct Cell {
    pub text: String,
    span: Range<usize>,
}

impl Sheet {
    pub fn read(file: &[u8], separator: u8) -> Sheet {
        let (marked_as, bytes) = match Encoding::for_bom(file) {
            Some((encoding, length)) if encoding == UTF_8 => {
                (Some(encoding), file[length..].to_vec())
            }
            Some((encoding, _)) => (
                Some(encoding),
                encoding.decode(file).0.into_owned().into_bytes(),
            ),
            None => (None, file.to_vec()),
        };
        let mut reader = ReaderBuilder::new().delimiter(separator).build();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let mut field = vec![0; bytes.len() + 1];
        let (mut start, mut end, mut length) = (0, 0, 0);
        loop {
            let (result, read, written) = reader.read_field(&bytes[end..], &mut field[length..]);
            (end, length) = (end + read, length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => break,
                ReadFieldResult::Field { record_end } => {
                    row.push(Cell {
                        text: text::decode(&field[..length]).trim().to_string(),
                        // A separator or a line end was read too, except at the end of the file.
                        span: start..end - read.min(1),
                    });
                    if record_end {
                        rows.push(std::mem::take(&mut row));
                    }
                    (start, length) = (end, 0);
                }
            }
        }
        Sheet {
            bytes,
            marked_as,
            separator,
            rows,
        }
    }

    /// A cell's text. Beyond the end of a row it is empty.
    pub fn text(&self, row: usize, column: usize) -> &str {
        self.rows[row].get(column).map_or("", |cell| &cell.text)
    }

    /// The file with these numbers in one column, which is not the first. The rows must be in order.
    pub fn with(&self, column: usize, numbers: &[(usize, String)]) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        let separator = char::from(self.separator).to_string();
        for (row, number) in numbers.iter().rev() {
            let cells = &self.rows[*row];
            let row_end = cells[cells.len() - 1].span.end;
            let span = cells
                .get(column)
                .map_or(row_end..row_end, |cell| cell.span.clone());
            let padding = separator.repeat((column + 1).saturating_sub(cells.len()));
            let quote = if number.contains(&separator) {
                "\""
            } else {
                ""
            };
            bytes.splice(
                span,
                format!("{padding}{quote}{number}{quote}").into_bytes(),
            );
        }
        let Some(encoding) = self.marked_as else {
            return bytes;
        };
        let marked = ["\u{feff}".as_bytes(), &bytes].concat();
        if encoding == UTF_8 {
            return marked;
        }
        let in_order = if encoding == UTF_16BE {
            u16::to_be_bytes
        } else {
            u16::to_le_bytes
        };
        String::from_utf8_lossy(&marked)
            .encode_utf16()
            .flat_map(in_order)
            .collect()
    }
}
