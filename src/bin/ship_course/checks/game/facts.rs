//! The separate things that a log says. Each check compares only some, and is blind to the rest.

use ship_sinking::game::{COLUMNS, ROWS, SHIPS};
use ship_sinking::sea::{Mode, Sea};

use super::logs::Part;
use super::pieces::{Kind, Piece};
use super::trial::{Difference, Trial};
use crate::run::End;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Opening,
    Layout,
    /// Every shot is reported, as the hit or miss that it is.
    Outcomes,
    Prompts,
    Complaints,
    MissCount,
    HitCount,
    Destroyed,
    Repeat,
    SeaEachTurn,
    Marks,
    /// Which ships are shown while the game goes on.
    Letters,
    Ending,
    ShotCount,
    FinalSea,
    Status,
}

/// How many times a fact was found to hold, or else the first place where it does not.
pub type Finding = Result<usize, Difference>;

/// Whether a part is right. `None` means that the fact does not occur in it.
type Test<'a> = &'a dyn Fn(&Part, &Part) -> Option<bool>;

impl Fact {
    pub fn compare(self, trial: &Trial) -> Finding {
        let in_turns = |summary, test: Test| each(trial.turns(), summary, test);
        let at_close = |summary, test: Test| each(trial.close(), summary, test);
        let next = trial.in_step + 1;
        let is_letter = |cell: char| trial.fleet.letters.contains(&cell);
        let same_marks = |actual: char, expected: char| {
            let mark = |cell| if is_letter(cell) { '.' } else { cell };
            mark(actual) == mark(expected)
        };
        let same_letters = |actual: char, expected: char| {
            let is_mark = |cell| cell != '.' && !is_letter(cell);
            actual == expected || is_mark(actual) || is_mark(expected)
        };
        match self {
            Fact::Opening => {
                let kinds = |part: &Part| {
                    let mut kinds = part.kinds(|kind| {
                        matches!(kind, Kind::Greeting | Kind::Goal | Kind::ModePrompt)
                    });
                    kinds.dedup();
                    kinds
                };
                let is_right = kinds(&trial.actual.parts[0]) == kinds(&trial.expected.parts[0]);
                holds(
                    is_right,
                    0,
                    "the greeting, the goal or the question is missing",
                )
            }
            Fact::Layout => {
                let is_right = trial.actual.seas().next().is_some_and(is_laid_out);
                holds(is_right, 1, "the sea is missing, or laid out wrongly")
            }
            Fact::Outcomes => {
                let turn = trial
                    .actual
                    .parts
                    .get(next)
                    .filter(|_| next <= trial.actual.shots());
                let is_hit_due = trial.expected.parts[next].is_hit();
                let summary = match turn.map(Part::is_hit) {
                    None => "a shot is not reported",
                    Some(true) if !is_hit_due => "a hit is reported where a miss is due",
                    Some(false) if is_hit_due => "a miss is reported where a hit is due",
                    Some(_) => "a good answer is refused",
                };
                holds(trial.in_step == trial.expected.shots(), next, summary)
            }
            Fact::Prompts => in_turns("the wrong prompt is shown", &|actual, expected| {
                Some(actual.kinds(Kind::is_prompt) == expected.kinds(Kind::is_prompt))
            }),
            Fact::Complaints => in_turns("a bad answer gets no message", &|actual, expected| {
                Some(actual.count(Kind::Complaint) == expected.count(Kind::Complaint))
            }),
            Fact::MissCount => in_turns("the count of misses is wrong", &|actual, expected| {
                let due = expected.find(Kind::Miss)?.numbers()[0];
                let counts: Vec<_> = actual
                    .all(Kind::Miss)
                    .filter_map(|miss| miss.numbers().first().copied())
                    .collect();
                Some(counts == [due])
            }),
            Fact::HitCount => in_turns(
                "the ship's letter or its count of hits is wrong",
                &|actual, expected| {
                    let due = expected.find(Kind::HitCount)?;
                    let letter = due.text.split(' ').nth(1)?;
                    let has_letter = |line: &Piece| {
                        line.text
                            .split(|sign: char| !sign.is_alphanumeric())
                            .any(|word| word == letter)
                    };
                    let line = actual.find(Kind::HitCount);
                    Some(line.is_some_and(|line| {
                        line.numbers() == due.numbers()
                            && (has_letter(line) || !letter.starts_with(char::is_alphanumeric))
                    }))
                },
            ),
            Fact::Destroyed => in_turns(
                "a hit and a ship's last hit are mixed up",
                &|actual, expected| {
                    let verdicts = |part: &Part| {
                        part.kinds(|kind| matches!(kind, Kind::Hit | Kind::Destroyed))
                    };
                    expected
                        .is_hit()
                        .then(|| verdicts(actual) == verdicts(expected))
                },
            ),
            Fact::Repeat => in_turns(
                "a repeated shot is not told from a new one",
                &|actual, expected| {
                    let lines =
                        |part: &Part| part.kinds(|kind| matches!(kind, Kind::Repeat | Kind::Miss));
                    Some(lines(actual) == lines(expected))
                },
            ),
            Fact::SeaEachTurn => in_turns("the sea is not shown exactly once", &|actual, _| {
                Some(actual.count(Kind::Sea) == 1)
            }),
            Fact::Marks => each(
                trial.turns().chain(trial.close()),
                "a mark on the sea is wrong",
                &|actual, expected| {
                    let (actual, expected) = (
                        actual.all(Kind::Sea).last()?,
                        expected.all(Kind::Sea).last()?,
                    );
                    Some(all_cells(actual, expected, same_marks))
                },
            ),
            Fact::Letters => {
                let summary = "the sea shows or hides the wrong ships";
                let is_right = |actual: &Part, expected: &Part| {
                    Some(all_cells(
                        actual.find(Kind::Sea)?,
                        expected.find(Kind::Sea)?,
                        same_letters,
                    ))
                };
                let first = is_right(&trial.actual.parts[1], &trial.expected.parts[1]);
                Ok(holds(first == Some(true), 1, summary)? + in_turns(summary, &is_right)?)
            }
            Fact::Ending => holds(
                trial.ends_alike(),
                next,
                "the game does not end when and how it should",
            ),
            Fact::ShotCount => at_close("a number in the last message is wrong", &|_, _| {
                let (actual, expected) = (trial.actual.ending()?, trial.expected.ending()?);
                // A fleet of another size has its own check.
                let skip =
                    usize::from(expected.kind == Kind::Won && trial.fleet.ships.len() != SHIPS);
                Some(actual.numbers().get(skip..) == expected.numbers().get(skip..))
            }),
            Fact::FinalSea => at_close(
                "the game does not close with the sea in cheat mode",
                &|actual, expected| {
                    let [sea] = actual.closing_seas()[..] else {
                        return Some(false);
                    };
                    let order = actual.kinds(|kind| kind == Kind::Sea || kind.is_ending());
                    Some(
                        order.last() != Some(&Kind::Sea)
                            && all_cells(sea, expected.closing_seas()[0], same_letters),
                    )
                },
            ),
            Fact::Status => at_close("the exit status is not 0", &|_, _| {
                Some(trial.run.end == End::Exited(0))
            }),
        }
    }
}

fn holds(is_right: bool, part: usize, summary: &'static str) -> Finding {
    if is_right {
        Ok(1)
    } else {
        Err(Difference { part, summary })
    }
}

fn each<'a>(
    parts: impl IntoIterator<Item = (usize, &'a Part, &'a Part)>,
    summary: &'static str,
    test: Test,
) -> Finding {
    let mut count = 0;
    for (index, actual, expected) in parts {
        if let Some(is_right) = test(actual, expected) {
            count += holds(is_right, index, summary)?;
        }
    }
    Ok(count)
}

fn all_cells(actual: &Piece, expected: &Piece, agree: impl Fn(char, char) -> bool) -> bool {
    let (actual, expected) = (actual.cells.concat(), expected.cells.concat());
    actual.len() == expected.len()
        && actual
            .into_iter()
            .zip(expected)
            .all(|(actual, expected)| agree(actual, expected))
}

/// Whether it is the reference's empty sea, but for its own ships.
fn is_laid_out(sea: &Piece) -> bool {
    let mut cells = sea.cells.iter().flatten();
    let empty = Sea::new(ROWS, COLUMNS).render(Mode::Play);
    let fill = |letter| {
        if letter == '.' {
            cells.next().copied().unwrap_or(letter)
        } else {
            letter
        }
    };
    sea.text == empty.trim_end().chars().map(fill).collect::<String>()
}
