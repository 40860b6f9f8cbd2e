//! The rules of both games, and the two programs that play them line by line.

mod any_input;
mod battleship_games;
mod battleship_rules;
mod fleets;
mod player;
mod rules;
#[path = "../support/mod.rs"]
mod support;
