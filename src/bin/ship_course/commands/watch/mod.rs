//! `ship_course check --watch`: checks again after each save, and answers keys meanwhile.

mod display;

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use crossterm::event::{self, KeyModifiers};
use crossterm::terminal;

use super::work::Work;
use crate::feedback::progress::Progress;
use crate::feedback::terminal::say;
use crate::files::{self, Files, kinds};
use crate::model::Check;
use crate::run::interrupt;
use display::Display;

/// The files' dates and sizes are looked at this often.
const GLANCE: Duration = Duration::from_millis(30);
/// A save may leave both the date and the size unchanged, so the contents are compared this often.
const READING: Duration = Duration::from_secs(2);

enum Event {
    Key(char),
    Resized,
    /// A result for the save with this number. A result for a single exercise is followed by a result for all checks.
    Checked {
        save: usize,
        result: Box<Result<Progress>>,
        is_whole: bool,
    },
}

struct Watch {
    work: Arc<Work>,
    display: Display,
    sender: Sender<Event>,
    /// The source files as they were at the last save, and how many saves there have been.
    sources: Option<Files>,
    saves: usize,
    /// The files and folders whose dates and sizes tell of a save.
    watched: BTreeSet<PathBuf>,
    /// The thread that checks the last save. There is never more than one.
    running: Option<JoinHandle<()>>,
}

/// Ends with `q` or Ctrl-C, or when the terminal goes away.
pub fn run(work: Work) -> Result<()> {
    let terminals = terminals();
    // Under `nohup` the tool has no terminal, and must go on ignoring hang-ups.
    if terminals.contains(&true) {
        interrupt::catch_hang_ups()?;
    }
    if work.rubric.assignment.free_game().is_none() {
        // The dependencies are built first, since each save would restart this long build. If it fails, the first check says so.
        let _ = work.grader.builder.dependencies();
    }
    if work.rubric.own_tests().is_some() {
        let _ = work.grader.builder.with_insta().dependencies();
    }
    let (sender, events) = mpsc::channel();
    let is_interactive = terminals == [true, true];
    if is_interactive {
        terminal::enable_raw_mode()?;
        let sender = sender.clone();
        thread::spawn(move || pass_on_keys(&sender));
    }
    let mut watch = Watch {
        work: Arc::new(work),
        display: Display::new(is_interactive),
        sender,
        sources: None,
        saves: 0,
        watched: BTreeSet::new(),
        running: None,
    };
    watch.handle_events(&events, terminals);
    // This fails only if the terminal is gone.
    let _ = terminal::disable_raw_mode();
    say("");
    watch.end_the_check();
    Ok(())
}

/// Whether the input and the output are terminals. A terminal that has been closed no longer counts.
fn terminals() -> [bool; 2] {
    [io::stdin().is_terminal(), io::stdout().is_terminal()]
}

/// Tells of keys and of the window's size, until the tool ends.
fn pass_on_keys(sender: &Sender<Event>) {
    while let Ok(event) = event::read() {
        if let event::Event::Resize(..) = event {
            let _ = sender.send(Event::Resized);
        } else if let Some(key) = event.as_key_press_event()
            && let Some(letter) = key.code.as_char()
        {
            if key.modifiers == KeyModifiers::CONTROL && letter == 'c' {
                interrupt::raise();
            }
            let _ = sender.send(Event::Key(letter.to_ascii_lowercase()));
        }
    }
}

impl Watch {
    fn handle_events(&mut self, events: &Receiver<Event>, first_terminals: [bool; 2]) {
        let mut seen = Vec::new();
        let mut next_reading = Instant::now();
        while interrupt::check().is_ok() && terminals() == first_terminals {
            let now = self.dates_and_sizes();
            if now != seen || Instant::now() >= next_reading {
                seen = now;
                self.read_the_files();
                next_reading = Instant::now() + READING;
            }
            match events.recv_timeout(GLANCE) {
                Ok(Event::Key('q')) => return,
                Ok(Event::Key('h')) => self.display.add_a_hint(),
                Ok(Event::Resized) => self.display.draw(),
                Ok(Event::Checked {
                    save,
                    result,
                    is_whole,
                }) if save == self.saves && interrupt::check().is_ok() => {
                    self.display.show(*result, is_whole);
                }
                // It is another key, a result that a save or Ctrl-C has cut short, or nothing.
                _ => {}
            }
        }
    }

    fn dates_and_sizes(&self) -> Vec<(Option<SystemTime>, u64)> {
        let all = self.watched.iter().flat_map(|path| path.metadata());
        all.map(|data| (data.modified().ok(), data.len())).collect()
    }

    /// Starts a new check if the contents have changed.
    fn read_the_files(&mut self) {
        let hand_in = self.work.place.read();
        let mut sources = Files::new();
        if let Ok(hand_in) = &hand_in {
            sources = hand_in.files.clone();
            sources.retain(|path, _| kinds::is_source(path) || kinds::is_snapshot(path));
        }
        if self.sources.as_ref() == Some(&sources) {
            return;
        }
        let root = &self.work.place.folder;
        // `checks/` is not watched, since the tool uses its own copy. Folders are watched, since a new file changes their date.
        for path in sources.keys().filter(|path| !path.starts_with("checks/")) {
            self.watched
                .extend([root.join(path), root.join(files::folder(path))]);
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

    /// The exercise to check first: the one to fix next, or if no check has failed, the first whose file has changed.
    fn exercise_at_hand(&self, sources: &Files) -> Option<Check> {
        let before = self.sources.as_ref()?;
        let rubric = &self.work.rubric;
        for (_, exercise) in rubric.assignment.exercises() {
            let mut files = exercise.writes.iter();
            let is_at_hand = match self.display.failing.first() {
                Some(failing) => *failing == exercise.check.name,
                None => files.any(|(path, _)| before.get(*path) != sources.get(*path)),
            };
            if is_at_hand && rubric.points(&exercise.check).is_some() {
                return Some(exercise.check);
            }
        }
        None
    }
}
