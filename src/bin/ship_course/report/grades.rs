//! `grades.csv`.

use anyhow::Result;

use super::{Row, number};
use crate::rubric::Rubric;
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
        let (student, marks) = (row.named.student, row.marks);
        let mut cells = vec![
            never_a_formula(&student.name),
            never_a_formula(&student.id),
            student.is_late.to_string(),
            row.status.name().to_string(),
            cell(row.score),
            number(rubric.total()),
        ];
        cells.extend(row.points.iter().flatten().copied().map(number));
        cells.resize(COLUMNS.len() + rubric.checks.len(), String::new());
        cells.extend(
            rubric
                .manual
                .keys()
                .map(|item| cell(marks.manual.get(item).copied())),
        );
        cells.extend([cell(marks.adjustment), never_a_formula(&marks.comment)]);
        table.write_record(&cells[..headings.len()])?;
    }
    Ok(table.into_inner()?)
}
