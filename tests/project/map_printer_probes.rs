//! Each function draws boards of one size, and prints the part of the text that it is about.

use ship_sinking::battleship::board::Board;
use ship_sinking::battleship::map_printer::MapPrinter;
use ship_sinking::battleship::ship::Ship;
use ship_sinking::battleship::size::Size;

fn empty_maps(own: Size, enemy: Size) -> String {
    MapPrinter::new(false).maps(&Board::new(own), &Board::new(enemy))
}

/// Two boards in the middle of a game. They are small, so that all else about them is simple.
fn boards(size: Size) -> [Board; 2] {
    let size = Size::new(size.width.min(8), size.height.min(7));
    let board = |ships: &[(&str, usize, usize, bool)], shots: &[(usize, usize)]| {
        let mut board = Board::new(size);
        for &(name, x, y, way) in ships {
            board
                .place(Ship::new(name, x, y, 2, way, size).unwrap())
                .unwrap();
        }
        for &(x, y) in shots {
            board.shoot(x, y).unwrap();
        }
        board
    };
    let own = [
        ("Raft", 1, 0, true),
        ("kayak", 0, 2, false),
        ("4 Winds", 3, 3, true),
        ("Ö2", 2, 1, false),
    ];
    let enemy = [("Dinghy", 4, 0, false), ("Canoe", 0, 4, true)];
    [
        board(&own, &[(2, 0), (4, 1)]),
        board(&enemy, &[(0, 1), (4, 1), (0, 4), (1, 4)]),
    ]
}

fn is_a_row(line: &&str) -> bool {
    line.contains('.') && !line.contains("miss")
}

/// The rows of the maps, without their margins and gaps.
fn print_rows(text: &str) {
    for line in text.lines().filter(is_a_row) {
        println!("{}", Vec::from_iter(line.split_whitespace()).join(" "));
    }
}

pub fn layout(size: Size) {
    let size = Size::new(size.width.min(10), size.height.min(12));
    let text = empty_maps(size, size);
    // The last line is the legend.
    println!(
        "{}",
        text.trim_end().rsplit_once('\n').unwrap_or_default().0
    );
}

pub fn legend(size: Size) {
    let (printer, board) = (MapPrinter::new(false), Board::new(size));
    for (name, text) in [
        ("maps", printer.maps(&board, &board)),
        ("revealed", printer.revealed(&board, &board)),
    ] {
        let last = text.split_inclusive('\n').next_back().unwrap_or_default();
        println!("{name} ends with {last:?}");
    }
}

pub fn symbols(size: Size) {
    let [own, enemy] = boards(size);
    println!("The rows of maps, with single spaces:");
    print_rows(&MapPrinter::new(false).maps(&own, &enemy));
    println!("The rows of revealed:");
    print_rows(&MapPrinter::new(false).revealed(&own, &enemy));
}

pub fn wide(size: Size) {
    for width in [size.width + 6, 10, 11, 30] {
        let size = Size::new(width, 1);
        println!("The column numbers of the first map, if it is {width} wide:");
        let text = empty_maps(size, size);
        for line in text.lines().skip(1).take_while(|line| !line.contains('.')) {
            println!("{}", String::from_iter(line.chars().take(2 + 2 * width)));
        }
    }
}

pub fn stacked(size: Size) {
    let (narrow, wide) = (Size::new(18, size.height), Size::new(19, size.height));
    for (own, enemy) in [(narrow, narrow), (wide, wide)] {
        println!("{own:?} and {enemy:?} have these titles and empty lines:");
        let text = empty_maps(own, enemy);
        let has_no_cells = |line: &&str| !line.contains(['.', '1']);
        for line in text.lines().filter(has_no_cells) {
            println!("  [{}]", Vec::from_iter(line.split_whitespace()).join(" "));
        }
    }

    let [own, same] = boards(Size::new(5, 5));
    let [_, enemy] = boards(Size::new(size.width.min(6), 7));
    let printer = MapPrinter::new(false);
    let both = |enemy| [printer.maps(&own, enemy), printer.revealed(&own, enemy)];
    for (text, side_by_side) in both(&enemy).iter().zip(both(&same)) {
        let rows = text.lines().filter(is_a_row);
        let cells = Vec::from_iter(rows.map(|row| row.split_whitespace().count() - 1));
        println!(
            "5x5 and {}x7 give rows of {cells:?} cells",
            enemy.size().width
        );
        let shown = |text: &str| ['R', 'D'].map(|initial| text.contains(initial));
        println!(
            "  the same ships are shown as side by side: {}",
            shown(text) == shown(&side_by_side)
        );
    }
}

pub fn colour(size: Size) {
    let [own, enemy] = boards(size);
    let all = |printer: MapPrinter| {
        let heat = printer.heat_map(&enemy, &[vec![1.0, 0.5]]);
        [
            printer.maps(&own, &enemy),
            printer.revealed(&own, &enemy),
            heat,
        ]
    };
    let texts = all(MapPrinter::new(false))
        .into_iter()
        .zip(all(MapPrinter::new(true)));
    for (name, (plain, painted)) in ["maps", "revealed", "heat_map"].into_iter().zip(texts) {
        // Each piece but the first starts with the rest of a colour's code, which ends with an m.
        let mut pieces = painted.split('\x1b');
        let (mut stripped, mut coloured) = (pieces.next().unwrap_or_default().to_string(), 0);
        for piece in pieces {
            let (code, text) = piece.split_once('m').unwrap_or_default();
            stripped += text;
            coloured += usize::from(code != "[0");
        }
        let rows = plain.lines().filter(is_a_row);
        let cells = rows.flat_map(|line| line.trim_start().chars().skip(1));
        let due = cells.filter(|&symbol| symbol.is_ascii_alphabetic() || "*9".contains(symbol));
        println!(
            "{name}: with colour, each ship, hit, miss and 9 is painted: {}",
            coloured == due.count().max(1)
        );
        println!(
            "  without colour, it is the same text but for the codes: {}",
            plain == stripped
        );
    }
}

pub fn heat_map(size: Size) {
    let [_, enemy] = boards(size);
    let Size { width, height } = enemy.size();
    let mut heat = vec![vec![0.0; width]; height];
    (heat[1][2], heat[2][4], heat[1][3], heat[3][0]) = (0.8, 0.4, 0.1, 0.01);
    let text = MapPrinter::new(false).heat_map(&enemy, &heat);
    println!(
        "It starts with {:?}. Its rows, with single spaces:",
        text.lines().next().unwrap_or_default().trim_end()
    );
    print_rows(&text);
    println!(
        "It ends with {:?}",
        text.split_inclusive('\n').next_back().unwrap_or_default()
    );
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    for (width, height) in [(9, 6), (5, 17)] {
        println!("On a board {width} wide and {height} high:");
        probe(Size::new(width, height));
        println!();
    }
}

/// The name of each probe's snapshot, and a function that prints its log.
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
