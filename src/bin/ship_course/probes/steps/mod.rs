//! The probes of the ten steps.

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

use crate::harness::runner::{Assignment, Part};

pub fn assignment() -> Assignment {
    let mut parts = vec![
        Part::new(
            "step-1",
            "docs/tutorial/01-ship.md",
            include_str!("step01_ship_probes.rs"),
            ("probe_step01_ship", step01_ship_probes::run),
        ),
        Part::new(
            "step-2",
            "docs/tutorial/02-sea.md",
            include_str!("step02_sea_probes.rs"),
            ("probe_step02_sea", step02_sea_probes::run),
        ),
        Part::new(
            "step-3",
            "docs/tutorial/03-welcome.md",
            include_str!("step03_welcome_probes.rs"),
            ("probe_step03_welcome", step03_welcome_probes::run),
        ),
        Part::new(
            "step-4",
            "docs/tutorial/04-fits.md",
            include_str!("step04_fits_probes.rs"),
            ("probe_step04_fits", step04_fits_probes::run),
        ),
        Part::new(
            "step-5",
            "docs/tutorial/05-render.md",
            include_str!("step05_render_probes.rs"),
            ("probe_step05_render", step05_render_probes::run),
        ),
        Part::new(
            "step-6",
            "docs/tutorial/06-random-ship.md",
            include_str!("step06_random_ship_probes.rs"),
            ("probe_step06_random_ship", step06_random_ship_probes::run),
        ),
        Part::new(
            "step-7",
            "docs/tutorial/07-fleet.md",
            include_str!("step07_fleet_probes.rs"),
            ("probe_step07_fleet", step07_fleet_probes::run),
        ),
        Part::new(
            "step-8",
            "docs/tutorial/08-target.md",
            include_str!("step08_target_probes.rs"),
            ("probe_step08_target", step08_target_probes::run),
        ),
        Part::new(
            "step-9",
            "docs/tutorial/09-shot.md",
            include_str!("step09_shot_probes.rs"),
            ("probe_step09_shot", step09_shot_probes::run),
        ),
        Part::new(
            "step-10",
            "docs/tutorial/10-game.md",
            include_str!("step10_game_probes.rs"),
            ("probe_step10_game", step10_game_probes::run),
        ),
    ];
    for index in 1..parts.len() {
        parts[index].needs = vec![parts[index - 1].name];
    }
    Assignment {
        parts,
        first_test: "step01",
        hints: include_str!("hints.txt"),
    }
}
