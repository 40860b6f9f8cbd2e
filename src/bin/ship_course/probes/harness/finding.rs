//! Puts the first wrong call of a probe into words. `cargo test` and `ship_course` both use this.

use std::ops::Range;

use super::calls::{self, Call, Trouble};
use super::case;
use super::layout::{self, State, WIDTH};
use super::source::{self, Item, Sources, short};

// With these limits, most findings fit on one screen.
const MOST_CONTEXT: usize = 3;
const MOST_PRINTED: usize = 5;
const MOST_OF_A_CONTRACT: usize = 6;
/// Starts a line on standard error with which a probe tells what it has measured.
pub const FIGURE: &str = "Figure: ";

/// What is known of the course, whatever the student has written.
pub struct Course {
    /// The functions and constants that the starter has, with their doc comments.
    pub items: Vec<Item>,
    /// The text of `hints.txt`, which explains its own form.
    pub hints: String,
}

/// One run of a probe.
pub struct Attempt<'a> {
    /// The source of the probe's file.
    pub probe: &'a str,
    pub output: &'a str,
    pub errors: &'a str,
    /// If the run had to be stopped, this says what the code did, such as `does not end in time`.
    pub stopped: Option<&'a str>,
    pub sources: &'a Sources,
    /// Whether the code may print to standard output without failing for it.
    pub may_print: bool,
}

#[derive(Default)]
pub struct Finding {
    /// The function that is wrong or not written, and perhaps a second one that was needed to test it.
    pub functions: Vec<String>,
    pub is_unwritten: bool,
    pub has_printed: bool,
    /// The index of the wrong call among the probe's calls.
    pub index: usize,
    /// The functions that this call and the later ones try.
    pub untried: Vec<String>,
    /// The explanation, without a title.
    pub lines: Vec<String>,
    /// The index in `lines` of the expected result. The student's result is on the next line.
    pub due_line: Option<usize>,
    /// The page that teaches the function, unless that is the first page of its step or part.
    pub page: Option<String>,
    /// The hints that come on request.
    pub more_hints: Vec<String>,
    /// The file and the lines of each item that the student is told to edit.
    pub places: Vec<(String, Range<usize>)>,
}

/// The first call that goes wrong, if any does.
pub fn first(expected: &str, attempt: &Attempt, course: &Course) -> Option<Finding> {
    let expected = calls::read(expected);
    // A run that was stopped may end in the middle of a line.
    let mut actual = calls::read(attempt.output.rsplit_once('\n').unwrap_or_default().0);
    if attempt.may_print {
        actual.iter_mut().for_each(|call| call.printed.clear());
    }
    let (index, trouble) = calls::first_trouble(&expected, &actual)?;
    let (due, so_far) = (&expected[index], &expected[..=index]);
    let own = actual.get(index).unwrap_or(due);
    let untried = calls::functions(&expected[index..]);
    let task = match trouble {
        Trouble::DoesNotReturn => task_in(attempt.errors),
        _ => None,
    };
    // The message of a starter's `todo!` names its function.
    for word in task.unwrap_or("").split([' ', ',']) {
        if course.item(word).is_some() {
            return Some(Finding {
                index,
                ..not_written(word, untried, course)
            });
        }
    }

    let line = match trouble {
        Trouble::Differs(line) => line,
        _ => 0,
    };
    let case = case::as_rust(attempt.probe, so_far, line);
    let mut lines = Vec::from_iter(case.iter().map(|line| format!("    {line}")));
    let mut due_line = None;
    let seen = match trouble {
        Trouble::Differs(_) if due.is_a_text && due.result.len().max(own.result.len()) > 1 => {
            due_line = Some(lines.len() + 1 + line.min(MOST_CONTEXT));
            layout::difference(&due.result, &own.result, line, MOST_CONTEXT)
        }
        Trouble::Differs(_) => {
            due_line = Some(lines.len().saturating_sub(1));
            let value = own.result.concat();
            let value = if due.is_a_text {
                format!("{value:?}")
            } else {
                value
            };
            vec![format!("but it gives {value}")]
        }
        Trouble::Prints => {
            let text = own.printed.iter().find(|line| !line.trim().is_empty());
            vec![
                format!(
                    "It prints to standard output: {}",
                    text.map_or("(an empty line)", String::as_str)
                ),
                "Remove that print. Text for the player goes to the parameter `output`.".into(),
                "To look at a value, use dbg! or eprintln!.".into(),
            ]
        }
        Trouble::DoesNotReturn => how_it_ended(attempt),
    };
    // As comments, these lines can be pasted along with the case.
    lines.extend(
        seen.iter()
            .map(|line| format!("    // {}", layout::cut(line, 0, 2 * WIDTH))),
    );
    lines.extend(printed(so_far, attempt.errors));

    let tried = calls::functions(so_far);
    let unseen = Vec::from_iter(untried.iter().filter(|name| !tried.contains(name)).cloned());
    let items = to_edit(
        &own.functions,
        &unseen,
        &source::items(attempt.sources),
        course,
    );
    Some(Finding {
        is_unwritten: task.is_some(),
        has_printed: matches!(trouble, Trouble::Prints),
        index,
        due_line,
        ..explain(&own.functions, untried, lines, items, course)
    })
}

/// The finding for a function that is still a `todo!()`. Nothing has gone wrong yet, so its first hint cannot mislead.
pub fn not_written(function: &str, untried: Vec<String>, course: &Course) -> Finding {
    let items = Vec::from_iter(course.item(function).cloned());
    let mut finding = explain(&[function.into()], untried, Vec::new(), items, course);
    finding.is_unwritten = true;
    if !finding.more_hints.is_empty() {
        let hint = hint_lines(&finding.more_hints.remove(0));
        let place = finding.lines.len() - 1;
        finding.lines.splice(place..place, hint);
    }
    finding
}

/// Adds to these lines what the functions' doc comments promise, and what to edit.
fn explain(
    functions: &[String],
    untried: Vec<String>,
    mut lines: Vec<String>,
    items: Vec<Item>,
    course: &Course,
) -> Finding {
    let mut contract = Vec::new();
    for name in functions {
        let label = if functions.len() > 1 {
            format!("{}: ", short(name))
        } else {
            String::new()
        };
        let mut doc = layout::wrapped(&(label + &course.doc_of(name)), "");
        let most = MOST_OF_A_CONTRACT + 1 - functions.len().min(2);
        if doc.len() > most {
            doc.truncate(most);
            doc[most - 1] = layout::cut(&format!("{} ...", doc[most - 1]), 0, WIDTH);
        }
        contract.extend(doc);
    }
    for part in [contract, edit_lines(&items)] {
        if !part.is_empty() && !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(part);
    }
    Finding {
        functions: functions.into(),
        untried,
        lines,
        page: course.page_of(&functions[0]),
        more_hints: course.hints_for(functions),
        places: items
            .into_iter()
            .map(|item| (item.file, item.lines))
            .collect(),
        ..Finding::default()
    }
}

pub fn hint_lines(hint: &str) -> Vec<String> {
    layout::wrapped(&format!("Hint: {hint}"), "      ")
}

/// The end of what the student's code has written to standard error during the last of these calls.
fn printed(calls: &[Call], errors: &str) -> Vec<String> {
    let mut all = calls::written_to_stderr(calls, errors);
    all.retain(|line| !line.starts_with(FIGURE));
    if all.is_empty() {
        return Vec::new();
    }
    let skipped = all.len().saturating_sub(MOST_PRINTED);
    let title = match skipped {
        0 => "Your code printed:".into(),
        _ => format!("Your code printed {} lines, which end with:", all.len()),
    };
    let mut lines = vec![String::new(), title];
    for line in &all[skipped..] {
        lines.push(format!("    {}", layout::cut(line, 0, WIDTH - 4)));
    }
    lines
}

/// The place and the message of the run's last panic. Rust writes the place as `src/sea.rs:12:5:`.
fn panic_in(errors: &str) -> Option<(&str, &str)> {
    let mut lines = errors.rsplit_once("panicked at ")?.1.lines();
    Some((lines.next()?, lines.next().unwrap_or("")))
}

/// The message of the `todo!()` that has ended the run, if one has.
fn task_in(errors: &str) -> Option<&str> {
    panic_in(errors)?.1.strip_prefix("not yet implemented")
}

fn how_it_ended(attempt: &Attempt) -> Vec<String> {
    if attempt.errors.contains("overflowed its stack") {
        return vec!["It overflows the stack. Perhaps a function calls itself without end.".into()];
    }
    if attempt.errors.contains("memory allocation of") {
        return vec!["It uses too much memory.".into()];
    }
    if let Some(what) = attempt.stopped {
        return vec![format!("It {what}.")];
    }
    let Some((place, message)) = panic_in(attempt.errors) else {
        return vec!["It ends the whole program, where it should return.".into()];
    };
    let place = place.replace('\\', "/");
    let mut parts = place.split(':');
    let (file, number) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    let index = number.parse().unwrap_or(0_usize).saturating_sub(1);
    let mut lines = vec![format!("It panics: {message}")];
    let text = attempt.sources.get(file);
    if let Some(code) = text.and_then(|text| text.lines().nth(index)) {
        lines.push(format!("at {file}:{number}: {}", code.trim()));
    }
    lines
}

/// The items that the student should look at: these functions, and the helpers and constants that they use.
///
/// `unseen` names the functions that the probe has not tried yet. If a single function is blamed,
/// and it calls exactly one unseen function, the mistake may be there, so that function is listed too.
fn to_edit(functions: &[String], unseen: &[String], own: &[Item], course: &Course) -> Vec<Item> {
    let mut found: Vec<Item> = Vec::new();
    for given in functions.iter().filter_map(|name| course.item(name)) {
        // A student may have made `sea/mod.rs` of `sea.rs`.
        let start = given.file.trim_end_matches(".rs");
        let same = own
            .iter()
            .find(|item| item.name == given.name && item.file.starts_with(start));
        found.push(same.unwrap_or(given).clone());
    }
    if let [function] = &found[..] {
        let mut called: Vec<&Item> = own.iter().collect();
        called.retain(|item| {
            unseen.contains(&item.name) && item.name != function.name && function.uses(&item.name)
        });
        if let [only] = called[..] {
            found.push(only.clone());
        }
    }
    let mut index = 0;
    while index < found.len() {
        for item in own {
            let user = &found[index];
            let is_new = found.iter().all(|known| known.name != item.name);
            let is_public = course
                .item(&item.name)
                .is_some_and(Item::is_public_function);
            let is_in_reach =
                item.file == user.file || course.items.iter().all(|given| given.file != item.file);
            if is_new && !is_public && is_in_reach && user.uses(&item.name) {
                found.push(item.clone());
            }
        }
        index += 1;
    }
    // Constants come last, since a mistake is more often in code.
    found.sort_by_key(|item| source::is_a_constant(&item.name) && !functions.contains(&item.name));
    found
}

fn edit_lines(items: &[Item]) -> Vec<String> {
    let mut files: Vec<&String> = Vec::new();
    for item in items {
        if !files.contains(&&item.file) && files.len() < 2 {
            files.push(&item.file);
        }
    }
    let mut lines = Vec::new();
    for file in files {
        let mut names = Vec::new();
        for item in items.iter().filter(|item| item.file == *file) {
            let name = short(&item.name);
            names.push(if name == "fmt" { "Display" } else { name }.to_string());
        }
        let line = layout::listed(&format!("Edit {file}: "), &names, WIDTH + 55);
        lines.extend(layout::wrapped(&line, "     "));
    }
    lines
}

impl Course {
    fn item(&self, name: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.name == name)
    }

    fn page_of(&self, function: &str) -> Option<String> {
        for line in self.hints.lines() {
            let (page, functions) = line.split_once(" teaches ").unwrap_or_default();
            if page.ends_with(".md") && functions.split(", ").any(|name| name == function) {
                return Some(page.into());
            }
        }
        None
    }

    fn hints_for(&self, functions: &[String]) -> Vec<String> {
        let mut hints = Vec::new();
        for function in functions {
            for line in self.hints.lines() {
                if let Some(hint) = line.strip_prefix(&format!("{function}: ")) {
                    hints.push(hint.into());
                }
            }
        }
        hints
    }

    /// A doc comment as one paragraph, without its headings, examples and marks.
    fn doc_of(&self, name: &str) -> String {
        let doc = self.item(name).map_or("", |item| &item.doc);
        let prose: String = doc.split("```").step_by(2).collect();
        let lines: Vec<&str> = prose
            .lines()
            .filter(|line| !line.starts_with("# "))
            .collect();
        lines.join(" ").replace("[`", "`").replace("`]", "`")
    }
}

/// The title of a finding, such as `wrong  Sea::columns, in step-2`.
pub fn title(functions: &[String], is_unwritten: bool, part: &str) -> String {
    let state = if is_unwritten {
        State::Unwritten
    } else {
        State::Wrong
    };
    format!(
        "{:<7}{}, in {part}",
        state.word(),
        layout::names(functions).join(" or ")
    )
}

/// The state of each of a part's functions, except the functions that the finding shows.
/// `untried` names the functions that the probe would have called again, had it gone on.
pub fn states(
    all: &[String],
    shown: &[String],
    untried: &[String],
    unwritten: &[String],
) -> Vec<(String, State)> {
    let mut states = Vec::new();
    for (index, name) in all.iter().enumerate() {
        if shown.contains(name) || all[..index].contains(name) {
            continue;
        }
        let state = if unwritten.contains(name) {
            State::Unwritten
        } else if untried.contains(name) {
            State::Waits
        } else {
            State::Right
        };
        states.push((name.clone(), state));
    }
    states
}
