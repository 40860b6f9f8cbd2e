//! Reads what a probe has written down, and finds the first call that goes wrong.

use super::probing::{CALL, RESULT, TRY};

#[derive(Clone, Default)]
pub struct Call {
    /// The function that is tried, and perhaps one through which it is seen.
    pub functions: Vec<String>,
    pub text: Vec<String>,
    pub result: Vec<String>,
    /// What the code has printed by itself.
    pub printed: Vec<String>,
}

pub enum Trouble {
    /// The line of the result with this index is the first that is wrong or missing.
    Differs(usize),
    Prints,
    /// The program has ended during the call, or was stopped.
    DoesNotReturn,
}

pub fn read(log: &str) -> Vec<Call> {
    let mut calls: Vec<Call> = Vec::new();
    for line in log.lines() {
        // The code may have printed something without a newline, so a mark need not start its line.
        let marks = [TRY, CALL, RESULT].into_iter();
        let found = marks
            .filter_map(|mark| Some((line.find(mark.trim_end())?, mark)))
            .min();
        let (start, mark) = found.unwrap_or((line.len(), ""));
        let rest = line.get(start + mark.len()..).unwrap_or("").trim_end();
        if let Some(call) = calls.last_mut() {
            if start > 0 || mark.is_empty() {
                call.printed.push(line[..start].into());
            }
            match mark {
                CALL => call.text.push(rest.into()),
                RESULT => call.result.push(rest.into()),
                _ => {}
            }
        }
        if mark == TRY {
            let functions = rest.split(" or ").map(String::from).collect();
            calls.push(Call {
                functions,
                ..Call::default()
            });
        }
    }
    calls
}

/// The index of the first call that goes wrong, and how. In both lists, the last call only marks the end.
pub fn first_trouble(expected: &[Call], actual: &[Call]) -> Option<(usize, Trouble)> {
    for (index, call) in expected.split_last()?.1.iter().enumerate() {
        let Some(own) = actual.get(index) else {
            return Some((index, Trouble::DoesNotReturn));
        };
        let due = &call.result;
        let right = due
            .iter()
            .zip(&own.result)
            .take_while(|(due, own)| due == own)
            .count();
        let has_returned = index + 1 < actual.len();
        if !own.printed.is_empty() {
            return Some((index, Trouble::Prints));
        }
        // A wrong line counts before a panic that follows it.
        if right < own.result.len() || (has_returned && right < due.len()) {
            return Some((index, Trouble::Differs(right)));
        }
        if !has_returned {
            return Some((index, Trouble::DoesNotReturn));
        }
    }
    None
}

/// The functions that these calls try, each once, in their order.
pub fn functions(calls: &[Call]) -> Vec<String> {
    let mut all = Vec::new();
    for call in &calls[..calls.len().saturating_sub(1)] {
        for function in &call.functions {
            if !all.contains(function) {
                all.push(function.clone());
            }
        }
    }
    all
}
