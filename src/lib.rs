//! Two course assignments: the Ship Sinking Game, mapped below, and the larger [`battleship`].
//!
//! In the Ship Sinking Game, one player fires at hidden ships.
//!
//! | In the assignment | Module | Job |
//! |---|---|---|
//! | `Ship` | [`ship`] | where one ship lies, and how often it was hit |
//! | `Cell` | [`cell`] | one spot of the sea |
//! | `Sea` | [`sea`] | the grid of cells, and the ships on it |
//! | `ShipSinkingGame` | [`game`] | the client: constants and free functions |
//! | given | [`position`] | a row and a column; horizontal or vertical |
//! | given | [`console`] | prompting for one line |
//! | given | [`ending`] | won, lost or quit |
//!
//! The client uses `Sea`, which uses `Ship` and `Cell`. The classes do no input or output.
//!
//! # Words
//!
//! - The **sea** is a grid of **cells**. The **fleet** is all the **ships** on it.
//! - A **shot** at a cell is a **hit** or a **miss**. A ship with every cell hit is **destroyed**.
//! - Battleship calls its grid a **board**, and a ship with every cell hit **sunk**.
//! - A **seed** is the number that decides all random draws.
//! - A **log** is what a terminal shows: the output, with each typed line after its prompt.

pub mod battleship;
pub mod cell;
pub mod console;
pub mod ending;
pub mod game;
pub mod position;
pub mod sea;
pub mod ship;
