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

fn step(name: &'static str, log: &'static str, probe: fn()) -> Part {
    (name, vec![(log, probe)])
}

#[rustfmt::skip]
fn main() -> ExitCode {
    support::parts::main(&[
        step("step01_ship", "probe_step01_ship", step01_ship_probes::run),
        step("step02_sea", "probe_step02_sea", step02_sea_probes::run),
        step("step03_welcome", "probe_step03_welcome", || step03_welcome_probes::run().unwrap()),
        step("step04_fits", "probe_step04_fits", || step04_fits_probes::run().unwrap()),
        step("step05_render", "probe_step05_render", || step05_render_probes::run().unwrap()),
        step("step06_random_ship", "probe_step06_random_ship", || step06_random_ship_probes::run().unwrap()),
        step("step07_fleet", "probe_step07_fleet", || step07_fleet_probes::run().unwrap()),
        step("step08_target", "probe_step08_target", || step08_target_probes::run().unwrap()),
        step("step09_shot", "probe_step09_shot", || step09_shot_probes::run().unwrap()),
        step("step10_game", "probe_step10_game", || step10_game_probes::run().unwrap()),
    ])
}
