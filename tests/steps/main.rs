//! Tests the ten steps: `cargo test`, or `cargo test step03` for one step.

mod step01_ship_probes;
mod step02_sea_probes;
mod step03_welcome_probes;
mod step04_fits_probes;
mod step05_render_probes;
mod step06_random_ship_probes;
mod step07_fleet_probes;
mod step08_target_probes;
mod step09_shot_probes;
mod step10_game_probes;
#[path = "../support/mod.rs"]
mod support;

use std::process::ExitCode;

use support::parts::Part;

const FILES: [&str; 4] = ["src/ship.rs", "src/cell.rs", "src/sea.rs", "src/game.rs"];

fn step(name: &'static str, page: &'static str, results: &'static str, probe: fn()) -> Part {
    Part {
        name,
        page,
        probes: vec![(results, probe)],
    }
}

fn main() -> ExitCode {
    let steps = [
        step(
            "step-1",
            "docs/tutorial/01-ship.md",
            "probe_step01_ship",
            step01_ship_probes::run,
        ),
        step(
            "step-2",
            "docs/tutorial/02-sea.md",
            "probe_step02_sea",
            step02_sea_probes::run,
        ),
        step(
            "step-3",
            "docs/tutorial/03-welcome.md",
            "probe_step03_welcome",
            step03_welcome_probes::run,
        ),
        step(
            "step-4",
            "docs/tutorial/04-fits.md",
            "probe_step04_fits",
            step04_fits_probes::run,
        ),
        step(
            "step-5",
            "docs/tutorial/05-render.md",
            "probe_step05_render",
            step05_render_probes::run,
        ),
        step(
            "step-6",
            "docs/tutorial/06-random-ship.md",
            "probe_step06_random_ship",
            step06_random_ship_probes::run,
        ),
        step(
            "step-7",
            "docs/tutorial/07-fleet.md",
            "probe_step07_fleet",
            step07_fleet_probes::run,
        ),
        step(
            "step-8",
            "docs/tutorial/08-target.md",
            "probe_step08_target",
            step08_target_probes::run,
        ),
        step(
            "step-9",
            "docs/tutorial/09-shot.md",
            "probe_step09_shot",
            step09_shot_probes::run,
        ),
        step(
            "step-10",
            "docs/tutorial/10-game.md",
            "probe_step10_game",
            step10_game_probes::run,
        ),
    ];
    support::parts::main(&steps, &[], &FILES, include_str!("hints.txt"))
}
