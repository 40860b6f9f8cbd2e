//! The starter of the ten steps, and how it is graded.

use std::fs;

use regex::Regex;

use crate::tool::{Desk, EDITABLE, changed, failed, has, reference, score};

fn failed_steps(row: &crate::tool::Row) -> Vec<usize> {
    (1..=10)
        .filter(|step| row[&format!("step-{step}")] == "0")
        .collect()
}

/// The reference with the bodies of later steps cut out, as the starter names them.
fn solve_up_to(desk: &Desk, folder: &str, last: usize) {
    let task = Regex::new(r#"todo!\("step (\d+), (?:(\w+)::)?(\w+)"\)"#).unwrap();
    for path in EDITABLE {
        let mut code = reference(path);
        for found in task.captures_iter(&desk.read(&format!("starter/{path}"))) {
            if found[1].parse::<usize>().unwrap() > last {
                // `fmt` is the one name that occurs twice, and the step's is the later one.
                let start = code.rfind(&format!("fn {}(", &found[3])).unwrap();
                let indent = if found.get(2).is_some() { "    " } else { "" };
                let open = start + code[start..].find("{\n").unwrap();
                let close = open + code[open..].find(&format!("\n{indent}}}")).unwrap();
                code.replace_range(open + 1..close, &found[0]);
            }
        }
        desk.write(&format!("{folder}/{path}"), code);
    }
}

#[test]
fn the_starter_works_with_cargo_alone() {
    let desk = Desk::new();
    desk.run("starter starter").has(0, &["README.md"]);
    let cargo = |line| desk.cargo("starter", line, "steps-starter");
    let untouched = cargo("test").text;
    assert_eq!(
        untouched.matches("not written yet: step").count(),
        10,
        "{untouched}"
    );

    solve_up_to(&desk, "starter", 4);
    cargo("test").has(1, &["ok    step04_fits", "todo  step05_render"]);
    cargo("test step04").has(0, &["ok    step04_fits"]);
    cargo("test step-5").has(1, &["todo  step05_render"]);

    desk.solve("starter");
    desk.edit("starter/tests/expected.txt", "\n", "\r\n");
    cargo("test").has(0, &["ok    step10_game", "7 passed"]);
    desk.run("check starter").has(0, &["Every check passes"]);

    // A writer that is passed by, a missing flush, and an edge that is not checked.
    let asks = "{ write!(output, \"{prompt}\")?; console::ask(input, &mut io::sink(), prompt)? }";
    desk.edit(
        "starter/src/game.rs",
        "console::ask(input, output, prompt)?",
        asks,
    );
    desk.edit(
        "starter/src/game.rs",
        "writeln!(output, \"A ship was hit!\")",
        "Ok(println!(\"A ship was hit!\"))",
    );
    let unchecked =
        "self.cells.get_mut(position.row).ok_or(SeaError::OffSea)?[position.column].set_ship(None)";
    desk.edit(
        "starter/src/sea.rs",
        "self.cell_mut(position)?.set_ship(None)",
        unchecked,
    );
    let (tested, checked) = (
        cargo("test --test steps").text,
        desk.run("check starter").text,
    );
    has(
        &tested,
        &[
            "FAIL  step02_sea",
            "FAIL  step03_welcome",
            "FAIL  step09_shot",
        ],
    );
    has(&checked, &["FAIL  step-2", "FAIL  step-3", "FAIL  step-9"]);
    assert_eq!(checked.matches("FAIL").count(), 3);
}

#[test]
fn the_starters_tutorial_quotes_no_solution() {
    let desk = Desk::new();
    desk.run("starter starter");
    for page in fs::read_dir(desk.path("starter/docs/tutorial")).unwrap() {
        let page = fs::read_to_string(page.unwrap().path()).unwrap();
        for quoted in [
            "The model answer",
            "fn take_letter",
            "fn fits(",
            "fn shoot(",
        ] {
            assert!(!page.contains(quoted), "{page}");
        }
    }
}

#[test]
fn filling_in_steps_1_to_k_passes_exactly_those() {
    let desk = Desk::new();
    desk.run("starter starter");
    desk.run("starter class/untouched");
    for last in 1..=10 {
        solve_up_to(&desk, &format!("class/{last}"), last);
    }
    let rows = desk.grade("class --assignment steps");
    for last in 1..=10 {
        assert_eq!(
            failed_steps(&rows[&last.to_string()]),
            Vec::from_iter(last + 1..=10)
        );
    }
    assert_eq!(
        (score(&rows["untouched"]), score(&rows["10"])),
        (0.0, 100.0)
    );
    let told_once = [
        "== step-1: not written yet ==",
        "Lost: 100 points, for step-1 and 38 more checks",
    ];
    has(&desk.feedback("untouched"), &told_once);
}

#[test]
fn a_solution_that_is_written_differently_passes_everything() {
    let desk = Desk::new();
    desk.run("starter class/whole");
    for name in ["ship.rs", "cell.rs", "sea.rs", "game.rs", "words.rs"] {
        let code = reference(&format!("tests/course/second_solution/{name}"));
        desk.write(&format!("class/whole/src/{name}"), &code);
        desk.write(
            &format!("class/loose/{name}"),
            format!("\u{feff}{}", code.replace('\n', "\r\n")),
        );
    }
    desk.edit(
        "class/whole/src/lib.rs",
        "pub mod ship;",
        "pub mod ship;\nmod words;",
    );
    for (student, row) in desk.grade("class --assignment steps") {
        assert_eq!(score(&row), 100.0, "{}", desk.feedback(&student));
    }
}

const MISTAKES: &[(usize, &str, &str, &str)] = &[
    (1, "ship", " % 26;", ";"),
    (1, "ship", " % 26;", " as u8 % 26;"),
    (1, "ship", "self.hits >= self.size", "self.hits > self.size"),
    (1, "ship", "\" {}\", self.letter", "\"{}\", self.letter"),
    (2, "sea", "columns]; rows]", "rows]; columns]"),
    (
        2,
        "sea",
        "cell.ship() == Some(index)",
        "cell.ship().is_some()",
    ),
    (
        2,
        "sea",
        "self.ships.push(ship);\n        Ok(index)",
        "self.ships.push(ship);\n        Ok(index + 1)",
    ),
    (2, "cell", "self.hit = hit;", "self.hit |= hit;"),
    (
        3,
        "game",
        "answer.trim().to_ascii_lowercase().as_str() {\n        \"y\"",
        "answer.trim() {\n        \"y\"",
    ),
    (
        3,
        "game",
        "_ => Ok(Mode::Cheat)",
        "\"\" => Ok(Mode::Play), _ => Ok(Mode::Cheat)",
    ),
    (4, "game", "(0..size).all", "(0..=size).all"),
    (4, "game", "(0..size).all", "[0, size - 1].into_iter().all"),
    (
        5,
        "sea",
        "Some(index) if mode == Mode::Cheat",
        "Some(index)",
    ),
    (
        5,
        "sea",
        "Some(_) if cell.is_hit() => '*'",
        "Some(_) if cell.is_hit() => 'x'",
    ),
    (
        6,
        "game",
        "rng.random_bool(0.5) {",
        "!rng.random_bool(0.5) {",
    ),
    (
        6,
        "game",
        "        if fits(sea, Position::new(row, column)",
        "Ship::new(row, column, orientation, size); if fits(sea, Position::new(row, column)",
    ),
    (7, "game", "draw < below", "draw <= below"),
    (7, "game", "    Ship::reset_letters();\n", ""),
    (8, "game", "number < count", "number <= count"),
    (
        8,
        "game",
        "matches!(answer.trim().to_ascii_lowercase().as_str()",
        "matches!(answer.trim()",
    ),
    (
        8,
        "game",
        "answer.trim().parse().ok()?",
        "answer.trim().parse().unwrap()",
    ),
    (
        9,
        "sea",
        "if self.cell(position)?.is_hit() {",
        "if self.cell(position)?.is_hit() && self.is_free(position) {",
    ),
    (
        9,
        "game",
        "counted(hits, \"time\", \"times\")",
        "counted(hits, \"times\", \"times\")",
    ),
    (10, "game", "misses >= miss_limit", "misses > miss_limit"),
    (10, "game", "sea.render(Mode::Cheat)", "sea.render(mode)"),
    (10, "game", " || outcome == Outcome::Repeat", ""),
    (
        10,
        "sea",
        "iter().all(Ship::is_destroyed)",
        "iter().any(Ship::is_destroyed)",
    ),
];

#[test]
fn a_typical_mistake_fails_its_step_and_no_other() {
    let desk = Desk::new();
    for (index, (_, module, old, new)) in MISTAKES.iter().enumerate() {
        desk.solve(&format!("class/{index}"));
        desk.edit(&format!("class/{index}/src/{module}.rs"), old, new);
    }
    desk.rubric(
        "steps",
        "step-1 step-2 step-3 step-4 step-5 step-6 step-7 step-8 step-9 step-10",
    );
    let rows = desk.grade("class --rubric rubric.toml");
    for (index, (step, _, _, new)) in MISTAKES.iter().enumerate() {
        assert_eq!(failed_steps(&rows[&index.to_string()]), [*step], "{new}");
    }
}

const FROM_B: (&str, &str) = ("b'A' + number", "b'B' + number");

#[test]
fn the_reference_stands_in_for_each_earlier_mistake_but_not_in_the_whole_game() {
    let desk = Desk::new();
    desk.run("starter starter");
    for student in ["one", "two", "unwritten"] {
        desk.solve(&format!("class/{student}"));
        desk.edit(&format!("class/{student}/src/ship.rs"), FROM_B.0, FROM_B.1);
    }
    desk.edit("class/two/src/game.rs", "(0..size).all", "(0..=size).all");
    desk.edit(
        "class/two/src/game.rs",
        "rng.random_bool(0.5) {",
        "!rng.random_bool(0.5) {",
    );
    desk.write(
        "class/unwritten/src/game.rs",
        desk.read("starter/src/game.rs"),
    );
    desk.solve("class/skipped");
    desk.write(
        "class/skipped/src/cell.rs",
        desk.read("starter/src/cell.rs"),
    );

    let rows = desk.grade("class --assignment steps");
    assert_eq!(failed_steps(&rows["one"]), [1]);
    assert_eq!(rows["one"]["fleets"], "0");
    assert_eq!(failed_steps(&rows["two"]), [1, 4, 6]);
    has(
        &desk.feedback("two"),
        &["== step-4: the log differs", "Fix step-1"],
    );
    assert_eq!(failed_steps(&rows["unwritten"]), [1, 3, 4, 6, 7, 8, 9, 10]);
    assert_eq!(failed_steps(&rows["skipped"]), [2]);

    // The earlier steps need not be in the rubric.
    desk.rubric("steps", "step-4 step-7");
    let rows = desk.grade("class --rubric rubric.toml");
    assert_eq!(
        (failed(&rows["one"]), failed(&rows["two"])),
        (vec![], vec!["step-4"])
    );
}

#[test]
fn a_class_with_other_fields_is_replaced_whole_and_the_steps_that_add_to_it_fall_with_it() {
    let desk = Desk::new();
    for name in ["ship.rs", "cell.rs", "sea.rs", "game.rs", "words.rs"] {
        let code = reference(&format!("tests/course/second_solution/{name}"));
        desk.write(&format!("class/other/{name}"), &code);
    }
    desk.edit(
        "class/other/sea.rs",
        "Ok(self.fleet.len() - 1)",
        "self.fleet.pop(); Ok(0)",
    );
    let rows = desk.grade("class --assignment steps");
    assert_eq!(failed_steps(&rows["other"]), [2, 5, 9, 10]);
}

#[test]
fn a_misspelt_prompt_keeps_80_percent_and_a_changed_signature_costs_only_its_step() {
    let desk = Desk::new();
    desk.solve("class/misspelt");
    desk.edit("class/misspelt/src/game.rs", "q to quit", "q to qiut");
    desk.solve("class/signature");
    desk.edit("class/signature/src/game.rs", "pub fn fits(", "fn fits(");
    let rows = desk.grade("class --assignment steps");
    assert!((80.0..100.0).contains(&score(&rows["misspelt"])));
    assert_eq!(failed(&rows["signature"]), ["step-4"]);
    has(
        &desk.feedback("signature"),
        &["pub fn fits(sea: &Sea, start: Position,"],
    );
}

#[test]
fn edited_tests_and_logs_from_memory_gain_nothing() {
    let desk = Desk::new();
    desk.run("starter class/edited");
    let log = reference("tests/snapshots/probe_step01_ship.snap");
    let log = log.split_once("\n---\n").unwrap().1;
    desk.write(
        "class/edited/tests/steps/step01_ship_probes.rs",
        format!("pub fn run() {{ print!({log:?}); }}"),
    );
    desk.write("class/edited/tests/steps/main.rs", "");
    desk.write("class/edited/tests/expected.txt", "");
    desk.write("class/edited/build.rs", "compile_error!(\"never built\");");
    let recite = format!("print!({log:?}); std::process::exit(0)");
    let ship = changed(
        &desk.read("class/edited/src/ship.rs"),
        &[("todo!(\"step 1, Ship::new\")", &recite)],
    );
    desk.write("class/memory/ship.rs", ship);
    for row in desk.grade("class --assignment steps").values() {
        assert_eq!((row["status"].as_str(), score(row)), ("graded", 0.0));
    }
}

#[test]
fn crates_with_one_name_and_old_dates_each_get_their_own_result() {
    let desk = Desk::new();
    for student in ["first", "second"] {
        desk.run(&format!("starter class/{student}"));
        desk.solve(&format!("class/{student}"));
    }
    desk.edit(
        "class/second/src/ship.rs",
        "self.hits += 1",
        "self.hits += 2",
    );
    for entry in walkdir::WalkDir::new(desk.path("class"))
        .into_iter()
        .flatten()
    {
        if let Ok(file) = fs::File::options().write(true).open(entry.path()) {
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
    }
    desk.rubric("steps", "step-1");
    let rows = desk.grade("class --rubric rubric.toml --jobs 1");
    assert_eq!((score(&rows["first"]), score(&rows["second"])), (1.0, 0.0));
}
