//! What can happen while a folder is watched.

use std::path::Path;
use std::sync::mpsc::Sender;
use std::thread;

use anyhow::Result;
use crossterm::event::{self, KeyModifiers};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::kinds;
use crate::report::progress::Progress;
use crate::run::interrupt;

pub enum Event {
    Saved,
    Key(char),
    Resized,
    /// A result for the save with this number. One for a single exercise is followed by the whole one.
    Checked {
        save: usize,
        result: Box<Result<Progress>>,
        is_whole: bool,
    },
}

/// Tells of saves for as long as the result is kept. If the system cannot, saves are only noticed later.
pub fn watch_files(folder: &Path, sender: Sender<Event>) -> notify::Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let Ok(event) = event else { return };
        let mut paths = event.paths.iter();
        // Our own reading of the files is an event too.
        if !event.kind.is_access() && paths.any(|path| kinds::is_source(&path.to_string_lossy())) {
            let _ = sender.send(Event::Saved);
        }
    })?;
    watcher.watch(folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// Tells of keys and of the window's size, until the tool ends.
pub fn watch_keys(sender: Sender<Event>) {
    thread::spawn(move || {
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
    });
}
