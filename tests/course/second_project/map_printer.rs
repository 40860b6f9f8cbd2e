//! Synthetic: model-written as a beginner would, from the handouts alone.

use crate::battleship::board::Board;
use crate::battleship::size::Size;
use crate::battleship::{colour, hard};

const SCREEN_WIDTH: usize = 80;
const GAP: &str = "    ";
const MARGIN: usize = 2;
const LEGEND: &str = ". unexplored   x miss   * hit   A-Z a ship, by its initial";
const HEAT_LEGEND: &str = "9 likeliest   1 less likely   . unlikely   x miss   * hit";

#[derive(Clone, Copy, Debug)]
pub struct MapPrinter {
    has_colour: bool,
}

impl MapPrinter {
    pub fn new(has_colour: bool) -> MapPrinter {
        MapPrinter { has_colour }
    }

    pub fn maps(&self, own: &Board, enemy: &Board) -> String {
        self.two_maps(own, enemy, false)
    }

    pub fn revealed(&self, own: &Board, enemy: &Board) -> String {
        self.two_maps(own, enemy, true)
    }

    pub fn heat_map(&self, enemy: &Board, heat: &[Vec<f64>]) -> String {
        let lines = self.one_map("Where to fire", enemy, false, Some(heat));
        format!("{}\n{}\n", lines.join("\n"), HEAT_LEGEND)
    }

    fn two_maps(&self, own: &Board, enemy: &Board, show_enemy: bool) -> String {
        let left = self.one_map("Your ships", own, true, None);
        let right = self.one_map("Enemy waters", enemy, show_enemy, None);
        let width = MARGIN + 2 * own.size().width;
        let mut text = String::new();
        if own.size() == enemy.size() && 2 * width + GAP.len() <= SCREEN_WIDTH {
            for i in 0..left.len() {
                text += &format!("{:width$}{}{}\n", left[i], GAP, right[i]);
            }
        } else {
            text += &format!("{}\n\n{}\n", left.join("\n"), right.join("\n"));
        }
        text + LEGEND + "\n"
    }

    fn one_map(
        &self,
        title: &str,
        board: &Board,
        show: bool,
        heat: Option<&[Vec<f64>]>,
    ) -> Vec<String> {
        let size: Size = board.size();
        let mut lines = vec![title.to_string()];
        if size.width > 10 {
            let mut line = String::from("  ");
            for x in 0..size.width {
                if x < 10 {
                    line += "  ";
                } else {
                    line += &format!(" {}", x / 10);
                }
            }
            lines.push(line);
        }
        let mut line = String::from("  ");
        for x in 0..size.width {
            line += &format!(" {}", x % 10);
        }
        lines.push(line);
        for y in 0..size.height {
            let mut line = format!("{:>2}", y);
            for x in 0..size.width {
                let mut c = symbol(board, x, y, show);
                if let Some(heat) = heat {
                    if let Some(digit) = hard::heat_digit(heat, x, y) {
                        c = digit;
                    }
                }
                line.push(' ');
                if self.has_colour {
                    line += &colour::paint(c);
                } else {
                    line.push(c);
                }
            }
            lines.push(line);
        }
        lines
    }
}

fn symbol(board: &Board, x: usize, y: usize, show: bool) -> char {
    let cell = board.cell(x, y).unwrap();
    if cell.is_hit() {
        if cell.ship().is_some() {
            return '*';
        }
        return 'x';
    }
    if show && cell.ship().is_some() {
        let ship = board.ships().get(cell.ship().unwrap()).unwrap();
        for c in ship.name().chars() {
            if c.is_ascii_alphabetic() {
                return c.to_ascii_uppercase();
            }
        }
        return 'S';
    }
    '.'
}
