//! What is on the screen while a folder is watched.

use std::io;

use anyhow::Result;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use crate::report::lines::Lines;
use crate::report::outcome::Status;
use crate::report::progress::Progress;
use crate::report::screen::{self, View};
use crate::report::terminal;

/// The lines around the body: the bar, an empty one, the keys, and the cursor's.
const FRAME: usize = 4;

#[derive(Default)]
pub struct Display {
    /// A pipe or a file gets each result at full length, in place of a screen.
    is_interactive: bool,
    shown: Option<Result<Progress>>,
    /// Whether what is shown is about one exercise only.
    is_partial: bool,
    is_checking: bool,
    view: View,
    /// The bar and the first failing check are those of the last whole check that built.
    bar: String,
    pub failing: Option<&'static str>,
}

impl Display {
    pub fn new(is_interactive: bool) -> Display {
        Display {
            is_interactive,
            ..Display::default()
        }
    }

    pub fn start_checking(&mut self) {
        if self.is_partial {
            self.shown = None;
        }
        self.is_partial = false;
        self.is_checking = true;
        self.draw();
    }

    pub fn show(&mut self, result: Result<Progress>, is_whole: bool) {
        let before = self.progress().and_then(Progress::first_cause);
        let now = result.as_ref().ok().and_then(Progress::first_cause);
        let is_same_cause = match (&before, &now) {
            (Some(before), Some(now)) => before.failure.has_same_cause(now.failure),
            _ => false,
        };
        if !is_same_cause {
            self.view.further_hints = 0;
        }
        if let Ok(progress) = &result
            && is_whole
            && progress.outcome.status() == Status::Graded
        {
            self.bar = screen::bar(progress);
            self.failing = now.map(|cause| cause.check.name);
        }
        self.shown = Some(result);
        self.is_partial = !is_whole;
        self.is_checking = !is_whole;
        self.view.shows_list = self.view.shows_list && is_whole;
        self.draw();
    }

    pub fn press(&mut self, key: char) {
        match key {
            'h' if self.view.shows_list => self.view.shows_list = false,
            'h' => self.view.further_hints += 1,
            'l' => self.view.shows_list = !self.view.shows_list,
            _ => return,
        }
        self.draw();
    }

    fn progress(&self) -> Option<&Progress> {
        self.shown.as_ref()?.as_ref().ok()
    }

    pub fn draw(&mut self) {
        if !self.is_interactive {
            return terminal::show(&self.for_a_pipe());
        }
        let (width, height) = crossterm::terminal::size().unwrap_or((80, 24));
        self.view.width = usize::from(width).max(1);
        self.view.height = usize::from(height).saturating_sub(FRAME);

        let state = if self.is_checking { "Checking..." } else { "" };
        let mut lines = self.one_line(&format!("{}  {state}", self.bar));
        lines.append(match &self.shown {
            None => Lines::default(),
            Some(Err(error)) => screen::fitted(&Lines::of(&format!("{error:#}")), &self.view),
            Some(Ok(progress)) if self.is_partial && progress.outcome.is_flawless() => {
                first_verdict(progress)
            }
            Some(Ok(progress)) => screen::body(progress, &self.view),
        });
        lines.paragraph(self.one_line(&screen::keys(self.progress(), &self.view)));
        let _ = crossterm::execute!(io::stdout(), MoveTo(0, 0), Clear(ClearType::All));
        terminal::show(&lines);
    }

    fn one_line(&self, text: &str) -> Lines {
        let start: String = text.trim().chars().take(self.view.width).collect();
        Lines::of(&format!("{start}\n"))
    }

    fn for_a_pipe(&self) -> Lines {
        let mut lines = Lines::of("\n");
        match &self.shown {
            Some(Ok(progress)) if self.is_partial => return first_verdict(progress),
            Some(Ok(progress)) if !self.is_checking => lines.append(progress.whole(0)),
            Some(Err(error)) if !self.is_checking => lines.add(&format!("{error:#}")),
            _ => return Lines::of("Checking..."),
        }
        lines.paragraph(Lines::of("Watching for changes. Press Ctrl-C to stop."));
        lines
    }
}

/// The line for the one exercise that was checked ahead of the others.
fn first_verdict(progress: &Progress) -> Lines {
    let mut lines = progress.list();
    lines.all.truncate(1);
    lines
}
