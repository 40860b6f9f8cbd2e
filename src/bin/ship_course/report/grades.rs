//! `grades.csv`.

use anyhow::Result;

use super::{Row, number};
use crate::rubric::Rubric;
use crate::text;

pub const COLUMNS: [&str; 6] = ["student", "id", "late", "status", "score", "max_score"];

pub fn csv(rows: &[Row], rubric: &Rubric) -> Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(
        COLUMNS
            .into_iter()
            .chain(rubric.checks.iter().map(|check| check.name)),
    )?;
    for row in rows {
        let mut cells = vec![
            never_a_formula(&row.student.name),
            never_a_formula(&row.student.id),
            row.student.is_late.to_string(),
            row.status.name().to_string(),
            row.score().map(number).unwrap_or_default(),
            number(rubric.total()),
        ];
        cells.extend(row.points.iter().flatten().copied().map(number));
        cells.resize(COLUMNS.len() + rubric.checks.len(), String::new());
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}

/// A spreadsheet runs a cell that starts like a formula. Some also start a cell at each `;`.
fn never_a_formula(name: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    text::one_line(name)
        .split_inclusive(';')
        .map(guard)
        .collect()
}
