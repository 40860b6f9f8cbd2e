//! The Battleship project: nine classes, each a part that is judged alone.

use super::declaration::{Assignment, Exercise, Exercises, Functions, Group, Part, Project};
use super::ship_and_cell;
use crate::model::{Check, check};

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

pub const ASSIGNMENT: Assignment = Assignment {
    name: "battleship",
    about: "The whole Battleship project, class by class, in one starter crate",
    readme: include_str!("battleship.md"),
    probes: Some("project"),
    given_files: &[
        "docs/project/",
        "docs/where-next.md",
        "examples/part",
        "src/console.rs",
        "src/ending.rs",
        "src/battleship/mod.rs",
        "src/battleship/game",
        "src/battleship/size.rs",
        "src/battleship/hard",
        "src/battleship/packing.rs",
        "src/battleship/colour.rs",
        PROGRAM,
        "src/bin/command_line/",
        "checks/project/",
        "checks/homework/probes.rs",
        "checks/homework/hints.txt",
        "checks/README.md",
        "checks/harness/",
    ],
    format: 1,
    given_functions: &[
        (SHIP, &["ShipError::fmt"]),
        (BOARD, &["BoardError::fmt"]),
        (PARSER, &["ParseError::fmt"]),
        (DESCRIPTIONS, &["Descriptions::default"]),
    ],
    groups: &[Group::Project(Project {
        program: PROGRAM,
        parts: &[
            part("cell", CELL, CELL_PROBES, "cell-structure"),
            Part {
                exercises: Exercises {
                    command: COMMAND,
                    list: SHIP_PROBES,
                    ..ship_and_cell::EXERCISES
                },
                ..part("ship", SHIP, &[], "ship-structure")
            },
            part(
                "ship-list",
                SHIP_LIST,
                SHIP_LIST_PROBES,
                "ship-list-structure",
            ),
            part("human", HUMAN, HUMAN_PROBES, "human-structure"),
            part("ai", AI, AI_PROBES, "ai-structure"),
            part("board", BOARD, BOARD_PROBES, "board-structure"),
            part(
                "descriptions",
                DESCRIPTIONS,
                DESCRIPTIONS_PROBES,
                "descriptions-structure",
            ),
            part("parser", PARSER, PARSER_PROBES, "parser-structure"),
            part(
                "map-printer",
                MAP_PRINTER,
                MAP_PRINTER_PROBES,
                "map-printer-structure",
            ),
        ],
    })],
};

const COMMAND: &str = "ship_course check --only CHECK";
const ANOTHER_BOARD: &str = "NAME(Size::new(12, 7));";
const ANOTHER_NUMBER: &str = "NAME(700);";

const fn part(
    name: &'static str,
    file: &'static str,
    list: &'static [Exercise],
    structure: &'static str,
) -> Part {
    Part {
        name,
        file,
        // Each file of probes has a function `run`, which knows its boards or its seed.
        exercises: Exercises {
            driver: "checks/project/CLASS_probes.rs",
            call: "run(NAME)",
            command: COMMAND,
            log: "project_CLASS_NAME",
            list,
        },
        structure: check(
            structure,
            1.0,
            "The class is written, its fields are private, and nothing is static.",
        )
        .with_hint(
            "Reach a field through a method, pass state on as a parameter, and make a \
         fixed table a const.",
        ),
    }
}

/// Declares one exercise. `function` is the name of its probe, and `name` is the name of its check.
const fn probe(
    common: Exercise,
    function: &'static str,
    name: &'static str,
    points: f64,
    writes: &'static [Functions],
    rule: &'static str,
) -> Exercise {
    Exercise {
        check: check(name, points, rule),
        name: function,
        writes,
        ..common
    }
}

const OF_CELL: Exercise = Exercise::of_page("docs/project/1-cell.md", ANOTHER_NUMBER);
const CELL_PROBES: &[Exercise] = &[
    probe(
        OF_CELL,
        "new",
        "cell-new",
        1.0,
        &[(CELL, &["Cell::new", "Cell::ship", "Cell::is_hit"])],
        "A new Cell has no ship, and is not hit.",
    ),
    probe(
        OF_CELL,
        "ship",
        "cell-ship",
        1.0,
        &[(CELL, &["Cell::set_ship", "Cell::ship"])],
        "A Cell keeps the ship that set_ship gives it, or None.",
    ),
    probe(
        OF_CELL,
        "hit",
        "cell-hit",
        1.0,
        &[(CELL, &["Cell::set_hit", "Cell::is_hit"])],
        "A Cell keeps what set_hit tells it, with or without a ship.",
    ),
];

/// The first homework's probes, so that what has passed there passes here.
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

const fn as_in_homework(index: usize, name: &'static str, points: f64) -> Exercise {
    let same = ship_and_cell::PROBES[index];
    Exercise {
        check: Check {
            name,
            points,
            ..same.check
        },
        page: "docs/project/2-ship.md",
        ..same
    }
}

const OF_LIST: Exercise = Exercise::of_page("docs/project/3-ship-list.md", ANOTHER_BOARD);
const SHIP_LIST_PROBES: &[Exercise] = &[
    probe(
        OF_LIST,
        "add",
        "ship-list-add",
        2.0,
        &[(
            SHIP_LIST,
            &["ShipList::new", "ShipList::add", "ShipList::all"],
        )],
        "add puts a ship at the end of the list, and returns its index.",
    ),
    probe(
        OF_LIST,
        "get",
        "ship-list-get",
        2.0,
        &[(SHIP_LIST, &["ShipList::get", "ShipList::get_mut"])],
        "get and get_mut lend the ship with an index, or give None if there is none.",
    ),
    probe(
        OF_LIST,
        "find",
        "ship-list-find",
        2.0,
        &[(SHIP_LIST, &["ShipList::find"])],
        "find gives the index of the first ship that covers a point, sunk or not.",
    ),
    probe(
        OF_LIST,
        "all_sunk",
        "ship-list-all-sunk",
        2.0,
        &[(SHIP_LIST, &["ShipList::all_sunk"])],
        "all_sunk is true unless a ship is afloat, so it is true of an empty list.",
    ),
];

const OF_HUMAN: Exercise = Exercise::of_page("docs/project/4-human.md", ANOTHER_BOARD);
const ASK_FOR_PLACE: &[Functions] = &[(HUMAN, &["Human::ask_for_place"])];
const HUMAN_PROBES: &[Exercise] = &[
    probe(
        OF_HUMAN,
        "shot",
        "human-shot",
        2.0,
        &[(HUMAN, &["Human::new", "Human::ask_for_shot"])],
        "ask_for_shot shows its prompt, and returns a shot or a one-word command.",
    ),
    probe(
        OF_HUMAN,
        "place",
        "human-place",
        2.0,
        ASK_FOR_PLACE,
        "ask_for_place names the ship in its prompt, and returns a place or a one-word command.",
    ),
    probe(
        OF_HUMAN,
        "bad_shots",
        "human-bad-shots",
        2.0,
        &[(HUMAN, &["Human::ask_for_shot"])],
        "If a line is not a shot, ask_for_shot prints the cause and the advice, and asks again.",
    ),
    probe(
        OF_HUMAN,
        "bad_places",
        "human-bad-places",
        2.0,
        ASK_FOR_PLACE,
        "If a line is not a place, ask_for_place prints the cause and the advice, and asks again.",
    ),
    probe(
        OF_HUMAN,
        "streams",
        "human-streams",
        1.0,
        &[(HUMAN, &["Human::ask_for_shot", "Human::ask_for_place"])],
        "Human flushes each prompt, does not panic on any input, and returns any error from writing.",
    ),
];

const OF_AI: Exercise = Exercise::of_page("docs/project/5-ai.md", ANOTHER_NUMBER);
const AIMING: &[Functions] = &[(AI, &["Ai::new", "Ai::choose", "Ai::record"])];
const AI_PROBES: &[Exercise] = &[
    probe(
        OF_AI,
        "record",
        "ai-record",
        1.0,
        AIMING,
        "record ignores a point that is off the board, or that it knows.",
    ),
    probe(
        OF_AI,
        "easy",
        "ai-easy",
        2.0,
        AIMING,
        "Easy fires at any point that it has not fired at, each with the same chance, until there is none.",
    ),
    probe(
        OF_AI,
        "normal",
        "ai-normal",
        3.0,
        AIMING,
        "Normal never repeats a shot or leaves the board, and gives None only when no point is left.",
    ),
    probe(
        OF_AI,
        "hard",
        "ai-hard",
        1.0,
        &[(AI, &["Ai::new", "Ai::choose", "Ai::record", "Ai::heat_map"])],
        "Ai tells its Expert of every shot. The Expert chooses the shots of Hard, and gives the heat map at every level.",
    ),
    probe(
        OF_AI,
        "seed",
        "ai-seed",
        1.0,
        AIMING,
        "The same seed gives the same shots, and at the level Easy another seed gives other shots.",
    ),
    probe(
        OF_AI,
        "follow_up",
        "ai-follow-up",
        3.0,
        AIMING,
        "Normal follows up its hits: a ship of length L that it has hit costs at most 2L + 2 more misses.",
    ),
    // This probe is slow, and running it with a second seed would show nothing new.
    probe(
        Exercise {
            other_values: "",
            ..OF_AI
        },
        "strength",
        "ai-strength",
        3.0,
        AIMING,
        "Normal sinks the standard fleet on 10x10 in at most 65 shots on average.",
    ),
];

const OF_BOARD: Exercise = Exercise::of_page("docs/project/6-board.md", ANOTHER_BOARD);
const PLACE: &[Functions] = &[(BOARD, &["Board::place"])];
const SHOOT: &[Functions] = &[(BOARD, &["Board::shoot"])];
const AT_RANDOM: &[Functions] = &[(BOARD, &["Board::place_at_random"])];
const BOARD_PROBES: &[Exercise] = &[
    probe(
        OF_BOARD,
        "new",
        "board-new",
        2.0,
        &[(
            BOARD,
            &["Board::new", "Board::size", "Board::ships", "Board::cell"],
        )],
        "A new Board has no ships, and an empty cell at each of its points. Off the board, cell gives None.",
    ),
    probe(
        OF_BOARD,
        "place",
        "board-place",
        2.0,
        PLACE,
        "place adds the ship to the list, and puts its index on each of its cells. Ships may touch.",
    ),
    probe(
        OF_BOARD,
        "refusals",
        "board-refusals",
        2.0,
        PLACE,
        "place refuses with Overlap, or else with OffBoard, and then changes nothing.",
    ),
    probe(
        OF_BOARD,
        "shoot",
        "board-shoot",
        3.0,
        SHOOT,
        "A shot marks its cell, gives the ship there a hit, and is a Miss, a Hit or Sunk.",
    ),
    probe(
        OF_BOARD,
        "bad_shots",
        "board-bad-shots",
        2.0,
        SHOOT,
        "shoot refuses a point that is off the board or was fired at, and then changes nothing.",
    ),
    probe(
        OF_BOARD,
        "random_fleet",
        "board-random-fleet",
        2.0,
        AT_RANDOM,
        "place_at_random adds the whole fleet in its order, keeps the ships that are there, and \
         draws only from rng.",
    ),
    probe(
        OF_BOARD,
        "random_places",
        "board-random-places",
        2.0,
        AT_RANDOM,
        "Each ship of a random fleet can come to lie at every legal place, both ways round.",
    ),
    probe(
        OF_BOARD,
        "crowded",
        "board-crowded",
        1.0,
        AT_RANDOM,
        "A fleet that only just fits is placed. One that cannot fit gives NoRoom, and changes nothing.",
    ),
];

const OF_NAMES: Exercise = Exercise::of_page("docs/project/7-descriptions.md", ANOTHER_NUMBER);
const DESCRIPTIONS_PROBES: &[Exercise] = &[
    probe(
        OF_NAMES,
        "standard",
        "descriptions-standard",
        1.0,
        &[(
            DESCRIPTIONS,
            &["Descriptions::new", "Descriptions::next_ship"],
        )],
        "Descriptions::new hands out the ten standard ships in order.",
    ),
    probe(
        OF_NAMES,
        "custom",
        "descriptions-custom",
        1.0,
        &[(DESCRIPTIONS, &["Descriptions::custom"])],
        "custom hands out the given ships and no others. An empty list gives None.",
    ),
    probe(
        OF_NAMES,
        "cycle",
        "descriptions-cycle",
        2.0,
        &[(DESCRIPTIONS, &["Descriptions::next_ship"])],
        "After the last ship comes the first again, in a list of any length.",
    ),
    probe(
        OF_NAMES,
        "length_of",
        "descriptions-length-of",
        1.0,
        &[(DESCRIPTIONS, &["Descriptions::length_of"])],
        "length_of finds the first ship of that name in its own list, in any letter case.",
    ),
];

const OF_PARSER: Exercise = Exercise::of_page("docs/project/8-parser.md", ANOTHER_BOARD);
const PARSE: &[Functions] = &[(PARSER, &["Parser::new", "Parser::parse"])];
const PARSER_PROBES: &[Exercise] = &[
    probe(
        OF_PARSER,
        "words",
        "parser-words",
        1.0,
        PARSE,
        "auto, map, ships, hint, help, quit and q are commands.",
    ),
    probe(
        OF_PARSER,
        "shots",
        "parser-shots",
        2.0,
        PARSE,
        "Two numbers are a shot, with or without fire, commas and brackets.",
    ),
    probe(
        OF_PARSER,
        "places",
        "parser-places",
        2.0,
        PARSE,
        "Two numbers and then h or v are a place.",
    ),
    probe(
        OF_PARSER,
        "spelling",
        "parser-spelling",
        1.0,
        PARSE,
        "Letter case and further spaces do not matter.",
    ),
    probe(
        OF_PARSER,
        "edges",
        "parser-edges",
        2.0,
        PARSE,
        "Two numbers that are no point of the board give OffBoard, even negative or huge ones.",
    ),
    probe(
        OF_PARSER,
        "errors",
        "parser-errors",
        2.0,
        PARSE,
        "Any other line gives HalfAPoint, LetterAndNumber or Unknown, and never a panic.",
    ),
];

const OF_MAPS: Exercise = Exercise::of_page("docs/project/9-map-printer.md", ANOTHER_BOARD);
const MAPS: &[Functions] = &[(MAP_PRINTER, &["MapPrinter::new", "MapPrinter::maps"])];
const BOTH: &[Functions] = &[(MAP_PRINTER, &["MapPrinter::maps", "MapPrinter::revealed"])];
const MAP_PRINTER_PROBES: &[Exercise] = &[
    probe(
        OF_MAPS,
        "layout",
        "map-printer-layout",
        2.0,
        MAPS,
        "Two small maps stand side by side, with their titles, numbers and margins.",
    ),
    probe(
        OF_MAPS,
        "legend",
        "map-printer-legend",
        1.0,
        BOTH,
        "The last line is the legend, and it ends with a newline.",
    ),
    probe(
        OF_MAPS,
        "symbols",
        "map-printer-symbols",
        2.0,
        BOTH,
        "Each cell shows a hit, a miss, a ship's initial or a dot. Only revealed shows the enemy's ships.",
    ),
    probe(
        OF_MAPS,
        "wide",
        "map-printer-wide",
        1.0,
        MAPS,
        "A map of more than ten columns has a line for the tens of their numbers.",
    ),
    probe(
        OF_MAPS,
        "stacked",
        "map-printer-stacked",
        1.0,
        BOTH,
        "Maps that differ in size, or need over 80 columns together, stand below each other.",
    ),
    probe(
        OF_MAPS,
        "heat_map",
        "map-printer-heat-map",
        1.0,
        &[(MAP_PRINTER, &["MapPrinter::heat_map"])],
        "The heat map shows each cell's digit, or else what maps shows of the enemy's cell.",
    ),
    probe(
        OF_MAPS,
        "colour",
        "map-printer-colour",
        1.0,
        &[(
            MAP_PRINTER,
            &[
                "MapPrinter::new",
                "MapPrinter::maps",
                "MapPrinter::revealed",
                "MapPrinter::heat_map",
            ],
        )],
        "With colour, each cell's symbol is painted, and nothing else changes.",
    ),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::reference;

    #[test]
    fn cargo_test_runs_the_declared_probes_in_their_order() {
        for part in ASSIGNMENT.parts() {
            let module = part.name.replace('-', "_");
            let path = format!("checks/project/{module}_probes.rs");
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
