//! Puts the first wrong call of a probe into words. `cargo test` and `ship_course` both use this.

use std::ops::Range;

use super::calls::{self, Call, Trouble};
use super::hints;
use super::layout::{self, State, WIDTH};
use super::source::{self, Item, Sources, short};

/// This leaves room on the screen for the progress above a finding.
const MOST_LINES: usize = 15;
const MOST_CONTEXT: usize = 8;

/// What is known of the course, whatever the student has written.
pub struct Course {
    /// The functions and constants that the starter has, with their doc comments.
    pub items: Vec<Item>,
    /// Each line has a function's name, a colon and a hint.
    pub hints: String,
}

/// One run of a probe.
pub struct Attempt<'a> {
    pub output: &'a str,
    pub errors: &'a str,
    /// If the run had to be stopped, this says what the code did, such as `does not end in time`.
    pub stopped: Option<&'a str>,
    pub sources: &'a Sources,
    /// Whether what the code prints by itself is let pass.
    pub may_print: bool,
}

pub struct Finding {
    /// The function that is wrong or not written, and perhaps one through which it was seen.
    pub functions: Vec<String>,
    pub is_unwritten: bool,
    pub has_printed: bool,
    /// The index of the call.
    pub index: usize,
    /// The functions that this call and the later ones try.
    pub untried: Vec<String>,
    /// The explanation, without a title.
    pub lines: Vec<String>,
    /// The index of the line with the right result. The student's is the next.
    pub due_line: Option<usize>,
    /// The hints for which the explanation has no room.
    pub more_hints: Vec<String>,
    /// The file and the lines of each item that the student is told to edit.
    pub places: Vec<(String, Range<usize>)>,
}

/// What a call has done wrong, in words.
#[derive(Default)]
struct Told {
    lines: Vec<String>,
    /// Which of those are the right lines before a wrong one. The line that is due comes next.
    context: Option<Range<usize>>,
    hint: Option<&'static str>,
    /// If it has reached a `todo!()`, this is the last word of that one's message.
    task: Option<String>,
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
    let own = actual.get(index).unwrap_or(&expected[index]);
    let untried = calls::functions(&expected[index..]);
    let told = tell(&trouble, &expected[index], own, attempt);
    let seen = calls::functions(&expected[..=index]);
    let unseen = Vec::from_iter(untried.iter().filter(|name| !seen.contains(name)).cloned());
    let mut finding = match &told.task {
        Some(task) if course.item(task).is_some() => not_written(task, untried, course),
        _ => {
            let items = to_edit(
                &own.functions,
                &unseen,
                &source::items(attempt.sources),
                course,
            );
            explain(own.functions.clone(), untried, told, items, course)
        }
    };
    finding.index = index;
    finding.has_printed = matches!(trouble, Trouble::Prints);
    Some(finding)
}

/// The finding for a function that is still a `todo!()`.
pub fn not_written(function: &str, untried: Vec<String>, course: &Course) -> Finding {
    let told = Told {
        task: Some(function.into()),
        ..Told::default()
    };
    let items = Vec::from_iter(course.item(function).cloned());
    explain(vec![function.into()], untried, told, items, course)
}

/// Adds the doc comment, a hint and what to edit, and cuts it all to its room.
fn explain(
    functions: Vec<String>,
    untried: Vec<String>,
    mut told: Told,
    items: Vec<Item>,
    course: &Course,
) -> Finding {
    if items
        .iter()
        .any(|item| item.uses("stdin") || item.uses("keyboard"))
    {
        told.hint = Some(hints::READS_STDIN);
    }
    let mut lines = told.lines;
    let mut doc = Vec::new();
    for name in &functions {
        let label = if functions.len() > 1 {
            format!("{}: ", short(name))
        } else {
            String::new()
        };
        doc.extend(layout::wrapped(&(label + &course.doc_of(name)), ""));
    }
    let mut end = edit_lines(&items);
    let mut more_hints = course.hints_for(&functions);
    // Of two functions, a hint for one could be about the wrong one. And the doc comment matters more.
    let has_room_for_a_hint = functions.len() == 1 && lines.len() + doc.len() + 5 <= MOST_LINES;
    if let Some(hint) = told.hint {
        end.splice(..0, hint_lines(hint));
    } else if has_room_for_a_hint && !more_hints.is_empty() {
        end.splice(..0, hint_lines(&more_hints.remove(0)));
    }

    // The right lines before a wrong one give way first, down to two, and then the doc comment does.
    let room = MOST_LINES.saturating_sub(end.len() + 2);
    while let Some(context) = &mut told.context
        && context.len() > 2
        && lines.len() + doc.len() > room
    {
        lines.remove(context.start);
        context.end -= 1;
    }
    let most_doc = room.saturating_sub(lines.len()).max(1);
    if doc.len() > most_doc {
        doc.truncate(most_doc);
        doc[most_doc - 1] = layout::cut(&format!("{} ...", doc[most_doc - 1]), 0, WIDTH);
    }
    for part in [doc, end] {
        if !part.is_empty() && !lines.is_empty() {
            lines.push(String::new());
        }
        lines.extend(part);
    }
    Finding {
        is_unwritten: told.task.is_some(),
        has_printed: false,
        index: 0,
        due_line: told.context.map(|context| context.end),
        places: items
            .into_iter()
            .map(|item| (item.file, item.lines))
            .collect(),
        functions,
        untried,
        lines,
        more_hints,
    }
}

pub fn hint_lines(hint: &str) -> Vec<String> {
    layout::wrapped(&format!("Hint: {hint}"), "      ")
}

/// The call, and what it has done.
fn tell(trouble: &Trouble, due: &Call, own: &Call, attempt: &Attempt) -> Told {
    let mut told = match *trouble {
        Trouble::Differs(index) => {
            let count = index.min(MOST_CONTEXT);
            let is_one_line = due.result.len() == 1 && own.result.len() == 1;
            // The right lines come after the call, and after a heading if there are several.
            let start = own.text.len() + if is_one_line { 0 } else { 1 };
            Told {
                lines: layout::difference(&due.result, &own.result, index, count),
                context: Some(start..start + count),
                hint: hints::for_form(&due.result, &own.result, index),
                task: None,
            }
        }
        Trouble::Prints => {
            let text = own.printed.iter().find(|line| !line.trim().is_empty());
            let text = text.map_or("(an empty line)", String::as_str);
            said(
                &["prints straight to the screen:", &format!("  {text}")],
                Some(hints::PRINTS),
            )
        }
        Trouble::DoesNotReturn => how_it_ended(attempt),
    };
    told.lines
        .splice(..0, own.text.iter().map(|line| indented(line)));
    told
}

fn how_it_ended(attempt: &Attempt) -> Told {
    if attempt.errors.contains("overflowed its stack") {
        return said(&["overflows the stack."], Some(hints::CALLS_ITSELF));
    }
    if let Some(what) = attempt.stopped {
        return said(&[&format!("{what}.")], Some(hints::TAKES_TOO_LONG));
    }
    let Some((_, panic)) = attempt.errors.rsplit_once("panicked at ") else {
        return said(&["ends the program."], Some(hints::EXITS));
    };
    // A panic tells its place, such as `src/sea.rs:12:5:`, and then its message.
    let mut lines = panic.lines();
    let place = lines.next().unwrap_or("").replace('\\', "/");
    let message = lines.next().unwrap_or("");
    let mut parts = place.split(':');
    let (file, number) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
    let index = number.parse().unwrap_or(0_usize).saturating_sub(1);
    let code = attempt
        .sources
        .get(file)
        .and_then(|text| text.lines().nth(index));

    let mut told = match code {
        Some(code) => said(
            &[
                &format!("panics: {message}"),
                &format!("at {file}:{number}:"),
                code.trim(),
            ],
            hints::for_panic(&format!("{message} {code}")),
        ),
        None if file.contains("tests/") => said(
            &["gives something that the check cannot go on with:", message],
            None,
        ),
        None => said(&[&format!("panics: {message}")], None),
    };
    if let Some(task) = message.strip_prefix("not yet implemented") {
        told.task = Some(task.rsplit(' ').next().unwrap_or("").into());
    }
    told
}

fn said(lines: &[&str], hint: Option<&'static str>) -> Told {
    Told {
        lines: lines.iter().map(|line| indented(line)).collect(),
        hint,
        ..Told::default()
    }
}

fn indented(line: &str) -> String {
    format!("    {}", layout::cut(line, 0, WIDTH - 4))
}

/// These functions, and then the helpers and constants that they use. One function alone may also
/// bring one of the starter's, if that is the only one that it calls and that is still `unseen`.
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
    found.sort_by_key(|item| {
        item.name == item.name.to_uppercase() && !functions.contains(&item.name)
    });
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

    fn hints_for(&self, functions: &[String]) -> Vec<String> {
        let mut hints = Vec::new();
        for function in functions {
            let start = format!("{function}: ");
            hints.extend(
                self.hints
                    .lines()
                    .filter_map(|line| line.strip_prefix(&start))
                    .map(String::from),
            );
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

/// How each of a part's functions stands, but for those that the finding shows.
/// `untried` has those for which some call is still open.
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
