//! A sea as a program shows it, right or wrong.

use std::ops::Range;

use ship_sinking::position::Position;

use crate::course::Rules;

pub const WATER: char = '.';

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Row by row, all of one length, with [`WATER`] in place of the program's own sign for it.
    pub cells: Vec<Vec<char>>,
    pub water: char,
    /// The numbers beside the rows, and those above or below the columns. Empty if there are none.
    pub row_numbers: Range<usize>,
    pub column_numbers: Range<usize>,
    /// All its lines, as they were printed.
    pub text: String,
}

/// What to expect of a program's replies. It starts from the rules, and is then learnt from the program.
#[derive(Clone, Copy)]
pub struct Layout {
    pub columns: usize,
    pub last_letter: char,
    pub water: Option<char>,
    /// How many seas a turn shows, such as one with the ships and one with the shots.
    pub seas: usize,
    /// Whether standard error counts among the words. A terminal shows it like any other line.
    pub has_words_in_errors: bool,
}

impl Layout {
    pub fn new(rules: &Rules) -> Layout {
        Layout {
            columns: rules.columns,
            // A program may have been written for the default numbers.
            last_letter: rules.last_letter().max(Rules::default().last_letter()),
            water: None,
            seas: usize::MAX,
            has_words_in_errors: false,
        }
    }
}

impl Grid {
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.cells[0].len())
    }

    /// The number of its first row and column, as far as its labels tell.
    pub fn first_number(&self) -> usize {
        let mut numbers = self.row_numbers.clone().chain(self.column_numbers.clone());
        numbers.next().unwrap_or(0).min(1)
    }

    /// Off the sea there is water.
    pub fn at(&self, cell: Position) -> char {
        let row = self.cells.get(cell.row);
        *row.and_then(|row| row.get(cell.column)).unwrap_or(&WATER)
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let (rows, columns) = self.size();
        (0..rows * columns).map(move |index| Position::new(index / columns, index % columns))
    }

    /// The cells that differ from those of an earlier sea. Without one, they are the marked cells.
    pub fn changes_since(&self, earlier: Option<&Grid>) -> Vec<Position> {
        let changes = self.positions().filter(|&cell| match earlier {
            Some(earlier) => self.at(cell) != earlier.at(cell),
            None => is_mark(self.at(cell)),
        });
        changes.collect()
    }

    /// Adds what another view of the same sea shows. A mark says more than a letter, and a letter more than water.
    pub fn overlay(&mut self, other: &Grid) {
        for cell in self.positions() {
            let own = self.at(cell);
            if own == WATER || (is_mark(other.at(cell)) && !is_mark(own)) {
                self.cells[cell.row][cell.column] = other.at(cell);
            }
        }
        if self.column_numbers.is_empty() {
            self.column_numbers = other.column_numbers.clone();
        }
    }
}

pub fn is_mark(sign: char) -> bool {
    matches!(sign, 'x' | 'X' | '*')
}
