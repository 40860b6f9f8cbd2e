//! Chooses the hints for a failure: by its kind first, and by the first wrong line only after that.
//!
//! Where nothing fits there is no hint, since one about another mistake does harm.

use super::{common_mistakes, faults};
use crate::assignments::Exercise;
use crate::model::{Crash, Diagnostic, End, Evidence, Failure, Kind, Slip, Suspect};
use crate::text;

/// The hint that follows from the failure alone, whichever check it is of.
pub fn for_failure(failure: &Failure) -> Option<String> {
    if let Some(hint) = failure.evidence.iter().find_map(for_evidence) {
        return Some(hint);
    }
    let hint = match &failure.kind {
        Kind::Unread(puzzle) => faults::puzzle(*puzzle).1,
        Kind::Crashed(crash) if crash.is_panic => for_panic(crash)?,
        Kind::Slip(slip, _) => for_slip(*slip),
        Kind::LogDiffers { expected, actual } => for_layout(expected, actual, failure.logs()?)?,
        Kind::EndedBadly(End::TooSlow | End::TooMuchOutput | End::TooMuchMemory) => {
            "Each round of a loop must change something. Ask, draw or count inside the loop, and not just once before it. And the loop must also end when there is nothing left to find."
        }
        Kind::Slow => {
            "The checks call your code very many times. Look for work that it repeats, such as a loop over the board inside another, or a clone inside a loop."
        }
        Kind::TooMuchDebugging => {
            "Take dbg! and eprintln! out of the functions that are called often."
        }
        Kind::ChangedSignature(_) => {
            "Keep every `pub` name, signature and derive as the starter had it. Change only the bodies, and add helpers of your own."
        }
        _ => return None,
    };
    Some(hint.into())
}

/// The hint for one of the compiler's errors.
pub fn for_error(error: &Diagnostic) -> Option<&'static str> {
    for (codes, words, hint) in common_mistakes::ERRORS {
        let has_code = codes.split(' ').any(|code| code == error.code);
        if has_code && text::has_all(&error.remarks, words) {
            return Some(hint);
        }
    }
    None
}

fn for_panic(crash: &Crash) -> Option<&'static str> {
    let mut told = crash.message.clone();
    if let Some(place) = &crash.place {
        if place.file.starts_with("tests/") {
            return Some(
                "That line is the check's own. It has made a call that must succeed, but your code gave it an error, or a value that it cannot use.",
            );
        }
        told += &place.code;
    }
    let (_, hint) = common_mistakes::PANICS
        .iter()
        .find(|(words, _)| text::has_all(&told, words))?;
    Some(hint)
}

pub fn for_slip(slip: Slip) -> &'static str {
    match slip {
        Slip::Prints => {
            "Whatever println! prints counts as a wrong line. To see a value while you work, use eprintln!. Text for the player goes to the parameter `output`, with writeln!(output, ...)?, or is returned."
        }
        Slip::ReadsStdin => {
            "Read from the parameter `input`, with console::ask(input, output, prompt)?. The checks type their answers there, and not on stdin."
        }
        Slip::Exits => {
            "Never call exit. Return a value, and let the caller decide what comes next."
        }
        Slip::DropsResult => {
            "That call can fail, and its error is lost. Add a `?` before the semicolon, to pass the error on. In a function that returns an Option, add .ok()?."
        }
        Slip::DropsValue => {
            "That line works out a new value, but changes nothing. Store the value with =, or return it. Note that == only compares."
        }
    }
}

fn for_suspect(suspect: &Suspect) -> String {
    let hint = match suspect {
        Suspect::LeavesTheLoop => {
            "Both branches return, so the loop only ever looks at its first item. Return that value after the loop."
        }
        Suspect::ChangesACopy => {
            "That line makes a copy, so a change to it is lost. Change the item where it lies, or borrow it with &mut."
        }
        Suspect::SwapsTheAxes => {
            "That line seems to mix up the two directions. x goes with the width, and y with the height. A point is (x, y), but a Position is (row, column)."
        }
        Suspect::RangeTooShort => {
            "That range seems to be one too short. 0..n has n numbers, from 0 to n - 1, so it needs no - 1, and starts at 0."
        }
        Suspect::RangeTooLong => {
            "That range seems to be one too long. 0..=n includes n itself, while 0..n stops at n - 1."
        }
        Suspect::RemainderFirst => {
            "% is worked out before +. Put brackets around the sum: (a + b) % n."
        }
        Suspect::BracesInAText => {
            "Only format!, write! and their like fill in the braces in a text. Use format! here."
        }
        Suspect::OrInPlaceOfAnd => {
            "A place is inside only if both of its numbers are. Join the two conditions with &&, not ||."
        }
        Suspect::CapitalAfterLowercase => {
            "A text in lower case never equals a capital letter. Compare it with the small one."
        }
        Suspect::CallsItself => {
            "This function calls itself without end. In a mutator or an accessor, use the field itself."
        }
        Suspect::Shadows => {
            "A second `let` makes a new variable, which ends at the next }. To change the old one, leave out the `let`, as in count += 1."
        }
        Suspect::NeverUsed(name) => &format!(
            "`{name}` is never used. Either it should be stored or returned, or something else stands in its place: a fixed number, another variable, or a new one of the same name."
        ),
        Suspect::NeverRead => {
            "The value that is stored there is never read. Did you mean += in place of =, or a field, with `self.` before it?"
        }
    };
    hint.into()
}

/// The hint for a log that has the right words in the wrong form. `due` and `own` are its first wrong line.
fn for_layout(due: &str, own: &str, (expected, actual): (&str, &str)) -> Option<&'static str> {
    let bare = |text: &str| text.replace([' ', '\t', '\n'], "");
    if bare(due) == bare(own) {
        Some("Only the spaces differ in this line. Count them in your format string.")
    } else if bare(expected) == bare(actual) {
        Some(
            "The words are right, but a line break is missing or extra. writeln! ends its line by itself, write! does not, and \"\\n\" in a text is one more break.",
        )
    } else if due.eq_ignore_ascii_case(own) {
        Some("Only capital and small letters differ in this line.")
    } else {
        None
    }
}

fn for_evidence(evidence: &Evidence) -> Option<String> {
    match evidence {
        Evidence::ChangedConstant { .. } => {
            Some("Set that constant back first. The checks use the handout's values.".into())
        }
        Evidence::Suspect(suspect, _) => Some(for_suspect(suspect)),
        Evidence::StandardError(end) if end.contains("overflowed its stack") => Some(
            "A function calls itself without end, or two call each other. A mutator or an accessor must use the field itself.".into(),
        ),
        Evidence::PartNotBegun(part) => Some(format!(
            "Replace each todo!(). `ship_course check --only {part}` checks this part alone."
        )),
        Evidence::SameFleet { has_seed: true } => Some(
            "Each seed must give its own fleet. Seed your generator once, with the number after --seed.".into(),
        ),
        Evidence::SameFleet { has_seed: false } => Some(
            "Each start must give a new fleet. Seed your generator once, and not with a fixed number. In C, call srand(time(NULL)).".into(),
        ),
        Evidence::NoSea { has_seed } => {
            let arguments = if *has_seed {
                "with two arguments, --seed and a number"
            } else {
                "without arguments"
            };
            Some(format!(
                "Your program is started {arguments}. It must run its main, ask for the mode, read the answer, \
                 and print the sea with each row behind its number. Nothing else can be checked before that works."
            ))
        }
        _ => None,
    }
}

/// The exercise's own hints, if its log tells what has gone wrong.
pub fn for_exercise(exercise: &Exercise, failure: &Failure) -> &'static [&'static str] {
    let (expected, actual) = failure.logs().unwrap_or_default();
    let right = text::equal_lines(expected, actual);
    let hints = exercise.hints_at(expected, right, actual.lines().nth(right).unwrap_or(""));
    match failure.kind {
        Kind::Unwritten if hints.is_empty() => exercise.hints[0].1,
        // A todo!() or an endless loop lies in whatever should have printed the next line.
        Kind::Unwritten
        | Kind::LogDiffers { .. }
        | Kind::EndedBadly(End::TooSlow | End::TooMuchOutput) => hints,
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::compile::diagnostics;

    const GIVEN: &str = "fn result() -> Result<u8, ()> { Ok(1) } fn option() -> Option<u8> { None }
        mod m { pub struct S { n: u8, pub p: u8 } impl S { pub fn new() -> S { S { n: 0, p: 0 } } pub fn get(&self) -> u8 { self.n } } }";

    /// One mistake for each row of the table of errors, in its order.
    #[rustfmt::skip]
    const MISTAKES: &[&str] = &[
        "fn f(v: Vec<u8>) { for _ in v {} v.len(); }",
        "fn f(s: String) { drop(s); s.len(); }",
        "fn f(v: &mut Vec<u8>) { for n in v.iter() { v.push(*n); } }",
        "fn f(v: &Vec<String>) -> String { v[0] }",
        "fn f(s: &String) -> &str { &s.clone() }",
        "fn f(v: &Vec<u8>) { v.push(1); }",
        "fn f(hit: bool) { hit = hit; }",
        "fn f(n: &mut u8) { fn g(_: &mut u8) {} g(&mut n); }",
        "fn f() { let n = 1; n = 2; }",
        "fn f(s: String) { match s { \"y\" => {} _ => {} } }",
        "fn f() { match result() { Some(_) => {} _ => {} } }",
        "fn f(mut a: u8, b: u8) -> bool { a = b }",
        "fn f() -> Result<u8, ()> { while true { return Ok(1); } }",
        "fn f() -> Result<u8, String> { result() }",
        "fn f() -> Result<(), ()> { result()?; }",
        "fn f() -> Result<u8, ()> { option() }",
        "fn f() -> Result<u8, ()> { 1 }",
        "fn f(b: bool) -> Result<u8, ()> { if b { Err(()) } Ok(1) }",
        "fn f(b: bool) -> u8 { for _ in 0..2 { b } 1 }",
        "fn f() -> u8 { let n = result(); n }",
        "fn f() { fn g(_: &u8) {} g(&result()); }",
        "fn f() -> u8 { 1; }",
        "fn f(b: bool) { let _ = if b { \"x\" } else { 'x' }; }",
        "fn f(v: &[u8]) -> Option<u8> { v.first() }",
        "fn f() -> Option<u8> { 1 }",
        "fn f() -> u8 { option() }",
        "fn f() -> String { \"a\" }",
        "fn f(s: String) { f2(s); fn f2(_: &str) {} }",
        "fn f() -> char { \"x\" }",
        "fn f(s: &mut String) { s.push_str('x'); }",
        "fn f(n: usize) -> u8 { n }",
        "fn f(v: Vec<u8>) { v.contains(1u8); }",
        "fn f(mut n: u8) { fn g(_: &mut u8) {} g(n); }",
        "fn f(n: &u8) -> u8 { n }",
        "fn f(s: &str) -> bool { s == \"y\" || \"Y\" }",
        "fn f() -> u8 { true }",
        "fn f(b: bool) -> u8 { if b { return 1; } }",
        "fn f() -> Result<u8, ()> { Ok(option()?) }",
        "fn f() -> Option<u8> { Some(result()?) }",
        "fn f() -> Result<u8, String> { Ok(result()?) }",
        "fn f() -> u8 { result()? }",
        "fn f() -> Option<u8> { Some(1u8?) }",
        "fn f(s: &str) { s[0]; }",
        "fn f(v: Vec<u8>, n: i32) { v[n]; }",
        "fn f() { result().trim(); }",
        "fn f() { option() + 1; }",
        "fn f(s: String) { s == 'q'; }",
        "fn f(n: &u8, m: u8) { n == m; }",
        "fn f() { m::S::new()[0]; }",
        "fn f(a: f64, b: usize) { a / b; }",
        "fn f() { 'A' + 1; }",
        "fn f() { format!(\"{}\", m::S::new()); }",
        "fn f(n: usize) { n == -1; }",
        "fn f() -> Option<u8> { null }",
        "struct T { hits: u8 } impl T { fn f(&self) -> u8 { hits } }",
        "struct T; impl T { fn g(&self) {} fn f(&self) { g() } }",
        "fn f() { std::io::stdout().flush(); }",
        "fn f() { HashSet::new(); }",
        "fn f() { fits(); }",
        "fn f() { { let n = 1; } n; }",
        "fn f() { m::S::new().p(); }",
        "fn f() { m::S::new().new(); }",
        "fn f(v: Vec<u8>) { v.length(); }",
        "fn f(v: &[u8]) { v.length; }",
        "fn f(v: Vec<u8>) { v.len; }",
        "fn f() { m::S::new().n; }",
        "enum E { A { n: u8 } } fn f(e: E) { let E::A(n) = e; }",
        "fn f() { match option() { None => {} } }",
        "fn f() { option(1); }",
        "struct T { a: u8, b: u8 } fn f() { T { a: 1 }; }",
        "fn f(s: &str) { let words = s.split(' ').collect(); }",
        "fn f(v: Vec<u8>) { match v { [1] => {} _ => {} } }",
    ];

    #[test]
    fn each_common_error_of_the_real_compiler_gets_its_own_hint() {
        assert_eq!(MISTAKES.len(), common_mistakes::ERRORS.len());
        let folder = tempfile::tempdir().unwrap();
        let mut misfits = String::new();
        for (mistake, (.., hint)) in MISTAKES.iter().zip(common_mistakes::ERRORS) {
            fs::write(folder.path().join("a.rs"), format!("{GIVEN}\n{mistake}")).unwrap();
            let flags = "a.rs --edition=2024 --crate-type=lib --emit=metadata --error-format=json";
            let mut rustc = Command::new("rustc");
            let printed = rustc
                .args(flags.split(' '))
                .current_dir(&folder)
                .output()
                .unwrap()
                .stderr;
            let (errors, _) = diagnostics::read(&text::decode(&printed), "/nowhere");
            if for_error(&errors[0]) != Some(hint) {
                misfits += &format!("{mistake}\n{}: {}\n", errors[0].code, errors[0].remarks);
            }
        }
        assert!(misfits.is_empty(), "{misfits}");
    }

    #[test]
    fn a_difference_in_form_is_named_only_if_the_words_are_right() {
        let hint = |expected: &str, actual: &str| {
            let (due, own) = (expected.lines().next()?, actual.lines().next()?);
            for_layout(due, own, (expected, actual)).map(|hint| &hint[..12])
        };
        assert_eq!(hint("a b\n", "a  b\n"), Some("Only the spa"));
        assert_eq!(hint("\na\n", "a\n"), Some("The words ar"));
        assert_eq!(hint("You won\n", "you won\n"), Some("Only capital"));
        assert_eq!(hint("\na\n", "b\n\na\n"), None);
    }
}
