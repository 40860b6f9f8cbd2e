//! One test for each step. It runs the step's example, and compares the log with its snapshot.
//!
//! To test one step alone: `cargo test step03`.

mod support;

use support::example;

#[test]
fn step01_ship() {
    example("step01_ship");
}

#[test]
fn step02_sea() {
    example("step02_sea");
}

#[test]
fn step03_welcome() {
    example("step03_welcome");
}

#[test]
fn step04_fits() {
    example("step04_fits");
}

#[test]
fn step05_render() {
    example("step05_render");
}

#[test]
fn step06_random_ship() {
    example("step06_random_ship");
}

#[test]
fn step07_fleet() {
    example("step07_fleet");
}

#[test]
fn step08_target() {
    example("step08_target");
}

#[test]
fn step09_shot() {
    example("step09_shot");
}

#[test]
fn step10_game() {
    example("step10_game");
}
