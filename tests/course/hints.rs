//! The first advice names the mistake.

use crate::project::{edit, start};
use crate::tool::*;

/// A part, a mistake in it, the function to blame, and words that the advice must have.
type Mistake = (
    &'static str,
    &'static str,
    &'static str,
    &'static str,
    &'static [&'static str],
);

const MISTAKES: &[Mistake] = &[
    (
        "cell",
        "self.hit = hit;",
        "println!(\"hit {hit}\"); self.hit = hit;",
        "new",
        &["prints to standard output", "hit false", "eprintln!"],
    ),
    (
        "cell",
        "self.hit = hit;",
        "self.hit == hit;",
        "set_hit",
        &["assert!(cell.is_hit());"],
    ),
    (
        "cell",
        "self.hit = hit;",
        "self.hit = true;",
        "set_hit",
        &["assert!(!cell.is_hit());"],
    ),
    (
        "cell",
        "self.hit = hit;",
        "self.set_hit(hit);",
        "new",
        &["calls itself without end"],
    ),
    (
        "cell",
        "self.hit = hit;",
        "if self.ship.is_none() { self.set_hit(hit); }",
        "new",
        &["calls itself without end"],
    ),
    (
        "ship",
        "ship.set_x_position(x)?;",
        "ship.set_x_position(x);",
        "new",
        &["Some(OffBoard));"],
    ),
    (
        "ship",
        "(start..start + self.length).contains(&at)",
        "at - start < self.length",
        "has_point",
        &["panics: attempt to subtract with overflow"],
    ),
    (
        "ship",
        "side.saturating_sub(length.saturating_sub(1))",
        "side - length + 1",
        "set_length",
        &["panics: attempt to subtract with overflow"],
    ),
    (
        "ship",
        "starts(self.board.height, tall)",
        "starts(self.board.width, tall)",
        "set_length",
        &["check_fit"],
    ),
    (
        "ship",
        "self.hits = hits;",
        "self.hits = self.hits.min(hits);",
        "set_hits",
        &["ship.set_hits("],
    ),
    ("human", "&prompt)?", "&prompt)", "", &["Put a `?`"]),
    (
        "human",
        "console::ask(input, output, &prompt)?",
        "{ write!(output, \"{prompt}\")?; let mut line = String::new(); \
         io::stdin().read_line(&mut line)?; line }",
        "ask_for_place",
        &["Edit src/battleship/human.rs"],
    ),
    (
        "parser",
        ".to_lowercase()",
        ".to_string()",
        "parse",
        &["but it gives "],
    ),
    (
        "ship-list",
        "self.ships.len() - 1",
        "println!(\"added\"); self.ships.len() - 1",
        "add",
        &["prints to standard output", "added"],
    ),
    (
        "ship-list",
        "self.ships.get(index)",
        "Some(self.ships.get(index).unwrap())",
        "get",
        &["panics: called `Option::unwrap()`"],
    ),
    (
        "ship-list",
        "self.ships.get(index)",
        "Some(&self.ships[index])",
        "get",
        &["panics: index out of bounds"],
    ),
    (
        "ship-list",
        "self.ships.len() - 1",
        "ship.length(); self.ships.len() - 1",
        "",
        &["The value was moved"],
    ),
    (
        "ship-list",
        "self.ships.len() - 1",
        "panic!(\"my own\")",
        "add",
        &["panics: my own"],
    ),
    (
        "descriptions",
        "let (_, length) = self",
        "if name.is_empty() { std::process::exit(0); } let (_, length) = self",
        "length_of",
        &["ends the whole program"],
    ),
    (
        "descriptions",
        "let (_, length) = self",
        "if name.is_empty() { std::process::exit(1); } let (_, length) = self",
        "length_of",
        &["ends the whole program"],
    ),
    (
        "descriptions",
        "(self.next + 1) %",
        "self.next + 1 %",
        "next_ship",
        &["panics: index out of bounds"],
    ),
    (
        "ai",
        "Shot::Hit | Shot::Sunk { .. } => Mark::Hit",
        "Shot::Hit => Mark::Hit, Shot::Sunk { .. } => return",
        "record",
        &["record(0, 0, &Sunk"],
    ),
    (
        "board",
        "length: ship.length(),",
        "length: ship.length() + REDRAWS,",
        "shoot",
        &["Edit src/battleship/board.rs: shoot, REDRAWS"],
    ),
];

fn are_named(share: Share) {
    let desk = Desk::new();
    let mut wrong = Vec::new();
    for (index, (part, old, new, function, words)) in share.of(MISTAKES).into_iter().enumerate() {
        let folder = format!("class/{index}");
        start(&desk, &folder, &[part]);
        edit(&desk, &folder, part, old, new);
        let said = desk.run(&format!("check {folder} --only {part}"));
        let text = said.text.replace("\n      ", " ");
        let has_the_words = words.iter().all(|word| text.contains(word));
        // An error of the compiler is about a line, and not about a function.
        let is_named = blamed(&said.text).contains(&function) || function.is_empty();
        let has_no_hint = function.is_empty() || !text.contains("Hint:");
        let fits = said.text.lines().count() <= 24;
        if !(said.status == 1 && has_the_words && is_named && has_no_hint && fits) {
            wrong.push(format!("{new}: {}", said.text));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_advice_on_a_mistake_names_its_function_on_one_screen() {
    are_named(Share::Few);
}

#[test]
#[ignore = "the rest of a large table"]
fn the_advice_on_the_other_mistakes_does_too() {
    are_named(Share::Rest);
}

#[test]
#[ignore = "it waits for real time limits"]
fn an_endless_loop_in_easy_takes_no_time_from_a_slow_normal() {
    let desk = Desk::new();
    start(&desk, "work", &["ai"]);
    let work = |millis: f64| {
        format!(
            "Level::Normal => {{ let start = std::time::Instant::now(); while \
         start.elapsed().as_secs_f64() < {millis:?} / 1000.0 {{}} \
         self.promising_points().choose(rng).copied() }}"
        )
    };
    let normal = "Level::Normal => self.promising_points().choose(rng).copied()";
    let easy = "Level::Easy if self.open_points().is_empty() => loop {}, Level::Easy =>";
    edit(&desk, "work", "ai", "Level::Easy =>", easy);
    edit(&desk, "work", "ai", normal, &work(0.4));
    let said = desk.run("check work --only ai --hints");
    said.has(1, &["wrong  Ai::choose", "Easy", "does not end in time"]);
    desk.run("check work --only ai-strength").has(0, &[]);

    edit(&desk, "work", "ai", &work(0.4), &work(10.0));
    let said = desk.run("check work --only ai-strength");
    said.has(1, &["wrong  Ai::choose", "does not end in time"]);
}

#[test]
fn a_number_names_a_step_or_a_part_and_a_finished_one_names_the_next() {
    let desk = Desk::new();
    desk.run("starter steps");
    desk.solve("steps");
    for name in ["3", "step03", "step-3"] {
        let next = ["ok     step-3\n", "step-4: read docs/tutorial/04-fits.md"];
        desk.run(&format!("check steps --only {name}"))
            .has(0, &next);
    }
    desk.run("check steps --only 11")
        .has(2, &["has no check \"11\""]);
    desk.run("check steps")
        .has(0, &["ship_course pack", "docs/where-next.md"]);

    start(&desk, "project", &["ship-list"]);
    desk.run("check project --only 3")
        .has(0, &["compare ship-list", "check --only human"]);
    desk.run("check project --only ship-list-add")
        .has(0, &["check --only ship-list\n"]);
}
