//! What a game is held to.

use crate::model::Check;

/// The snapshots of whole games to our handout, in each mode.
pub const PLAY_LOGS: &[&str] = &["play_quit", "bad_answers", "play_lost", "play_won"];
pub const CHEAT_LOGS: &[&str] = &["cheat_quit", "cheat_lost", "cheat_won"];

/// Whose words a game is written in.
#[derive(Clone, Copy, PartialEq)]
pub enum Texts {
    /// Our handout holds, with its texts, its `--seed` and its finer points.
    Handout,
    /// Only the original assignment's rules hold, and a rubric may change their numbers.
    Own,
}

/// One thing that a game can get right or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    // Of the fleets.
    ShipCount,
    Letters,
    Shapes,
    Orientations,
    Edges,
    Touching,
    SizeChances,
    Seed,
    // Of any turn.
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
    // Of the games that are played to try them.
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
    // Of a game that makes the reference's random draws.
    PlaySnapshots,
    CheatSnapshots,
    ReferenceFleets,
    /// A bad answer gets a message. The first check that finds none pays for it.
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
