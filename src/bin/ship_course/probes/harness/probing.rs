//! The functions with which a probe writes down its calls and their results.
//!
//! Each case is a function like this one. A finding shows its source, with the values in place of the parameters:
//!
//! ```text
//! fn columns(rows: usize, columns: usize) {
//!     case("columns", &[&rows, &columns]);
//!     tries("Sea::new");
//!     let sea = Sea::new(rows, columns);            let sea = Sea::new(4, 6);
//!     tries("Sea::columns or Sea::new");
//!     gives(sea.columns());                         assert_eq!(sea.columns(), 6);
//! }
//! ```
//!
//! So `case` comes first, and `tries`, `gives`, `does` and `shows` are never inside a loop or an `if`.

use std::fmt::Debug;
use std::sync::atomic::{AtomicUsize, Ordering};

// Each line that a probe prints starts with one of these *marks*. Any other text comes from the code under test.
pub const CASE: &str = "@case ";
pub const TRIES: &str = "@tries ";
pub const GIVES: &str = "@gives ";
pub const LINE: &str = "@line ";
pub const SHOWN: &str = "@shown ";
/// On standard error, each call starts with this mark and its number. That shows which call has printed a line there.
pub const CALL: &str = "@call ";

/// Starts a case. It takes the name of the case's own function, and all parameters of that function in their order.
pub fn case(name: &str, values: &[&dyn Debug]) {
    let mut line = String::from(name);
    for value in values {
        line += &format!("\t{value:?}");
    }
    mark(CASE, &line);
}

/// Names the function that is to blame for all that goes wrong from here on. If one function can
/// only be tested by calling another, name both, as in `Cell::set_hit or Cell::is_hit`.
pub fn tries(function: &str) {
    mark(TRIES, function);
}

/// Writes down a value. Computing the value must change nothing, since a finding about a later result leaves this line out.
pub fn gives(value: impl Debug) {
    mark(GIVES, &format!("{value:?}"));
}

/// Writes down the result of a call that changes something. A finding about a later result shows this line too.
pub fn does(result: impl Debug) {
    gives(result);
}

/// Writes down a text, line by line. A newline at its end counts, but spaces at the end of a line do not.
pub fn shows(text: impl AsRef<str>) {
    for line in text.as_ref().split('\n') {
        println!("{LINE}{line}");
    }
    mark(SHOWN, "");
}

/// Says that the probe has come to its end.
pub fn end() {
    case("end", &[]);
}

/// Ends one call, and starts the next.
fn mark(mark: &str, text: &str) {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    println!("{mark}{text}");
    let line = format!("{CALL}{}\n", CALLS.fetch_add(1, Ordering::Relaxed));
    eprint!("{line}");
}
