//! What a game is held to.

use ship_sinking::game::{COLUMNS, MISS_LIMIT, ROWS, SHIPS, SIZE_CHANCES};

use crate::model::Check;

/// The snapshots of whole games to our handout, in each mode.
pub const PLAY_LOGS: &[&str] = &["play_quit", "bad_answers", "play_lost", "play_won"];
pub const CHEAT_LOGS: &[&str] = &["cheat_quit", "cheat_lost", "cheat_won"];

#[derive(Clone, Copy)]
pub struct Rules {
    pub rows: usize,
    pub columns: usize,
    pub ships: usize,
    pub miss_limit: usize,
    /// Each ship size, with its chance in percent.
    pub size_chances: &'static [(usize, u32)],
    /// Whether our handout holds, with its texts, its `--seed` and its finer points.
    /// If not, only the original assignment's rules do.
    pub is_our_handout: bool,
}

impl Rules {
    pub const HANDOUT: Rules = Rules {
        rows: ROWS,
        columns: COLUMNS,
        ships: SHIPS,
        miss_limit: MISS_LIMIT,
        size_chances: SIZE_CHANCES,
        is_our_handout: true,
    };

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }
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
