//! A CSV file as platforms and spreadsheets save it. Cells can be replaced, while every other byte stays.

use std::ops::Range;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use csv_core::{ReadFieldResult, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8, UTF_16BE};
use regex::Regex;

use crate::text;

/// Digits with one sign between them, which may be a decimal point or stand for thousands.
static THOUSANDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}$").unwrap());
/// Any digits with a point or a comma, or digits in groups of three with the other sign for decimals.
static NUMBER: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let forms = [
        ("[0-9]*", "[.,]"),
        ("[0-9]{1,3}(?:,[0-9]{3})+", "[.]"),
        ("[0-9]{1,3}(?:[.][0-9]{3})+", ","),
    ];
    forms.map(|(whole, sign)| Regex::new(&format!("^([+-]?{whole})(?:{sign}([0-9]*))?$")).unwrap())
});

pub struct Sheet {
    /// What follows the byte-order mark. UTF-16 is held as UTF-8.
    bytes: Vec<u8>,
    marked_as: Option<&'static Encoding>,
    separator: u8,
    pub header: Record,
    /// The rows below the header, without the empty ones.
    pub rows: Vec<Record>,
}

#[derive(Default)]
pub struct Record {
    /// As a spreadsheet counts its rows.
    pub number: usize,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    span: Range<usize>,
}

/// A new text for one cell of [`Sheet::rows`].
pub struct Change {
    pub row: usize,
    pub column: usize,
    pub text: String,
}

impl Record {
    /// A cell's text. Beyond the end of the row it is empty.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| &cell.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.as_str())
    }

    /// The first cell with this text, in any letter case.
    pub fn find(&self, text: &str) -> Option<usize> {
        let plain = |text: &str| text.to_lowercase().replace(char::is_whitespace, " ");
        let wanted = plain(text);
        self.texts().position(|own| plain(own) == wanted)
    }
}

impl Sheet {
    /// Reads the sheet whose header is the first row with one of these headings.
    pub fn read(file: &[u8], headings: &[&str]) -> Result<Sheet> {
        let (marked_as, bytes) = match Encoding::for_bom(file) {
            Some((encoding, _)) if encoding != UTF_8 => {
                (Some(encoding), encoding.decode(file).0.as_bytes().to_vec())
            }
            Some((encoding, length)) => (Some(encoding), file[length..].to_vec()),
            None => (None, file.to_vec()),
        };
        let reading = |separator| {
            let mut rows = records(&bytes, separator);
            let is_header = |row: &Record| headings.iter().any(|name| row.find(name).is_some());
            let mut rows = rows.split_off(rows.iter().position(is_header)?);
            Some((rows.remove(0), rows, separator))
        };
        // With a wrong separator, Canvas's "Student, Test" looks like a header too, but a later one.
        let readings = b",;\t".iter().copied().filter_map(reading);
        let Some((header, rows, separator)) = readings.min_by_key(|(header, ..)| header.number)
        else {
            let start = text::decode(file);
            bail!(
                "it has none of the columns {}, and starts with {:?}. Save it as CSV, with its headings in English.",
                headings.join(", "),
                text::shortened(start.lines().next().unwrap_or(""), 60)
            );
        };
        refuse_stray_quotes(&bytes, &rows)?;
        Ok(Sheet {
            bytes,
            marked_as,
            separator,
            header,
            rows,
        })
    }

    /// The column with this heading, which must be there.
    pub fn column(&self, heading: &str) -> Result<usize> {
        self.header.find(heading).with_context(|| {
            let headings: Vec<&str> = self.header.texts().take(50).collect();
            format!(
                "it has no column {heading:?}, only {headings:?}. Use the export's own headings."
            )
        })
    }

    /// The decimal sign of the numbers from this column on, or else the one that goes with the separator.
    pub fn decimal_sign(&self, first_column: usize) -> char {
        let cells = self
            .rows
            .iter()
            .flat_map(|row| row.texts().skip(first_column));
        let mut numbers = cells.filter(|text| number(text, f64::MAX).is_ok());
        let own = numbers.find_map(|text| text.chars().rfind(|sign| ".,".contains(*sign)));
        own.unwrap_or(if self.separator == b';' { ',' } else { '.' })
    }

    /// The file with these changes. Their texts must be ASCII, which fits every encoding.
    pub fn with(&self, mut changes: Vec<Change>) -> Vec<u8> {
        changes.sort_by_key(|change| (change.row, change.column));
        let separator = char::from(self.separator).to_string();
        let (mut bytes, mut copied, mut last) = (Vec::new(), 0, None);
        for Change { row, column, text } in changes {
            let cells = &self.rows[row].cells;
            let row_end = cells[cells.len() - 1].span.end;
            let span = cells
                .get(column)
                .map_or(row_end..row_end, |cell| cell.span.clone());
            // A spreadsheet may have left out the empty cells at the end of a row.
            let earlier = last
                .filter(|(own, _)| *own == row)
                .map_or(0, |(_, column)| column);
            let padding = separator.repeat(column.saturating_sub(earlier.max(cells.len() - 1)));
            let cell = if text.contains(&separator) || text.contains(['"', ' ']) {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text
            };
            bytes.extend(&self.bytes[copied..span.start]);
            bytes.extend((padding + &cell).bytes());
            (copied, last) = (span.end, Some((row, column)));
        }
        bytes.extend(&self.bytes[copied..]);
        self.encoded(bytes)
    }

    fn encoded(&self, bytes: Vec<u8>) -> Vec<u8> {
        let marked = ["\u{feff}".as_bytes(), &bytes].concat();
        let in_order = match self.marked_as {
            None => return bytes,
            Some(encoding) if encoding == UTF_8 => return marked,
            Some(encoding) if encoding == UTF_16BE => u16::to_be_bytes,
            Some(_) => u16::to_le_bytes,
        };
        let marked = String::from_utf8_lossy(&marked);
        marked.encode_utf16().flat_map(in_order).collect()
    }
}

/// All rows that hold something.
fn records(bytes: &[u8], separator: u8) -> Vec<Record> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    let mut field = vec![0; bytes.len() + 1];
    let (mut start, mut end, mut length) = (0, 0, 0);
    let (mut number, mut last_end) = (1, 0);
    loop {
        let (result, read, written) = reader.read_field(&bytes[end..], &mut field[length..]);
        (end, length) = (end + read, length + written);
        let record_end = match result {
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::End | ReadFieldResult::OutputFull => return rows,
            ReadFieldResult::Field { record_end } => record_end,
        };
        if cells.is_empty() {
            // The reader passes over empty lines, but a spreadsheet counts them.
            start += bytes[start..]
                .iter()
                .take_while(|byte| b"\r\n".contains(byte))
                .count();
            number += text::decode(&bytes[last_end..start]).len();
        }
        // A separator or a line end was read too, except at the end of the file.
        last_end = end - read.min(1);
        let text = text::decode(&field[..length]).trim().to_string();
        cells.push(Cell {
            text,
            span: start..last_end,
        });
        (start, length) = (end, 0);
        if record_end {
            let cells = std::mem::take(&mut cells);
            let is_filled = cells.iter().any(|cell| !cell.text.is_empty());
            rows.extend(is_filled.then_some(Record { number, cells }));
        }
    }
}

fn refuse_stray_quotes(bytes: &[u8], rows: &[Record]) -> Result<()> {
    for row in rows {
        let mut cells = row.cells.iter().map(|cell| &bytes[cell.span.clone()]);
        if cells.any(has_stray_quote) {
            bail!(
                "row {}: a cell starts with \" and does not end with it. Save the sheet again from a spreadsheet.",
                row.number
            );
        }
    }
    Ok(())
}

/// Such a quote would swallow the rows below it.
fn has_stray_quote(cell: &[u8]) -> bool {
    let is_closed = cell.trim_ascii_end().ends_with(b"\"");
    cell.starts_with(b"\"") && !is_closed && cell.iter().any(|byte| b"\r\n".contains(byte))
}

/// Reads a number as any country writes it. `1,000` is in doubt if a number as large as `most` may be meant.
pub fn number(text: &str, most: f64) -> Result<f64> {
    let plain = text.replace(|sign: char| sign.is_whitespace() || "'’".contains(sign), "");
    let plain = plain.replace(['−', '–'], "-");
    let digits = |text: &str| text.replace(['.', ','], "");
    let as_thousands = digits(&plain).parse::<f64>().ok();
    if THOUSANDS.is_match(&plain) && as_thousands.is_some_and(|number| number.abs() <= most) {
        bail!("{text:?} can be read in two ways. Write it without a sign for the thousands");
    }
    let parts = NUMBER.iter().find_map(|form| form.captures(&plain));
    let number = parts.and_then(|found| {
        let fraction = found.get(2).map_or("", |digits| digits.as_str());
        format!("{}.{fraction}", digits(&found[1])).parse().ok()
    });
    number.with_context(|| format!("{text:?} is not a number"))
}

/// An id without what a spreadsheet may change: `004711`, `4,711` and `4711.0` are all `4711`.
pub fn id(text: &str) -> String {
    let text = text.trim().trim_start_matches('\'');
    let grouped = THOUSANDS
        .is_match(text)
        .then(|| text.replace(['.', ','], ""));
    let whole = number(grouped.as_deref().unwrap_or(text), 0.0).ok();
    let whole = whole.filter(|number| number.fract() == 0.0 && number.abs() < 1e15);
    whole.map_or(text.to_lowercase(), |number| number.to_string())
}

/// A spreadsheet runs a cell that starts like a formula. Some also start a cell at each `;`.
pub fn never_a_formula(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text::one_line(text)
        .split_inclusive(';')
        .map(guard)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_any_country_writes_it() {
        for (text, value) in [
            ("12,5", 12.5),
            ("+.5", 0.5),
            ("− 2", -2.0),
            ("12.125", 12.125),
            ("1.000,50", 1000.5),
            ("1,000.00", 1000.0),
            ("1\u{a0}000", 1000.0),
        ] {
            assert_eq!(number(text, 2000.0).unwrap(), value);
        }
        for text in ["", "-", "1,000", "5%", "nan", "1e3", "1.2.3", "3/4"] {
            assert!(number(text, 2000.0).is_err(), "{text}");
        }
    }

    #[test]
    fn an_id_survives_a_spreadsheet() {
        for text in ["4711", "004711", "4,711", "4711.0", "4.711,00", "'4711"] {
            assert_eq!(id(text), "4711");
        }
        assert_eq!(id("Ab-1"), "ab-1");
    }

    #[test]
    fn rows_are_counted_as_a_spreadsheet_counts_them() {
        let file = b"Title\r\n\r\nid;note\r\n1;\"two\r\nlines\"\r\n;\r\n\r\n2;x";
        let sheet = Sheet::read(file, &["id"]).unwrap();
        let numbers: Vec<usize> = sheet.rows.iter().map(|row| row.number).collect();
        assert_eq!(numbers, [4, 7]);
    }
}
