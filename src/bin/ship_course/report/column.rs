//! Chooses the gradebook's column for the scores, but only where it has no rival.

use anyhow::{Result, bail};

use crate::platforms::{Column, Roster};
use crate::sheet::Sheet;

/// Excused, and not assigned.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

/// What the results folder knows of the last gradebook that was filled.
pub enum EarlierColumn {
    None,
    /// The same checks went into the column with this heading.
    Kept(String),
    /// It may have been for this assignment, or for the week before.
    InDoubt,
}

/// An index into the roster's assignments.
pub fn choose(
    sheet: &Sheet,
    roster: &Roster,
    asked: Option<&str>,
    earlier: &EarlierColumn,
) -> Result<usize> {
    let all = &roster.assignments;
    let heading = |column: &Column| sheet.header.text(column.index);
    let those = |test: &dyn Fn(&Column) -> bool| -> Vec<usize> {
        (0..all.len()).filter(|&index| test(&all[index])).collect()
    };
    let chosen = match (asked.map(str::to_lowercase), earlier) {
        (Some(asked), _) => those(&|column| {
            [heading(column), &column.title]
                .iter()
                .any(|name| name.to_lowercase() == asked.trim())
        }),
        _ if all.len() == 1 => vec![0],
        (None, EarlierColumn::Kept(kept)) => those(&|column| heading(column) == kept),
        (None, EarlierColumn::InDoubt) => Vec::new(),
        (None, EarlierColumn::None) => those(&|column| is_the_open_one(sheet, roster, column)),
    };
    let headings: Vec<&str> = all.iter().map(heading).collect();
    match (&chosen[..], asked) {
        ([only], _) => Ok(*only),
        _ if all.is_empty() => {
            bail!("it has no column for an assignment. Create the assignment, and export again.")
        }
        ([], Some(asked)) => {
            bail!(
                "it has no column {asked:?} for an assignment, only {headings:?}. Name one with --column."
            )
        }
        _ => bail!("the scores could go in any of {headings:?}. Name one with --column."),
    }
}

/// Whether it is wholly empty, while each other is mostly filled and not named after ships.
fn is_the_open_one(sheet: &Sheet, roster: &Roster, candidate: &Column) -> bool {
    roster.assignments.iter().all(|column| {
        let cells = roster
            .people
            .iter()
            .map(|person| sheet.rows[person.row].text(column.index));
        let cells: Vec<&str> = cells.filter(|cell| !is_exempt(cell)).collect();
        let filled = cells.iter().filter(|cell| !is_empty(roster, cell)).count();
        if column.index == candidate.index {
            filled == 0
        } else {
            2 * filled > cells.len() && !column.title.to_lowercase().contains("ship")
        }
    })
}

pub fn is_exempt(cell: &str) -> bool {
    EXEMPT.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub fn is_empty(roster: &Roster, cell: &str) -> bool {
    cell.is_empty() || roster.placeholders.contains(&cell)
}
