//! Reads the marks sheet, in which a person gives manual points, adjusts or replaces scores, and comments.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::course::Rubric;
use crate::feedback::phrases::number;
use crate::files::text;
use crate::sheet::{self, Record, Sheet};

/// In place of a score, this word accepts what the checks have given. It changes no other score, so the instructor may write it in every row.
pub const KEEP: &str = "keep";

/// What a person has entered for one student.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// The points, by the name of the rubric's manual item.
    pub manual: BTreeMap<String, f64>,
    /// The points that take the place of a check's verdict, by the name of the check.
    pub overturned: BTreeMap<String, f64>,
    /// The adjustment in points, even if the sheet has a percentage.
    pub adjustment: Option<f64>,
    /// A score that takes the place of all other points.
    pub score: Option<f64>,
    /// Whether the checks' points stand, even for a game that barely runs.
    pub keeps_a_low_score: bool,
    pub comment: String,
    /// If the student's marks were all given for other work, this says what they were. Then all else here is empty.
    pub for_other_work: Option<String>,
}

impl Marks {
    /// Each filled cell, as its heading and its text.
    pub fn cells(&self) -> Vec<(String, String)> {
        let mut cells = Vec::new();
        for (name, &points) in self.manual.iter().chain(&self.overturned) {
            cells.push((name.clone(), number(points)));
        }
        for (heading, points) in [("adjustment", self.adjustment), ("score", self.score)] {
            cells.extend(points.map(|points| (heading.into(), number(points))));
        }
        if self.keeps_a_low_score {
            cells.push(("score".into(), KEEP.into()));
        }
        if !self.comment.is_empty() {
            cells.push(("comment".into(), format!("{:?}", self.comment)));
        }
        cells
    }

    pub fn is_blank(&self) -> bool {
        *self == Marks::default()
    }

    /// Whether the row has more than a `keep`, which may have been filled down without a look at the work.
    pub fn is_judged(&self) -> bool {
        self.cells().iter().any(|(_, text)| text != KEEP)
    }
}

/// Such as `style 15, adjustment -2`.
pub fn in_words(cells: &[(String, String)]) -> String {
    let parts = cells
        .iter()
        .map(|(heading, text)| format!("{heading} {text}"));
    parts.collect::<Vec<_>>().join(", ")
}

/// The heading of the column with the stamps. It is `work`, unless the rubric has a manual item of that name.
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

/// The headings of a sheet that `grade` writes. The score's heading shows the maximum, so that nobody takes points for per cent.
pub fn headings(rubric: &Rubric) -> Vec<String> {
    let score = format!("score (of {})", number(rubric.total()));
    let mut headings = vec!["id", "student"];
    headings.extend(rubric.manual.keys().map(String::as_str));
    headings.extend(["adjustment", &score, "comment", stamp_heading(rubric)]);
    headings.into_iter().map(String::from).collect()
}

/// The sheet's own heading for the scores, which may show any maximum or none.
pub fn score_heading(sheet: &Sheet) -> &str {
    let mut headings = sheet.header.texts();
    let with_maximum = headings.find(|heading| heading.to_lowercase().starts_with("score (of "));
    with_maximum.unwrap_or("score")
}

/// The heading under which a check's verdict is overturned: its name, with or without the word "check" before it.
fn check_heading(sheet: &Sheet, check: &str) -> String {
    let in_full = format!("check {check}");
    if sheet.find(&in_full).is_some() {
        return in_full;
    }
    check.into()
}

pub fn check_header(sheet: &Sheet, rubric: &Rubric) -> Result<()> {
    let mut known = headings(rubric);
    let usual = known.join(", ");
    known.push(score_heading(sheet).into());
    known.extend(
        rubric
            .checks
            .iter()
            .map(|check| check_heading(sheet, check.name)),
    );
    let known_columns: Vec<usize> = known.iter().filter_map(|own| sheet.find(own)).collect();
    for (column, heading) in sheet.header.texts().enumerate() {
        // A game has a check of this name, but to many instructors the word means the whole score.
        let is_surely_the_check = heading == "marks" && sheet.find(score_heading(sheet)).is_some();
        if heading.eq_ignore_ascii_case("marks")
            && !is_surely_the_check
            && rubric.names().contains(&"marks".into())
        {
            bail!(
                "the column {heading:?} may mean the whole score, or the check that is called marks. \
                 Rename it to \"score\", or to \"check marks\"."
            );
        }
        if heading.is_empty() || known_columns.contains(&column) {
            continue;
        }
        if sheet.find(heading) != Some(column) || heading.eq_ignore_ascii_case("score") {
            bail!("the column {heading:?} is there twice. Keep only one of the two.");
        }
        bail!(
            "a marks sheet can have no column {heading:?}, only {usual} and the checks that have points. Did you mean {:?}? \
             For points of your own, add the column's name to the rubric's [manual] table.",
            text::nearest(heading, known.iter().map(String::as_str))
        );
    }
    Ok(())
}

pub fn marks_in(sheet: &Sheet, row: &Record, rubric: &Rubric) -> Result<Marks> {
    for (column, text) in row.texts().enumerate() {
        if !text.is_empty() && sheet.header.text(column).is_empty() {
            bail!(
                "{text:?} is under no heading. If it belongs to the cell before it, put the whole cell in quotes"
            );
        }
    }
    let (cells, columns) = (row.texts().count(), sheet.header.texts().count());
    if cells > columns {
        bail!(
            "it has {cells} cells under {columns} headings. Write a number such as 17,5 as 17.5, or put it in quotes"
        );
    }
    let heading = score_heading(sheet);
    let score = sheet.cell(row, heading);
    let mut marks = Marks {
        adjustment: adjustment(sheet.cell(row, "adjustment"), rubric.total())?,
        keeps_a_low_score: score.eq_ignore_ascii_case(KEEP),
        comment: sheet.cell(row, "comment").into(),
        ..Marks::default()
    };
    if !marks.keeps_a_low_score {
        marks.score = points_or_share(score, heading, 0.0, rubric.total())?;
    }
    let is_out_of_date = heading != "score" && !headings(rubric).contains(&heading.to_lowercase());
    if is_out_of_date && marks.score > Some(0.0) && !score.ends_with('%') {
        let total = number(rubric.total());
        bail!(
            "{score} stands under {heading:?}, but the rubric now has {total} points. \
             Correct the scores in that column, and rename it to \"score (of {total})\""
        );
    }
    for (item, &most) in &rubric.manual {
        if let Some(points) = points(sheet.cell(row, item), item, 0.0, most)? {
            marks.manual.insert(item.clone(), points);
        }
    }
    for check in &rubric.checks {
        let heading = check_heading(sheet, check.name);
        if let Some(points) = points(sheet.cell(row, &heading), &heading, 0.0, check.points)? {
            marks.overturned.insert(check.name.into(), points);
        }
    }
    Ok(marks)
}

/// The adjustment in points. A percentage needs its sign, since `20%` could be meant as a penalty.
fn adjustment(text: &str, total: f64) -> Result<Option<f64>> {
    let points = points_or_share(text, "adjustment", -total, total)?;
    if text.ends_with('%') && !text.contains('+') && points > Some(0.0) {
        bail!(
            "the adjustment {text} has no sign. Write -{text} to take it off, or '+{text} to add it"
        );
    }
    Ok(points)
}

/// Reads the points in a cell, which may be written as a percentage of the `total`.
fn points_or_share(text: &str, heading: &str, least: f64, total: f64) -> Result<Option<f64>> {
    let Some(percent) = text.strip_suffix('%') else {
        return points(text, heading, least, total);
    };
    let least = 100.0 * least / total;
    match sheet::number(percent, 100.0) {
        Ok(percent) if (least.round()..=100.0).contains(&percent) => {
            Ok(Some(total * percent / 100.0))
        }
        _ => bail!("{heading} takes {}% to 100%, not {text}", number(least)),
    }
}

/// Reads the number in a cell, unless the cell is empty. The `heading` is for the error.
fn points(text: &str, heading: &str, least: f64, most: f64) -> Result<Option<f64>> {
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
