//! Draws boards of one size. Each probe writes down only the part of the text that it is about.

use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::colour::paint;
use ship_sinking::battleship::map_printer::MapPrinter;
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{case, gives, shows, tries};

const MAPS: &str = "MapPrinter::maps";
const REVEALED: &str = "MapPrinter::revealed";
const HEAT_MAP: &str = "MapPrinter::heat_map";

/// The rows of the maps, with single spaces. Their margins and gaps have a check of their own.
fn rows(text: &str) -> String {
    let mut rows = Vec::new();
    for line in text.lines() {
        if line.contains('.') && !line.contains("miss") {
            rows.push(Vec::from_iter(line.split_whitespace()).join(" "));
        }
    }
    rows.join("\n")
}

pub fn layout(size: Size) {
    empty_maps(size.width.min(10), size.height.min(12));
}

fn empty_maps(width: usize, height: usize) {
    case("empty_maps", &[&width, &height]);
    tries("MapPrinter::new");
    let printer = MapPrinter::new(false);
    tries(MAPS);
    let board = Board::new(Size::new(width, height));
    let text = printer.maps(&board, &board);
    let (maps, _legend) = text.trim_end().rsplit_once('\n').unwrap_or_default();
    shows(maps);
}

pub fn legend(size: Size) {
    last_lines(size.width, size.height);
}

fn last_lines(width: usize, height: usize) {
    case("last_lines", &[&width, &height]);
    tries(MAPS);
    let board = Board::new(Size::new(width, height));
    let text = MapPrinter::new(false).maps(&board, &board);
    gives(text.split_inclusive('\n').next_back());
    tries(REVEALED);
    let text = MapPrinter::new(false).revealed(&board, &board);
    gives(text.split_inclusive('\n').next_back());
}

pub fn symbols(size: Size) {
    let (width, height) = (size.width.min(8), size.height.min(7));
    for name in ["Raft", "kayak", "4 Winds", "Ö2"] {
        initial(width, height, name);
    }
    shots(width, height, &[(0, 1), (4, 1)]);
    shots(width, height, &[(0, 4), (1, 4)]);
}

fn initial(width: usize, height: usize, name: &str) {
    case("initial", &[&width, &height, &name]);
    tries(MAPS);
    let size = Size::new(width, height);
    let mut own = Board::new(size);
    own.place(Ship::new(name, 1, 0, 2, true, size).unwrap())
        .unwrap();
    let text = MapPrinter::new(false).maps(&own, &Board::new(size));
    tries("MapPrinter::maps or MapPrinter::new");
    // Every code for a colour starts with the escape character.
    gives(text.contains('\x1b'));
    tries(MAPS);
    shows(rows(&text));
}

fn shots(width: usize, height: usize, points: &[(usize, usize)]) {
    case("shots", &[&width, &height, &points]);
    tries(MAPS);
    let size = Size::new(width, height);
    let (mut board, empty) = (Board::new(size), Board::new(size));
    board
        .place(Ship::new("Dinghy", 4, 0, 2, false, size).unwrap())
        .unwrap();
    board
        .place(Ship::new("Canoe", 0, 4, 2, true, size).unwrap())
        .unwrap();
    for &(x, y) in points {
        board.shoot(x, y).unwrap();
    }
    let printer = MapPrinter::new(false);
    shows(rows(&printer.maps(&board, &empty)));
    shows(rows(&printer.maps(&empty, &board)));
    tries(REVEALED);
    shows(rows(&printer.revealed(&board, &empty)));
    shows(rows(&printer.revealed(&empty, &board)));
}

pub fn wide(size: Size) {
    for width in [11, 10, size.width + 6, 30] {
        column_numbers(width, 2 + 2 * width);
    }
}

fn column_numbers(width: usize, map_width: usize) {
    case("column_numbers", &[&width, &map_width]);
    tries(MAPS);
    let board = Board::new(Size::new(width, 1));
    let text = MapPrinter::new(false).maps(&board, &board);
    let mut numbers = Vec::new();
    for line in text.lines().skip(1).take_while(|line| !line.contains('.')) {
        numbers.push(String::from_iter(line.chars().take(map_width)));
    }
    shows(numbers.join("\n"));
}

pub fn stacked(size: Size) {
    titles(18, size.height);
    titles(19, size.height);
    two_sizes(size.width.min(6));
    ships_in_two_sizes(size.width.min(6));
}

fn titles(width: usize, height: usize) {
    case("titles", &[&width, &height]);
    tries(MAPS);
    let board = Board::new(Size::new(width, height));
    let text = MapPrinter::new(false).maps(&board, &board);
    let mut titles_and_gaps = Vec::new();
    for line in text.lines().filter(|line| !line.contains(['.', '1'])) {
        let words = Vec::from_iter(line.split_whitespace());
        titles_and_gaps.push(words.join(" "));
    }
    gives(titles_and_gaps);
}

fn cells_in_each_row(text: &str) -> Vec<usize> {
    let dots = text.lines().map(|line| line.matches('.').count());
    dots.filter(|&count| count > 2).collect()
}

fn two_sizes(width: usize) {
    case("two_sizes", &[&width]);
    tries(MAPS);
    let own = Board::new(Size::new(5, 5));
    let enemy = Board::new(Size::new(width, 7));
    let text = MapPrinter::new(false).maps(&own, &enemy);
    gives(cells_in_each_row(&text));
    tries(REVEALED);
    let text = MapPrinter::new(false).revealed(&own, &enemy);
    gives(cells_in_each_row(&text));
}

/// Which ships are shown has a check of its own, so here it only matters that the layout changes nothing.
fn ships_in_two_sizes(width: usize) {
    case("ships_in_two_sizes", &[&width]);
    tries(MAPS);
    let board_with = |name, size| {
        let mut board = Board::new(size);
        let ship = Ship::new(name, 1, 0, 2, true, size).unwrap();
        board.place(ship).unwrap();
        board
    };
    let own = board_with("Raft", Size::new(5, 5));
    let same = board_with("Dinghy", Size::new(5, 5));
    let higher = board_with("Dinghy", Size::new(width, 7));
    let shown = |text: String| (text.contains('R'), text.contains('D'));
    let printer = MapPrinter::new(false);
    gives(shown(printer.maps(&own, &higher)) == shown(printer.maps(&own, &same)));
    tries(REVEALED);
    gives(shown(printer.revealed(&own, &higher)) == shown(printer.revealed(&own, &same)));
}

pub fn heat_map(size: Size) {
    let (width, height) = (size.width.min(8), size.height.min(7));
    digits(width, height);
    heat_and_shots(width, height, 0, 1);
    heat_and_shots(width, height, 4, 0);
}

fn digits(width: usize, height: usize) {
    case("digits", &[&width, &height]);
    tries(HEAT_MAP);
    let enemy = Board::new(Size::new(width, height));
    let mut heat = vec![vec![0.0; width]; height];
    (heat[1][2], heat[2][4], heat[1][3], heat[3][0]) = (0.8, 0.4, 0.1, 0.01);
    let text = MapPrinter::new(false).heat_map(&enemy, &heat);
    gives(text.lines().next().map(str::trim_end));
    shows(rows(&text));
    gives(text.split_inclusive('\n').next_back());
}

fn heat_and_shots(width: usize, height: usize, x: usize, y: usize) {
    case("heat_and_shots", &[&width, &height, &x, &y]);
    tries(HEAT_MAP);
    let size = Size::new(width, height);
    let mut enemy = Board::new(size);
    enemy
        .place(Ship::new("Dinghy", 4, 0, 2, false, size).unwrap())
        .unwrap();
    enemy.shoot(4, 1).unwrap();
    enemy.shoot(x, y).unwrap();
    let mut heat = vec![vec![0.0; width]; height];
    heat[1][2] = 0.8;
    let text = MapPrinter::new(false).heat_map(&enemy, &heat);
    shows(rows(&text));
}

pub fn colour(size: Size) {
    // On so small a board, no row has the number 9, which `paint` would take for a digit of heat.
    painting(size.width.min(8), size.height.min(7));
}

fn paint_rows(plain: String) -> String {
    let mut text = String::new();
    for line in plain.split_inclusive('\n') {
        if line.contains('.') && !line.contains("miss") {
            text.extend(line.chars().map(paint));
        } else {
            text += line;
        }
    }
    text
}

fn painting(width: usize, height: usize) {
    case("painting", &[&width, &height]);
    tries("MapPrinter::new");
    let (painter, plain) = (MapPrinter::new(true), MapPrinter::new(false));
    tries("MapPrinter::maps or MapPrinter::new");
    let size = Size::new(width, height);
    let mut board = Board::new(size);
    board
        .place(Ship::new("Raft", 1, 0, 2, true, size).unwrap())
        .unwrap();
    board.shoot(2, 0).unwrap();
    board.shoot(4, 1).unwrap();
    gives(painter.maps(&board, &board).contains('\x1b'));
    tries(MAPS);
    gives(painter.maps(&board, &board) == paint_rows(plain.maps(&board, &board)));
    tries(REVEALED);
    gives(painter.revealed(&board, &board).contains('\x1b'));
    gives(painter.revealed(&board, &board) == paint_rows(plain.revealed(&board, &board)));
    tries(HEAT_MAP);
    // The heat may have fewer rows and columns than the board.
    let heat = [vec![1.0, 0.5]];
    gives(painter.heat_map(&board, &heat).contains('\x1b'));
    gives(painter.heat_map(&board, &heat) == paint_rows(plain.heat_map(&board, &heat)));
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    probe(Size::new(9, 6));
    probe(Size::new(5, 17));
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_map_printer_layout", || run(layout)),
        ("project_map_printer_legend", || run(legend)),
        ("project_map_printer_symbols", || run(symbols)),
        ("project_map_printer_wide", || run(wide)),
        ("project_map_printer_stacked", || run(stacked)),
        ("project_map_printer_heat_map", || run(heat_map)),
        ("project_map_printer_colour", || run(colour)),
    ]
}
