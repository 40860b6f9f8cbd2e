//! What `check` prints: a line for each check, and then what to fix next.

use super::causes::{self, Cause};
use super::lines::{Lines, Style};
use super::outcome::{Outcome, Status};
use super::phrases::{number, out_of};
use super::{failures, hints, reviews};
use crate::model::{Check, Diagnostic, Failure, Kind};
use crate::rubric::Rubric;
use crate::text;

const MOST_WARNINGS: usize = 3;
const WHERE_NEXT: &str = "docs/where-next.md";

pub struct Progress {
    pub outcome: Outcome,
    pub rubric: Rubric,
    /// A failed check that has no points, and so is only advice. It is not in the outcome.
    pub advice: Option<(Check, Failure)>,
    pub shows_points: bool,
}

impl Progress {
    /// What to fix next. That is never a check which could not be tried, while there is another.
    pub fn first_cause(&self) -> Option<Cause<'_>> {
        let causes = causes::all(&self.outcome, &self.rubric);
        causes.into_iter().min_by_key(|cause| {
            let mut checks = self.rubric.checks.iter();
            let place = checks.position(|check| check.name == cause.check.name);
            (cause.failure.is_consequence, place)
        })
    }

    /// Whether there are hints beyond the first and `more_hints` further ones.
    pub fn has_more_hints(&self, more_hints: usize) -> bool {
        self.first_cause()
            .is_some_and(|cause| cause.hints().len() > more_hints.saturating_add(1))
    }

    /// Everything. What is long is cut, so that its start stays in sight.
    pub fn whole(&self, more_hints: usize) -> Lines {
        let mut lines = reviews::short_preface(&self.outcome, 0);
        lines.paragraph(self.warnings());
        lines.paragraph(self.list());
        lines.paragraph(self.remarks());
        if let Some(cause) = self.first_cause() {
            lines.paragraph(cause.explained(causes::MOST_LINES, more_hints.saturating_add(1)));
            if self.has_more_hints(more_hints) {
                lines.add("For more hints, add --hints.");
            }
        } else if self.outcome.is_flawless() {
            lines.paragraph(self.well_done());
        }
        lines
    }

    /// A line for each check that was run, and one for those that wait.
    pub fn list(&self) -> Lines {
        let results = self.outcome.results(&self.rubric);
        let parts: Vec<_> = results
            .chunk_by(|(one, _), (next, _)| self.part_of(one) == self.part_of(next))
            .collect();
        let mut lines = Lines::default();
        for part in &parts {
            let (first, failure) = part[0];
            // Among several parts, one line does for a part that passes, or that could not be tried.
            if let Some(name) = self.part_of(first)
                && parts.len() > 1
                && is_uniform(part)
            {
                let points = part.iter().map(|(check, _)| check.points).sum();
                self.add_line(&mut lines, name, points, failure);
                continue;
            }
            for &(check, failure) in *part {
                self.add_line(&mut lines, check.name, check.points, failure);
            }
        }
        let mut waiting = self.rubric.checks.len() - results.len();
        for check in self
            .rubric
            .checks
            .iter()
            .filter(|check| self.outcome.leaves_open(check))
        {
            waiting -= 1;
            if !results.is_empty() {
                lines.add_styled(
                    Style::Unwritten,
                    &format!("?     {:<20} for a person to judge", check.name),
                );
            }
        }
        if waiting > 0 && !results.is_empty() {
            lines.add(&format!("      then {waiting} checks of the whole game"));
        }
        if let Some(score) = self.score() {
            lines.paragraph(Lines::of(&score));
        }
        lines
    }

    fn part_of(&self, check: &Check) -> Option<&'static str> {
        Some(self.rubric.assignment.part_of(check.name)?.name)
    }

    fn add_line(&self, lines: &mut Lines, name: &str, points: f64, failure: Option<&Failure>) {
        let (style, mark, summary) = match failure {
            None => (Style::Passed, "ok", String::new()),
            Some(own) if own.kind == Kind::Unwritten => {
                (Style::Unwritten, "todo", failures::summary(own))
            }
            Some(own) if own.is_consequence => (
                Style::Failed,
                "FAIL",
                "not tried, because of another failure".into(),
            ),
            Some(own) => (Style::Failed, "FAIL", failures::summary(own)),
        };
        let mut line = format!("{mark:<6}");
        if self.shows_points {
            let earned = if failure.is_none() { points } else { 0.0 };
            line += &format!("{:>9}  ", out_of(earned, points));
        }
        lines.add_styled(style, &format!("{line}{name:<20} {summary}"));
    }

    /// The points by the instructor's rubric, if that was given.
    pub fn score(&self) -> Option<String> {
        if !self.shows_points || self.outcome.status() == Status::NeedsReview {
            return None;
        }
        let earned = self.rubric.earned(&self.outcome.assessment);
        let mut score = format!("{} points", out_of(earned, self.rubric.for_checks()));
        for (item, points) in &self.rubric.manual {
            score += &text::one_line(&format!(", and up to {} for {item}", number(*points)));
        }
        Some(score)
    }

    /// What the probes have measured, and the advice.
    pub fn remarks(&self) -> Lines {
        let mut lines = Lines::default();
        for verdict in &self.outcome.assessment.verdicts {
            if let Some(figure) = &verdict.figure {
                lines.gap();
                lines.sentence(figure);
            }
        }
        if let Some((check, failure)) = &self.advice {
            lines.gap();
            lines.labelled("Advice:", check.rule);
            lines.append(failures::detail(failure, causes::MOST_LINES));
        }
        lines
    }

    /// The compiler's warnings wait while there is a mistake to fix, since most would lead away from it.
    pub fn due_warnings(&self) -> Vec<&Diagnostic> {
        if self
            .first_cause()
            .is_some_and(|cause| cause.failure.kind != Kind::Unwritten)
        {
            return Vec::new();
        }
        // Every function that is still to be written has unused parameters.
        let warnings = self.outcome.assessment.warnings.iter();
        warnings
            .filter(|warning| warning.code != "unused_variables")
            .collect()
    }

    pub fn warnings(&self) -> Lines {
        let warnings = self.due_warnings();
        if warnings.is_empty() {
            return Lines::default();
        }
        let count = text::counted(warnings.len(), "warning");
        let mut lines = Lines::of(&format!("The compiler has {count} about your code:"));
        for warning in warnings.iter().take(MOST_WARNINGS) {
            let Some(slip) = warning.slip() else {
                lines.quote(&warning.text);
                continue;
            };
            // The compiler would advise `let _ =`, which only hides the mistake.
            lines.quote(&format!(
                "{}:{}: {}",
                warning.files[0], warning.line, warning.quoted_line
            ));
            lines.sentence(hints::for_slip(slip));
        }
        lines
    }

    /// What a student can do now that every check passes.
    pub fn well_done(&self) -> Lines {
        let mut lines = Lines::of("Every check passes. Well done!");
        let assignment = self.rubric.assignment;
        let is_checked = |check: &Check| self.rubric.points(check).is_some();
        let is_whole = Rubric::default_for(assignment)
            .checks
            .iter()
            .all(is_checked);
        let sections = assignment.sections();
        let last = sections
            .iter()
            .rposition(|section| self.rubric.has_any(&section.checks));
        let mut next = last.map(|index| &sections[index]);
        if let Some(index) = last
            && sections[index].checks.iter().all(is_checked)
        {
            lines.add(&format!(
                "Compare  ship_course compare {}",
                sections[index].name
            ));
            next = sections.get(index + 1);
        } else if last.is_some() && !self.shows_points {
            lines = Lines::of("What you have asked about passes, but its part has more checks.");
        }
        if is_whole || self.shows_points {
            lines.add("Hand in  ship_course pack --out hand-in.zip");
        }
        if let Some(section) = next {
            lines.add(&format!("Next     {}: read {}", section.name, section.page));
            lines.add(&format!(
                "Run      ship_course check --only {}",
                section.name
            ));
        } else if !is_whole {
            lines.add("Next     ship_course check");
        } else if assignment.given_files.contains(&WHERE_NEXT) {
            lines.add(&format!("Next     read {WHERE_NEXT}"));
        }
        lines
    }
}

/// Whether all these checks pass, or the failure of the first has kept the others from being tried.
fn is_uniform(results: &[(&Check, Option<&Failure>)]) -> bool {
    let mut others = results[1..].iter();
    match results[0] {
        (_, None) => others.all(|(_, failure)| failure.is_none()),
        (_, Some(_)) => others.all(|(_, failure)| failure.is_some_and(|own| own.is_consequence)),
    }
}
