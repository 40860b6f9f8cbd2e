//! Writes `grades.csv`, which has a row for each student.

use anyhow::Result;

use crate::class::scores::row::Row;
use crate::course::Rubric;
use crate::feedback::phrases::number;
use crate::sheet::never_a_formula;

pub const COLUMNS: [&str; 6] = ["student", "id", "late", "status", "score", "max_score"];

/// The columns for adjustments and comments are there only `with_marks`.
pub fn csv(rows: &[Row], rubric: &Rubric, with_marks: bool) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let mut headings = COLUMNS.to_vec();
    headings.extend(rubric.checks.iter().map(|check| check.name));
    headings.extend(rubric.manual.keys().map(String::as_str));
    if with_marks {
        headings.extend(["adjustment", "comment"]);
    }
    table.write_record(headings.iter().map(|heading| never_a_formula(heading)))?;
    let cell = |points: Option<f64>| points.map(number).unwrap_or_default();
    for row in rows {
        let student = &row.named.student;
        let mut cells = vec![
            never_a_formula(&student.name),
            never_a_formula(&student.id),
            student.is_late.to_string(),
            row.status.name().to_string(),
            cell(row.score),
            number(rubric.total()),
        ];
        cells.extend(row.points.iter().copied().map(cell));
        for item in rubric.manual.keys() {
            cells.push(cell(row.marks.manual.get(item).copied()));
        }
        if with_marks {
            cells.push(cell(row.marks.adjustment));
            cells.push(never_a_formula(&row.marks.comment));
        }
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}
