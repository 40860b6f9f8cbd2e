//! The Battleship course project: a person against the computer, in ten classes.
//!
//! | Class | Module | Job |
//! |---|---|---|
//! | `Cell` | [`crate::cell`] | one spot of a board |
//! | `Ship` | [`ship`] | one named ship, which keeps itself on the board |
//! | `Descriptions` | [`descriptions`] | the ships' names and lengths |
//! | `ShipList` | [`ship_list`] | one player's ships |
//! | `Board` | [`board`] | one player's cells and ships; placing and shooting |
//! | `Parser` | [`parser`] | a typed line into a command |
//! | `Human` | [`human`] | asks the person for placements and shots |
//! | `MapPrinter` | [`map_printer`] | boards as text |
//! | `Ai` | [`ai`] | chooses the computer's shots |
//! | `Game` | [`game`] | the rules of a match, and the line game on top of them |
//! | given | [`size`] | a board's width and height |
//! | given | `hard` | the level `hard` and its heat map, for `Ai` and `Game` |
//! | given | `packing` | fills a crowded board, for `Board` |
//! | given | [`colour`] | a symbol's colour and a heat map's digit, for whatever draws a board |
//!
//! A point is `(x, y)`: the column comes first, and `(0, 0)` is the upper left.

pub mod ai;
pub mod board;
pub mod colour;
pub mod descriptions;
pub mod game;
pub mod human;
pub mod map_printer;
pub mod parser;
pub mod ship;
pub mod ship_list;
pub mod size;

mod hard;
mod packing;
