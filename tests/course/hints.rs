//! The first advice names the mistake, in `check` and in the feedback.

use crate::project::{edit, start};
use crate::tool::*;

/// A part, a mistake in it, words that the advice must have, and words that would mislead.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &str, &[&str], &str)] = &[
    ("cell", "self.hit = hit;", "println!(\"hit {hit}\"); self.hit = hit;", &["prints straight to the screen", ": println!(\"hit", "eprintln!"], "Some(0) would"),
    ("cell", "self.hit = hit;", "self.hit == hit;", &["throws a value away", "== only compares"], "let _"),
    ("ship", "ship.set_x_position(x)?;", "ship.set_x_position(x);", &["ignores a Result", "Add a `?`"], "let _"),
    ("ship", "(start..start + self.length).contains(&at)", "at - start < self.length", &["cannot go below 0"], "columns from x"),
    ("ship", "side.saturating_sub(length.saturating_sub(1))", "side - length + 1", &["cannot go below 0"], "mutator"),
    ("ship", "starts(self.board.height, tall)", "starts(self.board.width, tall)", &["    On a board 5 wide and 17 high:\n", "y with its height"], "`?`"),
    ("human", "&prompt)?", "&prompt)", &["Put a `?`"], "another class"),
    ("human", "console::ask(input, output, &prompt)?", "{ write!(output, \"{prompt}\")?; let mut line = String::new(); io::stdin().read_line(&mut line)?; line }", &["reads straight from the keyboard", "parameter `input`"], "format!"),
    ("parser", ".to_lowercase()", ".to_string()", &["Letter case"], "split(' ')"),
    ("ship-list", "self.ships.get(index)", "Some(self.ships.get(index).unwrap())", &["unwrap panics on None"], "lend the ship"),
    ("ship-list", "self.ships.get(index)", "Some(&self.ships[index])", &["An index runs from 0"], "grid"),
    ("ship-list", "self.ships.len() - 1", "ship.length(); self.ships.len() - 1", &["The value was moved"], "Rule:"),
    ("ship-list", "self.ships.len() - 1", "panic!(\"my own\")", &["my own"], "Hint:"),
    ("descriptions", "let (_, length) = self", "if name.is_empty() { std::process::exit(0); } let (_, length) = self", &["ends the program early, with exit"], "whole name"),
    ("descriptions", "let (_, length) = self", "if name.is_empty() { std::process::exit(1); } let (_, length) = self", &["ends the program early, with exit"], "whole name"),
    ("descriptions", "(self.next + 1) %", "self.next + 1 %", &["likeliest cause", "Put brackets"], "An index"),
    ("ship", "self.hits = hits;", "self.hits = self.hits.min(hits);", &["set_hits stores"], "likeliest"),
    ("cell", "self.hit = hit;", "self.hit = true;", &["`hit` is never used"], "warning"),
    ("cell", "self.hit = hit;", "self.set_hit(hit);", &["calls itself without end"], "Rule:"),
    ("cell", "self.hit = hit;", "if self.ship.is_none() { self.set_hit(hit); }", &["calls itself without end"], "Rule:"),
    ("board", "length: ship.length(),", "length: ship.length() + REDRAWS,", &["with its name and length"], "constant"),
];

#[test]
fn the_advice_on_each_mistake_names_it_and_no_other() {
    let desk = Desk::new();
    for (index, (part, old, new, ..)) in MISTAKES.iter().enumerate() {
        let folder = format!("class/{index}");
        start(&desk, &folder, &[part]);
        edit(&desk, &folder, part, old, new);
    }
    // A private constant is the student's to change.
    let last = format!("class/{}", MISTAKES.len() - 1);
    edit(&desk, &last, "board", "1_000;", "500;");

    desk.grade("class --assignment battleship");
    for (index, (part, _, _, words, misleading)) in MISTAKES.iter().enumerate() {
        let said = desk.run(&format!("check class/{index} --only {part}"));
        assert_eq!(said.status, 1, "{}", said.text);
        assert!(!said.text.contains(misleading), "{}", said.text);
        for text in [said.text, desk.feedback(&index.to_string())] {
            has(&text.replace("\n      ", " "), words);
        }
    }
}

#[test]
fn an_endless_loop_in_easy_takes_no_time_from_a_slow_normal() {
    let desk = Desk::new();
    start(&desk, "work", &["ai"]);
    let work = |millis: f64| {
        format!(
            "Level::Normal => {{ let start = std::time::Instant::now(); while start.elapsed().as_secs_f64() < {millis:?} / 1000.0 {{}} self.promising_points().choose(rng).copied() }}"
        )
    };
    let normal = "Level::Normal => self.promising_points().choose(rng).copied()";
    let easy = "Level::Easy if self.open_points().is_empty() => loop {}, Level::Easy =>";
    edit(&desk, "work", "ai", "Level::Easy =>", easy);
    edit(&desk, "work", "ai", normal, &work(0.4));
    let said = desk.run("check work --only ai --hints");
    said.has(1, &["FAIL  ai-easy", "would never end"]);
    assert_eq!(said.text.matches("FAIL").count(), 1, "{}", said.text);

    edit(&desk, "work", "ai", &work(0.4), &work(10.0));
    let said = desk.run("check work --only ai-strength");
    said.has(1, &["the code is too slow"]);
    assert!(!said.text.contains("endless") && !said.text.contains("never ends"));
}

#[test]
fn a_number_names_a_step_or_a_part_and_a_finished_one_names_the_next() {
    let desk = Desk::new();
    desk.run("starter steps");
    desk.solve("steps");
    for name in ["3", "step03", "step-3"] {
        let next = ["ok    step-3\n", "step-4: read docs/tutorial/04-fits.md"];
        desk.run(&format!("check steps --only {name}"))
            .has(0, &next);
    }
    desk.run("check steps --only 11")
        .has(2, &["has no check \"11\""]);
    desk.run("check steps")
        .has(0, &["pack --out", "docs/where-next.md"]);

    start(&desk, "project", &["ship-list"]);
    desk.run("check project --only 3")
        .has(0, &["compare ship-list", "check --only human"]);
    desk.run("check project --only ship-list-add")
        .has(0, &["check --only ship-list\n"]);
}
