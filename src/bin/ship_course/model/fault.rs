//! The ways in which a whole game can break a rule, and in which it can be unreadable.

use serde::{Deserialize, Serialize};

/// How a rule was broken, by evidence that a person would accept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    // Of a program that shows no sea at all.
    EndsSilently,
    WaitsSilently,
    EndsWithoutWaiting,
    EndsWithoutASea,
    NoSeaAfterTheMode,

    // Of a sea.
    WrongSize {
        rows: usize,
        columns: usize,
    },
    RowsNotNumbered,
    ColumnsNotNumbered,
    NumberedDifferently,
    WrongWater(char),
    OtherLayout,
    HidesShips,
    ShowsShips,
    NoSeaBeforeTheFirstShot,
    NoSeaAfterAShot,
    SeaShowsTwice,
    /// `was_hit` is `None` for a cell that was not fired at.
    WrongMark {
        was_hit: Option<bool>,
        sign: char,
        place: Spot,
    },

    // Of a turn.
    EndsMidGame,
    ColumnFirst,
    /// A shot at the first cell has landed at the second, or nowhere.
    Astray(Spot, Option<Spot>),
    /// After a bad answer, a shot has landed at this cell, or nowhere.
    AstrayAfterBadAnswer(Option<Spot>),
    EndsAtBadAnswer,
    RowAfterBadColumn,
    NoComplaint,
    ShipNotNamed(char),
    HitsNotTold {
        ship: char,
        hits: usize,
    },
    MissesNotTold(usize),
    NotReported(Shot),
    MissWithoutOwnWords,
    ReadsLike(Shot, Shot),
    DestroyedEarly,
    RepeatNotTold,

    // Of an ending.
    LostEarly {
        shots: usize,
        misses: usize,
    },
    WonEarly,
    GoesOnAfterWin,
    GoesOnAfterMiss(usize),
    GoesOnAfterQuit,
    OtherEnding,
    WinNotTold,
    ShotsNotCounted(usize),
    MissesNotCounted(usize),
    NoLastSea,
    LastSeaHidesShips,
    NoLastMessage,
    ExitStatus(i32),

    // Of our handout's texts.
    NoWelcome,
    LatePrompt,
    Colour,
    StrangeLine,
    PromptEnd,
    EmptyLines,
    TextDiffers,
    SnapshotDiffers(String),
    FleetDiffers,

    // Of the fleets.
    NoFleet,
    ShipCount(usize),
    Letters(String),
    Misshapen(char),
    NeverLies {
        is_vertical: bool,
    },
    NeverReaches {
        is_vertical: bool,
        edge: Edge,
    },
    NeverTouch,
    /// The share of each size in percent, and the mistake that would give those, if a known one does.
    Shares(Vec<(usize, usize)>, Option<WrongDraw>),
    SameFleet,
    FollowsTheClock,
    SeedGivesTwoFleets,
}

/// What the checks could not read, so that a rule neither holds nor is broken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Puzzle {
    Sea,
    Shots,
    Question,
    Terminal,
    Words,
    Count,
    TooFewFleets,
    NotReached,
}

/// A cell, by the numbers on the program's own sea.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shot {
    Miss,
    Hit,
    LastHit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edge {
    FirstRow,
    LastRow,
    FirstColumn,
    LastColumn,
}

/// A usual mistake in drawing the sizes of ships.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WrongDraw {
    OncePerFleet,
    Equal,
    OnEveryTry,
    Reversed,
    Swapped(usize, usize),
    SecondDraw,
    Quarters,
    WrongBound,
}

/// The moment of a game that a failure is about.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Situation {
    Start,
    /// It is a start that fails, while others work.
    SomeStarts,
    AfterShots(usize),
    BadAnswer,
    /// The number of the shot, and what it does by the rules.
    Shot(usize, Effect),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Effect {
    Miss(usize),
    Repeat,
    Hit { ship: char, hits: usize },
    Destroys(char),
    Wins { misses: usize },
    HiddenHit,
}
