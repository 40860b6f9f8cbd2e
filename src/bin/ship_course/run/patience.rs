//! How much time a program gets for its next reply.

use std::time::Duration;

use super::limits::{LONGEST_PAUSE, Phase, Time};
use crate::model::End;

/// Once a game has run out of time, each reply gets only a multiple of the time that earlier replies needed.
/// So a game that hangs costs seconds, not the full limit for every check.
pub struct Patience {
    phase: Phase,
    /// The longest that any run or reply has needed.
    needed: Time,
    has_hung: bool,
    has_slept_for_ever: bool,
}

impl Patience {
    pub fn new(phase: Phase) -> Patience {
        Patience {
            phase,
            needed: Time::default(),
            has_hung: false,
            has_slept_for_ever: false,
        }
    }

    /// Takes note of the time that a run or a reply has used. A reply that goes well has no `end`.
    pub fn learn(&mut self, end: Option<End>, used: Time) {
        if end.is_some_and(End::is_time_out) {
            self.has_hung = true;
            if end == Some(End::Stuck) {
                self.has_slept_for_ever = true;
            }
        } else {
            self.needed.processor = self.needed.processor.max(used.processor);
            self.needed.waiting = self.needed.waiting.max(used.waiting);
        }
    }

    pub fn for_a_reply(&self) -> Time {
        if self.has_hung {
            self.as_needed_before()
        } else {
            self.phase.time()
        }
    }

    /// A multiple of the time that the program has been seen to need.
    pub fn as_needed_before(&self) -> Time {
        let mut time = self.phase.time();
        let margin = Duration::from_millis(300);
        time.processor = time.processor.min(3 * self.needed.processor + margin);
        time.waiting = time.waiting.min(3 * self.needed.waiting + margin);
        time.waiting = time.waiting.max(LONGEST_PAUSE + margin);
        time
    }

    /// Whether the program spends its time asleep, so that its runs are best made side by side.
    pub fn is_sleepy(&self) -> bool {
        self.has_slept_for_ever || self.needed.waiting >= Duration::from_millis(100)
    }
}
