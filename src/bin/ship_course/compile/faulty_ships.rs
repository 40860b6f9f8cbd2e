//! The reference's `Ship` with all of the homework's faults built in, each behind a switch.
//! So a student's testing `main` is linked once, not once for each fault.

use std::fs;

use anyhow::Context;

use super::starter_crate::Parts;
use super::{Builder, Stop, layout};
use crate::checks::homework::{self, FAULTS, SWITCH};
use crate::files::Files;
use crate::reference;

#[derive(Clone)]
pub struct FaultyShips {
    library: Vec<u8>,
    /// The values of the switch: one for each fault, and last one for no fault.
    /// They are random, so that a `main` cannot tell from them which ship it has.
    pub keys: Vec<String>,
}

impl FaultyShips {
    pub fn build() -> Result<FaultyShips, Stop> {
        let keys: Vec<String> = (0..=FAULTS.len())
            .map(|_| format!("{:016x}", rand::random::<u64>()))
            .collect();
        let mut ship = reference::text(homework::SHIP);
        for (fault, key) in FAULTS.iter().zip(&keys) {
            for (function, code) in fault.changes {
                // `ShipError` has a `fmt` too, further up.
                let start = ship.rfind(&format!("fn {function}("));
                let start = start.and_then(|start| Some(start + ship[start..].find("{\n")? + 2));
                let start = start.with_context(|| format!("the reference has no {function}"))?;
                ship.insert_str(start, &format!("if switch() == {key:?} {{ {code} }}\n"));
            }
        }
        ship += &format!(
            "fn switch() -> &'static str {{
                static KEY: std::sync::OnceLock<String> = std::sync::OnceLock::new();
                KEY.get_or_init(|| std::env::var({SWITCH:?}).unwrap_or_default())
            }}"
        );
        let own = Files::from([
            (homework::SHIP.to_string(), ship.into_bytes()),
            (
                "src/cell.rs".to_string(),
                reference::text("src/cell.rs").into_bytes(),
            ),
        ]);
        let (tree, _) = layout::into_starter(crate::assignments::Assignment::ShipAndCell, &own)?;
        // This is our own code. Unconfined, it becomes an ordinary library on every kernel.
        let code = Builder::new(None).rust_crate(&tree)?;
        let library = code
            .library("src/lib.rs", "faulty")
            .map_err(|stop| match stop {
                Stop::BuildFailed(reason) => {
                    Stop::NeedsReview(format!("The faulty ships do not build. {reason}"))
                }
                other => other,
            })?;
        Ok(FaultyShips {
            library: fs::read(library)?,
            keys,
        })
    }
}

impl Builder {
    /// The student's testing `main`, linked with the faulty ships in place of the student's library.
    pub fn testing_main(&self, tree: &Files, faulty: &FaultyShips) -> Result<Parts, Stop> {
        let mut tree = tree.clone();
        layout::mend_modules(&mut tree, &[homework::MAIN]);
        tree.insert("libfaulty.rlib".into(), faulty.library.clone());
        let code = self.rust_crate(&tree)?;
        let library = code.workshop.path("libfaulty.rlib");
        let program = match code.program(homework::MAIN, "main", Some(&library)) {
            Err(Stop::BuildFailed(reason)) => Err(reason),
            built => Ok(built?),
        };
        fs::remove_file(library)?;
        Ok(Parts {
            programs: vec![program],
            _workshop: code.workshop,
        })
    }
}
