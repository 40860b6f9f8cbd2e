//! The rules of each kind of game, in the order in which a turn is held to them.

use super::moment::{Finding, Moment};
use super::{endings, handout, reports, seas, turns};
use crate::course::Texts;
use Rule::{Gate, Plain};

pub enum Rule {
    Plain(fn(&Moment) -> Option<Finding>),
    /// If such a rule fails, the program's game no longer matches ours, so the rest of that game is not judged.
    Gate(fn(&Moment) -> Option<Finding>),
}

/// A rule that compares the turns of all plain games. It returns its finding with the turn that shows it.
pub type Comparison = for<'a> fn(&[Moment<'a>]) -> Option<(Finding, Moment<'a>)>;

pub struct Book {
    pub rules: &'static [Rule],
    pub comparisons: &'static [Comparison],
}

pub fn for_texts(texts: Texts) -> Book {
    match texts {
        Texts::Handout => HANDOUT,
        Texts::Own => OWN_WORDS,
    }
}

const OWN_WORDS: Book = Book {
    rules: &[
        Gate(seas::opening_sea),
        Plain(seas::layout),
        Plain(seas::ships_by_mode),
        Gate(turns::goes_on),
        Gate(turns::lands),
        Plain(turns::row_first),
        Plain(seas::marks_in_either_case),
        Plain(reports::hit_before_the_last),
        Gate(endings::ends),
        Plain(endings::counts_anywhere),
        Plain(endings::sea_after_quitting),
    ],
    comparisons: &[
        reports::read_differently,
        endings::win_has_own_words,
        endings::counts_are_clear,
    ],
};

const HANDOUT: Book = Book {
    rules: &[
        Plain(handout::welcome),
        Gate(seas::opening_sea),
        Plain(handout::layout),
        Plain(seas::ships_by_mode),
        Gate(handout::same_prompt_again),
        Plain(handout::refusal),
        Gate(turns::goes_on),
        Gate(turns::lands),
        Plain(turns::row_first),
        Plain(handout::prompts_in_time),
        Plain(seas::small_marks),
        Plain(handout::one_sea),
        Plain(reports::every_hit),
        Plain(reports::miss_count),
        Plain(handout::text_of_the_outcome),
        Plain(handout::repeat_is_told),
        Gate(endings::ends),
        Gate(handout::text_of_the_ending),
        Plain(endings::counts_in_the_message),
        Plain(handout::last_sea),
        Plain(handout::last_marks),
        Plain(handout::exit_status),
    ],
    comparisons: &[reports::read_differently, endings::win_has_own_words],
};
