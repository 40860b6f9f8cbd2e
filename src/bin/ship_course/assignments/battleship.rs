//! The Battleship project: nine classes, each a part that is judged alone.

use super::declaration::{Assignment, Exercise, Exercises, Functions, Group, Hints, Part, Project};
use super::ship_and_cell;
use crate::model::Check;

const CELL: &str = "src/cell.rs";
const SHIP: &str = "src/battleship/ship.rs";
const SHIP_LIST: &str = "src/battleship/ship_list.rs";
const HUMAN: &str = "src/battleship/human.rs";
const AI: &str = "src/battleship/ai.rs";
const BOARD: &str = "src/battleship/board.rs";
const DESCRIPTIONS: &str = "src/battleship/descriptions.rs";
const PARSER: &str = "src/battleship/parser.rs";
const MAP_PRINTER: &str = "src/battleship/map_printer.rs";
const PROGRAM: &str = "src/bin/battleship.rs";

#[rustfmt::skip]
pub const ASSIGNMENT: Assignment = Assignment {
    name: "battleship",
    about: "The whole Battleship project, class by class, in one starter crate",
    readme: include_str!("battleship.md"),
    exercise_noun: "check",
    given_files: &[
        "docs/project/", "docs/ship-and-cell.md", "examples/part", "src/console.rs", "src/ending.rs",
        "src/battleship/mod.rs", "src/battleship/game.rs", "src/battleship/size.rs",
        "src/battleship/hard", "src/battleship/packing.rs", "src/battleship/colour.rs",
        PROGRAM, "src/bin/command_line/", "src/bin/simulation/",
        "tests/project/", "tests/homework/probes.rs", "tests/support/",
        "tests/snapshots/project_", "tests/snapshots/homework_",
    ],
    given_functions: &[
        (SHIP, &["ShipError::fmt"]), (BOARD, &["BoardError::fmt"]), (PARSER, &["ParseError::fmt"]),
        (DESCRIPTIONS, &["Descriptions::default"]),
    ],
    groups: &[Group::Project(Project {
        program: PROGRAM,
        manifest: "\n[[test]]\nname = \"project\"\nharness = false\n",
        parts: &[
            part("cell", CELL, "tests/project/cell_probes.rs", RUN, CELL_PROBES, "cell-structure"),
            part("ship", SHIP, "tests/homework/probes.rs", ship_and_cell::CALL, SHIP_PROBES, "ship-structure"),
            part("ship-list", SHIP_LIST, "tests/project/ship_list_probes.rs", RUN, SHIP_LIST_PROBES, "ship-list-structure"),
            part("human", HUMAN, "tests/project/human_probes.rs", RUN, HUMAN_PROBES, "human-structure"),
            part("ai", AI, "tests/project/ai_probes.rs", RUN, AI_PROBES, "ai-structure"),
            part("board", BOARD, "tests/project/board_probes.rs", RUN, BOARD_PROBES, "board-structure"),
            part("descriptions", DESCRIPTIONS, "tests/project/descriptions_probes.rs", RUN, DESCRIPTIONS_PROBES, "descriptions-structure"),
            part("parser", PARSER, "tests/project/parser_probes.rs", RUN, PARSER_PROBES, "parser-structure"),
            part("map-printer", MAP_PRINTER, "tests/project/map_printer_probes.rs", RUN, MAP_PRINTER_PROBES, "map-printer-structure"),
        ],
    })],
};

/// Each file of probes has a function `run`, which knows its boards or its seed.
const RUN: &str = "run(NAME)";
const ANOTHER_BOARD: &str = "NAME(Size::new(12, 7));";
const ANOTHER_NUMBER: &str = "NAME(700);";

#[rustfmt::skip]
const fn part(
    name: &'static str, file: &'static str,
    driver: &'static str, call: &'static str, list: &'static [Exercise],
    structure: &'static str,
) -> Part {
    Part {
        name, file,
        exercises: Exercises { driver, call, list, command: "ship_course check --only CHECK" },
        structure: Check {
            name: structure, points: 1.0,
            rule: "The class is written, its fields are private, and nothing is static.",
            hint: "Reach a field through a method, pass state on as a parameter, and make a fixed table a const.",
        },
    }
}

/// What the probes of one part have in common.
#[rustfmt::skip]
const fn probes(page: &'static str, other_values: &'static str) -> Exercise {
    let check = Check { name: "", points: 0.0, rule: "", hint: "" };
    Exercise { check, name: "", part: "", page, writes: &[], other_values, hints: &[] }
}

/// One probe: its function in the driver, and its check's name, points and rule.
#[rustfmt::skip]
const fn probe(
    common: Exercise, function: &'static str, name: &'static str, points: f64,
    writes: &'static [Functions], rule: &'static str, hints: &'static [Hints],
) -> Exercise {
    let check = Check { name, points, rule, hint: "" };
    Exercise { check, name: function, writes, hints, ..common }
}

const OF_CELL: Exercise = probes("docs/project/1-cell.md", ANOTHER_NUMBER);
#[rustfmt::skip]
const CELL_PROBES: &[Exercise] = &[
    probe(OF_CELL, "new", "cell-new", 1.0, &[(CELL, &["Cell::new", "Cell::ship", "Cell::is_hit"])],
        "A new Cell has no ship, and is not hit.",
        &[("", &["No ship is None. Some(0) would be the first ship.", "Start from Cell::default(), call both mutators on it, and return it."])]),
    probe(OF_CELL, "ship", "cell-ship", 1.0, &[(CELL, &["Cell::set_ship", "Cell::ship"])],
        "A Cell keeps the ship that set_ship gives it, or None.",
        &[("", &["set_ship changes its own field, and no other.", "Its whole body is one assignment. That works for None too."])]),
    probe(OF_CELL, "hit", "cell-hit", 1.0, &[(CELL, &["Cell::set_hit", "Cell::is_hit"])],
        "A Cell keeps what set_hit tells it, with or without a ship.",
        &[("", &["set_hit changes its own field, and no other.", "Assign the parameter, not true: set_hit(false) must work too."])]),
];

/// The first homework's probes, so that what has passed there passes here.
#[rustfmt::skip]
const SHIP_PROBES: &[Exercise] = &[
    as_in_homework(1, "ship-new", 3.0),
    as_in_homework(2, "ship-display", 1.0),
    as_in_homework(3, "ship-name-and-length", 2.0),
    as_in_homework(4, "ship-edges", 3.0),
    as_in_homework(5, "ship-hits", 2.0),
    as_in_homework(6, "ship-has-point", 2.0),
    as_in_homework(7, "ship-random-names", 1.0),
    as_in_homework(8, "ship-random-places", 2.0),
    as_in_homework(9, "ship-random-seed", 1.0),
];

#[rustfmt::skip]
const fn as_in_homework(index: usize, name: &'static str, points: f64) -> Exercise {
    let same = ship_and_cell::PROBES[index];
    Exercise { check: Check { name, points, ..same.check }, page: "docs/project/2-ship.md", ..same }
}

const OF_LIST: Exercise = probes("docs/project/3-ship-list.md", ANOTHER_BOARD);
#[rustfmt::skip]
const SHIP_LIST_PROBES: &[Exercise] = &[
    probe(OF_LIST, "add", "ship-list-add", 2.0, &[(SHIP_LIST, &["ShipList::new", "ShipList::add", "ShipList::all"])],
        "add puts a ship at the end of the list, and returns its index.",
        &[("", &["The first ship has the index 0. Two ships may share a name.", "After push, the new ship's index is len() - 1."])]),
    probe(OF_LIST, "get", "ship-list-get", 2.0, &[(SHIP_LIST, &["ShipList::get", "ShipList::get_mut"])],
        "get and get_mut lend the ship with an index, or give None if there is none.",
        &[("", &["Square brackets panic on an index that is too large.", "A Vec has get and get_mut of its own, which return just what you need."])]),
    probe(OF_LIST, "find", "ship-list-find", 2.0, &[(SHIP_LIST, &["ShipList::find"])],
        "find gives the index of the first ship that covers a point, sunk or not.",
        &[("", &["Ask each ship has_point(x, y). A ship covers more than its upper-left cell.", "Return Some(index) from within the loop, and None only after it."])]),
    probe(OF_LIST, "all_sunk", "ship-list-all-sunk", 2.0, &[(SHIP_LIST, &["ShipList::all_sunk"])],
        "all_sunk is true unless a ship is afloat, so it is true of an empty list.",
        &[("", &["One ship afloat makes it false, wherever that stands in the list.", "Return false from within the loop, and true after it."])]),
];

const OF_HUMAN: Exercise = probes("docs/project/4-human.md", ANOTHER_BOARD);
const ASK_FOR_PLACE: &[Functions] = &[(HUMAN, &["Human::ask_for_place"])];
#[rustfmt::skip]
const HUMAN_PROBES: &[Exercise] = &[
    probe(OF_HUMAN, "shot", "human-shot", 2.0, &[(HUMAN, &["Human::new", "Human::ask_for_shot"])],
        "ask_for_shot shows its prompt, and returns a shot or a one-word command.",
        &[("", &["Copy the prompt from the handout, with the space at its end. The Parser gets the size as it is.", "Give console::ask's line to self.parser.parse. Return every command but Place and Auto as it is."])]),
    probe(OF_HUMAN, "place", "human-place", 2.0, ASK_FOR_PLACE,
        "ask_for_place names the ship in its prompt, and returns a place or a one-word command.",
        &[("", &["Build the prompt with format!, from the name and the length.", "Return every command but Fire as it is. Whether the ship fits there is for the Game to say."])]),
    probe(OF_HUMAN, "bad_shots", "human-bad-shots", 2.0, &[(HUMAN, &["Human::ask_for_shot"])],
        "A line that is no shot gets its cause and the advice, and the question comes again.",
        &[("", &["Every bad line gets two lines on `output`, from writeln! and not println!. Then console::ask reads a new one.", "In a loop, match the parser's result: Place and Auto get their own sentence, an error is written with \"{error}\", and all else returns. After the match, write the advice."])]),
    probe(OF_HUMAN, "bad_places", "human-bad-places", 2.0, ASK_FOR_PLACE,
        "A line that is no place gets its cause and the advice, and the question comes again.",
        &[("", &["Every bad line gets two lines on `output`, from writeln! and not println!. Then console::ask reads a new one.", "In a loop, match the parser's result: Fire gets its own sentence, an error is written with \"{error}\", and all else returns. After the match, write the advice."])]),
    probe(OF_HUMAN, "streams", "human-streams", 1.0, &[(HUMAN, &["Human::ask_for_shot", "Human::ask_for_place"])],
        "The prompt is flushed, any input is survived, and an error of the output is passed on.",
        &[("", &["Read each line with console::ask, which sees to flushing, odd bytes and the end of input. Never stop asking.", "Put ? after console::ask and after each writeln!, where you might write unwrap()."])]),
];

const OF_AI: Exercise = probes("docs/project/5-ai.md", ANOTHER_NUMBER);
const AIMING: &[Functions] = &[(AI, &["Ai::new", "Ai::choose", "Ai::record"])];
#[rustfmt::skip]
const AI_PROBES: &[Exercise] = &[
    probe(OF_AI, "easy", "ai-easy", 2.0, AIMING,
        "Easy fires at any point that it has not fired at, each with the same chance, until there is none.",
        &[("", &["x runs below the width, and y below the height. The marks are marks[y][x].", "List all open points in a Vec. Then points.choose(rng).copied() is the answer, even if the list is empty."])]),
    probe(OF_AI, "normal", "ai-normal", 3.0, AIMING,
        "Normal never repeats a shot or leaves the board, and gives None only when no point is left.",
        &[("", &["A hit at the edge has no neighbour beyond it, and a ship of length 1 can hide from a checkerboard.", "Start from the open points, and narrow them down only if some are left then."])]),
    probe(OF_AI, "record", "ai-record", 1.0, AIMING,
        "record ignores a point that is off the board, or that it knows.",
        &[("", &["Look before you write into the marks.", "Go on only if self.size.contains(x, y), and the mark there is Open."])]),
    probe(OF_AI, "hard", "ai-hard", 1.0, &[(AI, &["Ai::new", "Ai::choose", "Ai::record", "Ai::heat_map"])],
        "The expert is told of every shot. It chooses for Hard, and gives the heat map at every level.",
        &[("", &["The expert knows only what record passes on to it: misses, hits and sinkings, at every level.", "Each of your four methods calls the Expert's method of the same name."])]),
    probe(OF_AI, "seed", "ai-seed", 1.0, AIMING,
        "The same seed gives the same shots, and Easy's differ with the seed.",
        &[("", &["Use the parameter rng for every draw. Make no generator of your own.", "A HashSet or a HashMap lists its items in a new order each time. Choose from a Vec."])]),
    probe(OF_AI, "follow_up", "ai-follow-up", 3.0, AIMING,
        "Normal follows up its hits: a ship of length L that it has hit costs at most 2L + 2 more misses.",
        &[("", &["After a hit, try the points to its left and right, above and below, before you hunt again.", "Keep the open points that lie beside any hit, not only beside the last one."])]),
    // The other seed would only double the time.
    probe(Exercise { other_values: "", ..OF_AI }, "strength", "ai-strength", 3.0, AIMING,
        "Normal sinks the standard fleet on 10x10 in at most 65 shots on average.",
        &[("", &["Every ship is at least 2 long, so half of the points are enough to find them all.", "While no hit has an open neighbour, choose among the open points where (x + y) % 2 == 0."])]),
];

const OF_BOARD: Exercise = probes("docs/project/6-board.md", ANOTHER_BOARD);
const PLACE: &[Functions] = &[(BOARD, &["Board::place"])];
const SHOOT: &[Functions] = &[(BOARD, &["Board::shoot"])];
const AT_RANDOM: &[Functions] = &[(BOARD, &["Board::place_at_random"])];
#[rustfmt::skip]
const BOARD_PROBES: &[Exercise] = &[
    probe(OF_BOARD, "new", "board-new", 2.0, &[(BOARD, &["Board::new", "Board::size", "Board::ships", "Board::cell"])],
        "A new Board has no ships, and an empty cell at each of its points. Off the board, cell gives None.",
        &[("", &["The grid is cells[y][x]: it has `height` rows, each of `width` cells.", "Build it with vec![vec![Cell::new(); size.width]; size.height]. In cell, ask size.contains first."])]),
    probe(OF_BOARD, "place", "board-place", 2.0, PLACE,
        "place adds the ship to the list, and puts its index on each of its cells. Ships may touch.",
        &[("", &["A horizontal ship's x grows from cell to cell, and a vertical one's y.", "List the ship's points first. ShipList::add then takes the ship, and returns the index for set_ship."])]),
    probe(OF_BOARD, "refusals", "board-refusals", 2.0, PLACE,
        "place refuses with Overlap, or else with OffBoard, and then changes nothing.",
        &[("", &["Check every cell of the ship before you change any.", "Use two loops. The first goes from the ship's first cell to its last, and returns the first error that it meets."])]),
    probe(OF_BOARD, "shoot", "board-shoot", 3.0, SHOOT,
        "A shot marks its cell, gives the ship there a hit, and is a Miss, a Hit or Sunk.",
        &[("", &["A miss marks its cell too. The hit must go to the ship in the list, not to a clone.", "Copy the index out of the cell. Call hit on self.ships.get_mut(index), and only then ask is_sunk."])]),
    probe(OF_BOARD, "bad_shots", "board-bad-shots", 2.0, SHOOT,
        "shoot refuses a point that is off the board or was fired at, and then changes nothing.",
        &[("", &["A second shot at open water is AlreadyShot too.", "Start with self.cell(x, y): None means OffBoard, and a cell that is_hit means AlreadyShot."])]),
    probe(OF_BOARD, "random_fleet", "board-random-fleet", 2.0, AT_RANDOM,
        "place_at_random adds the whole fleet in its order, keeps the ships that are there, and draws only from rng.",
        &[("", &["Draw on a clone of the board, so that a try that fails leaves nothing behind. An empty fleet is no error.", "For each try, make Descriptions::custom(fleet) anew, and place one Ship::random for each entry. If all fit, *self = the clone."])]),
    probe(OF_BOARD, "random_places", "board-random-places", 2.0, AT_RANDOM,
        "Each ship of a random fleet can come to lie at every legal place, both ways round.",
        &[("", &["The last column and the last row must come up too.", "Ship::random reaches every place. Use it, and leave packing::pack for when the draws keep failing."])]),
    probe(OF_BOARD, "crowded", "board-crowded", 1.0, AT_RANDOM,
        "A fleet that only just fits is placed. One that cannot fit gives NoRoom, and changes nothing.",
        &[("", &["Drawing can fail for ever, so stop after REDRAWS tries. A ship that is too long makes Ship::random fail.", "Then call packing::pack(self, fleet, rng). Some(board) replaces *self, and None is NoRoom."])]),
];

const OF_NAMES: Exercise = probes("docs/project/7-descriptions.md", ANOTHER_NUMBER);
#[rustfmt::skip]
const DESCRIPTIONS_PROBES: &[Exercise] = &[
    probe(OF_NAMES, "standard", "descriptions-standard", 1.0, &[(DESCRIPTIONS, &["Descriptions::new", "Descriptions::next_ship"])],
        "Descriptions::new hands out the ten standard ships in order.",
        &[("", &["The first call must give the Destroyer.", "In next_ship, clone the entry at self.next first, and move on only then."])]),
    probe(OF_NAMES, "custom", "descriptions-custom", 1.0, &[(DESCRIPTIONS, &["Descriptions::custom"])],
        "custom hands out the given ships and no others. An empty list gives None.",
        &[("", &["Keep the list as it is, also if a name comes twice.", "Return None if ships.is_empty(). Otherwise ships.to_vec() is the copy that you need."])]),
    probe(OF_NAMES, "cycle", "descriptions-cycle", 2.0, &[(DESCRIPTIONS, &["Descriptions::next_ship"])],
        "After the last ship comes the first again, in a list of any length.",
        &[("", &["A custom list need not have ten ships.", "The next index is (self.next + 1) % self.ships.len()."])]),
    probe(OF_NAMES, "length_of", "descriptions-length-of", 1.0, &[(DESCRIPTIONS, &["Descriptions::length_of"])],
        "length_of finds the first ship of that name in its own list, in any letter case.",
        &[("", &["Look through all of self.ships, not through STANDARD.", "Compare whole names with eq_ignore_ascii_case, and return at the first that matches."])]),
];

const OF_PARSER: Exercise = probes("docs/project/8-parser.md", ANOTHER_BOARD);
const PARSE: &[Functions] = &[(PARSER, &["Parser::new", "Parser::parse"])];
#[rustfmt::skip]
const PARSER_PROBES: &[Exercise] = &[
    probe(OF_PARSER, "words", "parser-words", 1.0, PARSE,
        "auto, map, ships, hint, help, quit and q are commands.",
        &[("", &["q means the same as quit.", "Collect the words in a Vec, and match words[..] against patterns such as [\"map\"]."])]),
    probe(OF_PARSER, "shots", "parser-shots", 2.0, PARSE,
        "Two numbers are a shot, with or without fire, commas and brackets.",
        &[("", &["x comes first. Commas and brackets count as spaces.", "Use line.replace(['(', ')', ','], \" \") before you split the line."])]),
    probe(OF_PARSER, "places", "parser-places", 2.0, PARSE,
        "Two numbers and then h or v are a place.",
        &[("", &["h is horizontal, and v is not.", "Write one helper that reads a point from some words, and give it all but the last word."])]),
    probe(OF_PARSER, "spelling", "parser-spelling", 1.0, PARSE,
        "Letter case and further spaces do not matter.",
        &[("", &["split(' ') gives an empty word between two spaces.", "Start with to_lowercase, and split with split_whitespace."])]),
    probe(OF_PARSER, "edges", "parser-edges", 2.0, PARSE,
        "Two numbers that are no point of the board give OffBoard, even negative or huge ones.",
        &[("", &["Size::contains knows the edges. A number is digits, with or without a minus before them.", "First make sure that both words are numbers. If parse::<usize> then fails, the number is off the board."])]),
    probe(OF_PARSER, "errors", "parser-errors", 2.0, PARSE,
        "Any other line gives HalfAPoint, LetterAndNumber or Unknown, and never a panic.",
        &[("", &["Find the line in the handout's table. If it panics, look for words[0] on an empty line, or &word[1..] on é.", "Join the point's words with concat(). Then chars().next() is its first letter, and the iterator's as_str() the rest."])]),
];

const OF_MAPS: Exercise = probes("docs/project/9-map-printer.md", ANOTHER_BOARD);
const MAPS: &[Functions] = &[(MAP_PRINTER, &["MapPrinter::new", "MapPrinter::maps"])];
const BOTH: &[Functions] = &[(MAP_PRINTER, &["MapPrinter::maps", "MapPrinter::revealed"])];
#[rustfmt::skip]
const MAP_PRINTER_PROBES: &[Exercise] = &[
    probe(OF_MAPS, "layout", "map-printer-layout", 2.0, MAPS,
        "Two small maps stand side by side, with their titles, numbers and margins.",
        &[("", &["A row's number takes two columns, and each cell a space and its symbol. Four spaces part the maps.", "Make each map a Vec of lines. Pad the left line to 2 + 2 * width columns, since a title is shorter than a row."])]),
    probe(OF_MAPS, "legend", "map-printer-legend", 1.0, BOTH,
        "The last line is the legend, and it ends with a newline.",
        &[("", &["The constant LEGEND has the text, but not the newline.", "End with format!(\"{text}{LEGEND}\\n\"), in revealed too."])]),
    probe(OF_MAPS, "symbols", "map-printer-symbols", 2.0, BOTH,
        "Each cell shows a hit, a miss, a ship's initial or a dot. Only revealed shows the enemy's ships.",
        &[("", &["Ask whether the cell is hit before you ask whether to show its ship.", "The initial is name.chars().find(char::is_ascii_alphabetic), or else 'S', in upper case."])]),
    probe(OF_MAPS, "wide", "map-printer-wide", 1.0, MAPS,
        "A map of more than ten columns has a line for the tens of their numbers.",
        &[("", &["A board 10 wide has the columns 0 to 9, and needs no such line.", "The upper line has x / 10, or a space below 10. The lower one has x % 10."])]),
    probe(OF_MAPS, "stacked", "map-printer-stacked", 1.0, BOTH,
        "Maps that differ in size, or need over 80 columns together, stand below each other.",
        &[("", &["Two maps 18 wide take exactly 80 columns, and still fit.", "Otherwise the own map comes first, then one empty line, and then the enemy's."])]),
    probe(OF_MAPS, "heat_map", "map-printer-heat-map", 1.0, &[(MAP_PRINTER, &["MapPrinter::heat_map"])],
        "The heat map shows each cell's digit, or else what maps shows of the enemy's cell.",
        &[("", &["It is one map, with its own title and legend. It must not give a ship away.", "Draw it like the enemy's map, but ask hard::heat_digit(heat, x, y) first for each cell."])]),
    probe(OF_MAPS, "colour", "map-printer-colour", 1.0, &[(MAP_PRINTER, &["MapPrinter::new", "MapPrinter::maps", "MapPrinter::revealed", "MapPrinter::heat_map"])],
        "With colour, each cell's symbol is painted, and nothing else changes.",
        &[("", &["Call colour::paint for each cell, but only if has_colour. Paint no number, title or legend.", "Colour codes take no room on a screen, but len() and padding count them. Work a map's width out from its Size."])]),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference;

    #[test]
    fn cargo_test_runs_the_declared_probes_in_their_order() {
        for part in ASSIGNMENT.parts() {
            let module = part.name.replace('-', "_");
            let path = format!("tests/project/{module}_probes.rs");
            let mut declared = String::new();
            for exercise in part.exercises.list {
                let name = exercise.name;
                declared += &if part.name == "ship" {
                    format!(r#"("homework_{name}",||run(probes::{name}))"#)
                } else {
                    format!(r#"("project_{module}_{name}",||run({name}))"#)
                };
            }
            // Spaces and commas depend on how the list is formatted.
            let code = reference::text(&path).replace([' ', '\n', '\r', ','], "");
            let list = format!("vec![{}]", declared.replace(',', ""));
            assert!(
                code.contains(&list),
                "all_probes in {path} must list {declared}"
            );
        }
    }
}
