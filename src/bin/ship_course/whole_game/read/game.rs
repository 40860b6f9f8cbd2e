//! Reads a record: what each turn showed, and what the rules call for there.

use ship_sinking::game::Ending;
use ship_sinking::position::Position;

use super::due::Due;
use super::fleet::Fleet;
use super::grid::{Grid, Layout, WATER};
use super::prompts;
use super::reply::Reply;
use crate::course::Rules;
use crate::whole_game::record::Record;

pub struct Game {
    pub record: Record,
    pub layout: Layout,
    /// One for each turn of the record, as far as the rules say how the game stands.
    pub turns: Vec<Seen>,
    /// `None` if the ships were hidden, and the seed did not tell.
    pub fleet: Option<Fleet>,
    /// Whether some prompt showed only after its answer.
    pub has_late_prompts: bool,
    /// An earlier try at this game, which did not get past its opening, or had no fleet.
    pub failed_start: Option<Box<Game>>,
}

/// What was seen in one turn.
pub struct Seen {
    /// The reply to its last answer.
    pub reply: Reply,
    /// The cells that have changed since the last sea.
    pub changes: Vec<Position>,
    pub due: Due,
}

impl Game {
    /// `known` is the fleet that the game's seed has given before.
    pub fn read(mut record: Record, layout: Layout, rules: &Rules, known: Option<Fleet>) -> Game {
        let has_late_prompts = prompts::put_in_time(&mut record.exchanges);
        let mut fleet = known;
        let mut due = Due::default();
        let mut turns: Vec<Seen> = Vec::new();
        for turn in &record.turns {
            let reply = Reply::of(&record.exchanges[turn.exchanges.end - 1], layout);
            let sea = reply.sea.as_ref();
            if let Some(planned) = &turn.planned {
                // With few ships, a blind shot may have won the game. Then nothing more can be said.
                let may_win = due.shots - due.misses + 1 >= rules.ships * rules.smallest_ship();
                if fleet.is_none()
                    && may_win
                    && planned.is_shot()
                    && (!turn.goes_on || turn.is_guessed)
                {
                    break;
                }
                due.make(planned, fleet.as_ref(), sea, rules.misses);
            } else if record.mode_answer().is_none() && record.exchanges.len() > 1 {
                due.ending = Some(Ending::Quit);
            } else if !record.is_hidden {
                fleet = sea.and_then(Fleet::read).or(fleet);
            }
            let before = turns.iter().rev().find_map(|seen| seen.reply.sea.as_ref());
            let changes = sea.map_or(Vec::new(), |sea| sea.changes_since(before));
            turns.push(Seen {
                reply,
                changes,
                due: due.clone(),
            });
        }
        Game {
            record,
            layout,
            turns,
            fleet,
            has_late_prompts,
            failed_start: None,
        }
    }

    /// The cell that this turn fires at, if it is a shot.
    pub fn target(&self, turn: usize) -> Option<Position> {
        let planned = self.record.turns[turn].planned.as_ref()?;
        planned.is_shot().then_some(planned.target)
    }

    /// Whether this turn's shot has changed the cell that it was aimed at.
    pub fn has_landed(&self, turn: usize) -> bool {
        self.target(turn)
            .is_some_and(|target| self.turns[turn].changes.contains(&target))
    }

    /// The question with which the reply of this exchange ends.
    pub fn question(&self, exchange: usize) -> Option<String> {
        let reply = &self.record.exchanges.get(exchange)?.reply;
        Some(prompts::question(&Reply::read(reply, self.layout)))
    }

    pub fn opening_sea(&self) -> Option<&Grid> {
        self.turns[0].reply.sea.as_ref()
    }

    pub fn first_sea(&self) -> Option<&Grid> {
        self.turns.iter().find_map(|seen| seen.reply.sea.as_ref())
    }

    /// The last sea that has shown before this turn.
    pub fn sea_before(&self, turn: usize) -> Option<&Grid> {
        self.turns[..turn]
            .iter()
            .rev()
            .find_map(|seen| seen.reply.sea.as_ref())
    }

    /// Whether its seas show nothing but water and misses, so that it may have been played without any ship.
    pub fn may_lack_a_fleet(&self) -> bool {
        let seas = self.turns.iter().flat_map(|seen| &seen.reply.seas);
        let mut signs = seas.flat_map(|sea| sea.cells.concat());
        self.fleet.is_none()
            && self.first_sea().is_some()
            && signs.all(|sign| matches!(sign, WATER | 'x' | 'X'))
    }

    /// The fleet on the first sea that shows one before any shot.
    pub fn shown_fleet(&self) -> Option<Fleet> {
        let untouched = self.turns.iter().filter(|seen| seen.due.shots == 0);
        untouched
            .flat_map(|seen| &seen.reply.sea)
            .find_map(Fleet::read)
    }
}
