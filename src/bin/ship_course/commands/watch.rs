//! `ship_course check --watch`: checks again after each save, and answers keys meanwhile.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, Scope};
use std::time::Duration;

use anyhow::Result;
use console::{Key, Term};

use super::check::Checker;
use super::{say, say_in_colour};
use crate::files::Files;
use crate::model::{Check, Status};
use crate::report::progress::Progress;
use crate::report::screen::{self, View};
use crate::run::interrupt;
use crate::{kinds, text};

const POLL: Duration = Duration::from_millis(15);
/// The line with the bar, an empty one, and the line with the keys.
const FRAME: usize = 3;

/// A result for the save with this number. A glance is followed by the whole check.
struct News<'a> {
    save: usize,
    result: Result<Progress<'a>>,
    is_whole: bool,
}

struct Watch<'a> {
    checker: &'a Checker,
    save: usize,
    checked: Option<Files>,
    shown: Option<Result<Progress<'a>>>,
    /// From the last whole check that built.
    bar: String,
    failing: Option<Check>,
    is_checking: bool,
    is_glance: bool,
    view: View,
}

/// Ends with `q` or Ctrl-C.
pub fn run(checker: &Checker) -> Result<()> {
    let (sender, keys) = mpsc::channel();
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        thread::spawn(move || read_keys(&sender));
    }
    let mut watch = Watch::new(checker);
    let (sender, news) = mpsc::channel();
    let result = thread::scope(|scope| {
        let mut before = Files::new();
        loop {
            // Comparing contents needs no file events, and does not care how an editor saves.
            let files = checker.read();
            let mut sources = files.as_ref().cloned().unwrap_or_default();
            sources.retain(|path, _| kinds::is_source(path));
            // The same twice in a row means that the editor has finished.
            if sources == before && watch.checked.as_ref() != Some(&sources) {
                watch.start(scope, files, sources.clone(), sender.clone());
            }
            before = sources;
            news.recv_timeout(POLL)
                .into_iter()
                .for_each(|one| watch.receive(one));
            interrupt::check()?;
            match keys.try_recv() {
                Ok('q') => break interrupt::set(true),
                Ok(key) => watch.press(key),
                Err(_) => {}
            }
        }
        anyhow::Ok(())
    });
    result.map(|()| interrupt::set(false))
}

/// The terminal is as it was whenever this is not waiting for a key, so it stops after `q`.
fn read_keys(sender: &Sender<char>) {
    while let Ok(key) = Term::stdout().read_key() {
        let Key::Char(letter) = key else { continue };
        let letter = letter.to_ascii_lowercase();
        if sender.send(letter).is_err() || letter == 'q' {
            break;
        }
    }
}

impl<'a> Watch<'a> {
    fn new(checker: &'a Checker) -> Watch<'a> {
        Watch {
            checker,
            save: 0,
            checked: None,
            shown: None,
            bar: String::new(),
            failing: None,
            is_checking: true,
            is_glance: false,
            view: View::default(),
        }
    }

    fn start<'s>(
        &mut self,
        scope: &'s Scope<'s, '_>,
        files: Result<Files>,
        sources: Files,
        sender: Sender<News<'a>>,
    ) where
        'a: 's,
    {
        let at_hand = self.at_hand(&sources);
        // What a glance has shown is out of date, and is no whole check.
        self.shown.take_if(|_| self.is_glance);
        (self.checked, self.is_checking, self.is_glance) = (Some(sources), true, false);
        self.save += 1;
        self.draw();
        let (checker, save) = (self.checker, self.save);
        scope.spawn(move || {
            let send = |result, is_whole| {
                drop(sender.send(News {
                    save,
                    result,
                    is_whole,
                }))
            };
            if let (Ok(files), Some(check)) = (&files, at_hand) {
                send(checker.glance(files, &check), false);
            }
            send(files.and_then(|files| checker.check(&files)), true);
        });
    }

    /// The exercise that failed last, or else the first whose file has changed.
    fn at_hand(&self, sources: &Files) -> Option<Check> {
        let (checked, rubric) = (self.checked.as_ref()?, &self.checker.rubric);
        let all = rubric.assignment.exercises().map(|(_, exercise)| exercise);
        let mut listed = all.filter(|one| rubric.points(&one.check).is_some());
        let found = listed.find(|one| match self.failing {
            Some(failing) => failing.name == one.check.name,
            None => one
                .writes
                .iter()
                .any(|(path, _)| checked.get(*path) != sources.get(*path)),
        });
        found.map(|exercise| exercise.check)
    }

    fn receive(&mut self, news: News<'a>) {
        if news.save != self.save {
            return;
        }
        let cause = |shown: &Result<Progress>| {
            Some(shown.as_ref().ok()?.first_failure()?.failure.cause.clone())
        };
        if cause(&news.result) != self.shown.as_ref().and_then(cause) {
            self.view.further_hints = 0;
        }
        if let Ok(progress) = &news.result
            && news.is_whole
            && progress.assessment.status == Status::Graded
        {
            self.bar = screen::bar(progress);
            self.failing = progress.first_failure().map(|group| *group.check);
        }
        (self.shown, self.is_checking) = (Some(news.result), !news.is_whole);
        self.view.shows_list &= news.is_whole;
        self.is_glance = !news.is_whole;
        self.draw();
    }

    fn press(&mut self, key: char) {
        match key {
            'h' if self.view.shows_list => self.view.shows_list = false,
            'h' => self.view.further_hints += 1,
            'l' => self.view.shows_list = !self.view.shows_list,
            _ => return,
        }
        self.draw();
    }

    fn draw(&self) {
        if !io::stdout().is_terminal() {
            return self.print();
        }
        let (height, width) = Term::stdout().size();
        let (height, width) = (
            usize::from(height).saturating_sub(FRAME + 1),
            usize::from(width),
        );
        let body = match &self.shown {
            None => Vec::new(),
            Some(Err(error)) => screen::message(&format!("{error:#}"), (height, width)),
            Some(Ok(progress)) if self.is_glance && progress.assessment.is_flawless() => {
                vec![passed(progress)]
            }
            Some(Ok(progress)) => screen::body(progress, &self.view, (height, width)),
        };
        let state = if self.is_checking { "Checking..." } else { "" };
        let frame = |text: &str| -> String { text.trim().chars().take(width).collect() };
        let (top, keys) = (
            frame(&format!("{}  {state}", self.bar)),
            frame(&self.keys()),
        );
        let _ = write!(anstream::AutoStream::always(io::stdout()), "\x1b[H\x1b[2J");
        say_in_colour(&format!("{top}\n{}\n\n{keys}", body.join("\n")));
    }

    fn keys(&self) -> String {
        let shown = self.shown.as_ref().and_then(|shown| shown.as_ref().ok());
        let hints = shown
            .and_then(Progress::first_failure)
            .map_or(0, |group| group.hints().len());
        let hint = if hints > 1 + self.view.further_hints {
            "h: another hint   "
        } else {
            ""
        };
        let list = if self.view.shows_list { "back" } else { "list" };
        format!("Save a file to check again.   {hint}l: {list}   q: quit")
    }

    /// A pipe or a file gets each result at full length.
    fn print(&self) {
        match &self.shown {
            Some(Ok(progress)) if !self.is_checking => say(&format!("\n{}", progress.whole(false))),
            Some(Err(error)) if !self.is_checking => say(&text::printable(&format!("\n{error:#}"))),
            Some(Ok(progress)) if self.is_glance => {
                return say(progress
                    .list()
                    .lines()
                    .next()
                    .unwrap_or("It does not build."));
            }
            _ => return say("Checking..."),
        }
        say("\nWatching for changes. Press Ctrl-C to stop.");
    }
}

/// The line of the one exercise that a glance has tried.
fn passed(progress: &Progress) -> String {
    progress.list().lines().next().unwrap_or_default().into()
}
