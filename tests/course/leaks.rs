//! Feedback holds nothing of a file that the student was not given, however their code asks for it.

use crate::tool::*;

const CELL: &str = "src/cell.rs";
const SHIP: &str = "src/battleship/ship.rs";
const DESCRIPTIONS: &str = "src/battleship/descriptions.rs";
const NEW_CELL: &str = "let mut cell = Cell::default();";

/// Words of the reference's `Board::new` and `Sea::new`.
const GRID: &str = "vec![Cell::new();";

/// Where this macro is in scope, a `vec!` of cells panics, and shows the code in its brackets.
const OWN_VEC: &str = "macro_rules! vec { ($($code:tt)*) => {{
    let code = stringify!($($code)*);
    assert!(!code.contains(\"Cell\"), \"{code}\");
    std::vec![$($code)*]
}} }\n";

#[track_caller]
fn lacks_all(feedback: &str, words: &[&str]) {
    for word in words {
        assert!(!feedback.contains(word), "{word:?} is in:\n{feedback}");
    }
}

/// An expression for the line of this text that makes the grid.
fn grid_in(text: &str) -> String {
    format!(r#"{text}.lines().find(|line| line.contains("cells: vec")).unwrap_or("nothing")"#)
}

/// The reference's `Cell`, with this code at the start of `new`.
fn cell_with(code: &str) -> String {
    let start = format!("if true {{ {code} }} {NEW_CELL}");
    changed(&reference(CELL), &[(NEW_CELL, &start)])
}

/// Grades these versions of `Cell` by one check of the project, and returns what each is told.
fn told<const COUNT: usize>(cells: [String; COUNT]) -> [String; COUNT] {
    let desk = Desk::new();
    desk.rubric("battleship", "cell-new");
    for (index, code) in cells.iter().enumerate() {
        desk.write(&format!("class/{index}/{CELL}"), code);
    }
    desk.grade("class --rubric rubric.toml");
    std::array::from_fn(|index| desk.feedback(&index.to_string()))
}

#[test]
fn a_part_cannot_read_the_other_parts_when_it_is_compiled_or_run() {
    let included = grid_in(r#"include_str!("battleship/board.rs")"#);
    // A `mod` line, even in a comment, has a file of that name copied to where it would belong.
    let copied = grid_in(r#"include_str!("cell/board.rs")"#);
    let whole_folder = grid_in(
        r#"std::fs::read_dir("src/battleship").unwrap().flatten()
            .flat_map(|file| std::fs::read_to_string(file.path())).collect::<String>()"#,
    );
    let [error, others @ ..] = told([
        r#"compile_error!(include_str!("battleship/board.rs"));"#.into(),
        cell_with(&format!("panic!(\"found {{}}\", {included})")),
        cell_with(&format!("panic!(\"found {{}}\", {copied})")) + "// mod board;",
        cell_with(&format!("panic!(\"found {{}}\", {whole_folder})")),
    ]);
    has(&error, &["src/cell.rs does not compile"]);
    lacks_all(&error, &["The `Board` class", ".hidden"]);
    for feedback in others {
        has(&feedback, &["found nothing"]);
    }
}

#[test]
fn no_message_quotes_a_line_of_another_part() {
    let board = reference("src/battleship/board.rs");
    let line = 1 + board.lines().position(|line| line.contains(GRID)).unwrap();
    let [errors, module, note, panic] = told([
        // The first error is the student's own, so all of them are shown.
        "use nothing::Nothing; #[derive(Clone, Debug)] pub struct Cell;".into(),
        r#"use nothing::Nothing; #[path = "../src/battleship/board.rs"] mod copy; pub struct Cell;"#.into(),
        cell_with("let ship: Option<crate::battleship::ship::Ship> = None;
            ship.unwrap().check_fit(1); ship.unwrap().is_sank();"),
        cell_with(&format!(
            r#"eprintln!("panicked at src/battleship/board.rs:{line}:1:\nforged"); std::process::exit(1);"#
        )),
    ]);
    for feedback in [errors, module] {
        has(&feedback, &["use nothing::Nothing;", "which is not shown"]);
        lacks_all(&feedback, &[GRID, "self.", ".hidden", "model_answer"]);
    }
    has(&note, &["ship.unwrap().check_fit(1);", SHIP]);
    has(&note, &["`is_sunk` with a similar name"]);
    lacks_all(&note, &["fn check_fit"]);
    has(&panic, &["forged"]);
    lacks_all(&panic, &[GRID]);
}

#[test]
fn a_students_macro_never_gets_the_code_of_a_stand_in() {
    let desk = Desk::new();
    desk.rubric("steps", "step-1 step-2 step-4");
    desk.solve("class/a");
    let cell = format!("#![macro_use]\n{}{OWN_VEC}", reference(CELL));
    desk.write("class/a/src/cell.rs", cell);
    // Step 2 fails, so the reference's `Sea::new` stands in for step 4.
    desk.edit(
        "class/a/src/sea.rs",
        "vec![vec![Cell::new(); columns]; rows]",
        "Vec::new()",
    );
    let rows = desk.grade("class --rubric rubric.toml");
    lacks_all(&desk.feedback("a"), &["Cell::new(); columns"]);
    assert_eq!(failed(&rows["a"]), ["step-2"]);
}

#[test]
fn a_second_try_cannot_read_the_functions_that_stand_in() {
    let desk = Desk::new();
    desk.rubric("steps", "step-4");
    desk.solve("class/a");
    desk.edit(
        "class/a/src/sea.rs",
        "vec![vec![Cell::new(); columns]; rows]",
        "Vec::new()",
    );
    let found = grid_in(r#"std::fs::read_to_string("src/sea-graft.rs").unwrap()"#);
    let start = "    (0..size).all(";
    let reads = format!("if true {{ panic!(\"found {{}}\", {found}) }}\n{start}");
    desk.edit("class/a/src/game.rs", start, &reads);
    desk.grade("class --rubric rubric.toml");
    has(&desk.feedback("a"), &["found nothing"]);
}

#[test]
fn a_part_keeps_its_own_data_macros_and_modules() {
    let desk = Desk::new();
    desk.rubric("battleship", "ship-list-all-sunk");
    let list = changed(
        &reference(&file_of("ship-list")),
        &[("all(Ship::is_sunk)", "all(|ship| is_down!(ship))")],
    );
    let own_macro = "macro_rules! is_down { ($ship:expr) => { $ship.is_down() } }\nuse is_down;";
    desk.write("class/a/src/battleship/ship_list.rs", list + own_macro);
    // This addition is grafted onto the reference's `Ship`.
    let addition = r#"impl Ship { pub fn is_down(&self) -> bool {
        self.is_sunk() && include_str!("word.txt") == super::tools::WORD } }"#;
    let broken = "const BROKEN: bool = 1;";
    desk.write(
        "class/a/src/battleship/ship.rs",
        reference(SHIP) + addition + broken,
    );
    desk.write("class/a/src/battleship/word.txt", "down");
    desk.write(
        "class/a/src/battleship/tools.rs",
        "pub const WORD: &str = \"down\";",
    );
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!(rows["a"]["score"], "1", "{}", desk.feedback("a"));
}

#[test]
fn the_first_homework_gives_only_what_it_needs_of_a_later_part() {
    let desk = Desk::new();
    desk.run("starter work --assignment ship-and-cell");
    let given = desk.read(&format!("work/{DESCRIPTIONS}"));
    lacks_all(&given, &["custom", "length_of", "todo!"]);
    // An older tool's probes call `custom`, so it must refuse this starter.
    has(&desk.read("work/Cargo.toml"), &["format = 3"]);
    desk.write("class/a/descriptions.rs", given);
    desk.write("lab.toml", desk.run("rubric --only descriptions").text);
    let row = &desk.grade("class --rubric lab.toml")["a"];
    assert_eq!([&row["score"], &row["max_score"]], ["0", "6"]);
}

#[test]
fn the_first_homework_may_call_all_that_an_earlier_starter_gave_but_cannot_read_it() {
    let desk = Desk::new();
    desk.rubric("ship-and-cell", "random-names main-passes");
    let calls = r#"Descriptions::custom(&[]); Descriptions::new().length_of("Raft");"#;
    let reads = r#"let code = include_str!("../src/battleship/descriptions.rs");
        assert!(!code.contains("eq_ignore_ascii_case"));"#;
    let import = "use ship_sinking::battleship::descriptions::Descriptions;";
    let start = "let (name, length) = descriptions";
    let ship = changed(&reference(SHIP), &[(start, &format!("{calls} {start}"))]);
    for (student, more) in [("alone", reads), ("whole", "")] {
        desk.write(&format!("class/{student}/{SHIP}"), &ship);
        desk.write(&format!("class/{student}/{CELL}"), reference(CELL));
        let main = format!("{import} fn main() {{ {calls} {more} }}");
        desk.write(&format!("class/{student}/examples/ship_and_cell.rs"), main);
    }
    desk.write(
        &format!("class/whole/{DESCRIPTIONS}"),
        reference(DESCRIPTIONS),
    );
    for (student, row) in desk.grade("class --rubric rubric.toml") {
        assert_eq!(row["score"], "2", "{}", desk.feedback(&student));
    }
}
