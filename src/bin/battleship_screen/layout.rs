//! Where each thing stands in the window. Drawing and clicking both go by this.

use std::ops::Range;

use ratatui::layout::Rect;
use ship_sinking::battleship::game::Phase;

use super::state::{Point, State};

pub const LEAST_WIDTH: u16 = 70;
pub const LEAST_HEIGHT: u16 = 14;
/// Above a board stand its title and its column numbers, and to its left a row's number and a gap.
const TOP: u16 = 2;
const LEFT: u16 = 4;
/// To its right, a bracket or an arrow may stand.
const RIGHT: u16 = 1;
/// This much room holds the list of the standard fleet.
const FLEET_WIDTH: u16 = 40;
const FLEET_HEIGHT: u16 = 3;
const TEXT_HEIGHT: u16 = 4;

pub struct Areas {
    pub own: View,
    pub enemy: View,
    /// The reports, the legend and the keys.
    pub text: Rect,
}

/// One side's half of the window, and the part of its board that fits there.
pub struct View {
    pub board: Rect,
    pub fleet: Rect,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Areas {
    /// Returns `None` if the window is too small.
    pub fn new(window: Rect, state: &State) -> Option<Areas> {
        if window.width < LEAST_WIDTH || window.height < LEAST_HEIGHT {
            return None;
        }
        let size = state.settings().size;
        let needed = LEFT + 2 * size.width as u16 + RIGHT;
        let width = needed.max(FLEET_WIDTH).min(window.width / 2);
        let height = (TOP + size.height as u16).min(window.height - FLEET_HEIGHT - TEXT_HEIGHT);
        let ships = state.settings().fleet.len() as u16;
        let fleet_height = ships.min(window.height - height - TEXT_HEIGHT);

        let view = |left: u16, (x, y): Point| View {
            board: Rect::new(left, 0, width, height),
            fleet: Rect::new(left, height, width, fleet_height),
            columns: around(x, usize::from((width - LEFT - RIGHT) / 2), size.width),
            rows: around(y, usize::from(height - TOP), size.height),
        };
        // During the battle, the player's own board follows the enemy's shots.
        let own_centre = match (state.game().phase(), state.game().their_shots().last()) {
            (Phase::Firing | Phase::Lost, Some(report)) => report.point(),
            _ => state.cursor(),
        };
        Some(Areas {
            own: view(0, own_centre),
            enemy: view(width, state.cursor()),
            text: Rect::new(0, height + fleet_height, window.width, TEXT_HEIGHT),
        })
    }
}

impl View {
    /// The point of the board that is shown at this place of the window. Each is two columns wide.
    pub fn point_at(&self, column: u16, row: u16) -> Option<Point> {
        let x = self.columns.start + usize::from(column.checked_sub(self.board.x + LEFT)? / 2);
        let y = self.rows.start + usize::from(row.checked_sub(TOP)?);
        (self.columns.contains(&x) && self.rows.contains(&y)).then_some((x, y))
    }
}

/// As many of the numbers below `all` as there is `room` for, with `centre` near their middle.
fn around(centre: usize, room: usize, all: usize) -> Range<usize> {
    let count = room.min(all);
    let start = centre.saturating_sub(count / 2).min(all - count);
    start..start + count
}
