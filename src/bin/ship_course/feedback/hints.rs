//! Chooses the hint for a failure that no probe has explained.
//!
//! If no hint fits, none is given, since a hint about another mistake does harm.

use crate::files::text;
use crate::model::{Diagnostic, Evidence, Failure, Kind};
use crate::starter::OWN_TESTS;

/// The hint that follows from the failure alone, whichever check has failed.
pub fn for_failure(failure: &Failure) -> Option<&str> {
    for evidence in &failure.evidence {
        match evidence {
            Evidence::StandardError(end) if end.contains("overflowed its stack") => {
                return Some("A function calls itself without end, or two call each other.");
            }
            Evidence::Hint(hint) => return Some(hint),
            _ => {}
        }
    }
    let hint = match &failure.kind {
        Kind::Unread(puzzle) => puzzle.words().1,
        Kind::ChangedSignature(_) => {
            "Keep every `pub` name, signature and derive as the starter had it. Change only the \
             bodies, and add helpers of your own."
        }
        Kind::DoesNotCompile(file) if file == OWN_TESTS => {
            "Your tests are built with the model answer, so they can use only the starter's public \
             names, and no function that you have added."
        }
        Kind::TestFails(..) => {
            "Expect only what the doc comments and the handout promise. A test must pass on every \
             run, and you must have accepted its snapshots."
        }
        Kind::TooFewCaught => {
            "Read the doc comment of the function with the missed bug, and write a test for each \
             of its sentences."
        }
        _ => return None,
    };
    Some(hint)
}

/// The hint for one of the compiler's errors.
pub fn for_error(error: &Diagnostic) -> Option<String> {
    for (codes, words, hint) in entries() {
        let has_code = codes.split(' ').any(|code| code == error.code);
        if has_code && text::has_all(&error.remarks, words) {
            return Some(hint);
        }
    }
    None
}

/// The codes, the words and the hint of each entry in `compiler_hints.txt`.
fn entries() -> Vec<(&'static str, &'static str, String)> {
    let lines: Vec<&str> = include_str!("compiler_hints.txt").lines().collect();
    let mut entries = Vec::new();
    for entry in lines.split(|line| line.is_empty()).skip(1) {
        let (codes, words) = entry[0].split_once(':').unwrap_or_default();
        entries.push((codes, words.trim(), entry[1..].join(" ")));
    }
    entries
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use super::*;
    use crate::compile::diagnostics;

    const GIVEN: &str = "fn result() -> Result<u8, ()> { Ok(1) } fn option() -> Option<u8> { None }
        mod m { pub struct S { n: u8, pub p: u8 } impl S { pub fn new() -> S { S { n: 0, p: 0 } } pub fn get(&self) -> u8 { self.n } } }";

    /// One mistake for each entry of the hints, in its order.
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
        assert_eq!(MISTAKES.len(), entries().len());
        let folder = tempfile::tempdir().unwrap();
        let mut misfits = String::new();
        for (mistake, (.., hint)) in MISTAKES.iter().zip(entries()) {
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
}
