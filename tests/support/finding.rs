//! Puts the first wrong call of a probe into words. `cargo test` and `ship_course` both use this.

use std::ops::Range;

use super::calls::{self, Call, Trouble};
use super::hints;
use super::layout::{self, State, WIDTH};
use super::source::{self, Item, Sources, short};

/// This leaves room on the screen for the progress above a finding.
const MOST_LINES: usize = 16;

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
    /// The hints for which the explanation has no room.
    pub more_hints: Vec<String>,
    /// The file and the lines of each item that the student is told to edit.
    pub places: Vec<(String, Range<usize>)>,
}

/// What a call has done wrong, in words.
#[derive(Default)]
struct Told {
    lines: Vec<String>,
    hint: Option<&'static str>,
    /// If it has reached a `todo!()`, this is the last word of that one's message.
    task: Option<String>,
}

/// The first call that goes wrong, if any does.
pub fn first(expected: &str, attempt: &Attempt, course: &Course) -> Option<Finding> {
    let expected = calls::read(expected);
    let mut actual = calls::read(attempt.output);
    if attempt.may_print {
        actual.iter_mut().for_each(|call| call.printed.clear());
    }
    let (index, trouble) = calls::first_trouble(&expected, &actual)?;
    let due = &expected[index];
    let silent = Call {
        result: Vec::new(),
        ..due.clone()
    };
    let own = actual.get(index).unwrap_or(&silent);
    let untried = calls::functions(&expected[index..]);
    let mut functions = own.functions.clone();

    let mut told = tell(&trouble, due, own, attempt, 0);
    if let Some(task) = &told.task
        && course.items.iter().any(|item| item.name == *task)
    {
        functions = vec![task.clone()];
        told.lines.clear();
    }
    let items = to_edit(
        &functions,
        &untried,
        &source::items(attempt.sources),
        course,
    );
    if told.task.is_none()
        && items
            .iter()
            .any(|item| item.uses("stdin") || item.uses("keyboard"))
    {
        told.hint = Some(hints::READS_STDIN);
    }
    let mut more_hints = course.hints_for(&functions);
    let mut end = Vec::new();
    // Of two functions, a hint for one could be about the wrong one.
    if let Some(hint) = told.hint {
        end = layout::wrapped(&format!("Hint: {hint}"), "      ");
    } else if functions.len() == 1 && !more_hints.is_empty() {
        end = layout::wrapped(&format!("Hint: {}", more_hints.remove(0)), "      ");
    }
    end.extend(edit_lines(&items));

    // The doc comment gets its room first, and the right lines before a wrong one get the rest.
    let mut doc = course.doc_of(&functions[0]);
    let fixed = told.lines.len() + end.len() + 2;
    let most_doc = MOST_LINES.saturating_sub(fixed + 1).max(2);
    if doc.len() > most_doc {
        doc.truncate(most_doc);
        doc[most_doc - 1] = layout::cut(&format!("{} ...", doc[most_doc - 1]), 0, WIDTH);
    }
    let mut lines = told.lines;
    if !lines.is_empty() {
        lines = tell(
            &trouble,
            due,
            own,
            attempt,
            MOST_LINES.saturating_sub(fixed + doc.len()),
        )
        .lines;
    }
    Some(Finding {
        lines: [lines, doc, end]
            .into_iter()
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join(&String::new()),
        is_unwritten: told.task.is_some(),
        has_printed: matches!(trouble, Trouble::Prints),
        places: items
            .into_iter()
            .map(|item| (item.file, item.lines))
            .collect(),
        functions,
        index,
        untried,
        more_hints,
    })
}

/// The call, and what it has done. A difference comes with at most `context` right lines.
fn tell(trouble: &Trouble, due: &Call, own: &Call, attempt: &Attempt, context: usize) -> Told {
    let mut told = match *trouble {
        Trouble::Differs(index) => Told {
            lines: layout::difference(&due.result, &own.result, index, context),
            hint: hints::for_form(&due.result, &own.result, index),
            task: None,
        },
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
    let call = own.text.iter().map(|line| indented(line));
    told.lines.splice(..0, call);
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
                &format!("at {file}:{number}: {}", code.trim()),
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
        task: None,
    }
}

fn indented(line: &str) -> String {
    format!("    {}", layout::cut(line, 0, WIDTH - 4))
}

/// These functions, and then the helpers and constants that they use. One function alone may also
/// bring one of the starter's that it calls, as long as that has not passed.
fn to_edit(functions: &[String], untried: &[String], own: &[Item], course: &Course) -> Vec<Item> {
    let mut found: Vec<Item> = Vec::new();
    for name in functions {
        found.extend(
            own.iter()
                .chain(&course.items)
                .find(|item| item.name == *name)
                .cloned(),
        );
    }
    let mut public = found.len();
    let mut index = 0;
    while index < found.len() {
        for item in own {
            let user = &found[index];
            let is_new = found.iter().all(|known| known.name != item.name);
            let is_public = course.is_tried(&item.name);
            let is_open = !is_public || (public < 2 && untried.contains(&item.name));
            if is_new && is_open && item.file == user.file && user.uses(short(&item.name)) {
                found.push(item.clone());
                if is_public {
                    public += 1;
                }
            }
        }
        index += 1;
    }
    found
}

fn edit_lines(items: &[Item]) -> Vec<String> {
    let mut files: Vec<&String> = items.iter().map(|item| &item.file).collect();
    files.dedup();
    files.truncate(2);
    let mut lines = Vec::new();
    for file in files {
        let own = items.iter().filter(|item| item.file == *file);
        let names = own.map(|item| {
            if short(&item.name) == "fmt" {
                "Display"
            } else {
                short(&item.name)
            }
        });
        lines.push(layout::listed(
            &format!("Edit {file}: "),
            &Vec::from_iter(names.map(String::from)),
        ));
    }
    lines
}

impl Course {
    /// Whether the probes try a function of this name by itself.
    fn is_tried(&self, name: &str) -> bool {
        self.items
            .iter()
            .any(|item| item.name == name && item.is_public_function())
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
    fn doc_of(&self, name: &str) -> Vec<String> {
        let doc = self
            .items
            .iter()
            .find(|item| item.name == name)
            .map_or("", |item| &item.doc);
        let prose: String = doc.split("```").step_by(2).collect();
        let lines: Vec<&str> = prose
            .lines()
            .filter(|line| !line.starts_with("# "))
            .collect();
        layout::wrapped(&lines.join(" ").replace("[`", "`").replace("`]", "`"), "")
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
    for name in all.iter().filter(|name| !shown.contains(name)) {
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
