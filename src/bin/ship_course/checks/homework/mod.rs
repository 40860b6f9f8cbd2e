//! The homework `Ship` and `Cell`: the student's classes, and then the student's tests of them.

mod faults;
mod probes;

use std::io;

pub use faults::FAULTS;
pub use probes::PROBES;

use super::{Wanted, explain, is_wanted};
use crate::model::{Check, Failure, Verdict};
use crate::run::{End, Program};

pub const SHIP: &str = "src/battleship/ship.rs";
pub const MAIN: &str = "examples/ship_and_cell.rs";
/// The environment variable that chooses a fault.
pub const SWITCH: &str = "SHIP_COURSE_SHIP";

pub const MAIN_PASSES: Check = Check {
    name: "main-passes",
    points: 2.0,
    rule: "Your testing main passes on a correct Ship and Cell.",
    hint: "Test only what the handout promises, and call only the starter's public methods. Which place a seed gives is not promised.",
};

/// What the starter's `todo!` says for a function that the student writes.
pub fn task(function: &str) -> Option<String> {
    let is_own = function == "test_ship" || PROBES.iter().any(|probe| probe.owns(function));
    is_own.then(|| function.to_string())
}

/// `keys` switch on each fault in turn, and the last switches on none.
pub fn judge_main(
    main: &Result<Program, String>,
    keys: &[String],
    wanted: Wanted,
) -> io::Result<Vec<Verdict>> {
    let advice = format!("Edit {MAIN}: test_ship\nRun  cargo run --example ship_and_cell\n");
    let on_a_correct_ship = || -> io::Result<Option<Failure>> {
        Ok(match main {
            Err(reason) => Some(Failure::new(
                "it does not compile with the reference's Ship",
                format!("{reason}\n{advice}"),
            )),
            Ok(main) => {
                let run = main.with(SWITCH, &keys[FAULTS.len()]).run(&[], "")?;
                (run.end != End::Exited(0)).then(|| {
                    let detail = format!("It fails on a correct Ship.\n\n{advice}");
                    explain::failure(main, &run, "", &detail, String::new())
                })
            }
        })
    };
    let mut failure = on_a_correct_ship()?;

    let mut verdicts = Vec::new();
    for (fault, key) in FAULTS
        .iter()
        .zip(keys)
        .filter(|(fault, _)| is_wanted(&fault.check, wanted))
    {
        let mut is_caught = false;
        if let (Ok(main), None) = (main, &failure) {
            is_caught = main.with(SWITCH, key).run(&[], "")?.end != End::Exited(0);
            // A main that fails by chance, or on every run but the first, has caught nothing.
            failure = on_a_correct_ship()?;
        }
        let detail =
            format!("Your main exits with status 0 on a Ship that has this fault.\n\n{advice}");
        let missed = Failure::new("your main does not catch it", detail);
        verdicts.push(Verdict::new(&fault.check, (!is_caught).then_some(missed)));
    }
    if let Some(failure) = &failure {
        verdicts
            .iter_mut()
            .for_each(|verdict| verdict.failure = Some(failure.consequence()));
    }
    verdicts.extend(is_wanted(&MAIN_PASSES, wanted).then(|| Verdict::new(&MAIN_PASSES, failure)));
    Ok(verdicts)
}
