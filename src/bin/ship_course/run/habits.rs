//! Guesses when a program waits for input, for where the system cannot tell.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::limits::LONGEST_PAUSE;

/// How a program's waiting for input is recognised. All its dialogues share this.
#[derive(Default)]
pub struct Habits {
    /// Whether the system has ever seen it wait. If so, nothing need be guessed.
    pub(super) is_seen_waiting: bool,
    /// The last lines of replies after which it stayed quiet.
    prompts: HashSet<String>,
}

impl Habits {
    /// Remembers the last line of this reply as a prompt.
    pub fn learn(&mut self, reply: &str) {
        self.prompts.insert(prompt_of(reply));
    }
}

/// A reply's last line, without the numbers that may change from turn to turn.
fn prompt_of(reply: &str) -> String {
    let last = reply.trim_end().lines().next_back().unwrap_or("");
    last.replace(|letter: char| letter.is_ascii_digit(), "")
}

/// Guesses when one reply is complete: at a prompt that was seen before, or after a long silence.
pub struct Guess {
    is_opening: bool,
    /// The length of the reply so far.
    printed: usize,
    last_printed_at: Instant,
}

impl Guess {
    pub fn new(is_opening: bool) -> Guess {
        Guess {
            is_opening,
            printed: 0,
            last_printed_at: Instant::now(),
        }
    }

    /// `quiet` is how long the program has idled since it last printed.
    pub fn is_waiting(&mut self, habits: &mut Habits, reply: &[u8], quiet: Duration) -> bool {
        if reply.len() != self.printed {
            self.printed = reply.len();
            self.last_printed_at = Instant::now();
        }
        let prompt = prompt_of(&String::from_utf8_lossy(reply));
        // A program that is slow to start looks just like one without a prompt.
        if self.is_opening && prompt.is_empty() {
            return quiet > LONGEST_PAUSE;
        }
        if quiet > LONGEST_PAUSE {
            habits.prompts.insert(prompt);
            return true;
        }
        let grace = Duration::from_millis(if prompt.is_empty() { 200 } else { 5 });
        habits.prompts.contains(&prompt) && self.last_printed_at.elapsed() > grace
    }
}
