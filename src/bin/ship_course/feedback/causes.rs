//! Gathers the failed checks by their causes, so that each cause is explained once.

use super::lines::{Lines, Style};
use super::outcome::Outcome;
use super::review::Review;
use super::{failures, hints, reviews};
use crate::checks::probes::finding;
use crate::course::{Exercise, Functions, Group, Rubric};
use crate::model::{Check, Failure, Kind};
use crate::starter::OWN_TESTS;

/// One cause in detail never takes more lines than this.
pub const MOST_LINES: usize = 60;

/// The failed checks that have one cause.
pub struct Cause<'a> {
    rubric: &'a Rubric,
    /// The check that names the mistake, and its failure.
    pub check: &'a Check,
    pub failure: &'a Failure,
    /// All the checks with this cause, in the rubric's order.
    pub checks: Vec<&'a Check>,
    /// The names of the checks that this cause has kept from being tried. The other `checks` were tried, and have failed.
    pub untried: Vec<&'a str>,
}

/// Some checks of one cause, which have either all failed or all gone untried.
pub struct Loss {
    pub points: f64,
    /// The checks by name, as far as they fit in a line.
    pub names: String,
    pub is_untried: bool,
}

/// The causes in the order in which to fix them.
pub fn all<'a>(outcome: &'a Outcome, rubric: &'a Rubric) -> Vec<Cause<'a>> {
    let mut causes: Vec<Cause> = Vec::new();
    for (check, failure) in outcome.results(rubric) {
        let Some(failure) = failure else { continue };
        let same = causes
            .iter()
            .position(|cause| cause.failure.has_same_cause(failure));
        let index = same.unwrap_or(causes.len());
        if same.is_none() {
            causes.push(Cause {
                rubric,
                check,
                failure,
                checks: Vec::new(),
                untried: Vec::new(),
            });
        }
        let cause = &mut causes[index];
        cause.checks.push(check);
        if failure.is_untried() {
            cause.untried.push(check.name);
        }
        if cause.failure.is_consequence && !failure.is_consequence {
            cause.check = check;
            cause.failure = failure;
        }
    }
    causes
}

/// One line on why a submission was not graded, or else on its first failure.
pub fn in_one_line(outcome: &Outcome, rubric: &Rubric) -> String {
    let words = match (&outcome.review, &outcome.assessment.stop) {
        (Some(review), _) if !matches!(review, Review::BarelyRuns) => reviews::reason(review),
        (_, Some(stop)) => reviews::why_stopped(stop),
        _ => first_failure(outcome, rubric).unwrap_or_default(),
    };
    // The message of an error may go on with all that some tool has printed.
    words.lines().next().unwrap_or_default().into()
}

fn first_failure(outcome: &Outcome, rubric: &Rubric) -> Option<String> {
    let mut failed = Vec::new();
    for check in &rubric.checks {
        if let Some(failure) = outcome.assessment.failure(check.name) {
            failed.push((check.name, failure));
        }
    }
    let (name, failure) = failed
        .into_iter()
        .min_by_key(|(_, failure)| failure.is_consequence)?;
    Some(format!("{name}: {}", failures::summary(failure)))
}

impl Cause<'_> {
    pub fn lost(&self) -> f64 {
        self.checks.iter().map(|check| check.points).sum()
    }

    /// One loss for the checks that have failed, and then one for those that could not be tried. An empty loss is left out.
    pub fn losses(&self) -> Vec<Loss> {
        let mut losses = Vec::new();
        for is_untried in [false, true] {
            let mut checks = self.checks.clone();
            checks.retain(|check| self.untried.contains(&check.name) == is_untried);
            checks.sort_by_key(|check| check.name != self.check.name);
            let names = match checks.len() {
                0 => continue,
                1..=5 => Vec::from_iter(checks.iter().map(|check| check.name)).join(", "),
                count => format!("{} and {} more checks", checks[0].name, count - 1),
            };
            losses.push(Loss {
                points: checks.iter().map(|check| check.points).sum(),
                names,
                is_untried,
            });
        }
        losses
    }

    /// The page that teaches the wrong function, if the check is an exercise's.
    pub fn page(&self) -> Option<&str> {
        let own = self
            .failure
            .explanation()
            .and_then(|told| told.page.as_deref());
        own.or(self.exercise().map(|exercise| exercise.page))
    }

    /// The heading above the explanation. `place` is the name of the check, or of its step or part.
    pub fn title(&self, place: &str) -> Lines {
        let title = match self.failure.explanation() {
            Some(told) => {
                finding::title(&told.functions, self.failure.kind == Kind::Unwritten, place)
            }
            None => format!(
                "== {}: {} ==",
                self.check.name,
                failures::title(self.failure)
            ),
        };
        let mut lines = Lines::default();
        lines.add_styled(Style::Title, &title);
        lines
    }

    /// The whole explanation, in at most `most` lines.
    pub fn explained(&self, most: usize) -> Lines {
        let mut start = self.title(self.check.name);
        let mut end = Lines::default();
        if let Some(page) = self.page() {
            end.add(&format!("Read {page}"));
        } else if let Some((file, functions)) = self.testing_main() {
            end.add(&format!("Edit {file}: {}", functions.join(", ")));
        } else if self.is_of_own_tests() {
            end.add(&format!("Edit {OWN_TESTS}"));
        }
        end.append(failures::replay(self.failure));
        if self.failure.explanation().is_some() {
            start.append(failures::detail(self.failure));
            start.append(end);
            return start;
        }
        end.gap();
        // A check's own rule and hint say nothing about a crash, or about a class that does not build.
        let mut hint = hints::for_failure(self.failure).unwrap_or_default();
        if self.exercise().is_none() && !self.failure.is_breakdown() && !self.failure.is_consequence
        {
            start.gap();
            start.labelled("Rule:", &self.rubric.rule(self.check));
            if hint.is_empty() {
                hint = self.check.hint;
            }
        }
        if !hint.is_empty() {
            end.labelled("Hint:", hint);
        }
        // The detail has an empty line on each side.
        let taken = start.count() + end.count() + 2;
        start.paragraph(failures::detail(self.failure).cut(most.saturating_sub(taken)));
        start.paragraph(end);
        start
    }

    pub fn exercise(&self) -> Option<&'static Exercise> {
        let mut exercises = self.rubric.assignment.exercises();
        let (_, exercise) = exercises.find(|(_, own)| own.check.name == self.check.name)?;
        Some(exercise)
    }

    pub fn is_of_own_tests(&self) -> bool {
        let check = self.rubric.own_tests();
        check.is_some_and(|check| check.name == self.check.name)
    }

    /// The file and the functions of the student's testing `main`, if the check judges that `main`.
    fn testing_main(&self) -> Option<Functions> {
        for group in self.rubric.assignment.groups {
            if let Group::FaultyClasses(faulty) = group
                && group.checks().iter().any(|own| own.name == self.check.name)
            {
                return Some(faulty.main);
            }
        }
        None
    }
}
