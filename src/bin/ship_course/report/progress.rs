//! What `check` prints: a line for each check, and then what to fix next.

use super::feedback::{self, Group};
use super::{number, results};
use crate::model::{Assessment, Cause, Check, Status};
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
        feedback::groups(&self.assessment, self.rubric)
            .into_iter()
            .next()
    }

    /// A line for each check that was run, and one for those that wait.
    pub fn list(&self) -> String {
        let mut text = String::new();
        let results = results(&self.assessment, self.rubric);
        for &(check, failure) in &results {
            let earned = check.points * f64::from(failure.is_none());
            let points = format!(
                "{:>9}  ",
                format!("{} of {}", number(earned), number(check.points))
            );
            let mut line = feedback::line(check, failure);
            line.insert_str("FAIL  ".len(), if self.shows_points { &points } else { "" });
            text += &line;
        }
        let waiting = self.rubric.checks.len() - results.len();
        if waiting > 0 && !results.is_empty() {
            text += &format!("      then {waiting} checks of the whole game\n");
        }
        text + &self
            .score()
            .map_or(String::new(), |score| format!("\n{score}\n"))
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
