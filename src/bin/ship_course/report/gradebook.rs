//! Fills scores into a gradebook that Canvas or Moodle has exported.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::sheet::Sheet;
use super::{Row, number};
use crate::text;

pub struct Gradebook {
    sheet: Sheet,
    header: usize,
    /// The column for the scores.
    column: usize,
    places: Vec<Place>,
}

/// A student's row.
struct Place {
    row: usize,
    id: String,
    name: String,
    maximum: Option<f64>,
}

impl Gradebook {
    /// `column` names the column for the scores, where that is in doubt.
    pub fn open(path: &Path, column: Option<&str>) -> Result<Gradebook> {
        let shown = path.display();
        let file = fs::read(path).with_context(|| format!("cannot read the gradebook {shown}"))?;
        Gradebook::read(&file, column).with_context(|| format!("cannot use the gradebook {shown}"))
    }

    fn read(file: &[u8], asked: Option<&str>) -> Result<Gradebook> {
        let with_header = |separator| {
            let sheet = Sheet::read(file, separator);
            let has = |row, name| find(&sheet, row, name).is_ok();
            let header =
                (0..sheet.rows.len()).find(|&row| has(row, "Identifier") || has(row, "Student"))?;
            Some((header, sheet))
        };
        // With a wrong separator, Canvas's "Student, Test" looks like a header too, but a later one.
        let readings = b",;\t".iter().copied().filter_map(with_header);
        let Some((header, sheet)) = readings.min_by_key(|(header, _)| *header) else {
            let start: String = text::decode(file)
                .chars()
                .take_while(|&letter| letter != '\n')
                .take(80)
                .collect();
            bail!(
                "it has no column Student (Canvas) or Identifier (Moodle), and starts with {start:?}. \
                 Export it as CSV, with its headings in English."
            );
        };
        let is_moodle = find(&sheet, header, "Identifier").is_ok();
        let (column, places) = if is_moodle {
            moodle(&sheet, header, asked)?
        } else {
            canvas(&sheet, header, asked)?
        };
        if column == 0 {
            bail!(
                "its first column cannot take the scores. Keep the columns in the order of the export."
            );
        }
        Ok(Gradebook {
            sheet,
            header,
            column,
            places,
        })
    }

    /// The filled-in file, and what the instructor must know about it.
    pub fn fill(&self, rows: &[Row], total: f64) -> (Vec<u8>, Vec<String>) {
        let is_match = |row: &Row, place: &Place| {
            place.id
                == *if row.student.id.is_empty() {
                    &row.student.name
                } else {
                    &row.student.id
                }
        };
        let (mut scores, mut without_work) = (Vec::new(), Vec::new());
        let point = self.decimal_point();
        for place in &self.places {
            match rows.iter().find(|row| is_match(row, place)).map(Row::score) {
                Some(Some(score)) => {
                    let scaled = score / total * place.maximum.unwrap_or(total);
                    scores.push((place.row, number(scaled).replace('.', point)));
                }
                Some(None) => {}
                None => without_work.push(format!("{} ({})", place.name, place.id)),
            }
        }
        let unmatched = rows
            .iter()
            .filter(|row| !self.places.iter().any(|place| is_match(row, place)));
        let unmatched: Vec<String> = unmatched
            .map(|row| format!("{} ({})", row.student.name, row.student.id))
            .collect();

        let heading = self.sheet.text(self.header, self.column);
        let mut notes = vec![format!(
            "gradebook.csv has {} in the column {heading:?}.",
            text::counted(scores.len(), "new score")
        )];
        for (title, names) in [
            ("Handed in, but not in the gradebook", unmatched),
            ("In the gradebook, but handed in nothing", without_work),
        ] {
            if !names.is_empty() {
                notes.push(text::one_line(&format!(
                    "{title}: {}",
                    names.join("; ").replace(" ()", "")
                )));
            }
        }
        (self.sheet.with(self.column, &scores), notes)
    }

    /// The sheet's own, or else the one that goes with its separator.
    fn decimal_point(&self) -> &'static str {
        let cells = self
            .sheet
            .rows
            .iter()
            .flat_map(|row| row.iter().skip(self.column));
        let mut numbers =
            cells.filter(|cell| cell.text.contains(['.', ',']) && parse(&cell.text).is_some());
        let has_comma = numbers
            .next()
            .map_or(self.sheet.separator == b';', |cell| cell.text.contains(','));
        if has_comma { "," } else { "." }
    }
}

fn moodle(sheet: &Sheet, header: usize, asked: Option<&str>) -> Result<(usize, Vec<Place>)> {
    let (identifier, maximum) = (
        find(sheet, header, "Identifier")?,
        find(sheet, header, "Maximum Grade")?,
    );
    let name = find(sheet, header, "Full name").unwrap_or(identifier);
    let mut places = Vec::new();
    for row in header + 1..sheet.rows.len() {
        let id: String = sheet
            .text(row, identifier)
            .chars()
            .filter(char::is_ascii_digit)
            .collect();
        if !id.is_empty() {
            places.push(Place {
                row,
                id,
                name: sheet.text(row, name).into(),
                maximum: Some(positive(sheet.text(row, maximum), "Maximum Grade")?),
            });
        }
    }
    Ok((find(sheet, header, asked.unwrap_or("Grade"))?, places))
}

fn canvas(sheet: &Sheet, header: usize, asked: Option<&str>) -> Result<(usize, Vec<Place>)> {
    let (name, id) = (find(sheet, header, "Student")?, find(sheet, header, "ID")?);
    let below = header + 1..sheet.rows.len();
    let possible = below.clone().find(|&row| {
        sheet
            .text(row, name)
            .eq_ignore_ascii_case("Points Possible")
    });
    let students: Vec<usize> = below
        .filter(|&row| !sheet.text(row, id).is_empty())
        .collect();
    let column = match asked {
        Some(asked) => find(sheet, header, asked)?,
        None => canvas_column(sheet, header, possible, &students)?,
    };
    let maximum = possible
        .map(|row| sheet.text(row, column))
        .filter(|text| !text.is_empty());
    let maximum = maximum
        .map(|text| positive(text, "Points Possible"))
        .transpose()?;
    let place = |row| Place {
        row,
        id: without_decimals(sheet.text(row, id)).into(),
        name: sheet.text(row, name).into(),
        maximum,
    };
    Ok((column, students.into_iter().map(place).collect()))
}

/// The only assignment; or the only one without scores, looking first among those named after ships.
fn canvas_column(
    sheet: &Sheet,
    header: usize,
    possible: Option<usize>,
    students: &[usize],
) -> Result<usize> {
    let heading = |column: usize| sheet.text(header, column);
    let is_total = |&column: &usize| {
        let is_read_only =
            possible.is_some_and(|row| sheet.text(row, column).contains("read only"));
        let mut totals = ["Current", "Final"]
            .iter()
            .flat_map(|when| ["Score", "Points", "Grade"].map(|what| format!("{when} {what}")));
        is_read_only
            || totals.any(|total| heading(column).ends_with(&total))
            || ["", "Notes"].contains(&heading(column))
    };
    let all: Vec<usize> = (find(sheet, header, "Section")? + 1..sheet.rows[header].len())
        .filter(|column| !is_total(column))
        .collect();
    let keep = |columns: &[usize], test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        columns
            .iter()
            .copied()
            .filter(|&column| test(column))
            .collect()
    };
    let empty = keep(&all, &|column| {
        students
            .iter()
            .all(|&row| sheet.text(row, column).is_empty())
    });
    let is_named = |column| {
        heading(column)
            .to_lowercase()
            .split(' ')
            .any(|word| word.starts_with("ship") || word.starts_with("battleship"))
    };
    let (named, named_and_empty) = (keep(&all, &is_named), keep(&empty, &is_named));
    match (&all[..], &named_and_empty[..], &named[..], &empty[..]) {
        ([only], ..) | (_, [only], ..) | (_, _, [only], []) | (_, _, [], [only]) => Ok(*only),
        ([], ..) => {
            bail!("it has no column for an assignment. Create the assignment, and export again.")
        }
        _ => {
            let headings: Vec<&str> = all.into_iter().map(heading).collect();
            bail!("the scores could go in any of {headings:?}. Name one with --column.")
        }
    }
}

/// The column with this heading. Canvas's `(12345)` after it may be left out.
fn find(sheet: &Sheet, header: usize, name: &str) -> Result<usize> {
    let headings = || sheet.rows[header].iter().map(|cell| cell.text.as_str());
    let exact = headings().position(|heading| heading.eq_ignore_ascii_case(name));
    let short = || {
        headings().position(|heading| {
            heading
                .rsplit_once(" (")
                .is_some_and(|(start, _)| start.eq_ignore_ascii_case(name))
        })
    };
    exact.or_else(short).with_context(|| {
        let headings: Vec<&str> = headings().take(50).collect();
        format!("it has no column {name:?}, only {headings:?}. Use the export's own headings.")
    })
}

/// A spreadsheet may save the id 4711 as 4711.0.
fn without_decimals(id: &str) -> &str {
    match id.split_once(['.', ',']) {
        Some((whole, zeros)) if zeros.chars().all(|digit| digit == '0') => whole,
        _ => id,
    }
}

fn parse(text: &str) -> Option<f64> {
    // With both signs, as in 1,000.00, the first only groups the digits.
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((text, ""));
    format!("{}.{fraction}", whole.replace(['.', ',', ' '], ""))
        .parse()
        .ok()
}

fn positive(text: &str, what: &str) -> Result<f64> {
    let number = parse(text).filter(|number| number.is_finite() && *number > 0.0);
    number.with_context(|| {
        format!("its {what} is {text:?}. Give the assignment a number of points, and export again.")
    })
}
