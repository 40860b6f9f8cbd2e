//! The assignment `battleship`: each part is judged alone, and played on.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::process::Command;

use crate::tool::*;

pub fn start(desk: &Desk, folder: &str, solved: &[&str]) {
    desk.run(&format!("starter {folder} --assignment battleship"))
        .has(0, &[]);
    desk.solve_project(folder, solved);
}

pub fn edit(desk: &Desk, folder: &str, part: &str, old: &str, new: &str) {
    desk.edit(&format!("{folder}/{}", file_of(part)), old, new);
}

/// The longest name that the check's starts with, since `ship-list-add` is not of `ship`.
fn part_of(check: &str) -> Option<&'static str> {
    let parts = PARTS
        .into_iter()
        .filter(|part| check.starts_with(&format!("{part}-")));
    parts.max_by_key(|part| part.len())
}

/// The checks that a row fails, without the name of their part. They must all be of this one.
#[track_caller]
fn failed_in(row: &Row, part: &str) -> String {
    let failed = failed(row);
    assert!(
        failed.iter().all(|check| part_of(check) == Some(part)),
        "{part}: {failed:?}"
    );
    Vec::from_iter(failed.iter().map(|check| &check[part.len() + 1..])).join(" ")
}

#[test]
fn the_starter_with_one_part_written_passes_exactly_its_checks() {
    let desk = Desk::new();
    for part in PARTS {
        start(&desk, &format!("class/{part}"), &[part]);
    }
    for (part, row) in desk.grade("class --assignment battleship") {
        let checks = row.iter().filter(|(name, _)| part_of(name).is_some());
        let (passed, others): (Vec<_>, Vec<_>) = checks.partition(|(_, points)| *points != "0");
        let is_own = |(name, _): &(&String, _)| part_of(name) == Some(part.as_str());
        assert!(
            passed.len() >= 4 && passed.iter().all(is_own),
            "{part}: {passed:?}"
        );
        assert!(!others.iter().any(is_own), "{}", desk.feedback(&part));
    }
}

#[test]
#[ignore = "it builds many programs"]
fn a_solution_from_the_handouts_alone_loses_nothing_with_the_first_homework_dropped_in() {
    let desk = Desk::new();
    for part in PARTS {
        let name = file_of(part).rsplit('/').next().unwrap().to_string();
        let folder = match part {
            "cell" => "second_solution",
            "ship" => "second_homework",
            _ => "second_project",
        };
        desk.write(
            &format!("class/a/{name}"),
            reference(&format!("tests/course/{folder}/{name}")),
        );
    }
    let rows = desk.grade("class --assignment battleship");
    assert_eq!(rows["a"]["score"], "100", "{}", desk.feedback("a"));
    has(
        &desk.feedback("a"),
        &["Cargo needs #[derive(Clone, Debug)] on the types in src/cell.rs."],
    );
    desk.run("play class/a -- --simulate 5 --size 9x6")
        .has(0, &["Every part is yours", "over 5 games"]);
}

#[test]
fn the_starter_holds_nothing_of_the_first_game() {
    let desk = Desk::new();
    start(&desk, "work", &[]);
    let names = fs::read_dir(desk.path("work/src")).unwrap().flatten();
    let mut names = Vec::from_iter(names.map(|entry| entry.file_name()));
    names.sort();
    assert_eq!(
        names,
        [
            "battleship",
            "bin",
            "cell.rs",
            "console.rs",
            "ending.rs",
            "lib.rs"
        ]
    );
}

/// A part, the checks of it that fail, and the mistake.
const MISTAKES: &[(&str, &str, &str, &str)] = &[
    (
        "cell",
        "new",
        "cell.set_ship(None);",
        "cell.set_ship(Some(0));",
    ),
    (
        "cell",
        "ship",
        "self.ship = ship;",
        "self.ship = ship; self.hit = false;",
    ),
    ("cell", "hit", "self.hit = hit;", "self.hit |= hit;"),
    ("cell", "structure", "    hit: bool,", "    pub hit: bool,"),
    ("ship", "edges", "x < starts(", "x <= starts("),
    (
        "ship",
        "edges",
        "side.saturating_sub(length.saturating_sub(1))",
        "side - length + 1",
    ),
    (
        "ship",
        "has-point",
        "start..start + self.length",
        "start..=start + self.length",
    ),
    (
        "ship",
        "random-places",
        "0..=self.board.width - self.length",
        "0..(self.board.width - self.length).max(1)",
    ),
    (
        "ship-list",
        "add",
        "self.ships.len() - 1",
        "self.ships.len()",
    ),
    (
        "ship-list",
        "get",
        "self.ships.get(index)",
        "Some(&self.ships[index])",
    ),
    ("ship-list", "find", ".position(", ".rposition("),
    (
        "ship-list",
        "all-sunk",
        "self.ships.iter().all(",
        "!self.ships.is_empty() && self.ships.iter().all(",
    ),
    (
        "human",
        "bad-shots",
        "Command::Place { .. } | Command::Auto",
        "Command::Place { .. }",
    ),
    (
        "human",
        "bad-places",
        "writeln!(output, \"A ship also needs h or v.\")?",
        "println!(\"A ship also needs h or v.\")",
    ),
    ("human", "shot", "column first): ", "column first):"),
    ("human", "streams", "&prompt)?", "&prompt).unwrap()"),
    (
        "ai",
        "normal",
        "else if points.iter().any(|&(x, y)| (x + y) % 2 == 0)",
        "else if !self.marks.iter().flatten().any(|&mark| mark == Mark::Hit) || \
         points.iter().any(|&(x, y)| (x + y) % 2 == 0)",
    ),
    (
        "ai",
        "follow-up strength",
        "(x > 0 && self.has_mark(x - 1, y, Mark::Hit))\n            || (y > 0 &&",
        "(false &&",
    ),
    (
        "ai",
        "hard",
        "self.expert.record(x, y, shot);",
        "if *shot != Shot::Miss { self.expert.record(x, y, shot); }",
    ),
    (
        "ai",
        "seed",
        "self.promising_points().choose(rng)",
        "self.promising_points().choose(&mut rand::rng())",
    ),
    (
        "ai",
        "strength",
        "Level::Normal => self.promising_points().choose(rng).copied()",
        "Level::Normal => self.expert.choose(rng)",
    ),
    (
        "ai",
        "strength",
        "Level::Normal => self.promising_points().choose(rng).copied()",
        "Level::Normal => { rand::RngExt::random_bool(rng, 0.5); self.expert.choose(rng) }",
    ),
    (
        "ai",
        "record",
        "if self.has_mark(x, y, Mark::Open) {",
        "if self.size.contains(x, y) {",
    ),
    (
        "ai",
        "easy follow-up hard normal record strength",
        "Shot::Hit | Shot::Sunk { .. } => Mark::Hit",
        "Shot::Hit => Mark::Hit, Shot::Sunk { .. } => return",
    ),
    (
        "board",
        "refusals",
        "let cell = self.cell(x, y).ok_or(BoardError::OffBoard)?;",
        "let cell = self.cell(x, y).ok_or(BoardError::Overlap)?;",
    ),
    (
        "board",
        "shoot",
        "length: ship.length(),",
        "length: ship.hits() - 1,",
    ),
    (
        "board",
        "bad-shots",
        "?.is_hit() {",
        "?.is_hit() && self.cells[y][x].ship().is_some() {",
    ),
    (
        "board",
        "random-places",
        "descriptions, self.size, rng",
        "descriptions, Size::new(self.size.width - 1, self.size.height), rng",
    ),
    (
        "board",
        "crowded",
        "in ships.ok_or(",
        "in ships.and(None::<Vec<Ship>>).ok_or(",
    ),
    ("descriptions", "cycle", "% self.ships.len()", "% 10"),
    (
        "descriptions",
        "length-of",
        "known.eq_ignore_ascii_case(name)",
        "known == name",
    ),
    (
        "descriptions",
        "custom",
        "if ships.is_empty()",
        "if ships.len() < 2",
    ),
    (
        "descriptions",
        "structure",
        "const STANDARD",
        "static STANDARD",
    ),
    (
        "parser",
        "words",
        "[\"quit\" | \"q\"] => Ok(Command::Quit),\n",
        "[\"q\"] => Ok(Command::Quit),\n",
    ),
    (
        "parser",
        "edges",
        "word.strip_prefix('-').unwrap_or(word)",
        "word",
    ),
    (
        "parser",
        "errors",
        "text.strip_prefix(char::is_alphabetic)",
        "Some(&text[1..])",
    ),
    ("parser", "places", "way == \"h\"", "way != \"H\""),
    (
        "map-printer",
        "stacked",
        "<= SCREEN_WIDTH",
        "< SCREEN_WIDTH",
    ),
    (
        "map-printer",
        "wide",
        "(x / 10).to_string()",
        "1.to_string()",
    ),
    ("map-printer", "layout", "{left:width$}{GAP}", "{left}{GAP}"),
    (
        "map-printer",
        "symbols",
        "self.both(own, enemy, true)",
        "self.both(own, enemy, false)",
    ),
    ("map-printer", "colour", "if self.has_colour", "if false"),
];

fn lose_their_checks(share: Share) {
    let desk = Desk::new();
    let mistakes = share.of(MISTAKES);
    for (index, (part, _, old, new)) in mistakes.iter().enumerate() {
        let folder = format!("class/{index}");
        start(&desk, &folder, &PARTS);
        edit(&desk, &folder, part, old, new);
    }
    let rows = desk.grade("class --assignment battleship");
    let (mut lost, mut due) = (Vec::new(), Vec::new());
    for (index, (part, checks, ..)) in mistakes.into_iter().enumerate() {
        lost.push((part, failed_in(&rows[&index.to_string()], part)));
        due.push((part, checks.to_string()));
    }
    assert_eq!(lost, due);
}

#[test]
fn a_typical_mistake_loses_points_in_its_own_part_and_nowhere_else() {
    lose_their_checks(Share::Few);
}

#[test]
#[ignore = "the rest of a large table"]
fn the_other_typical_mistakes_do_too() {
    lose_their_checks(Share::Rest);
}

#[test]
#[ignore = "it builds many programs"]
fn a_class_that_is_broken_costs_only_its_part_and_is_told_what_to_do() {
    let cases = [
        (
            "syntax",
            "ship-list",
            "self.ships.len() - 1",
            "self.ships.len() - 1 }",
            &[
                "ship_list.rs does not compile",
                "--> src/battleship/ship_list.rs",
                "check --only ship-list",
            ][..],
        ),
        (
            "signature",
            "ship",
            "fn has_point(&self, x: usize, y: usize)",
            "fn has_point(&self, (x, y): (usize, usize))",
            &[
                "signature in src/battleship/ship.rs has changed",
                "had it:\n\n    pub fn has_point(&self, x: usize, y: usize) -> bool\n\n",
            ],
        ),
        (
            "variant",
            "parser",
            "Hint",
            "Tip",
            &[
                "signature in src/battleship/parser.rs has changed",
                "pub enum Command {",
                "Hint,",
            ],
        ),
        (
            "panic",
            "board",
            "self.cells.get(y)?.get(x)",
            "Some(&self.cells[y][x])",
            &["wrong  Board::cell", "Some(&self.cells[y][x])"],
        ),
        (
            "growth",
            "ship-list",
            "self.ships.len() - 1",
            "loop { self.ships.reserve(2 * self.ships.capacity()); }",
            &["wrong  ShipList::add", "uses too much memory"],
        ),
        (
            "loop",
            "descriptions",
            "let (_, length) = self",
            "while name.is_empty() {} let (_, length) = self",
            &["does not end in time", "descriptions.rs: length_of"],
        ),
    ];
    let desk = Desk::new();
    for (name, part, old, new, _) in cases {
        start(&desk, &format!("class/{name}"), &PARTS);
        edit(&desk, &format!("class/{name}"), part, old, new);
    }
    let rows = desk.grade("class --assignment battleship");
    for (name, part, .., words) in cases {
        assert_ne!(failed_in(&rows[name], part), "");
        has(&desk.feedback(name), words);
    }
    desk.run("check class/syntax --only ship")
        .has(0, &["Every check passes"]);
    for command in ["check class/syntax", "rubric"] {
        let said = desk.run(&format!("{command} --only shiplist"));
        said.has(
            2,
            &["Did you mean \"ship-list\"?", "Its parts are cell, ship, "],
        );
    }
}

#[test]
#[ignore = "it builds many programs"]
fn a_weeks_files_are_graded_like_a_whole_crate() {
    let desk = Desk::new();
    desk.write("week.toml", desk.run("rubric --only human --only ai").text);
    start(&desk, "class/whole", &["human", "ai"]);
    // What is not due may be in any state, and a student's tests may be named after a class.
    desk.write("class/whole/src/battleship/board.rs", "not Rust");
    desk.write("class/whole/old/src/battleship/parser.rs", "one version");
    desk.write("class/whole/new/src/battleship/parser.rs", "another");
    desk.write("class/whole/tests/ai.rs", "#[test] fn it_works() {}");
    for name in ["human", "ai"] {
        let code = reference(&file_of(name));
        desk.write(
            &format!("class/loose/{name}-1.rs"),
            format!("\u{feff}{}", code.replace('\n', "\r\n")),
        );
    }
    desk.write("class/half/human.rs", reference(&file_of("human")));
    desk.write("class/half/main.rs", "fn main() {}");
    desk.write(
        "class/last-week/ship_list.rs",
        reference(&file_of("ship-list")),
    );
    start(&desk, "class/last-crate", &["ship-list"]);
    start(&desk, "class/nothing", &[]);

    let rows = desk.grade("class --rubric week.toml");
    assert_eq!(
        ["whole", "loose", "half"].map(|name| &rows[name]["score"]),
        ["25", "25", "10"]
    );
    assert!(
        rows["loose"]
            .keys()
            .filter_map(|name| part_of(name))
            .all(|part| ["human", "ai"].contains(&part))
    );
    assert!(!desk.feedback("loose").contains("not handed in"));
    has(&desk.feedback("half"), &["ai.rs was not handed in"]);
    assert_eq!(
        ["last-week", "last-crate", "nothing"].map(|name| &rows[name]["score"]),
        ["", "", "0"]
    );
    has(
        &desk.feedback("last-week"),
        &["but ship-list is", "another week's file"],
    );
}

#[test]
#[ignore = "it builds many programs"]
fn a_class_may_use_what_its_author_has_added_elsewhere() {
    let desk = Desk::new();
    desk.write("week.toml", desk.run("rubric --only ship-list").text);
    let all_sunk = "self.ships.iter().all(Ship::is_sunk)";

    let list = |new: &str| changed(&reference(&file_of("ship-list")), &[(all_sunk, new)]);
    let uses_a_method = list("!self.ships.iter().any(Ship::is_afloat)");

    // This Ship has other fields than the starter's, and does not even compile.
    let own_ship = reference("tests/course/second_homework/ship.rs");
    let additions = "impl Ship { pub fn is_afloat(&self) -> bool { self.left() > 0 }
        fn left(&self) -> usize { self.length() - self.hits() } pub fn other(&self) -> bool { 1 } }";
    desk.write("class/method/ship.rs", own_ship.clone() + additions);
    desk.write("class/method/ship_list.rs", &uses_a_method);

    // This addition needs those fields.
    let addition = "impl Ship { pub fn is_afloat(&self) -> bool { self.damage < self.cells } }";
    desk.write("class/fields/ship.rs", own_ship + addition);
    desk.write("class/fields/ship_list.rs", &uses_a_method);

    // This Ship is not written yet, and a class that the list does not use is broken.
    start(&desk, "class/derive", &[]);
    edit(
        &desk,
        "class/derive",
        "ship",
        "(Clone, Debug)]",
        "(Clone, Debug, PartialEq)]",
    );
    desk.write(
        "class/derive/src/battleship/parser.rs",
        "pub struct Parser(Unknown);",
    );
    desk.write(
        "class/derive/src/battleship/ship_list.rs",
        list("self.ships.iter().all(|ship| ship == ship && ship.is_sunk())"),
    );

    desk.write(
        "class/module/ship_list.rs",
        list("self.ships.iter().all(super::tools::is_down)"),
    );
    desk.write(
        "class/module/tools.rs",
        "pub fn is_down(ship: &super::ship::Ship) -> bool { ship.is_sunk() }",
    );

    desk.write("class/forgotten/ship_list.rs", uses_a_method);

    let mut rows = desk.grade("class --rubric week.toml");
    assert_eq!(rows.remove("forgotten").unwrap()["status"], "needs_review");
    for (name, row) in rows {
        assert_eq!(row["score"], "9", "{}", desk.feedback(&name));
    }
}

#[test]
fn check_leads_to_the_part_that_is_begun_and_shows_the_figure() {
    let desk = Desk::new();
    start(&desk, "work", &["ai", "parser"]);
    edit(&desk, "work", "parser", "way == \"h\"", "way != \"H\"");
    desk.run("check work").has(
        1,
        &[
            "ok     ai\n",
            "todo   cell to human",
            "wrong  Parser::parse, in parser",
            "Read docs/project/8-parser.md",
        ],
    );
    desk.run("check work --only ai").has(
        0,
        &[
            "Your normal level needs about 6",
            "95 at easy, 61 at normal and 44 at hard",
        ],
    );
}

fn all_files(desk: &Desk, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(desk.path(folder))
        .into_iter()
        .flatten();
    entries
        .map(|entry| {
            (
                entry.path().display().to_string(),
                fs::read(entry.path()).unwrap_or_default(),
            )
        })
        .collect()
}

const FLAGS: &str = "--seed 7 --size 6x5 --fleet Raft,Catalan:3";

fn typed_at(desk: &Desk, mut command: Command) -> Said {
    desk.write("typed", "0 0 h\nauto\n1 1\nhint\nships\nq\n");
    said(command.stdin(File::open(desk.path("typed")).unwrap()))
}

fn reference_game(desk: &Desk) -> String {
    let mut game = Command::new(env!("CARGO_BIN_EXE_battleship"));
    game.args(FLAGS.split(' '));
    typed_at(desk, game).text
}

#[test]
fn play_runs_the_real_game_on_the_finished_classes_and_changes_no_file() {
    let desk = Desk::new();
    start(&desk, "work", &["ship", "ai", "board"]);
    edit(&desk, "work", "ship", "{} @ ({},{})", "{} is mine ({},{})");
    edit(&desk, "work", "ai", "self.expert.heat_map()", "todo!()");
    edit(&desk, "work", "board", "&self.ships\n", "self.ships\n");
    let before = all_files(&desk, "work");

    let game = reference_game(&desk).replace(" @ ", " is mine ");
    let told = [
        "board.rs does not compile",
        "Your parts: ship.\n",
        "The model answer's parts: cell, ship-list, human, ai, board,",
    ];
    let played = typed_at(&desk, desk.command(&format!("play work -- {FLAGS}")));
    played.has(0, &told);
    assert!(
        game.contains("Raft is mine") && played.text.starts_with(&game),
        "{}",
        played.text
    );
    assert_eq!(all_files(&desk, "work"), before);

    desk.run("play work --example part2_shp")
        .has(2, &["Did you mean \"part2_ship\"?"]);
    desk.run("starter first");
    desk.run("play first").has(2, &["Use `cargo run`"]);
}

#[test]
#[ignore = "it builds many programs"]
fn play_takes_the_first_homework_and_passes_on_how_the_program_ends() {
    let desk = Desk::new();
    desk.run("starter work --assignment ship-and-cell");
    desk.write("work/src/battleship/ship.rs", reference(&file_of("ship")));
    edit(
        &desk,
        "work",
        "ship",
        "self.hits += 1;",
        "panic!(\"my own\");",
    );
    desk.run("play work -- --size 3x3")
        .has(2, &["Your parts: ship.\n", "from 5 to 30"]);
    desk.run("play work --example part3_ship_list")
        .has(101, &["(2,2) has None", "my own", "has crashed"]);
}

#[test]
#[ignore = "it builds many programs"]
fn cargo_alone_tests_what_it_can_and_plays_once_all_is_written() {
    let desk = Desk::new();
    start(&desk, "work", &["ship", "ship-list", "human", "ai"]);
    let cargo = |line: &str| desk.cargo("work", line);
    cargo("test").has(
        101,
        &[
            "part3_ship_list ... ok",
            "part2_ship ... FAILED",
            "todo   Cell::new, in cell",
        ],
    );
    cargo("test ship_list").has(0, &["part3_ship_list ... ok"]);
    cargo("test human").has(101, &["todo   Parser::new"]);
    cargo("test part2").has(
        101,
        &[
            "todo   Descriptions::new, in descriptions",
            "7-descriptions.md",
        ],
    );
    desk.solve_project("work", &PARTS);
    edit(
        &desk,
        "work",
        "parser",
        "word.strip_prefix('-').unwrap_or(word)",
        "word",
    );
    let said = cargo("test --test the_course");
    said.has(
        101,
        &[
            "wrong  Parser::parse, in parser",
            "\"-1 2\"",
            "Err(OffBoard",
        ],
    );
    assert!(!said.text.contains("insta"), "{}", said.text);

    let game = reference_game(&desk);
    assert_eq!(cargo(&format!("run --quiet -- {FLAGS}")).text, game);
}

#[test]
fn classes_that_call_what_an_earlier_handout_named_still_pass() {
    let desk = Desk::new();
    start(&desk, "work", &["map-printer"]);
    edit(
        &desk,
        "work",
        "map-printer",
        "colour::heat_digit",
        "super::hard::heat_digit",
    );
    desk.run("check work --only map-printer").has(0, &[]);
}
