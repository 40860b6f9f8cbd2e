//! Reads what a probe has written down, and finds the first call that goes wrong.

use super::probing::{CALL, CASE, GIVES, LINE, SHOWN, TRIES};

/// All that a probe does between two marks, such as `@tries` and `@gives`.
#[derive(Clone, Default)]
pub struct Call {
    /// The name of its case, and then the case's values.
    pub case: Vec<String>,
    /// How many calls of that case come before it.
    pub step: usize,
    /// The function that is tried, and perhaps a second one that is needed to test it.
    pub functions: Vec<String>,
    /// A value has one line, and a text may have several. A call that only prepares the next has none.
    pub result: Vec<String>,
    pub is_a_text: bool,
    /// What the code has printed by itself on standard output.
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
        let marks = [CASE, TRIES, GIVES, LINE, SHOWN].into_iter();
        let found = marks.filter_map(|mark| Some((line.find(mark.trim_end())?, mark)));
        let (start, mark) = found.min().unwrap_or((line.len(), ""));
        let rest = line.get(start + mark.len()..).unwrap_or("");
        let mut next = Call::default();
        if let Some(call) = calls.last_mut() {
            if start > 0 || mark.is_empty() {
                call.printed.push(line[..start].into());
            }
            if mark == GIVES || mark == LINE {
                call.result.push(rest.into());
                call.is_a_text = mark == LINE;
            }
            next.case = call.case.clone();
            next.step = call.step + 1;
            next.functions = call.functions.clone();
        }
        match mark {
            CASE => (next.case, next.step) = (rest.split('\t').map(String::from).collect(), 0),
            TRIES => next.functions = rest.split(" or ").map(String::from).collect(),
            GIVES | SHOWN => {}
            _ => continue,
        }
        calls.push(next);
    }
    calls
}

/// The index of the first call that goes wrong, and how. In both lists, the last call only marks the end.
pub fn first_trouble(expected: &[Call], actual: &[Call]) -> Option<(usize, Trouble)> {
    for (index, call) in expected.split_last()?.1.iter().enumerate() {
        let Some(own) = actual.get(index) else {
            // No code of the student's runs before the first function is named.
            return Some((index.max(1), Trouble::DoesNotReturn));
        };
        let pairs = call.result.iter().zip(&own.result);
        let right = pairs
            .take_while(|(due, own)| due.trim_end() == own.trim_end())
            .count();
        let has_returned = index + 1 < actual.len();
        if !own.printed.is_empty() {
            return Some((index, Trouble::Prints));
        }
        // An endless text is cut off, but one of its lines may be wrong before the cut.
        if right < own.result.len() || (has_returned && right < call.result.len()) {
            return Some((index, Trouble::Differs(right)));
        }
        if !has_returned {
            return Some((index.max(1), Trouble::DoesNotReturn));
        }
    }
    None
}

/// The functions that these calls try, each once, in their order.
pub fn functions(calls: &[Call]) -> Vec<String> {
    let mut all = Vec::new();
    // The first call of a case runs no code, and still has the functions of the case before.
    for call in calls.iter().filter(|call| call.step > 0) {
        for function in &call.functions {
            if !all.contains(function) {
                all.push(function.clone());
            }
        }
    }
    all
}

/// The lines that the code has written to standard error, up to any panic. They come from the last of
/// these calls, and from the calls just before it that try the same functions in the same case.
pub fn written_to_stderr<'a>(calls: &[Call], errors: &'a str) -> Vec<&'a str> {
    let last = calls.len() - 1;
    let mut first = last;
    while calls[first].step > 1 && calls[first - 1].functions == calls[last].functions {
        first -= 1;
    }
    let mut lines = Vec::new();
    let mut is_inside = false;
    for line in errors.lines() {
        let (text, number) = line.split_once(CALL).unwrap_or((line, ""));
        if text.starts_with("thread '") || text.starts_with("memory allocation of") {
            break;
        }
        if is_inside && !text.is_empty() {
            lines.push(text);
        }
        if let Ok(number) = number.parse() {
            is_inside = (first..=last).contains(&number);
        }
    }
    lines
}
