//! What has been learnt about how to talk to one program.

use ship_sinking::position::Position;

use crate::course::Rules;
use crate::whole_game::read::Layout;
use crate::whole_game::script::{Answer, Bad, Move};

pub struct Manners {
    pub layout: Layout,
    /// The rows and columns of its own sea, right or wrong.
    pub size: (usize, usize),
    pub keys: Keys,
    pub opening: Opening,
    /// The answer for the mode that shows the fleet.
    pub revealing: &'static str,
    /// Its own questions, such as a pause or "Play again?", each with an answer that gets past it.
    pub asides: Vec<(String, &'static str)>,
    /// How its questions for a row end, and those for a column. Without any words, any wait may be for a row.
    pub row_question: String,
    pub column_question: String,
}

/// How to get past the questions that come before the first sea.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    /// How many questions come before the question for the mode.
    pub before_the_mode: usize,
    /// The answer to every question but the mode's. It is `None` if there are no such questions.
    pub answer: Option<&'static str>,
}

/// How a program takes its coordinates.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Keys {
    pub is_column_first: bool,
    /// The number of the first row and column.
    pub first: usize,
}

impl Manners {
    /// The manners of a program that does just what the handout says.
    pub fn new(rules: &Rules) -> Manners {
        Manners {
            layout: Layout::new(rules),
            size: rules.size(),
            keys: Keys::default(),
            opening: Opening::default(),
            revealing: "n",
            asides: Vec::new(),
            row_question: String::new(),
            column_question: String::new(),
        }
    }

    pub fn answer_to(&self, question: &str) -> Option<&'static str> {
        let known = self.asides.iter().find(|(known, _)| known == question);
        known.map(|(_, answer)| *answer)
    }

    pub fn is_for_a_column(&self, question: &str) -> bool {
        question.is_empty()
            || (!self.column_question.is_empty() && question.ends_with(&self.column_question))
    }

    pub fn is_for_a_coordinate(&self, question: &str) -> bool {
        question.ends_with(&self.row_question) || self.is_for_a_column(question)
    }
}

impl Keys {
    /// The line to type for one of a move's answers, or `None` for the end of input.
    /// A number is out of range if it is so on a sea of this `size`.
    pub fn line(self, planned: &Move, index: usize, size: (usize, usize)) -> Option<String> {
        let is_second = planned.answers[..index].contains(&Answer::Row);
        let (coordinate, side) = if is_second == self.is_column_first {
            (planned.target.row, size.0)
        } else {
            (planned.target.column, size.1)
        };
        let number = self.first + coordinate;
        Some(match planned.answers[index] {
            Answer::Row | Answer::Column if planned.is_padded => format!("  {number} "),
            Answer::Row | Answer::Column | Answer::UntilItLands => number.to_string(),
            Answer::Bad(Bad::Text(text)) | Answer::Quit(text) => text.into(),
            Answer::Bad(Bad::Suffixed(suffix)) => format!("{number}{suffix}"),
            Answer::Bad(Bad::Below) => (self.first as isize - 1).to_string(),
            Answer::Bad(Bad::Beyond(more)) => (self.first + side + more).to_string(),
            Answer::Bad(Bad::Wrapped(bits)) => (number as u128 + (1 << bits)).to_string(),
            Answer::EndOfInput => return None,
        })
    }

    /// The keys of a program whose shot has `landed` there, when it was given these two numbers.
    pub fn from_a_shot(typed: (usize, usize), landed: Position) -> Option<Keys> {
        for first in [0, 1] {
            let (row, column) = (landed.row + first, landed.column + first);
            if typed == (row, column) || typed == (column, row) {
                return Some(Keys {
                    is_column_first: typed != (row, column),
                    first,
                });
            }
        }
        None
    }
}
