//! The sheet in which a person gives manual points, adjusts or replaces scores, and comments.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::names::Named;
use crate::course::Rubric;
use crate::feedback::phrases::number;
use crate::sheet::{self, Record, Sheet, never_a_formula};
use crate::{files, kinds, text};

/// So many faults are listed at once.
const MOST_FAULTS: usize = 20;
/// In place of a score, this word accepts what the checks have given. It does no harm in any row, so it can be filled down.
const KEEP: &str = "keep";

/// What a person has entered for one student.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// The points, by the name of the rubric's manual item.
    pub manual: BTreeMap<String, f64>,
    /// The points that take the place of a check's verdict, by the name of the check.
    pub overturned: BTreeMap<String, f64>,
    /// A percentage has been turned into points.
    pub adjustment: Option<f64>,
    /// A score that takes the place of all other points.
    pub score: Option<f64>,
    /// Whether the checks' points stand, even for a game that barely runs.
    pub keeps_a_low_score: bool,
    pub comment: String,
    /// The stamp of the work that the row is for, if it names one.
    pub stamp: String,
    /// Whether the student's row was filled for other work. Then all else here is empty.
    pub is_for_other_work: bool,
}

impl Marks {
    pub fn is_blank(&self) -> bool {
        self.to_string().is_empty()
    }
}

/// All that is entered, such as `style 15, adjustment -2`.
impl fmt::Display for Marks {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        for (name, &points) in self.manual.iter().chain(&self.overturned) {
            parts.push(format!("{name} {}", number(points)));
        }
        parts.extend(
            self.adjustment
                .map(|points| format!("adjustment {}", number(points))),
        );
        parts.extend(self.score.map(|points| format!("score {}", number(points))));
        if self.keeps_a_low_score {
            parts.push(format!("score {KEEP}"));
        }
        if !self.comment.is_empty() {
            parts.push(format!("comment {:?}", self.comment));
        }
        if self.is_for_other_work {
            parts.push("filled for other work".into());
        }
        formatter.write_str(&parts.join(", "))
    }
}

/// The heading of the stamps. A manual item of that name has come first, and keeps it.
pub fn stamp_heading(rubric: &Rubric) -> &'static str {
    if rubric
        .manual
        .keys()
        .any(|item| item.eq_ignore_ascii_case("work"))
    {
        "#work"
    } else {
        "work"
    }
}

fn headings(rubric: &Rubric) -> Vec<&str> {
    let mut headings = vec!["id", "student"];
    headings.extend(rubric.manual.keys().map(String::as_str));
    headings.extend(["adjustment", "score", "comment", stamp_heading(rubric)]);
    headings
}

/// A sheet to fill in, with a row for each student.
pub fn blank(mut class: Vec<&Named>, rubric: &Rubric) -> Result<Vec<u8>> {
    // Without a byte-order mark, Excel garbles the names.
    let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let headings = headings(rubric);
    table.write_record(headings.iter().map(|heading| never_a_formula(heading)))?;
    class.sort_by_cached_key(|named| named.sort_key());
    for Named {
        student,
        name,
        stamp,
        ..
    } in class
    {
        let mut cells = vec![never_a_formula(student.key()), never_a_formula(name)];
        cells.resize(headings.len() - 1, String::new());
        cells.push(stamp.clone());
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}

/// Each student's marks, in the order of the class. A student without a row in the sheet has `None`.
pub fn read(path: &Path, class: &[&Named], rubric: &Rubric) -> Result<Vec<Option<Marks>>> {
    let shown = path.display();
    let file = files::read_within(path, sheet::MOST_MEGABYTES)
        .with_context(|| format!("cannot read the marks {shown}"))?;
    parse(&file, class, rubric).with_context(|| format!("cannot use the marks {shown}"))
}

fn parse(file: &[u8], class: &[&Named], rubric: &Rubric) -> Result<Vec<Option<Marks>>> {
    let sheet = Sheet::read(file, &["id", "student"])?;
    check_header(&sheet, rubric).with_context(|| format!("row {}", sheet.header.number))?;
    let known = Known::new(class);
    let mut all = vec![None; class.len()];
    let mut faults = Vec::new();
    for row in &sheet.rows {
        if let Err(fault) = enter_row(&sheet, row, rubric, &known, &mut all) {
            faults.push(format!("\n  row {}: {fault:#}.", row.number));
        }
        if faults.len() == MOST_FAULTS {
            break;
        }
    }
    if !faults.is_empty() {
        bail!("fix these rows, and run this again:{}", faults.concat());
    }
    Ok(all)
}

fn check_header(sheet: &Sheet, rubric: &Rubric) -> Result<()> {
    let mut known = headings(rubric);
    let usual = known.join(", ");
    known.extend(rubric.checks.iter().map(|check| check.name));
    let known_columns: Vec<usize> = known.iter().filter_map(|own| sheet.find(own)).collect();
    for (column, heading) in sheet.header.texts().enumerate() {
        if heading.is_empty() || known_columns.contains(&column) {
            continue;
        }
        if sheet.find(heading) != Some(column) {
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
    known: &Known,
    all: &mut [Option<Marks>],
) -> Result<()> {
    let marks = marks_in(sheet, row, rubric)?;
    let is_blank = marks.is_blank();
    let student = match known.find(sheet.cell(row, "id"), sheet.cell(row, "student")) {
        Ok(student) => student,
        // A student who has left the course may keep an empty row.
        Err(_) if is_blank => return Ok(()),
        Err(error) => return Err(error),
    };
    let named = known.class[student];
    if named.student.is_absent && !is_blank && marks.score.is_none() {
        bail!(
            "{} handed in nothing, so their row needs a score",
            named.name
        );
    }
    let earlier = all[student].get_or_insert_default();
    if earlier.is_blank() {
        *earlier = marks;
    } else if *earlier != marks && !is_blank {
        let name = &named.name;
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
        keeps_a_low_score: sheet.cell(row, "score").eq_ignore_ascii_case(KEEP),
        comment: sheet.cell(row, "comment").into(),
        stamp: sheet.cell(row, stamp_heading(rubric)).to_lowercase(),
        ..Marks::default()
    };
    if !marks.keeps_a_low_score {
        marks.score = points_or_share(sheet, row, "score", 0.0, rubric.total())?;
    }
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

/// The adjustment in points. A share needs its sign, since `20%` could be meant as a penalty.
fn adjustment(sheet: &Sheet, row: &Record, total: f64) -> Result<Option<f64>> {
    let points = points_or_share(sheet, row, "adjustment", -total, total)?;
    let text = sheet.cell(row, "adjustment");
    if text.ends_with('%') && !text.contains('+') && points > Some(0.0) {
        bail!(
            "the adjustment {text} has no sign. Write -{text} to take it off, or '+{text} to add it"
        );
    }
    Ok(points)
}

/// The points under this heading, which may be written as a percentage of the `total`.
fn points_or_share(
    sheet: &Sheet,
    row: &Record,
    heading: &str,
    least: f64,
    total: f64,
) -> Result<Option<f64>> {
    let text = sheet.cell(row, heading);
    let Some(percent) = text.strip_suffix('%') else {
        return points(sheet, row, heading, least, total);
    };
    let least = 100.0 * least / total;
    match sheet::number(percent, 100.0) {
        Ok(percent) if (least.round()..=100.0).contains(&percent) => {
            Ok(Some(total * percent / 100.0))
        }
        _ => bail!("{heading} takes {}% to 100%, not {text}", number(least)),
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

/// Finds students by the texts that a row may have for them.
struct Known<'a> {
    class: &'a [&'a Named],
    /// The indexes of the students with each id.
    by_id: HashMap<String, Vec<usize>>,
    /// The same for each id, name in the download and name in the gradebook.
    by_name: HashMap<String, Vec<usize>>,
}

impl Known<'_> {
    fn new<'a>(class: &'a [&Named]) -> Known<'a> {
        let mut by_id: HashMap<String, Vec<usize>> = HashMap::new();
        let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, Named { student, name, .. }) in class.iter().enumerate() {
            by_id
                .entry(comparable(student.key()))
                .or_default()
                .push(index);
            for name in [student.key(), &student.name, name] {
                let indexes = by_name.entry(comparable(name)).or_default();
                indexes.push(index);
                indexes.dedup();
            }
        }
        Known {
            class,
            by_id,
            by_name,
        }
    }

    /// The index of the student with this id, or with this name if the id is empty.
    fn find(&self, id: &str, name: &str) -> Result<usize> {
        let (heading, text, indexes) = match (id, name) {
            ("", "") => bail!("it names no student. Fill in the id"),
            ("", name) => ("student", name, &self.by_name),
            (id, _) => ("id", id, &self.by_id),
        };
        let mut found = indexes.get(&comparable(text)).cloned().unwrap_or_default();
        let namesakes = self
            .by_name
            .get(&comparable(name))
            .cloned()
            .unwrap_or_default();
        // A team also answers to the names of its members, which are part of the name that is shown.
        let answers =
            |index: &usize| self.class[*index].name.contains(name) || namesakes.contains(index);
        // In Moodle, a team's number may also be that of a participant who handed in nothing.
        if found
            .iter()
            .any(|&index| self.class[index].student.is_absent)
        {
            kinds::prefer(&mut found, answers);
            kinds::prefer(&mut found, |&index| !self.class[index].student.is_absent);
        }
        let student = match found[..] {
            [only] => only,
            [] => bail!(
                "no submission has the {heading} {text:?}. Use one from grades.csv, or delete the row. \
                 A student who handed in nothing must be in the --gradebook"
            ),
            _ => {
                bail!("several submissions have the {heading} {text:?}. Give each an id of its own")
            }
        };
        // One column was sorted without the others, or a member's number was taken for the team's.
        if !answers(&student) && (0..self.class.len()).any(|other| answers(&other)) {
            bail!("the id {text:?} is not that of {name:?}. Correct one of the two");
        }
        Ok(student)
    }
}

/// An id or name without what the blank sheet or a spreadsheet may have changed.
fn comparable(text: &str) -> String {
    sheet::id(&text::one_line(text).replace(";'", ";"))
}
