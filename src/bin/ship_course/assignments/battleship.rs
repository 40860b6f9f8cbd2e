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
    probes: Some("project"),
    given_files: &[
        "docs/project/", "docs/where-next.md", "examples/part", "src/console.rs", "src/ending.rs",
        "src/battleship/mod.rs", "src/battleship/game.rs", "src/battleship/size.rs",
        "src/battleship/hard", "src/battleship/packing.rs", "src/battleship/colour.rs",
        PROGRAM, "src/bin/command_line/", "src/bin/settings/", "src/bin/simulation/",
        "tests/project/", "tests/homework/probes.rs", "tests/support/",
    ],
    format: 1,
    given_functions: &[
        (SHIP, &["ShipError::fmt"]), (BOARD, &["BoardError::fmt"]), (PARSER, &["ParseError::fmt"]),
        (DESCRIPTIONS, &["Descriptions::default"]),
    ],
    groups: &[Group::Project(Project {
        program: PROGRAM,
        parts: &[
            part("cell", CELL, CELL_PROBES, "cell-structure"),
            Part {
                exercises: Exercises { command: COMMAND, list: SHIP_PROBES, ..ship_and_cell::EXERCISES },
                ..part("ship", SHIP, &[], "ship-structure")
            },
            part("ship-list", SHIP_LIST, SHIP_LIST_PROBES, "ship-list-structure"),
            part("human", HUMAN, HUMAN_PROBES, "human-structure"),
            part("ai", AI, AI_PROBES, "ai-structure"),
            part("board", BOARD, BOARD_PROBES, "board-structure"),
            part("descriptions", DESCRIPTIONS, DESCRIPTIONS_PROBES, "descriptions-structure"),
            part("parser", PARSER, PARSER_PROBES, "parser-structure"),
            part("map-printer", MAP_PRINTER, MAP_PRINTER_PROBES, "map-printer-structure"),
        ],
    })],
};

const COMMAND: &str = "ship_course check --only CHECK";
const ANOTHER_BOARD: &str = "NAME(Size::new(12, 7));";
const ANOTHER_NUMBER: &str = "NAME(700);";

#[rustfmt::skip]
const fn part(name: &'static str, file: &'static str, list: &'static [Exercise], structure: &'static str) -> Part {
    Part {
        name, file,
        // Each file of probes has a function `run`, which knows its boards or its seed.
        exercises: Exercises {
            driver: "tests/project/CLASS_probes.rs", call: "run(NAME)", command: COMMAND, log: "project_CLASS_NAME", list,
        },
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
        &[("new:", &["A new Cell has no ship, and is not hit. No ship is None: Some(0) would be the first ship."])]),
    probe(OF_CELL, "ship", "cell-ship", 1.0, &[(CELL, &["Cell::set_ship", "Cell::ship"])],
        "A Cell keeps the ship that set_ship gives it, or None.",
        &[("set_ship(", &["set_ship stores its parameter, even if that is None, and changes no other field."])]),
    probe(OF_CELL, "hit", "cell-hit", 1.0, &[(CELL, &["Cell::set_hit", "Cell::is_hit"])],
        "A Cell keeps what set_hit tells it, with or without a ship.",
        &[("set_hit(", &["set_hit stores its parameter, even if that is false, and changes no other field."])]),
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
        &[("all is", &["A new list is empty. `add` puts the ship at the end, even if its name is there already, and returns its index, which is 0 for the first.", "After push, the new ship's index is len() - 1."])]),
    probe(OF_LIST, "get", "ship-list-get", 2.0, &[(SHIP_LIST, &["ShipList::get", "ShipList::get_mut"])],
        "get and get_mut lend the ship with an index, or give None if there is none.",
        &[
            ("is Some", &["`get` and `get_mut` lend the ship that has this index, from 0 up to the last one.", "A Vec has get and get_mut of its own, which return just what you need."]),
            ("is None", &["An index that no ship has gives None."]),
        ]),
    probe(OF_LIST, "find", "ship-list-find", 2.0, &[(SHIP_LIST, &["ShipList::find"])],
        "find gives the index of the first ship that covers a point, sunk or not.",
        &[("find(", &["`find` gives the index of the first ship that has_point(x, y), sunk or not. Give None only after you have asked every ship.", "Return Some(index) from within the loop, and None only after it."])]),
    probe(OF_LIST, "all_sunk", "ship-list-all-sunk", 2.0, &[(SHIP_LIST, &["ShipList::all_sunk"])],
        "all_sunk is true unless a ship is afloat, so it is true of an empty list.",
        &[
            ("all_sunk is", &["Return false as soon as you meet a ship that is not sunk, so mind the `!`. Return true only after you have asked every ship."]),
            ("an empty list", &["An empty list has no ship afloat, so all_sunk is true."]),
        ]),
];

const OF_HUMAN: Exercise = probes("docs/project/4-human.md", ANOTHER_BOARD);
const ASK_FOR_PLACE: &[Functions] = &[(HUMAN, &["Human::ask_for_place"])];
#[rustfmt::skip]
const HUMAN_PROBES: &[Exercise] = &[
    probe(OF_HUMAN, "shot", "human-shot", 2.0, &[(HUMAN, &["Human::new", "Human::ask_for_shot"])],
        "ask_for_shot shows its prompt, and returns a shot or a one-word command.",
        &[
            ("Your shot", &["Ask once, with console::ask and the handout's prompt, which ends with a space."]),
            ("=> ", &["Give the typed line to self.parser.parse, and return every command but Place and Auto as it is. The Parser gets the board's size as it is."]),
        ]),
    probe(OF_HUMAN, "place", "human-place", 2.0, ASK_FOR_PLACE,
        "ask_for_place names the ship in its prompt, and returns a place or a one-word command.",
        &[
            ("Place your", &["Build the handout's prompt with format!, from the name and the length, and ask once, with console::ask."]),
            ("=> ", &["Return every command but Fire as it is. Whether the ship fits there is for the Game to say."]),
        ]),
    probe(OF_HUMAN, "bad_shots", "human-bad-shots", 2.0, &[(HUMAN, &["Human::ask_for_shot"])],
        "A line that is no shot gets its cause and the advice, and the question comes again.",
        &[
            ("(the prompt)", &["A bad line gets two lines on `output`: its cause, which for the parser's error is \"{error}\", and then the advice. Then the prompt comes again, until a line is good.", "In a loop, ask and match the parser's result. After the match, write the advice."]),
            ("Type ", &["Every bad line gets the advice, after its cause. Copy it from the handout: a shot and a place each have their own."]),
            ("=> ", &["A bad line is never returned. Go on asking, and return Quit as it is."]),
            ("All your ships", &["While firing, Place and Auto are no answer. They get this sentence of the handout, and then the advice."]),
        ]),
    probe(OF_HUMAN, "bad_places", "human-bad-places", 2.0, ASK_FOR_PLACE,
        "A line that is no place gets its cause and the advice, and the question comes again.",
        &[
            ("(the prompt)", &["A bad line gets two lines on `output`: its cause, which for the parser's error is \"{error}\", and then the advice. Then the prompt comes again, until a line is good.", "In a loop, ask and match the parser's result. After the match, write the advice."]),
            ("Type ", &["Every bad line gets the advice, after its cause. Copy it from the handout: a shot and a place each have their own."]),
            ("=> ", &["A bad line is never returned. Go on asking, and return Quit as it is."]),
            ("A ship also", &["While placing, Fire is no answer. It gets this sentence of the handout, and then the advice."]),
        ]),
    probe(OF_HUMAN, "streams", "human-streams", 1.0, &[(HUMAN, &["Human::ask_for_shot", "Human::ask_for_place"])],
        "The prompt is flushed, any input is survived, and an error of the output is passed on.",
        &[
            (" reads ", &["Read one line at a time with console::ask, which sees to odd bytes and the end of input. Never give up asking."]),
            ("flushes", &["Show the prompt with console::ask, which flushes it."]),
            ("passes on", &["Put a `?` after console::ask and after each writeln!, so that an error is passed on."]),
        ]),
];

const OF_AI: Exercise = probes("docs/project/5-ai.md", ANOTHER_NUMBER);
const AIMING: &[Functions] = &[(AI, &["Ai::new", "Ai::choose", "Ai::record"])];
#[rustfmt::skip]
const AI_PROBES: &[Exercise] = &[
    probe(OF_AI, "easy", "ai-easy", 2.0, AIMING,
        "Easy fires at any point that it has not fired at, each with the same chance, until there is none.",
        &[
            ("lengths ", &["Easy must choose a point on the board that `record` has not been told of, as long as there is one. x runs below the width, y below the height, and the marks are marks[y][x].", "List all open points in a Vec. Then points.choose(rng).copied() is the answer, even if the list is empty."]),
            ("with only", &["One point is still open, so `choose` must find it, wherever it lies."]),
            ("with no point left", &["When no point is open, `choose` gives None. Drawing until one is open would never end."]),
            ("with no ship left", &["`choose` gives a point as long as one is open, even if all ships are sunk."]),
            ("it can go to", &["Easy can go to every point that it has not fired at, and each has the same chance. It takes no notice of hits."]),
        ]),
    probe(OF_AI, "normal", "ai-normal", 3.0, AIMING,
        "Normal never repeats a shot or leaves the board, and gives None only when no point is left.",
        &[
            ("lengths ", &["Normal must choose a point on the board that `record` has not been told of, as long as there is one. x runs below the width, y below the height, and the marks are marks[y][x]. If no point beside a hit or on the checkerboard is open, take any that is.", "Start from the open points, and narrow them down only if some are left then."]),
            ("with only", &["One point is still open, so `choose` must find it, wherever it lies."]),
            ("with no point left", &["When no point is open, `choose` gives None. Drawing until one is open would never end."]),
            ("with no ship left", &["`choose` gives a point as long as one is open, even if all ships are sunk."]),
        ]),
    probe(OF_AI, "record", "ai-record", 1.0, AIMING,
        "record ignores a point that is off the board, or that it knows.",
        &[("changes nothing", &["`record` must ignore a point that is off the board or already known, and must not tell the expert of it either.", "Go on only if self.size.contains(x, y), and the mark there is Open."])]),
    probe(OF_AI, "hard", "ai-hard", 1.0, &[(AI, &["Ai::new", "Ai::choose", "Ai::record", "Ai::heat_map"])],
        "The expert is told of every shot. It chooses for Hard, and gives the heat map at every level.",
        &[
            ("Hard", &["For Hard, `choose` returns the expert's choice. Give the expert the size and the lengths as they are.", "Each of your four methods calls the Expert's method of the same name."]),
            ("heat map", &["`record` passes every new shot on to the expert, at every level: misses, hits and sinkings. heat_map returns the expert's map."]),
        ]),
    probe(OF_AI, "seed", "ai-seed", 1.0, AIMING,
        "The same seed gives the same shots, and Easy's differ with the seed.",
        &[
            ("the same seed", &["Use the parameter rng for every draw, and make no generator of your own.", "A HashSet or a HashMap lists its items in a new order each time. Choose from a Vec."]),
            ("another seed", &["Easy must draw its point with the parameter rng."]),
        ]),
    probe(OF_AI, "follow_up", "ai-follow-up", 3.0, AIMING,
        "Normal follows up its hits: a ship of length L that it has hit costs at most 2L + 2 more misses.",
        &[("misses while", &["After a hit, try the open points to its left and right, above and below, before you hunt again. Do so for every hit, not only the last one."])]),
    // The other seed would only double the time.
    probe(Exercise { other_values: "", ..OF_AI }, "strength", "ai-strength", 3.0, AIMING,
        "Normal sinks the standard fleet on 10x10 in at most 65 shots on average.",
        &[("The mean", &["Normal must hunt in its own way, without the expert. Every ship is at least 2 long, so half of the points are enough to find them all.", "While no hit has an open neighbour, choose among the open points where (x + y) % 2 == 0."])]),
];

const OF_BOARD: Exercise = probes("docs/project/6-board.md", ANOTHER_BOARD);
const PLACE: &[Functions] = &[(BOARD, &["Board::place"])];
const SHOOT: &[Functions] = &[(BOARD, &["Board::shoot"])];
const AT_RANDOM: &[Functions] = &[(BOARD, &["Board::place_at_random"])];
#[rustfmt::skip]
const BOARD_PROBES: &[Exercise] = &[
    probe(OF_BOARD, "new", "board-new", 2.0, &[(BOARD, &["Board::new", "Board::size", "Board::ships", "Board::cell"])],
        "A new Board has no ships, and an empty cell at each of its points. Off the board, cell gives None.",
        &[
            ("is a cell", &["The grid is cells[y][x]: it has `height` rows, each of `width` empty cells.", "Build it with vec![vec![Cell::new(); size.width]; size.height]."]),
            ("size is", &["A new Board keeps its size as it is given, and has no ships."]),
            (") is None", &["`cell` gives None for a point off the board. Ask size.contains(x, y) first."]),
        ]),
    probe(OF_BOARD, "place", "board-place", 2.0, PLACE,
        "place adds the ship to the list, and puts its index on each of its cells. Ships may touch.",
        &[
            ("place(", &["This ship fits, so `place` must accept it. Ships may touch, and may end on the last column or row. A horizontal ship's x grows from cell to cell, and a vertical one's y."]),
            ("the ships are", &["Each placed ship goes into the list, and each of its `length` cells gets the index that `add` returns. A horizontal ship's x grows from cell to cell, and a vertical one's y.", "List the ship's points first. ShipList::add then takes the ship, and returns the index for set_ship."]),
        ]),
    probe(OF_BOARD, "refusals", "board-refusals", 2.0, PLACE,
        "place refuses with Overlap, or else with OffBoard, and then changes nothing.",
        &[
            ("is Err(Overlap)", &["A ship that meets another on any of its cells gives Overlap. Go from its first cell to its last, and return the first error that you meet."]),
            ("is Err(OffBoard)", &["A ship that was made for a larger board may leave this one. A cell that is not there gives OffBoard."]),
            ("as before", &["A refused ship must leave no trace. Check all of its cells before you change any, or add it to the list."]),
        ]),
    probe(OF_BOARD, "shoot", "board-shoot", 3.0, SHOOT,
        "A shot marks its cell, gives the ship there a hit, and is a Miss, a Hit or Sunk.",
        &[
            ("is Ok(Miss)", &["A first shot at a cell without a ship is a Miss. The cell is cells[y][x]."]),
            ("is Ok(Hit)", &["A shot at a ship that stays afloat is a Hit. Give the ship one hit, and only then ask is_sunk."]),
            ("is Ok(Sunk", &["A ship's last hit gives Sunk, with its name and length. Call hit on the ship in the list, not on a clone, and only then ask is_sunk."]),
            ("the ships' hits", &["Every shot marks its cell, a miss too. One hit goes to the ship in the list, not to a clone.", "Copy the index out of the cell, and call hit on self.ships.get_mut(index)."]),
        ]),
    probe(OF_BOARD, "bad_shots", "board-bad-shots", 2.0, SHOOT,
        "shoot refuses a point that is off the board or was fired at, and then changes nothing.",
        &[
            ("Err(AlreadyShot)", &["A cell that is_hit gives AlreadyShot and changes nothing, whether it has a ship or not. So look before you mark it."]),
            ("Err(OffBoard)", &["A point off the board gives OffBoard, and changes nothing. Start with self.cell(x, y), which gives None there."]),
        ]),
    probe(OF_BOARD, "random_fleet", "board-random-fleet", 2.0, AT_RANDOM,
        "place_at_random adds the whole fleet in its order, keeps the ships that are there, and draws only from rng.",
        &[
            ("lengths ", &["Add every ship of the fleet, in its order, to those that are there. Draw on a clone of the board, so that a try that fails leaves nothing behind. An empty fleet is no error.", "For each try, make Descriptions::custom(fleet) anew, and place one Ship::random for each entry. If all fit, *self = the clone."]),
            ("hit before", &["Start each try from a clone of this board, not from a new one, so that its shots stay."]),
            ("the same seed", &["Use the parameter rng for every draw, and make no generator of your own."]),
        ]),
    probe(OF_BOARD, "random_places", "board-random-places", 2.0, AT_RANDOM,
        "Each ship of a random fleet can come to lie at every legal place, both ways round.",
        &[("reaches", &["Every place must come up, both ways round, also in the last column and the last row.", "Ship::random reaches every place. Use it, and leave packing::pack for when the draws keep failing."])]),
    probe(OF_BOARD, "crowded", "board-crowded", 1.0, AT_RANDOM,
        "A fleet that only just fits is placed. One that cannot fit gives NoRoom, and changes nothing.",
        &[
            ("lengths ", &["Drawing can fail for ever, so stop after REDRAWS tries, and then call packing::pack(self, fleet, rng).", "Some(board) replaces *self, and None is NoRoom."]),
            ("Err(NoRoom)", &["This fleet cannot fit. Stop after REDRAWS tries, and if packing::pack gives None too, return NoRoom and leave the board as it was."]),
        ]),
];

const OF_NAMES: Exercise = probes("docs/project/7-descriptions.md", ANOTHER_NUMBER);
#[rustfmt::skip]
const DESCRIPTIONS_PROBES: &[Exercise] = &[
    probe(OF_NAMES, "standard", "descriptions-standard", 1.0, &[(DESCRIPTIONS, &["Descriptions::new", "Descriptions::next_ship"])],
        "Descriptions::new hands out the ten standard ships in order.",
        &[("next_ship is", &["`new` starts at the first ship of STANDARD, as the starter has it. next_ship takes the entry at self.next first, and only then moves on by one."])]),
    probe(OF_NAMES, "custom", "descriptions-custom", 1.0, &[(DESCRIPTIONS, &["Descriptions::custom"])],
        "custom hands out the given ships and no others. An empty list gives None.",
        &[
            ("hands out", &["Keep the given list as it is, also if a name comes twice, and start at its first ship.", "ships.to_vec() is the copy that you need."]),
            ("custom(&[])", &["An empty list gives None."]),
        ]),
    probe(OF_NAMES, "cycle", "descriptions-cycle", 2.0, &[(DESCRIPTIONS, &["Descriptions::next_ship"])],
        "After the last ship comes the first again, in a list of any length.",
        &[("rounds", &["After the last ship comes the first again. A custom list need not have ten ships.", "The next index is (self.next + 1) % self.ships.len()."])]),
    probe(OF_NAMES, "length_of", "descriptions-length-of", 1.0, &[(DESCRIPTIONS, &["Descriptions::length_of"])],
        "length_of finds the first ship of that name in its own list, in any letter case.",
        &[
            ("is Some", &["Look through all of self.ships, not through STANDARD, and give None only after the last. The first whose name matches counts, in any letter case.", "Compare with eq_ignore_ascii_case."]),
            ("is None", &["Only a whole name counts, and only one that is in this list itself."]),
        ]),
];

const OF_PARSER: Exercise = probes("docs/project/8-parser.md", ANOTHER_BOARD);
const PARSE: &[Functions] = &[(PARSER, &["Parser::new", "Parser::parse"])];
#[rustfmt::skip]
const PARSER_PROBES: &[Exercise] = &[
    probe(OF_PARSER, "words", "parser-words", 1.0, PARSE,
        "auto, map, ships, hint, help, quit and q are commands.",
        &[(" is Ok(", &["Each of the handout's words is a command of its own, and q means the same as quit.", "Collect the words in a Vec, and match words[..] against patterns such as [\"map\"]."])]),
    probe(OF_PARSER, "shots", "parser-shots", 2.0, PARSE,
        "Two numbers are a shot, with or without fire, commas and brackets.",
        &[
            ("Ok(Fire", &["Two numbers are a shot: the first word is x, and the second is y. 0 is on the board."]),
            ("\"3,4\"", &["Commas count as spaces.", "Use line.replace(['(', ')', ','], \" \") before you split the line."]),
            ("\"(", &["Brackets count as spaces, just as commas do."]),
            ("\"fire", &["The word fire may stand before the two numbers. Leave it out, and read the point from the words after it."]),
        ]),
    probe(OF_PARSER, "places", "parser-places", 2.0, PARSE,
        "Two numbers and then h or v are a place.",
        &[("Ok(Place", &["Two numbers and then h or v are a place. x comes first, h is horizontal, and commas and brackets count as spaces.", "Write one helper that reads a point from some words, and give it all but the last word."])]),
    probe(OF_PARSER, "spelling", "parser-spelling", 1.0, PARSE,
        "Letter case and further spaces do not matter.",
        &[
            ("is the same command", &["Letter case must not matter. Make the whole line small with to_lowercase, before you split it."]),
            ("\"  help", &["Spaces around and between the words must not matter. split(' ') gives empty words, but split_whitespace does not."]),
            ("\" 3   4", &["Several spaces count as one. Split the line with split_whitespace."]),
            ("\\t", &["A tab parts two words, as a space does. Split the line with split_whitespace."]),
        ]),
    probe(OF_PARSER, "edges", "parser-edges", 2.0, PARSE,
        "Two numbers that are no point of the board give OffBoard, even negative or huge ones.",
        &[
            ("is Ok(", &["The last column and the last row are on the board. Ask size.contains(x, y)."]),
            ("Err(OffBoard", &["x must be below the width, and y below the height, for a place too. Ask size.contains(x, y)."]),
            ("-1…Err(OffBoard", &["A negative number is still a number, so its point is OffBoard, although parse::<usize> fails on it.", "First make sure that both words are digits, with or without a minus. If parse then fails, the number is off the board."]),
            ("99999", &["A huge number is still a number, so its point is OffBoard, although parse::<usize> fails on it."]),
        ]),
    probe(OF_PARSER, "errors", "parser-errors", 2.0, PARSE,
        "Any other line gives HalfAPoint, LetterAndNumber or Unknown, and never a panic.",
        &[
            ("Err(Unknown)", &["A line that fits no row of the handout's table is Unknown. A number is only digits, with or without one minus before them."]),
            ("Err(HalfAPoint)", &["One number where a point should be is HalfAPoint, also after fire, or before h or v."]),
            ("Err(LetterAndNumber)", &["One letter and then a number, with or without a space between them, is LetterAndNumber, also after fire, or before h or v.", "Join the point's words with concat(). Then chars().next() is its first letter, and the iterator's as_str() the rest."]),
        ]),
];

const OF_MAPS: Exercise = probes("docs/project/9-map-printer.md", ANOTHER_BOARD);
const MAPS: &[Functions] = &[(MAP_PRINTER, &["MapPrinter::new", "MapPrinter::maps"])];
const BOTH: &[Functions] = &[(MAP_PRINTER, &["MapPrinter::maps", "MapPrinter::revealed"])];
#[rustfmt::skip]
const MAP_PRINTER_PROBES: &[Exercise] = &[
    probe(OF_MAPS, "layout", "map-printer-layout", 2.0, MAPS,
        "Two small maps stand side by side, with their titles, numbers and margins.",
        &[
            ("Your ships", &["The titles share a line. Each map is 2 + 2 * width columns wide, and four spaces part them.", "Make each map a Vec of lines, and pad the left one's to that width."]),
            ("   0 1 2", &["Below the titles come two spaces, and then a space and a digit for each column of each map."]),
            (" . . ", &["A row's number takes two columns, and each cell a space and its symbol. There are `height` rows of `width` cells, and each row starts as a new String."]),
        ]),
    probe(OF_MAPS, "legend", "map-printer-legend", 1.0, BOTH,
        "The last line is the legend, and it ends with a newline.",
        &[("ends with", &["Both `maps` and `revealed` end with the constant LEGEND, as the starter has it, and then one newline."])]),
    probe(OF_MAPS, "symbols", "map-printer-symbols", 2.0, BOTH,
        "Each cell shows a hit, a miss, a ship's initial or a dot. Only revealed shows the enemy's ships.",
        &[
            ("The rows of maps", &["A cell that was fired at is * with a ship and x without one. Otherwise your own ships show their initial as a capital, but the enemy's stay hidden. Draw the left map from `own`, and the right one from `enemy`.", "The initial is name.chars().find(char::is_ascii_alphabetic), or else 'S', in upper case."]),
            ("The rows of revealed", &["`revealed` is like `maps`, but shows the enemy's ships too. Draw the left map from `own`, and the right one from `enemy`."]),
        ]),
    probe(OF_MAPS, "wide", "map-printer-wide", 1.0, MAPS,
        "A map of more than ten columns has a line for the tens of their numbers.",
        &[
            ("column numbers", &["More than ten columns need a line for the tens. It has x / 10, or a space below 10, and the line under it has x % 10."]),
            ("it is 10 wide", &["A board 10 wide has the columns 0 to 9, and needs no line for the tens."]),
        ]),
    probe(OF_MAPS, "stacked", "map-printer-stacked", 1.0, BOTH,
        "Maps that differ in size, or need over 80 columns together, stand below each other.",
        &[
            ("have these titles", &["Two maps 18 wide take exactly 80 columns, and still stand side by side. Wider ones stand below each other: the own map, one empty line, and then the enemy's."]),
            ("give rows of", &["Maps of different sizes stand below each other, each in its own size, and show the same ships as side by side."]),
        ]),
    probe(OF_MAPS, "heat_map", "map-printer-heat-map", 1.0, &[(MAP_PRINTER, &["MapPrinter::heat_map"])],
        "The heat map shows each cell's digit, or else what maps shows of the enemy's cell.",
        &[
            ("Where to fire", &["It is one map with its own title. A cell shows its digit if it has one, and otherwise what `maps` shows of the enemy, so no ship is given away.", "For each cell, first ask the given heat_digit(heat, x, y), which the handout names."]),
            ("It ends with", &["The heat map ends with HEAT_LEGEND, and then one newline."]),
        ]),
    probe(OF_MAPS, "colour", "map-printer-colour", 1.0, &[(MAP_PRINTER, &["MapPrinter::new", "MapPrinter::maps", "MapPrinter::revealed", "MapPrinter::heat_map"])],
        "With colour, each cell's symbol is painted, and nothing else changes.",
        &[
            ("with colour, each", &["If has_colour is true, give every cell's symbol to colour::paint, in all three maps."]),
            ("without colour", &["Paint only if has_colour is true, and only the cells. Colour codes take no room on a screen, but len() and padding count them, so work a map's width out from its Size."]),
        ]),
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
