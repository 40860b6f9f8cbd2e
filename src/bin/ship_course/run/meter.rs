//! Adds up the time that a program uses, from a look at it on every tick.

use std::time::Duration;

use super::limits::Time;

/// What a program and all its children use at one moment.
#[derive(Default)]
pub struct Usage {
    pub processor: Duration,
    pub memory: u64,
    pub processes: usize,
    /// Whether any thread runs, or waits only for a processor or the disk. Only Linux tells.
    pub is_working: bool,
}

/// What a program has used in one run or reply.
#[derive(Default)]
pub struct Meter {
    pub used: Time,
    processor_at_first_tick: Option<Duration>,
    /// The length of the output at the last tick.
    printed: usize,
    /// How long the program has idled since its output last grew.
    quiet: Duration,
}

impl Meter {
    /// Takes note of a tick, which came `passed` after the one before.
    pub fn add(&mut self, usage: &Usage, passed: Duration, printed: usize) {
        // The time up to the first tick may belong to an earlier reply.
        let Some(before) = self.processor_at_first_tick else {
            self.processor_at_first_tick = Some(usage.processor);
            return;
        };
        let processor = usage.processor.saturating_sub(before);
        let is_working = usage.is_working || processor > self.used.processor + passed / 4;
        self.used.processor = self.used.processor.max(processor);
        if !is_working {
            self.used.waiting += passed;
            self.quiet += passed;
        }
        if printed != self.printed {
            self.printed = printed;
            self.quiet = Duration::ZERO;
        }
    }

    /// How long the program has idled since its output reached this length.
    pub fn quiet_since(&self, printed: usize) -> Duration {
        if printed == self.printed {
            self.quiet
        } else {
            Duration::ZERO
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_idle_ticks_count_as_waiting_and_output_ends_a_quiet() {
        let tick = Duration::from_millis(50);
        let mut meter = Meter::default();
        for (is_working, printed) in [(false, 0), (false, 3), (true, 3), (false, 3)] {
            let usage = Usage {
                is_working,
                ..Usage::default()
            };
            meter.add(&usage, tick, printed);
        }
        assert_eq!(meter.used.waiting, 2 * tick);
        assert_eq!(meter.quiet_since(3), tick);
        assert_eq!(meter.quiet_since(4), Duration::ZERO);
    }
}
