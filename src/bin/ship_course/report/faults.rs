//! The words for what a whole game has done wrong, and for what the checks could not read.

use crate::model::{Edge, Effect, Fault, Puzzle, Shot, Situation, Spot, WrongDraw};
use crate::text;

/// A few words, for a heading or a list.
#[rustfmt::skip]
pub fn title(fault: &Fault) -> String {
    use Fault::*;
    match fault {
        EndsSilently => "the program ends without printing anything".into(),
        WaitsSilently => "the program waits without asking anything".into(),
        EndsWithoutWaiting => "the program ends without waiting for an answer".into(),
        EndsWithoutASea => "the program ends without showing a sea".into(),
        NoSeaAfterTheMode => "no sea shows after the mode is chosen".into(),

        WrongSize { rows, columns } => format!("the sea is {rows} by {columns}"),
        RowsNotNumbered => "the rows are not numbered".into(),
        ColumnsNotNumbered => "the columns are not all numbered".into(),
        NumberedDifferently => "the rows and the columns are numbered differently".into(),
        WrongWater(sign) => format!("an unexplored cell shows as {sign}"),
        OtherLayout => "the sea is not laid out as in the handout".into(),
        HidesShips => "cheat mode hides ships".into(),
        ShowsShips => "play mode shows ships".into(),
        NoSeaBeforeTheFirstShot => "no sea shows before the first shot".into(),
        NoSeaAfterAShot => "no sea shows after a shot".into(),
        SeaShowsTwice => "the sea shows twice in one turn".into(),
        WrongMark { was_hit, sign, place } => format!("{} shows as {sign}, at {}", cell(*was_hit), spot(*place)),

        EndsMidGame => "the program ends in the middle of the game".into(),
        ColumnFirst => "the column is asked for first".into(),
        Astray(target, Some(place)) => format!("a shot at {} lands at {}", spot(*target), spot(*place)),
        Astray(target, None) => format!("a shot at {} does not land", spot(*target)),
        AstrayAfterBadAnswer(Some(place)) => format!("a bad answer leads to a shot at {}", spot(*place)),
        AstrayAfterBadAnswer(None) => "after a bad answer, the next shot does not land as it should".into(),
        EndsAtBadAnswer => "a bad answer ends the program".into(),
        RowAfterBadColumn => "after a bad column, the row is asked for".into(),
        NoComplaint => "a bad answer gets no message".into(),
        ShipNotNamed(ship) => format!("a hit on ship {ship} does not name that ship"),
        HitsNotTold { ship, hits } => format!("ship {ship} has {}, but the report does not say so", text::counted(*hits, "hit")),
        MissesNotTold(misses) => format!("miss {misses} is not reported with that number"),
        NotReported(kind) => format!("{} is not reported", shot(*kind)),
        MissWithoutOwnWords => "a miss has no words of its own, only lines that a hit has too".into(),
        ReadsLike(kind, other) => format!("{} reads just like {}", shot(*kind), shot(*other)),
        DestroyedEarly => "a ship is reported as destroyed one hit early".into(),
        RepeatNotTold => "a repeated shot is not told from a new one".into(),

        LostEarly { shots, misses } => format!("the game ends after {}, of which {misses} missed", text::counted(*shots, "shot")),
        WonEarly => "the game ends with ships still afloat".into(),
        GoesOnAfterWin => "the game goes on after the last ship is destroyed".into(),
        GoesOnAfterMiss(misses) => format!("the game goes on after miss {misses}"),
        GoesOnAfterQuit => "the game goes on instead of quitting".into(),
        OtherEnding => "the last message is that of another ending".into(),
        WinNotTold => "nothing says that the game is won".into(),
        ShotsNotCounted(shots) => format!("the last message should give the shots as {shots}"),
        MissesNotCounted(misses) => format!("the last message should give the misses as {misses}"),
        NoLastSea => "the game ends without showing the sea".into(),
        LastSeaHidesShips => "the last sea hides the ships".into(),
        NoLastMessage => "no message follows the last sea".into(),
        ExitStatus(status) => format!("the program exited with status {status}"),

        NoWelcome => "the greeting, the goal or the question is missing".into(),
        LatePrompt => "a prompt does not show in time".into(),
        Colour => "the output has codes for colour or the like".into(),
        StrangeLine => "a line is not in the handout".into(),
        PromptEnd => "a prompt does not end in a colon and one space".into(),
        EmptyLines => "an empty line is missing, or one too many".into(),
        TextDiffers => "a text differs from the handout".into(),
        SnapshotDiffers(name) => format!("the log differs from {name}.snap"),
        FleetDiffers => "the fleet differs".into(),

        NoFleet => "some starts show no fleet".into(),
        ShipCount(count) => format!("a fleet has {}", text::counted(*count, "ship")),
        Letters(letters) => format!("a fleet has the letters {letters}"),
        Misshapen(ship) => format!("ship {ship} is broken or has a wrong size"),
        NeverLies { is_vertical } => format!("no ship is {}", way(*is_vertical)),
        NeverReaches { is_vertical, edge } => format!("no {} ship reaches the {}", way(*is_vertical), line(*edge)),
        NeverTouch => "no ships ever touch".into(),
        Shares(shares, mistake) => sizes(shares, *mistake),
        SameFleet => "the same fleet comes again and again".into(),
        FollowsTheClock => "the fleet follows the clock, not the seed".into(),
        SeedGivesTwoFleets => "the same seed gives different fleets".into(),
    }
}

fn cell(was_hit: Option<bool>) -> &'static str {
    match was_hit {
        Some(true) => "a hit",
        Some(false) => "a miss",
        None => "a cell that was not fired at",
    }
}

fn spot(Spot { row, column }: Spot) -> String {
    format!("row {row}, column {column}")
}

fn shot(shot: Shot) -> &'static str {
    match shot {
        Shot::Miss => "a miss",
        Shot::Hit => "a hit",
        Shot::LastHit => "a ship's last hit",
    }
}

fn way(is_vertical: bool) -> &'static str {
    if is_vertical {
        "vertical"
    } else {
        "horizontal"
    }
}

fn line(edge: Edge) -> &'static str {
    match edge {
        Edge::FirstRow => "first row",
        Edge::LastRow => "last row",
        Edge::FirstColumn => "first column",
        Edge::LastColumn => "last column",
    }
}

fn sizes(shares: &[(usize, usize)], mistake: Option<WrongDraw>) -> String {
    let sizes: Vec<String> = shares.iter().map(|(size, _)| size.to_string()).collect();
    let shares: Vec<String> = shares
        .iter()
        .map(|(_, share)| format!("{share}%"))
        .collect();
    let seen = format!(
        "sizes {} have shares of {}",
        sizes.join(", "),
        shares.join(", ")
    );
    let cause = match mistake {
        None => return seen,
        Some(WrongDraw::OncePerFleet) => "one size for the whole fleet",
        Some(WrongDraw::Equal) => "equal chances",
        Some(WrongDraw::OnEveryTry) => "a size that is drawn anew on every try",
        Some(WrongDraw::Reversed) => "the chances in reverse order",
        Some(WrongDraw::Swapped(one, other)) => {
            &format!("the chances of sizes {one} and {other} swapped")
        }
        Some(WrongDraw::SecondDraw) => "a second draw for the larger sizes",
        Some(WrongDraw::Quarters) => "quarters in place of percentages",
        Some(WrongDraw::WrongBound) => "a bound that is set wrongly",
    };
    format!("{seen}, as from {cause}")
}

/// What could not be read, and what would be readable.
pub fn puzzle(puzzle: Puzzle) -> (&'static str, &'static str) {
    match puzzle {
        Puzzle::Sea => (
            "the checks cannot read this game's sea",
            "They can read one line for each row, with the row's number and one sign for each cell, and a line of column numbers above or below.",
        ),
        Puzzle::Shots => (
            "the checks cannot see where this game's shots land",
            "They type the row and the column as numbers, each on a line of its own, and look for a new mark on the next sea.",
        ),
        Puzzle::Question => (
            "the checks cannot tell what this game is waiting for",
            "They can follow a game that asks for the row and the column in the same words each time, and that exits at its end.",
        ),
        Puzzle::Terminal => (
            "the checks cannot follow a game that reads single keys or moves the cursor",
            "They can follow one that reads whole lines, and prints one line after another.",
        ),
        Puzzle::Words => (
            "the checks cannot tell two of this game's reports apart",
            "They can if a miss, a hit and a ship's last hit each have a word that the others lack.",
        ),
        Puzzle::Count => (
            "the checks cannot tell which number at the end is the count",
            "They can if the last message itself gives it, in digits.",
        ),
        Puzzle::TooFewFleets => (
            "the checks have seen too few fleets to be sure",
            "They see more if each start gives a new fleet, even within the same second.",
        ),
        Puzzle::NotReached => (
            "no game got far enough to show it",
            "The checks need a sea that shows the ships in cheat mode, and a mark for each shot.",
        ),
    }
}

pub fn situation(situation: Situation) -> String {
    let (number, effect) = match situation {
        Situation::Start => return "This is at the start of a game.".into(),
        Situation::SomeStarts => return "Other starts work, so you may need several tries.".into(),
        Situation::AfterShots(shots) => {
            return format!("This is after {}.", text::counted(shots, "shot"));
        }
        Situation::BadAnswer => return "This turn has a bad answer, and then good ones.".into(),
        Situation::Shot(number, effect) => (number, effect),
    };
    let effect = match effect {
        Effect::Miss(misses) => format!("which is miss {misses}"),
        Effect::Repeat => "at a cell that was fired at before".into(),
        Effect::Hit { ship, hits } => format!("which is hit {hits} on ship {ship}"),
        Effect::Destroys(ship) => format!("which destroys ship {ship}"),
        Effect::Wins { misses } => format!("which destroys the last ship, with {misses} missed"),
        Effect::HiddenHit => "at a cell that may hide a ship".into(),
    };
    format!("This is shot {number}, {effect}.")
}
