//! Chooses the gradebook's column for the scores, but only where no other could be meant.

use anyhow::{Result, bail};

use crate::platforms::{Column, Roster};
use crate::sheet::Sheet;

/// Canvas writes these for a student who is excused, and for one who was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

/// What the results folder knows of the last gradebook that was filled.
pub enum EarlierColumn {
    /// No gradebook has been filled there.
    None,
    /// The same checks went into the column with this heading.
    Kept(String),
    /// One was filled from other checks, which may be this assignment's or those of the week before.
    InDoubt,
}

/// `asked` is what the instructor has given after `--column`.
pub fn choose<'a>(
    sheet: &Sheet,
    roster: &'a Roster,
    asked: Option<&str>,
    earlier: &EarlierColumn,
) -> Result<&'a Column> {
    if roster.assignments.is_empty() {
        bail!("it has no column for an assignment. Create the assignment, and export again.");
    }
    let mut headings = Vec::new();
    let mut candidates = Vec::new();
    for column in &roster.assignments {
        let heading = sheet.header.text(column.index);
        let is_candidate = if let Some(asked) = asked {
            let asked = asked.trim().to_lowercase();
            heading.to_lowercase() == asked || column.title.to_lowercase() == asked
        } else {
            match earlier {
                _ if roster.assignments.len() == 1 => true,
                EarlierColumn::None => is_the_only_open_one(sheet, roster, column),
                EarlierColumn::Kept(kept) => heading == kept,
                EarlierColumn::InDoubt => false,
            }
        };
        headings.push(heading);
        if is_candidate {
            candidates.push(column);
        }
    }
    match (&candidates[..], asked) {
        ([only], _) => Ok(only),
        ([], Some(asked)) => bail!(
            "it has no column {asked:?} for an assignment, only {headings:?}. Name one with --column."
        ),
        _ => bail!("the scores could go in any of {headings:?}. Name one with --column."),
    }
}

/// Whether the candidate is wholly empty, while each other column is mostly filled and not named after ships.
fn is_the_only_open_one(sheet: &Sheet, roster: &Roster, candidate: &Column) -> bool {
    roster.assignments.iter().all(|column| {
        let mut empty = 0;
        let mut filled = 0;
        for person in &roster.people {
            let cell = sheet.rows[person.row].text(column.index);
            if is_empty(roster, cell) {
                empty += 1;
            } else if !is_exempt(cell) {
                filled += 1;
            }
        }
        if column.index == candidate.index {
            filled == 0
        } else {
            filled > empty && !column.title.to_lowercase().contains("ship")
        }
    })
}

pub fn is_exempt(cell: &str) -> bool {
    EXEMPT.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub fn is_empty(roster: &Roster, cell: &str) -> bool {
    cell.is_empty() || roster.placeholders.contains(&cell)
}
