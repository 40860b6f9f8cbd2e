//! The sheet in which a person gives manual points, adjusts or replaces scores, and comments.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::names::Named;
use crate::report::phrases::number;
use crate::rubric::Rubric;
use crate::sheet::{self, Record, Sheet, never_a_formula};
use crate::{kinds, text};

/// So many faults are listed at once.
const MOST_FAULTS: usize = 20;

/// What a person has entered for one student.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// The points, by the name of the rubric's manual item.
    pub manual: HashMap<String, f64>,
    /// The points that take the place of a check's verdict, by the name of the check.
    pub overturned: HashMap<String, f64>,
    /// A percentage has been turned into points.
    pub adjustment: Option<f64>,
    /// A score that takes the place of all other points.
    pub score: Option<f64>,
    pub comment: String,
}

fn headings(rubric: &Rubric) -> Vec<&str> {
    let mut headings = vec!["id", "student"];
    headings.extend(rubric.manual.keys().map(String::as_str));
    headings.extend(["adjustment", "score", "comment"]);
    headings
}

/// A sheet to fill in, with a row for each student.
pub fn blank(class: &[Named], rubric: &Rubric) -> Result<Vec<u8>> {
    // Without a byte-order mark, Excel garbles the names.
    let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let headings = headings(rubric);
    table.write_record(headings.iter().map(|heading| never_a_formula(heading)))?;
    let mut in_order: Vec<&Named> = class.iter().collect();
    in_order.sort_by_cached_key(|named| named.sort_key());
    for Named { student, name, .. } in in_order {
        let mut cells = vec![never_a_formula(student.key()), never_a_formula(name)];
        cells.resize(headings.len(), String::new());
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}

/// Each student's marks, in the order of the class. A student without a row in the sheet has `None`.
pub fn read(path: &Path, class: &[Named], rubric: &Rubric) -> Result<Vec<Option<Marks>>> {
    let shown = path.display();
    let file = fs::read(path).with_context(|| format!("cannot read the marks {shown}"))?;
    parse(&file, class, rubric).with_context(|| format!("cannot use the marks {shown}"))
}

fn parse(file: &[u8], class: &[Named], rubric: &Rubric) -> Result<Vec<Option<Marks>>> {
    let sheet = Sheet::read(file, &["id", "student"])?;
    check_header(&sheet.header, rubric).with_context(|| format!("row {}", sheet.header.number))?;
    let known: Vec<KnownAs> = class.iter().map(KnownAs::new).collect();
    let mut all = vec![None; class.len()];
    let mut faults = Vec::new();
    for row in &sheet.rows {
        if let Err(fault) = enter_row(&sheet, row, rubric, &known, &mut all) {
            faults.push(format!("\n  row {}: {fault:#}.", row.number));
        }
    }
    if !faults.is_empty() {
        faults.truncate(MOST_FAULTS);
        bail!("fix these rows, and run this again:{}", faults.concat());
    }
    Ok(all)
}

fn check_header(header: &Record, rubric: &Rubric) -> Result<()> {
    let mut known = headings(rubric);
    let usual = known.join(", ");
    known.extend(rubric.checks.iter().map(|check| check.name));
    let known_columns: Vec<usize> = known.iter().filter_map(|own| header.find(own)).collect();
    for (column, heading) in header.texts().enumerate() {
        if heading.is_empty() || known_columns.contains(&column) {
            continue;
        }
        if header.find(heading) != Some(column) {
            bail!("the column {heading:?} is there twice. Keep one of them.");
        }
        bail!(
            "there is no column {heading:?}, only {usual} and the checks that have points. Did you mean {:?}? \
             A manual item must be in the rubric's [manual] table.",
            text::nearest(heading, known.iter().copied())
        );
    }
    Ok(())
}

/// Puts the marks of a row at its student's place in `all`.
fn enter_row(
    sheet: &Sheet,
    row: &Record,
    rubric: &Rubric,
    class: &[KnownAs],
    all: &mut [Option<Marks>],
) -> Result<()> {
    let marks = marks_in(sheet, row, rubric)?;
    let is_blank = marks == Marks::default();
    let student = match find_student(class, sheet.cell(row, "id"), sheet.cell(row, "student")) {
        Ok(student) => student,
        // A student who has left the course may keep an empty row.
        Err(_) if is_blank => return Ok(()),
        Err(error) => return Err(error),
    };
    if class[student].is_absent && !is_blank && marks.score.is_none() {
        bail!(
            "{} handed in nothing, so their row needs a score",
            class[student].shown
        );
    }
    let earlier = all[student].get_or_insert_default();
    if *earlier == Marks::default() {
        *earlier = marks;
    } else if *earlier != marks && !is_blank {
        let name = class[student].shown;
        bail!("{name} has marks in an earlier row too. Keep one of them");
    }
    Ok(())
}

fn marks_in(sheet: &Sheet, row: &Record, rubric: &Rubric) -> Result<Marks> {
    for (column, text) in row.texts().enumerate() {
        if !text.is_empty() && sheet.header.text(column).is_empty() {
            bail!(
                "{text:?} is under no heading. If it belongs to the cell before it, put both in quotes"
            );
        }
    }
    let (cells, columns) = (row.texts().count(), sheet.header.texts().count());
    if cells > columns {
        bail!(
            "it has {cells} cells under {columns} headings. Write a number such as 17,5 as 17.5, or put it in quotes"
        );
    }
    let mut marks = Marks {
        adjustment: adjustment(sheet, row, rubric.total())?,
        score: points(sheet, row, "score", 0.0, rubric.total())?,
        comment: sheet.cell(row, "comment").into(),
        ..Marks::default()
    };
    for (item, &most) in &rubric.manual {
        if let Some(points) = points(sheet, row, item, 0.0, most)? {
            marks.manual.insert(item.clone(), points);
        }
    }
    for check in &rubric.checks {
        if let Some(points) = points(sheet, row, check.name, 0.0, check.points)? {
            marks.overturned.insert(check.name.into(), points);
        }
    }
    Ok(marks)
}

/// The adjustment in points. It may be written as a percentage of the `total`.
fn adjustment(sheet: &Sheet, row: &Record, total: f64) -> Result<Option<f64>> {
    let text = sheet.cell(row, "adjustment");
    let Some(percent) = text.strip_suffix('%') else {
        return points(sheet, row, "adjustment", -total, total);
    };
    match sheet::number(percent, 100.0) {
        Ok(percent) if percent.abs() <= 100.0 => Ok(Some(total * percent / 100.0)),
        _ => bail!("adjustment takes -100% to 100%, not {text}"),
    }
}

/// The number under this heading, unless the cell is empty.
fn points(
    sheet: &Sheet,
    row: &Record,
    heading: &str,
    least: f64,
    most: f64,
) -> Result<Option<f64>> {
    let text = sheet.cell(row, heading);
    if text.is_empty() {
        return Ok(None);
    }
    let range = format!("{heading} takes {} to {}", number(least), number(most));
    match sheet::number(text, most) {
        // The margin allows for a total that is a sum of fractions.
        Ok(points) if (least - 1e-9..=most + 1e-9).contains(&points) => Ok(Some(points)),
        Ok(_) => bail!("{range}, not {text}"),
        Err(error) => bail!("{range}, and {error}"),
    }
}

/// The texts by which a row may mean one student.
struct KnownAs<'a> {
    shown: &'a str,
    id: String,
    is_absent: bool,
    /// The id, the name in the download and the name in the gradebook.
    names: [String; 3],
}

impl KnownAs<'_> {
    fn new<'a>(named: &'a Named) -> KnownAs<'a> {
        let id = comparable(named.student.key());
        let in_download = comparable(&named.student.name);
        KnownAs {
            shown: &named.name,
            id: id.clone(),
            is_absent: named.student.is_absent,
            names: [id, in_download, comparable(&named.name)],
        }
    }

    /// A team also answers to the names of its members, which are part of the name that is shown.
    fn answers_to(&self, name: &str) -> bool {
        self.names.contains(&comparable(name)) || self.shown.contains(name)
    }
}

/// An id or name without what the blank sheet or a spreadsheet may have changed.
fn comparable(text: &str) -> String {
    sheet::id(&text::one_line(text).replace(";'", ";"))
}

/// The index of the student with this id, or with this name if the id is empty.
fn find_student(class: &[KnownAs], id: &str, name: &str) -> Result<usize> {
    let (heading, text) = match (id, name) {
        ("", "") => bail!("it names no student. Fill in the id"),
        ("", name) => ("student", name),
        (id, _) => ("id", id),
    };
    let wanted = comparable(text);
    let mut found = Vec::new();
    for (index, student) in class.iter().enumerate() {
        if student.id == wanted || (id.is_empty() && student.names.contains(&wanted)) {
            found.push(index);
        }
    }
    // In Moodle, a team's number may also be that of a participant who handed in nothing.
    if found.iter().any(|&index| class[index].is_absent) {
        kinds::prefer(&mut found, |&index| class[index].answers_to(name));
        kinds::prefer(&mut found, |&index| !class[index].is_absent);
    }
    let student = match found[..] {
        [only] => only,
        [] => bail!(
            "no submission has the {heading} {text:?}. Use one from grades.csv, or delete the row. \
             A student who handed in nothing must be in the --gradebook"
        ),
        _ => bail!("several submissions have the {heading} {text:?}. Give each an id of its own"),
    };
    // One column was sorted without the others, or a member's number was taken for the team's.
    if !class[student].answers_to(name) && class.iter().any(|other| other.answers_to(name)) {
        bail!("the id {text:?} is not that of {name:?}. Correct one of the two");
    }
    Ok(student)
}
