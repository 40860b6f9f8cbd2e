//! The three ways in which either game can end.

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player destroyed the last ship.
    Won,
    /// The player missed too often, or the computer won.
    Lost,
    /// The player quit, or the input ended.
    Quit,
}
