//! What is on the screen while a folder is watched: the checks that have just passed, what `check` prints, and the keys.

use anyhow::Result;

use crate::feedback::lines::{Lines, Style};
use crate::feedback::outcome::Status;
use crate::feedback::progress::Progress;
use crate::feedback::terminal;

#[derive(Default)]
pub struct Display {
    /// A pipe or a file gets each result at full length, in place of a screen.
    is_interactive: bool,
    shown: Option<Result<Progress>>,
    /// A line about the checks that the last save has made pass.
    news: Lines,
    is_checking: bool,
    more_hints: usize,
    /// The checks that failed the last time that the code compiled and all checks ran. The check to fix next comes first.
    pub failing: Vec<&'static str>,
}

impl Display {
    pub fn new(is_interactive: bool) -> Display {
        Display {
            is_interactive,
            ..Display::default()
        }
    }

    pub fn start_checking(&mut self) {
        self.is_checking = true;
        self.news = Lines::default();
        self.draw();
    }

    /// Shows a result. Unless it `is_whole`, it is about one exercise, and the other checks are still running.
    pub fn show(&mut self, result: Result<Progress>, is_whole: bool) {
        let before = self.progress().and_then(Progress::first_cause);
        let now = result.as_ref().ok().and_then(Progress::first_cause);
        let is_same_cause = match (&before, &now) {
            (Some(before), Some(now)) => before.failure.has_same_cause(now.failure),
            _ => false,
        };
        if !is_same_cause {
            self.more_hints = 0;
        }
        self.is_checking = !is_whole;
        self.news = Lines::default();
        if let Ok(progress) = &result {
            if !is_whole && progress.outcome.is_flawless() {
                self.news = news(&[progress.rubric.checks[0].name]);
                self.shown = None;
                return self.draw();
            }
            if is_whole && progress.outcome.status() == Status::Graded {
                self.failing
                    .retain(|name| progress.outcome.assessment.passes(name));
                self.news = news(&self.failing);
                self.failing = failing(progress);
            }
        }
        self.shown = Some(result);
        self.draw();
    }

    pub fn add_a_hint(&mut self) {
        if self.has_more_hints() {
            self.more_hints += 1;
            self.draw();
        }
    }

    fn has_more_hints(&self) -> bool {
        self.progress()
            .is_some_and(|progress| progress.has_more_hints(self.more_hints))
    }

    fn progress(&self) -> Option<&Progress> {
        self.shown.as_ref()?.as_ref().ok()
    }

    pub fn draw(&self) {
        let mut lines = self.news.clone();
        let body = match &self.shown {
            None => Lines::default(),
            Some(Ok(progress)) => progress.whole(self.more_hints),
            Some(Err(error)) => Lines::of(&format!("{error:#}")),
        };
        if self.is_interactive {
            return self.draw_screen(&body);
        }
        if self.is_checking {
            lines.add("Checking...");
        } else {
            lines.append(body);
            lines.add("Watching for changes. Press Ctrl-C to stop.\n\n");
        }
        terminal::show(&lines);
    }

    fn draw_screen(&self, body: &Lines) {
        let (width, height) = crossterm::terminal::size().unwrap_or((80, 24));
        let width = usize::from(width).max(1);
        let state = if self.is_checking {
            "Checking..."
        } else {
            "Save a file to check again."
        };
        let hint = if self.has_more_hints() {
            "   h: another hint"
        } else {
            ""
        };
        let keys = Lines::of(&format!("{state}{hint}   q: quit")).broken(width);

        let mut lines = self.news.broken(width);
        let room = usize::from(height).saturating_sub(lines.count() + keys.count());
        let mut body = body.broken(width);
        if body.count() > room {
            body.all.retain(|line| !line.text.is_empty());
        }
        // The hints come last, and whoever has asked for one wants to see it.
        if self.more_hints > 0 {
            body.all.drain(..body.count().saturating_sub(room));
        }
        lines.append(body.cut(room));
        lines.append(keys);
        terminal::replace_screen(&lines);
    }
}

/// The names of the checks that fail. The check to fix next comes first.
fn failing(progress: &Progress) -> Vec<&'static str> {
    let first = progress.first_cause().map(|cause| cause.check.name);
    let mut names = Vec::new();
    for (check, failure) in progress.outcome.results(&progress.rubric) {
        if failure.is_some() {
            names.push(check.name);
        }
    }
    names.sort_by_key(|name| Some(*name) != first);
    names
}

fn news(passing: &[&str]) -> Lines {
    let text = match passing {
        [] => String::new(),
        [only] => format!("Good: {only} passes."),
        [first, others @ ..] => format!("Good: {first} and {} more pass.", others.len()),
    };
    let mut lines = Lines::default();
    lines.add_styled(Style::Passed, &text);
    lines
}
