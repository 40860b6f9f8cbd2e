//! The properties that a whole game must have to pass its checks.

use crate::model::Check;

/// The snapshots of whole games to our handout, in each mode.
pub const PLAY_LOGS: &[&str] = &["play_quit", "bad_answers", "play_lost", "play_won"];
pub const CHEAT_LOGS: &[&str] = &["cheat_quit", "cheat_lost", "cheat_won"];

/// Whose words a game is written in.
#[derive(Clone, Copy, PartialEq)]
pub enum Texts {
    /// The game must follow our handout, with its texts, its `--seed` and all its details.
    Handout,
    /// Only the original assignment's rules hold, and a rubric may change their numbers.
    Own,
}

/// One thing that a game can get right or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    // These are judged on the fleets of many starts.
    ShipCount,
    Letters,
    Shapes,
    Orientations,
    Edges,
    Touching,
    SizeChances,
    Seed,
    // These are judged on every turn of every game.
    Welcome,
    Sea,
    CheatMode,
    PlayMode,
    Aim,
    Marks,
    Outcomes,
    ShipHits,
    MissCount,
    Quit,
    Loss,
    Win,
    ShotCount,
    FinalSea,
    ExitStatus,
    Flush,
    Wording,
    // Each of these is judged on games that are played just to try it.
    RepeatedShot,
    NotANumber,
    OutOfRange,
    HugeNumber,
    AskAgain,
    BadColumn,
    Spaces,
    Capitals,
    EndOfInput,
    NoCrash,
    BadAnswers,
    // These suit only a game that makes the reference's random draws.
    PlaySnapshots,
    CheatSnapshots,
    ReferenceFleets,
    /// A bad answer gets a message. If the message is missing, only the first check that notices it fails.
    Complaint,
}

impl Property {
    pub fn is_of_fleets(self) -> bool {
        use Property::*;
        matches!(
            self,
            ShipCount | Letters | Shapes | Orientations | Edges | Touching | SizeChances | Seed
        )
    }
}

/// A check, and the property that it passes on.
pub type GameCheck = (Property, Check);
