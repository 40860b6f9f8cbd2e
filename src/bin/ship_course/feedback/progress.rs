//! What `check` prints: how each step or part stands, and then what to fix next.

use super::causes::{self, Cause};
use super::lines::{Lines, Style};
use super::outcome::{Outcome, Status};
use super::phrases::{number, out_of};
use super::{failures, reviews};
use crate::checks::probes::layout::{self, State};
use crate::checks::probes::{calls, finding};
use crate::course::{Rubric, reference};
use crate::files::text;
use crate::model::{Check, Diagnostic, Evidence, Explanation, Failure, Kind};

/// On a screen of 24 lines, this leaves room for the command and for the next prompt.
const MOST_LINES: usize = 22;
const MOST_WARNINGS: usize = 2;
const WHOLE_GAME: &str = "the whole game";
const WHERE_NEXT: &str = "docs/where-next.md";

pub struct Progress {
    pub outcome: Outcome,
    pub rubric: Rubric,
    /// A failed check that has no points, and so is only advice. It is not in the outcome.
    pub advice: Option<(Check, Failure)>,
    pub shows_points: bool,
    /// Whether the student has the file for tests of their own. An earlier release's starter lacks it.
    pub has_own_tests: bool,
}

impl Progress {
    /// What to fix next: a mistake, or else what is not written. A check that could not be tried comes last.
    pub fn first_cause(&self) -> Option<Cause<'_>> {
        let causes = causes::all(&self.outcome, &self.rubric);
        causes.into_iter().min_by_key(|cause| {
            let mut evidence = cause.failure.evidence.iter();
            // A mistake that only shows with stand-ins comes after the other mistakes, as it does under `cargo test`.
            let can_wait = cause.failure.kind == Kind::Unwritten
                || evidence.any(|one| matches!(one, Evidence::StoodIn(_)));
            let place = self
                .rubric
                .checks
                .iter()
                .position(|check| check.name == cause.check.name);
            (cause.failure.is_consequence, can_wait, place)
        })
    }

    /// Whether the first cause has hints left, when `more_hints` of its further hints are shown already.
    pub fn has_more_hints(&self, more_hints: usize) -> bool {
        let cause = self.first_cause();
        let told = cause.as_ref().and_then(|cause| cause.failure.explanation());
        told.is_some_and(|told| told.more_hints.len() > more_hints)
    }

    /// All that `check` prints, with up to `more_hints` further hints. It fits a terminal of 24 lines,
    /// unless it has further hints, the screen of a whole game, or the message of a student's test.
    pub fn whole(&self, more_hints: usize) -> Lines {
        let mut lines = reviews::preface(&self.outcome).cut(MOST_LINES);
        let Some(cause) = self.first_cause() else {
            lines.paragraph(self.list());
            if self.outcome.is_flawless() {
                lines.paragraph(self.warnings());
                lines.paragraph(self.remarks());
                lines.paragraph(self.well_done());
            }
            return lines;
        };
        let Some(told) = cause.failure.explanation() else {
            lines.paragraph(self.list());
            let is_of_a_game = self.group_of(cause.check).0 == WHOLE_GAME
                || self.rubric.assignment.free_game().is_some();
            let room = if is_of_a_game || cause.is_of_own_tests() {
                causes::MOST_LINES
            } else {
                MOST_LINES.saturating_sub(lines.count() + 1)
            };
            lines.paragraph(cause.explained(room));
            return lines;
        };

        let (place, checks) = self.group_of(cause.check);
        lines.paragraph(self.states(&self.functions(told, &checks), place));
        lines.paragraph(cause.title(place));
        lines.append(failures::detail(cause.failure));
        for hint in told.more_hints.iter().take(more_hints) {
            lines.add(&finding::hint_lines(hint).join("\n"));
        }
        let offer = if self.has_more_hints(more_hints) {
            ", or add --hints"
        } else {
            ""
        };
        lines.add(&format!("Read {}{offer}", cause.page().unwrap_or_default()));
        if let Some(warning) = &told.warning
            && lines.count() < MOST_LINES
        {
            lines.add(&warning_line(warning));
        }
        lines
    }

    /// How the checks stand, and their points if those are shown.
    pub fn list(&self) -> Lines {
        self.states(&[], "")
    }

    /// How each step or part stands. The one that is named `at_hand` is shown as these `functions`.
    fn states(&self, functions: &[(String, State)], at_hand: &str) -> Lines {
        let mut lines = Lines::default();
        if self.outcome.results(&self.rubric).is_empty() {
            return lines;
        }
        if self.rubric.assignment.free_game().is_some() {
            lines = self.checks_of_a_game();
        } else {
            for (state, line) in layout::progress(&self.groups(), functions, at_hand) {
                lines.add_styled(style(state), &line);
            }
        }
        lines.add(&self.score().unwrap_or_default());
        if let Some(figure) = self.outcome.bugs_caught(&self.rubric) {
            lines.sentence(figure);
        }
        lines
    }

    fn failure(&self, check: &Check) -> Option<&Failure> {
        self.outcome.assessment.failure(check.name)
    }

    fn state(&self, check: &Check) -> State {
        match self.failure(check) {
            None if self.outcome.assessment.passes(check.name) => State::Right,
            Some(own) if own.kind == Kind::Unwritten => State::Unwritten,
            Some(own) if !own.is_consequence => State::Wrong,
            _ => State::Waits,
        }
    }

    /// The name and the checks of the part or the whole game that has this check.
    /// If the rubric leaves out some of those checks, the check is a group by itself.
    fn group_of(&self, check: &Check) -> (&'static str, Vec<Check>) {
        let assignment = self.rubric.assignment;
        let mut groups = Vec::new();
        for part in assignment.parts() {
            groups.push((part.name, part.checks()));
        }
        for group in assignment.groups {
            if group.game().is_some() {
                groups.push((WHOLE_GAME, group.checks()));
            }
        }
        for (name, checks) in groups {
            let is_run = checks.iter().all(|own| self.rubric.points(own).is_some());
            if is_run && checks.iter().any(|own| own.name == check.name) {
                return (name, checks);
            }
        }
        (check.name, vec![*check])
    }

    /// Each step or part, in the worst state of its checks.
    fn groups(&self) -> Vec<(String, State)> {
        let mut groups = Vec::new();
        for check in &self.rubric.checks {
            let (name, checks) = self.group_of(check);
            if checks[0].name == check.name {
                let states: Vec<State> = checks.iter().map(|own| self.state(own)).collect();
                let mut worst = [State::Wrong, State::Unwritten, State::Waits].into_iter();
                let mut state = worst
                    .find(|state| states.contains(state))
                    .unwrap_or(State::Right);
                // The whole game has no code of its own to write. It waits until the steps are written.
                if name == WHOLE_GAME && state == State::Unwritten {
                    state = State::Waits;
                }
                groups.push((name.to_string(), state));
            }
        }
        groups
    }

    /// How each function stands that these checks try. `told` explains the failure that is shown in detail.
    fn functions(&self, told: &Explanation, checks: &[Check]) -> Vec<(String, State)> {
        let mut all = Vec::new();
        let mut untried = Vec::new();
        for (group, exercise) in self.rubric.assignment.exercises() {
            if checks.iter().any(|check| check.name == exercise.check.name) {
                let log = reference::log(&exercise.filled_in(group.log));
                let own = calls::functions(&calls::read(&log));
                if let Some(failure) = self.failure(&exercise.check) {
                    let is_tried = !failure.is_consequence;
                    untried.extend(match failure.explanation() {
                        Some(other) if is_tried => other.untried.clone(),
                        _ => own.clone(),
                    });
                }
                all.extend(own);
            }
        }
        finding::states(&all, &told.functions, &untried, &told.unwritten)
    }

    /// A freely written game has no functions to name, so each check gets a line.
    fn checks_of_a_game(&self) -> Lines {
        let waived = self.outcome.assessment.waived();
        let mut lines = Lines::default();
        for check in &self.rubric.checks {
            let state = self.state(check);
            let (mark, summary) = match self.failure(check) {
                _ if self.outcome.leaves_open(check) => ("?", "for a person to judge".into()),
                None if waived.contains(&check.name) => ("-", "not tried on Windows".into()),
                None => ("ok", String::new()),
                Some(own) if state == State::Unwritten => ("todo", failures::summary(own)),
                Some(own) if state == State::Wrong => ("FAIL", failures::summary(own)),
                Some(own) => ("waits", failures::summary(own)),
            };
            let mut line = format!("{mark:<6}");
            if self.shows_points && mark != "?" {
                let earned = if state == State::Right {
                    check.points
                } else {
                    0.0
                };
                line += &format!("{:>9}  ", out_of(earned, check.points));
            }
            lines.add_styled(style(state), &format!("{line}{:<20} {summary}", check.name));
        }
        lines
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
    fn remarks(&self) -> Lines {
        let mut lines = Lines::default();
        for verdict in &self.outcome.assessment.verdicts {
            // The count of caught bugs is in the list already.
            if let Some(figure) = &verdict.figure
                && Some(figure) != self.outcome.bugs_caught(&self.rubric)
            {
                lines.gap();
                lines.sentence(figure);
            }
        }
        if let Some((check, failure)) = &self.advice {
            lines.gap();
            lines.labelled("Advice:", check.rule);
            lines.append(failures::detail(failure));
        }
        lines
    }

    /// The compiler's first warnings. They are shown only when every check passes, since most would lead away from a mistake.
    fn warnings(&self) -> Lines {
        let mut lines = Lines::default();
        let all = self.outcome.assessment.warnings.iter();
        // In an earlier release's starter, every function that is still to be written has unused parameters.
        for warning in all
            .filter(|warning| warning.code != "unused_variables")
            .take(MOST_WARNINGS)
        {
            lines.add(&warning_line(warning));
        }
        lines
    }

    /// What a student can do now that every check passes.
    fn well_done(&self) -> Lines {
        let mut lines = Lines::of("Every check passes. Well done!");
        if !self.outcome.assessment.waived().is_empty() {
            lines = Lines::of("No check has failed.");
        }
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
            lines =
                Lines::of("The checks that you have named pass, but their part has more checks.");
        }
        if is_whole || self.shows_points {
            lines.add("Hand in  ship_course pack");
        }
        if let Some(tests) = assignment.own_tests()
            && is_whole
            && self.has_own_tests
            && !is_checked(&tests.check)
        {
            lines.add(&format!(
                "Try      ship_course check --only {}, to see how good your tests are",
                tests.check.name
            ));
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

fn style(state: State) -> Style {
    match state {
        State::Right => Style::Passed,
        State::Wrong => Style::Failed,
        State::Unwritten | State::Waits => Style::Unwritten,
    }
}

/// A warning in one line. The compiler's whole text would advise `let _ =` for a lost error, which only hides the mistake.
fn warning_line(warning: &Diagnostic) -> String {
    let mut headline = warning.headline.as_str();
    if warning.code == "unused_must_use" && warning.names.iter().any(|name| name == "Result") {
        headline = "warning: an error is lost here. Is a `?` missing?";
    }
    let line = format!("{}:{}: {headline}", warning.files[0], warning.line);
    layout::cut(&line, 0, layout::WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Assessment, Verdict};

    #[test]
    fn a_waived_check_earns_its_points_but_is_not_said_to_pass() {
        let rubric = Rubric::default_for(crate::course::named("game").unwrap());
        let mut assessment = Assessment::default();
        for check in &rubric.checks {
            let mut verdict = Verdict::new(check, None);
            verdict.is_waived = check.name == "flush";
            assessment.verdicts.push(verdict);
        }
        let progress = Progress {
            outcome: Outcome {
                assessment,
                review: None,
            },
            rubric,
            advice: None,
            shows_points: true,
            has_own_tests: false,
        };
        let text = progress.whole(0).to_string();
        let line = text.lines().find(|line| line.contains("  flush")).unwrap();
        assert!(
            line.starts_with('-') && line.ends_with("not tried on Windows"),
            "{text}"
        );
        assert!(
            text.starts_with("The check flush cannot be tried"),
            "{text}"
        );
        assert!(
            text.contains("100 of 100 points") && !text.contains("passes"),
            "{text}"
        );
    }
}
