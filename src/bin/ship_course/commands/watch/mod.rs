//! `ship_course check --watch`: checks again after each save, and answers keys meanwhile.

mod display;
mod events;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;
use crossterm::terminal;

use super::work::Work;
use crate::files::Files;
use crate::kinds;
use crate::model::Check;
use crate::run::interrupt;
use display::Display;
use events::Event;

/// An editor may save in several steps, so the files are read a moment after the first.
const AFTER_A_SAVE: Duration = Duration::from_millis(15);
/// Some drives tell of no changes, so the files are also read now and then.
const WITHOUT_A_SAVE: Duration = Duration::from_secs(2);
/// A signal only sets a flag, which is looked at this often.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

struct Watch {
    work: Arc<Work>,
    display: Display,
    sender: Sender<Event>,
    /// The source files as they were at the last save, and how many saves there have been.
    sources: Option<Files>,
    saves: usize,
    /// The thread that checks the last save. There is never more than one.
    running: Option<JoinHandle<()>>,
}

/// Ends with `q` or Ctrl-C.
pub fn run(work: Work) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let _watcher = events::watch_files(&work.folder, sender.clone());
    let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_interactive {
        terminal::enable_raw_mode()?;
        events::watch_keys(sender.clone());
    }
    let mut watch = Watch {
        work: Arc::new(work),
        display: Display::new(is_interactive),
        sender,
        sources: None,
        saves: 0,
        running: None,
    };
    watch.handle_events(&events);
    let restored = terminal::disable_raw_mode();
    watch.end_the_check();
    Ok(restored?)
}

impl Watch {
    fn handle_events(&mut self, events: &Receiver<Event>) {
        let mut next_look = Instant::now();
        while interrupt::check().is_ok() {
            if Instant::now() >= next_look {
                self.look_at_the_files();
                next_look = Instant::now() + WITHOUT_A_SAVE;
            }
            let wait = next_look.saturating_duration_since(Instant::now());
            match events.recv_timeout(wait.min(LONGEST_WAIT)) {
                Ok(Event::Saved) => next_look = next_look.min(Instant::now() + AFTER_A_SAVE),
                Ok(Event::Key('q')) => return,
                Ok(Event::Key(key)) => self.display.press(key),
                Ok(Event::Resized) => self.display.draw(),
                Ok(Event::Checked {
                    save,
                    result,
                    is_whole,
                }) if save == self.saves && interrupt::check().is_ok() => {
                    self.display.show(*result, is_whole);
                }
                // It is a result that a save or Ctrl-C has cut short, or nothing has happened.
                Ok(Event::Checked { .. }) | Err(_) => {}
            }
        }
    }

    /// Starts a new check if the contents have changed. Dates and sizes do not tell that for every editor.
    fn look_at_the_files(&mut self) {
        let hand_in = self.work.read();
        let mut sources = Files::new();
        if let Ok(hand_in) = &hand_in {
            sources = hand_in.files.clone();
            sources.retain(|path, _| kinds::is_source(path));
        }
        if self.sources.as_ref() == Some(&sources) {
            return;
        }
        self.end_the_check();
        let at_hand = self.exercise_at_hand(&sources);
        self.sources = Some(sources);
        self.saves += 1;
        self.display.start_checking();

        let work = self.work.clone();
        let sender = self.sender.clone();
        let save = self.saves;
        self.running = Some(thread::spawn(move || {
            if let (Ok(hand_in), Some(check)) = (&hand_in, at_hand) {
                let result = Box::new(work.check_one(hand_in, &check));
                let _ = sender.send(Event::Checked {
                    save,
                    result,
                    is_whole: false,
                });
            }
            let result = Box::new(hand_in.and_then(|hand_in| work.check(&hand_in)));
            let _ = sender.send(Event::Checked {
                save,
                result,
                is_whole: true,
            });
        }));
    }

    /// Cancels the running check, and waits until its compilers and programs are gone.
    fn end_the_check(&mut self) {
        if let Some(running) = self.running.take() {
            interrupt::set_cancelled(true);
            let _ = running.join();
            interrupt::set_cancelled(false);
        }
    }

    /// The exercise that failed last, or else the first whose file has changed.
    fn exercise_at_hand(&self, sources: &Files) -> Option<Check> {
        let before = self.sources.as_ref()?;
        let rubric = &self.work.rubric;
        for (_, exercise) in rubric.assignment.exercises() {
            let mut files = exercise.writes.iter();
            let is_at_hand = match self.display.failing {
                Some(failing) => failing == exercise.check.name,
                None => files.any(|(path, _)| before.get(*path) != sources.get(*path)),
            };
            if is_at_hand && rubric.points(&exercise.check).is_some() {
                return Some(exercise.check);
            }
        }
        None
    }
}
