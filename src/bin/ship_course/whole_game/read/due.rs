//! How a game stands after a turn, by the rules.

use ship_sinking::game::Ending;
use ship_sinking::position::Position;
use ship_sinking::sea::Outcome;

use super::fleet::Fleet;
use super::grid::{Grid, WATER};
use crate::whole_game::script::Move;

#[derive(Clone, Default)]
pub struct Due {
    /// `None` if there was no shot, or if it hit a ship that is hidden.
    pub outcome: Option<Outcome>,
    pub shots: usize,
    pub misses: usize,
    /// Each cell that was fired at, and whether that was a hit.
    fired: Vec<(Position, bool)>,
    pub ending: Option<Ending>,
}

impl Due {
    /// Returns `None` for a cell that was not fired at.
    pub fn was_hit(&self, cell: Position) -> Option<bool> {
        let shot = self.fired.iter().find(|(target, _)| *target == cell);
        shot.map(|(_, is_hit)| *is_hit)
    }

    /// Makes a move. Where the fleet is hidden, the `sea` after the move tells whether it has hit.
    pub fn make(
        &mut self,
        planned: &Move,
        fleet: Option<&Fleet>,
        sea: Option<&Grid>,
        miss_limit: usize,
    ) {
        self.outcome = None;
        if !planned.is_shot() {
            self.ending = Some(Ending::Quit);
            return;
        }
        self.shots += 1;
        let target = planned.target;
        let is_hit = match (fleet, sea.map(|sea| sea.at(target))) {
            (Some(fleet), _) => fleet.ship_at(target).is_some(),
            // A shot without a mark is taken for a hit, so that the game is not wrongly held to be lost.
            // Only a shot that may end the game is taken for a miss.
            (None, Some(WATER)) => self.misses + 1 < miss_limit,
            (None, sign) => sign == Some('*'),
        };
        if self.was_hit(target).is_some() {
            self.misses += 1;
            self.outcome = Some(Outcome::Repeat);
        } else if is_hit {
            self.fired.push((target, true));
            self.outcome = fleet.and_then(|fleet| self.hit_on(fleet, target));
        } else {
            self.fired.push((target, false));
            self.misses += 1;
            self.outcome = Some(Outcome::Miss);
        }
        if self.misses >= miss_limit {
            self.ending = Some(Ending::Lost);
        } else if fleet.is_some_and(|fleet| fleet.cells().count() == self.shots - self.misses) {
            self.ending = Some(Ending::Won);
        }
    }

    fn hit_on(&self, fleet: &Fleet, target: Position) -> Option<Outcome> {
        let hit = fleet.ship_at(target)?;
        let ship = hit.letter;
        let hits = hit
            .cells
            .iter()
            .filter_map(|&cell| self.was_hit(cell))
            .count();
        if hits == hit.cells.len() {
            Some(Outcome::Destroyed { ship, hits })
        } else {
            Some(Outcome::Hit { ship, hits })
        }
    }
}
