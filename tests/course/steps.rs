//! The starter of the ten steps, and how it is graded.

use std::fs;

use regex::Regex;

use crate::tool::*;

fn failed_steps(row: &crate::tool::Row) -> Vec<usize> {
    (1..=10)
        .filter(|step| row[&format!("step-{step}")] == "0")
        .collect()
}

/// The reference with the bodies of later steps cut out, as the starter names them.
fn solve_up_to(desk: &Desk, folder: &str, last: usize) {
    let task = Regex::new(r#"todo!\(\s*"step (\d+), (?:(\w+)::)?(\w+)[^"]*"\s*\)"#).unwrap();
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
#[ignore = "it builds many programs"]
fn the_starter_works_with_cargo_alone() {
    let desk = Desk::new();
    desk.run("starter starter").has(0, &["README.md"]);
    let cargo = |line| desk.cargo("starter", line);
    cargo("test").has(101, &["todo   Ship::with_letter, in step-1"]);

    solve_up_to(&desk, "starter", 4);
    cargo("test").has(101, &["step04 ... ok", "todo   Sea::render, in step-5"]);
    cargo("test step04").has(0, &["step04 ... ok"]);
    cargo("test step05").has(101, &["in step-5"]);

    desk.solve("starter");
    desk.edit("starter/checks/expected.txt", "\n", "\r\n");
    cargo("test").has(0, &["11 passed"]);
    desk.run("check starter").has(0, &["Every check passes"]);

    // A writer that is passed by, a missing flush, and an edge that is not checked.
    let asks = "{ write!(output, \"{prompt}\")?; console::ask(input, &mut io::sink(), prompt)? }";
    let unchecked =
        "self.cells.get_mut(position.row).ok_or(SeaError::OffSea)?[position.column].set_ship(None)";
    for (file, old, new, function) in [
        (
            "game",
            "writeln!(output, \"A ship was hit!\")",
            "Ok(println!(\"A ship was hit!\"))",
            "report",
        ),
        (
            "game",
            "console::ask(input, output, prompt)?",
            asks,
            "welcome",
        ),
        (
            "sea",
            "self.cell_mut(position)?.set_ship(None)",
            unchecked,
            "remove_part",
        ),
    ] {
        desk.edit(&format!("starter/src/{file}.rs"), old, new);
        let (tested, checked) = (cargo("test").text, desk.run("check starter").text);
        assert_eq!(blamed(&checked), [function], "{checked}");
        assert_eq!(finding(&tested), finding(&checked));
    }
}

/// The lines from the title of a finding to what is to be edited.
fn finding(text: &str) -> &str {
    let start = text.rfind("\nwrong  ").unwrap();
    &text[start..text.rfind("\nRead docs/").unwrap()]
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
#[ignore = "it builds many programs"]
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
        "todo   Ship::with_letter, in step-1",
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

/// A step, the function to blame, its module, and the mistake.
const MISTAKES: &[(usize, &str, &str, &str, &str)] = &[
    (1, "new", "ship", " % 26;", ";"),
    (1, "new", "ship", " % 26;", " as u8 % 26;"),
    (
        1,
        "is_destroyed",
        "ship",
        "self.hits >= self.size",
        "self.hits > self.size",
    ),
    (
        1,
        "Ship's Display",
        "ship",
        "\" {}\", self.letter",
        "\"{}\", self.letter",
    ),
    (2, "new", "sea", "columns]; rows]", "rows]; columns]"),
    (
        2,
        "remove_ship",
        "sea",
        "cell.ship() == Some(index)",
        "cell.ship().is_some()",
    ),
    (
        2,
        "place",
        "sea",
        "self.ships.push(ship);\n        Ok(index)",
        "self.ships.push(ship);\n        Ok(index + 1)",
    ),
    (2, "set_hit", "cell", "self.hit = hit;", "self.hit |= hit;"),
    (
        3,
        "welcome",
        "game",
        "answer.trim().to_ascii_lowercase().as_str() {\n        \"y\"",
        "answer.trim() {\n        \"y\"",
    ),
    (
        3,
        "welcome",
        "game",
        "_ => Ok(Mode::Cheat)",
        "\"\" => Ok(Mode::Play), _ => Ok(Mode::Cheat)",
    ),
    (4, "fits", "game", "(0..size).all", "(0..=size).all"),
    (
        4,
        "fits",
        "game",
        "(0..size).all",
        "[0, size - 1].into_iter().all",
    ),
    (
        5,
        "render",
        "sea",
        "Some(index) if mode == Mode::Cheat",
        "Some(index)",
    ),
    (
        5,
        "render",
        "sea",
        "Some(_) if cell.is_hit() => '*'",
        "Some(_) if cell.is_hit() => 'x'",
    ),
    (
        6,
        "place_at_random",
        "game",
        "rng.random_bool(0.5) {",
        "!rng.random_bool(0.5) {",
    ),
    (
        6,
        "place_at_random",
        "game",
        "        if fits(sea, Position::new(row, column)",
        "Ship::new(row, column, orientation, size); if fits(sea, Position::new(row, column)",
    ),
    (7, "draw_size", "game", "draw < below", "draw <= below"),
    (7, "build_fleet", "game", "    Ship::reset_letters();\n", ""),
    (
        8,
        "read_target",
        "game",
        "number < count",
        "number <= count",
    ),
    (
        8,
        "read_target",
        "game",
        "matches!(answer.trim().to_ascii_lowercase().as_str()",
        "matches!(answer.trim()",
    ),
    (
        8,
        "read_target",
        "game",
        "answer.trim().parse().ok()?",
        "answer.trim().parse().unwrap()",
    ),
    (
        9,
        "shoot",
        "sea",
        "if self.cell(position)?.is_hit() {",
        "if self.cell(position)?.is_hit() && self.is_free(position) {",
    ),
    (
        9,
        "report",
        "game",
        "counted(hits, \"time\", \"times\")",
        "counted(hits, \"times\", \"times\")",
    ),
    (
        10,
        "play",
        "game",
        "misses >= miss_limit",
        "misses > miss_limit",
    ),
    (
        10,
        "play",
        "game",
        "sea.render(Mode::Cheat)",
        "sea.render(mode)",
    ),
    (10, "play", "game", " || outcome == Outcome::Repeat", ""),
    (
        10,
        "all_destroyed",
        "sea",
        "iter().all(Ship::is_destroyed)",
        "iter().any(Ship::is_destroyed)",
    ),
];

fn fail_their_steps(share: Share) {
    let desk = Desk::new();
    let mistakes = share.of(MISTAKES);
    for (index, (_, _, module, old, new)) in mistakes.iter().enumerate() {
        desk.solve(&format!("class/{index}"));
        desk.edit(&format!("class/{index}/src/{module}.rs"), old, new);
    }
    desk.rubric(
        "steps",
        "step-1 step-2 step-3 step-4 step-5 step-6 step-7 step-8 step-9 step-10",
    );
    let rows = desk.grade("class --rubric rubric.toml");
    for (index, (step, function, .., new)) in mistakes.iter().enumerate() {
        assert_eq!(failed_steps(&rows[&index.to_string()]), [*step], "{new}");
        let feedback = desk.feedback(&index.to_string());
        assert!(blamed(&feedback).contains(function), "{new}: {feedback}");
    }
}

#[test]
fn a_typical_mistake_fails_its_step_and_no_other_and_its_function_is_named() {
    fail_their_steps(Share::Few);
}

#[test]
#[ignore = "the rest of a large table"]
fn the_other_typical_mistakes_do_too() {
    fail_their_steps(Share::Rest);
}

const FROM_B: (&str, &str) = ("b'A' + number", "b'B' + number");

#[test]
#[ignore = "it builds many programs"]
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
        &[
            "wrong  fits, in step-4",
            "wrong  place_at_random, in step-6",
        ],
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
    has(
        &desk.feedback("other"),
        &["Fix step-2 first, since this may follow"],
    );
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
    let log = reference("src/bin/ship_course/probes/expected/probe_step01_ship.snap");
    let log = log.split_once("\n---\n").unwrap().1;
    desk.write(
        "class/edited/checks/steps/step01_ship_probes.rs",
        format!("pub fn run() {{ print!({log:?}); }}"),
    );
    desk.write("class/edited/tests/the_course.rs", "");
    desk.write("class/edited/checks/expected.txt", "");
    desk.write("class/edited/build.rs", "compile_error!(\"never built\");");
    let recite = format!("print!({log:?}); std::process::exit(0)");
    let ship = changed(
        &desk.read("class/edited/src/ship.rs"),
        &[("todo!(", &format!("{recite}; todo!("))],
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
