//! The record of one game: what was typed, what the program replied, and what the rules call for.

use std::ops::Range;

use ship_sinking::game::Ending;
use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use super::scripts::{Move, Plan, Script};
use crate::assignments::Rules;
use crate::model::End;
use crate::run::Run;
use crate::transcript::{Fleet, Grid, Reply};

pub struct Game {
    pub script: Script,
    /// `None` if no seed was passed.
    pub seed: Option<u32>,
    /// Whether the same answers would give the same game again, as far as is known.
    pub follows_seed: bool,
    /// The first is the start, at which nothing is typed.
    pub exchanges: Vec<Exchange>,
    /// The first is the opening, up to the first row prompt.
    pub turns: Vec<Turn>,
    /// `None` if the ships were hidden, and the seed did not tell.
    pub fleet: Option<Fleet>,
    /// Whether ships may lie across each other, so that nobody can know when one is destroyed.
    pub is_doubtful: bool,
    /// Whether some prompt showed only after its answer.
    pub has_late_prompts: bool,
    pub has_colour: bool,
    /// How often the mode's answer had to be given before a sea showed.
    pub questions: usize,
    pub run: Run,
    /// An earlier try at this game, which did not get past its opening.
    pub failed_start: Option<Box<Game>>,
}

pub struct Exchange {
    /// `None` for the start, and for the end of input.
    pub typed: Option<String>,
    /// What would be typed to a program that takes its coordinates as the handout says.
    pub meant: Option<String>,
    pub reply: String,
}

pub struct Turn {
    /// `None` for the opening.
    pub planned: Option<Move>,
    pub exchanges: Range<usize>,
    /// The reply to its last answer.
    pub reply: Reply,
    /// Whether it only closes the game, after the script's own moves.
    pub is_extra: bool,
    /// Whether the program ended before it had taken all the answers.
    pub is_cut_short: bool,
    pub due: Due,
}

/// How the game stands after a turn, by the rules.
#[derive(Clone, Default)]
pub struct Due {
    /// `None` if there was no shot, or if it hit a ship that is hidden.
    pub outcome: Option<Outcome>,
    pub shots: usize,
    pub misses: usize,
    /// Each cell that was fired at, and whether that was a hit.
    pub fired: Vec<(Position, bool)>,
    pub ending: Option<Ending>,
}

impl Due {
    pub fn was_hit(&self, cell: Position) -> Option<bool> {
        let shot = self.fired.iter().find(|(target, _)| *target == cell);
        shot.map(|(_, is_hit)| *is_hit)
    }

    /// Without a fleet, `looks_hit` decides.
    pub fn shoot(
        &mut self,
        target: Position,
        fleet: Option<&Fleet>,
        looks_hit: bool,
        miss_limit: usize,
    ) {
        let ship = fleet.and_then(|fleet| fleet.ship_at(target));
        let is_new = self.was_hit(target).is_none();
        let is_hit = is_new && (ship.is_some() || (fleet.is_none() && looks_hit));
        self.fired.extend(is_new.then_some((target, is_hit)));
        self.shots += 1;
        self.misses += usize::from(!is_hit);
        self.outcome = match (is_new, is_hit) {
            (false, _) => Some(Outcome::Repeat),
            (true, false) => Some(Outcome::Miss),
            (true, true) => ship.map(|ship| {
                let hits = ship
                    .cells
                    .iter()
                    .flat_map(|&cell| self.was_hit(cell))
                    .count();
                match (ship.letter, hits == ship.cells.len()) {
                    (ship, true) => Outcome::Destroyed { ship, hits },
                    (ship, false) => Outcome::Hit { ship, hits },
                }
            }),
        };
        let cells = |fleet: &Fleet| fleet.ships.iter().map(|ship| ship.cells.len()).sum();
        if self.misses >= miss_limit {
            self.ending = Some(Ending::Lost);
        } else if fleet.map(cells) == Some(self.shots - self.misses) {
            self.ending = Some(Ending::Won);
        }
    }
}

impl Turn {
    pub fn has_bad_answer(&self) -> bool {
        self.planned.as_ref().is_some_and(Move::has_bad_answer)
    }

    pub fn target(&self) -> Option<Position> {
        let shot = self.planned.as_ref().filter(|planned| planned.is_shot());
        shot.map(|shot| shot.target)
    }
}

impl Game {
    pub fn mode_answer(&self) -> Option<&str> {
        self.exchanges.get(1)?.typed.as_deref()
    }

    pub fn is_play_mode(&self) -> bool {
        matches!(self.mode_answer(), Some("y" | "Y"))
    }

    /// Whether the program ended, in whatever way, during this turn.
    pub fn ends_in(&self, turn: usize) -> bool {
        turn + 1 == self.turns.len() && self.run.end != End::Stopped
    }

    pub fn ends_input_in(&self, turn: usize) -> bool {
        let last = self.turns[turn].exchanges.end - 1;
        last > 0 && self.exchanges[last].typed.is_none()
    }

    /// Whether the script had moves to make, if it needs any.
    pub fn has_tried_its_topic(&self) -> bool {
        self.script.plan == Plan::NoShot || self.turns[1..].iter().any(|turn| !turn.is_extra)
    }

    /// The first sea that it shows at all.
    pub fn first_sea(&self) -> Option<&Grid> {
        self.turns.iter().find_map(|turn| turn.reply.sea())
    }

    /// The fleet on the sea of the opening.
    pub fn shown_at_once(&self) -> Option<Fleet> {
        self.turns[0].reply.sea().and_then(Fleet::read)
    }

    /// The fleet on the first sea that shows one, in a game without shots.
    pub fn shown_fleet(&self) -> Option<Fleet> {
        let seas = self.turns.iter().flat_map(|turn| turn.reply.sea());
        seas.filter_map(Fleet::read).next()
    }

    /// As [`Game::shown_fleet`]. But a crash in the middle of drawing leaves a part of a sea,
    /// which says nothing about the fleet.
    pub fn whole_fleet(&self, rules: &Rules) -> Option<Fleet> {
        let is_whole = |fleet: &Fleet| !self.ends_in(0) || fleet.sea.size() == rules.size();
        self.shown_fleet().filter(is_whole)
    }

    /// What a terminal would show of these exchanges.
    pub fn log(&self, exchanges: Range<usize>) -> String {
        log(&self.exchanges, exchanges)
    }

    pub fn whole_log(&self) -> String {
        self.log(0..self.exchanges.len())
    }
}

/// Some of the exchanges as a terminal shows them, from the line with the first one's prompt.
pub fn log(all: &[Exchange], exchanges: Range<usize>) -> String {
    let before = all[..exchanges.start]
        .last()
        .map_or("", |exchange| &exchange.reply);
    let prompt_start = before.trim_end().rfind('\n').map_or(0, |end| end + 1);
    let mut log = before[prompt_start..].to_string();
    for exchange in all.iter().take(exchanges.end).skip(exchanges.start) {
        log.extend(exchange.typed.iter().map(|typed| format!("{typed}\n")));
        log += &exchange.reply;
    }
    log
}
