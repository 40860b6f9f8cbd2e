//! What `check` prints: a line for each check, and then what to fix next.

use super::feedback::{self, Group};
use super::{number, results};
use crate::model::{Assessment, Cause, Check, Failure, Status};
use crate::rubric::Rubric;
use crate::text;

const MOST_WARNINGS: usize = 3;

pub struct Progress<'a> {
    /// Without the checks that are only advice.
    pub assessment: Assessment,
    pub rubric: &'a Rubric,
    /// What those checks have found.
    pub advice: String,
    shows_points: bool,
}

impl<'a> Progress<'a> {
    pub fn new(
        mut assessment: Assessment,
        rubric: &'a Rubric,
        advice: &[Check],
        shows_points: bool,
    ) -> Progress<'a> {
        let mut text = String::new();
        for check in advice {
            let own = assessment
                .verdicts
                .extract_if(.., |verdict| verdict.check == check.name);
            for failure in own
                .flat_map(|verdict| verdict.failure)
                .filter(|own| own.cause != Cause::Unwritten)
            {
                text += &text::labelled("Advice:", check.rule);
                text += &text::indented(&text::printable(&failure.detail));
            }
        }
        Progress {
            assessment,
            rubric,
            advice: text,
            shows_points,
        }
    }

    pub fn first_failure(&self) -> Option<Group<'_>> {
        let groups = feedback::groups(&self.assessment, self.rubric).into_iter();
        let place = |group: &Group| {
            self.rubric
                .checks
                .iter()
                .position(|check| check.name == group.check.name)
        };
        groups.min_by_key(|group| (group.failure.is_consequence, place(group)))
    }

    /// A line for each check that was run, and one for those that wait.
    pub fn list(&self) -> String {
        let mut text = String::new();
        let results = results(&self.assessment, self.rubric);
        let part = |check: &Check| Some(self.rubric.assignment.part_of(check.name)?.name);
        let runs: Vec<_> = results
            .chunk_by(|one, next| part(one.0) == part(next.0))
            .collect();
        for run in &runs {
            let (check, failure) = run[0];
            let is_untried =
                |(_, own): &(_, Option<&Failure>)| own.is_some_and(|own| own.is_consequence);
            let is_uniform = run.iter().all(|(_, own)| own.is_none())
                || (failure.is_some() && run[1..].iter().all(is_untried));
            // Among several parts, one line does for a part that passes, or that could not be tried.
            match part(check).filter(|_| runs.len() > 1 && is_uniform) {
                Some(name) => {
                    let points = run.iter().map(|(check, _)| check.points).sum();
                    text += &self.line(
                        &Check {
                            name,
                            points,
                            ..*check
                        },
                        failure,
                    );
                }
                None => text.extend(
                    run.iter()
                        .map(|&(check, failure)| self.line(check, failure)),
                ),
            }
        }
        let waiting = self.rubric.checks.len() - results.len();
        if waiting > 0 && !results.is_empty() {
            text += &format!("      then {waiting} checks of the whole game\n");
        }
        text + &self
            .score()
            .map_or(String::new(), |score| format!("\n{score}\n"))
    }

    fn line(&self, check: &Check, failure: Option<&Failure>) -> String {
        let earned = check.points * f64::from(failure.is_none());
        let points = format!("{} of {}", number(earned), number(check.points));
        let mut line = feedback::line(check, failure);
        if self.shows_points {
            line.insert_str("FAIL  ".len(), &format!("{points:>9}  "));
        }
        line
    }

    /// What the checks have measured.
    pub fn figures(&self) -> String {
        let figures = self.assessment.verdicts.iter().flat_map(|one| &one.figure);
        figures
            .map(|figure| format!("\n{}", text::wrapped(figure)))
            .collect()
    }

    /// By the instructor's rubric, if that was given.
    pub fn score(&self) -> Option<String> {
        let (earned, most) = (
            self.rubric.earned(&self.assessment),
            self.rubric.for_checks(),
        );
        let mut text = format!("{} of {} points", number(earned), number(most));
        for (item, points) in &self.rubric.manual {
            text += &text::one_line(&format!(", and up to {} for {item}", number(*points)));
        }
        (self.shows_points && self.assessment.status != Status::NeedsReview).then_some(text)
    }

    pub fn warnings(&self) -> String {
        let all = &self.assessment.warnings;
        let shown = all
            .iter()
            .take(MOST_WARNINGS)
            .map(|one| text::indented(&text::printable(one)) + "\n");
        let count = text::counted(all.len(), "warning");
        let title = format!("The compiler has {count} about your code:\n\n");
        shown.fold(
            if all.is_empty() { String::new() } else { title },
            |text, one| text + &one,
        )
    }

    pub fn whole(&self, with_all_hints: bool) -> String {
        let mut text = feedback::notes(&self.assessment, 0) + &self.warnings() + &self.list();
        text += &self.figures();
        if !self.advice.is_empty() {
            text += &format!("\n{}", self.advice);
        }
        match self.first_failure() {
            Some(group) => {
                text += &format!("\n{}", group.detail(feedback::DETAIL_LINES.1));
                let further = &group.hints()[1..];
                if with_all_hints {
                    text.extend(further.iter().map(|hint| text::labelled("Hint:", hint)));
                } else if !further.is_empty() {
                    text += "For more hints, add --hints.\n";
                }
            }
            None if self.assessment.is_flawless() => text += "\nEvery check passes. Well done!\n",
            None => {}
        }
        text
    }
}
