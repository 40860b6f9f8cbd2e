//! Each probe draws boards of one size, and writes down the part of the text that it is about.

use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::map_printer::MapPrinter;
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{call, gives, shows};

const MAPS: &str = "MapPrinter::maps";
const REVEALED: &str = "MapPrinter::revealed";
const HEAT_MAP: &str = "MapPrinter::heat_map";

/// Every code for a colour starts with this sign, and ends with an m.
const ESCAPE: char = '\x1b';

/// The ships of the two boards, each with its upper-left cell and whether it is horizontal.
const OWN_SHIPS: [(&str, usize, usize, bool); 4] = [
    ("Raft", 1, 0, true),
    ("kayak", 0, 2, false),
    ("4 Winds", 3, 3, true),
    ("Ö2", 2, 1, false),
];
const ENEMY_SHIPS: [(&str, usize, usize, bool); 2] =
    [("Dinghy", 4, 0, false), ("Canoe", 0, 4, true)];
const OWN_TEXT: &str =
    "// own: Raft (1,0), kayak (0,2), 4 Winds (3,3), Ö2 (2,1); shots (2,0) (4,1)";
const ENEMY_TEXT: &str = "// enemy: Dinghy (4,0), Canoe (0,4); shots (0,1) (4,1) (0,4) (1,4)";

/// A board in the middle of a game. It is small, so that all else about it is simple.
fn board(size: Size, ships: &[(&str, usize, usize, bool)], shots: &[(usize, usize)]) -> Board {
    let size = Size::new(size.width.min(8), size.height.min(7));
    let mut board = Board::new(size);
    for &(name, x, y, is_horizontal) in ships {
        let ship = Ship::new(name, x, y, 2, is_horizontal, size).unwrap();
        board.place(ship).unwrap();
    }
    for &(x, y) in shots {
        board.shoot(x, y).unwrap();
    }
    board
}

fn own(size: Size) -> Board {
    board(size, &OWN_SHIPS, &[(2, 0), (4, 1)])
}

fn enemy(size: Size) -> Board {
    board(size, &ENEMY_SHIPS, &[(0, 1), (4, 1), (0, 4), (1, 4)])
}

/// The text of a call of one of the three methods.
fn drawing(method: &str, has_colour: bool) -> String {
    let asking = match method {
        MAPS => "maps(&own, &enemy)",
        REVEALED => "revealed(&own, &enemy)",
        _ => "heat_map(&enemy, &heat)",
    };
    format!("MapPrinter::new({has_colour}).{asking}")
}

/// The text of a call on two empty boards. `shown` says which part of the drawing is the result.
fn empty_text(method: &str, size: Size, shown: &str) -> String {
    let Size { width, height } = size;
    let boards = format!("// Both boards are empty, {width} wide and {height} high.");
    format!("{boards}\n{} // {shown}", drawing(method, false))
}

fn empty_maps(size: Size) -> String {
    MapPrinter::new(false).maps(&Board::new(size), &Board::new(size))
}

fn with_single_spaces(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    words.join(" ")
}

/// The rows of the maps. Their margins and gaps have a check of their own.
fn rows(text: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for line in text.lines() {
        if line.contains('.') && !line.contains("miss") {
            rows.push(with_single_spaces(line));
        }
    }
    rows
}

/// The last line, with its newline.
fn last_line(text: &str) -> &str {
    text.split_inclusive('\n').next_back().unwrap_or_default()
}

pub fn layout(size: Size) {
    call("MapPrinter::new", "MapPrinter::new(false)");
    MapPrinter::new(false);
    let size = Size::new(size.width.min(10), size.height.min(12));
    call(MAPS, &empty_text(MAPS, size, "all but its last line"));
    let text = empty_maps(size);
    let (maps, _legend) = text.trim_end().rsplit_once('\n').unwrap_or_default();
    shows(maps);
}

pub fn legend(size: Size) {
    call(MAPS, &empty_text(MAPS, size, "its last line"));
    gives(last_line(&empty_maps(size)));
    call(REVEALED, &empty_text(REVEALED, size, "its last line"));
    let board = Board::new(size);
    gives(last_line(&MapPrinter::new(false).revealed(&board, &board)));
}

fn show_whether_coloured(text: &str) {
    if text.contains(ESCAPE) {
        shows("a text with colour");
    } else {
        shows("a text without colour");
    }
}

fn rows_text(method: &str) -> String {
    let drawing = drawing(method, false);
    format!("{OWN_TEXT}\n{ENEMY_TEXT}\n{drawing} // its rows, single-spaced")
}

pub fn symbols(size: Size) {
    call(MAPS, &rows_text(MAPS));
    let text = MapPrinter::new(false).maps(&own(size), &enemy(size));
    call("MapPrinter::maps or MapPrinter::new", &drawing(MAPS, false));
    show_whether_coloured(&text);
    call(MAPS, &rows_text(MAPS));
    shows(rows(&text).join("\n"));

    call(REVEALED, &rows_text(REVEALED));
    let text = MapPrinter::new(false).revealed(&own(size), &enemy(size));
    shows(rows(&text).join("\n"));
}

pub fn wide(size: Size) {
    for width in [11, 10, size.width + 6, 30] {
        let size = Size::new(width, 1);
        call(
            MAPS,
            &empty_text(MAPS, size, "the first map's column numbers"),
        );
        let mut numbers = Vec::new();
        for line in empty_maps(size).lines().skip(1) {
            if line.contains('.') {
                break;
            }
            numbers.push(String::from_iter(line.chars().take(2 + 2 * width)));
        }
        shows(numbers.join("\n"));
    }
}

/// Compares two maps below each other with the same ships side by side.
fn show_stacked(text: &str, side_by_side: &str) {
    let mut counts = Vec::new();
    for row in rows(text) {
        // The first word of a row is its number.
        counts.push(row.split(' ').count() - 1);
    }
    shows(format!("rows of {counts:?} cells"));
    for (name, initial) in [("own Raft", 'R'), ("enemy's Dinghy", 'D')] {
        if text.contains(initial) == side_by_side.contains(initial) {
            shows(format!(
                "The {name} is shown or hidden as it is side by side."
            ));
        } else if text.contains(initial) {
            shows(format!(
                "The {name} is shown, but side by side it is hidden."
            ));
        } else {
            shows(format!(
                "The {name} is hidden, but side by side it is shown."
            ));
        }
    }
}

pub fn stacked(size: Size) {
    for width in [18, 19] {
        let size = Size::new(width, size.height);
        call(MAPS, &empty_text(MAPS, size, "its titles and empty lines"));
        let mut lines = Vec::new();
        for line in empty_maps(size).lines() {
            if !line.contains(['.', '1']) {
                lines.push(with_single_spaces(line));
            }
        }
        shows(lines.join("\n"));
    }

    let (square, high) = (Size::new(5, 5), Size::new(size.width.min(6), 7));
    let boards = format!(
        "// own is 5 wide and 5 high, and enemy is {} wide and 7 high.",
        high.width
    );
    call(MAPS, &format!("{boards}\n{}", drawing(MAPS, false)));
    let (printer, own) = (MapPrinter::new(false), own(square));
    let (higher, same) = (enemy(high), enemy(square));
    show_stacked(&printer.maps(&own, &higher), &printer.maps(&own, &same));
    call(REVEALED, &format!("{boards}\n{}", drawing(REVEALED, false)));
    show_stacked(
        &printer.revealed(&own, &higher),
        &printer.revealed(&own, &same),
    );
}

pub fn heat_map(size: Size) {
    let heat_text = "// heat is 0.8 at (2,1), 0.4 at (4,2), 0.1 at (3,1) and 0.01 at (0,3).";
    let asking = format!("{ENEMY_TEXT}\n{heat_text}\n{}", drawing(HEAT_MAP, false));
    call(HEAT_MAP, &format!("{asking} // its first line"));
    let enemy = enemy(size);
    let mut heat = vec![vec![0.0; enemy.size().width]; enemy.size().height];
    heat[1][2] = 0.8;
    heat[2][4] = 0.4;
    heat[1][3] = 0.1;
    heat[3][0] = 0.01;
    let text = MapPrinter::new(false).heat_map(&enemy, &heat);
    gives(text.lines().next().unwrap_or_default().trim_end());
    call(HEAT_MAP, &format!("{asking} // its rows, single-spaced"));
    shows(rows(&text).join("\n"));
    call(HEAT_MAP, &format!("{asking} // its last line"));
    gives(last_line(&text));
}

/// Compares a drawing with colour with the same one without.
fn show_painting(method: &str, painted: &str, plain: &str) {
    let mut pieces = painted.split(ESCAPE);
    let mut without_codes = pieces.next().unwrap_or_default().to_string();
    let mut count = 0;
    for piece in pieces {
        let (code, text) = piece.split_once('m').unwrap_or_default();
        without_codes += text;
        // This code only ends a colour.
        if code != "[0" {
            count += 1;
        }
    }
    let mut due = 0;
    for row in rows(plain) {
        for symbol in row.chars().skip(1) {
            if symbol.is_ascii_alphabetic() || symbol == '*' || symbol == '9' {
                due += 1;
            }
        }
    }
    if count == due && count > 0 {
        shows("a colour for each ship, hit, miss and 9");
    } else {
        shows(format!("{count} colours for {due} such cells"));
    }

    call(
        method,
        &format!("{} // without its colour codes", drawing(method, true)),
    );
    if without_codes == plain {
        shows("the same text as from MapPrinter::new(false)");
    } else {
        shows("another text than from MapPrinter::new(false)");
    }
}

pub fn colour(size: Size) {
    call("MapPrinter::new", "MapPrinter::new(true)");
    let (painter, plain) = (MapPrinter::new(true), MapPrinter::new(false));
    let (own, enemy) = (own(size), enemy(size));
    call("MapPrinter::maps or MapPrinter::new", &drawing(MAPS, true));
    show_whether_coloured(&painter.maps(&own, &enemy));

    call(MAPS, &drawing(MAPS, true));
    show_painting(MAPS, &painter.maps(&own, &enemy), &plain.maps(&own, &enemy));
    call(REVEALED, &drawing(REVEALED, true));
    show_painting(
        REVEALED,
        &painter.revealed(&own, &enemy),
        &plain.revealed(&own, &enemy),
    );
    let heat_text = "let heat = [vec![1.0, 0.5]]; // It is smaller than the board.";
    call(
        HEAT_MAP,
        &format!("{heat_text}\n{}", drawing(HEAT_MAP, true)),
    );
    let heat = [vec![1.0, 0.5]];
    show_painting(
        HEAT_MAP,
        &painter.heat_map(&enemy, &heat),
        &plain.heat_map(&enemy, &heat),
    );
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
