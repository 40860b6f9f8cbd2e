//! Refuses a name with a hyphen after `cargo test`. No test's name has a hyphen, so Cargo would test nothing and report success.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    for word in env::args().skip(1) {
        if word.contains('-') && !word.starts_with('-') && !word.starts_with("unstable-") {
            eprintln!(
                "No test is called {word}. To see the names of the tests, run: cargo test -- --list"
            );
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
