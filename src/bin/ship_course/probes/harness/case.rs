//! Turns a case of a probe into Rust that a student can paste into a test. `probing.rs` has an example.

use super::calls::Call;
use super::layout::WIDTH;
use super::source::{self, Item, is_of_a_name};

/// The statements of a case, up to the call that has failed.
///
/// `probe` is the source of the probe's file. `calls` has the expected calls, from the probe's start
/// to the call that has failed. If the last result is a long text, `line` is the index of the line to compare.
pub fn as_rust(probe: &str, calls: &[Call], line: usize) -> Vec<String> {
    let last = &calls[calls.len() - 1];
    let items = source::items_in("", probe);
    let Some(case) = items.iter().find(|item| item.name == last.case[0]) else {
        return Vec::new();
    };
    let lines = lines_of(case, probe);
    let start = lines
        .iter()
        .position(|line| line.ends_with('{'))
        .unwrap_or(0)
        + 1;
    let values = parameters(&lines[..start].concat(), &last.case[1..]);

    let mut rust = Vec::new();
    let mut calls = calls[calls.len() - 1 - last.step..].iter().peekable();
    for statement in statements(&lines[start..lines.len() - 1])
        .into_iter()
        .skip(1)
    {
        let statement = Vec::from_iter(statement.iter().map(|line| with_values(line, &values)));
        let joined = on_one_line(&statement);
        let (word, inside) = joined.split_once('(').unwrap_or_default();
        if !["tries", "gives", "does", "shows"].contains(&word) {
            if joined.len() + 4 <= WIDTH && !joined.contains('{') {
                rust.push(joined);
            } else {
                rust.extend(statement);
            }
            continue;
        }
        let Some(call) = calls.next() else { break };
        let is_last = calls.peek().is_none();
        if word == "does" || (is_last && word != "tries") {
            let value = inside.trim_start_matches('&');
            rust.push(assertion(
                value.strip_suffix(");").unwrap_or(value),
                call,
                line,
            ));
        }
        if is_last {
            break;
        }
    }
    [helpers(&rust, &items, probe), rust].concat()
}

fn lines_of<'a>(item: &Item, probe: &'a str) -> Vec<&'a str> {
    probe
        .lines()
        .skip(item.lines.start - 1)
        .take(item.lines.len())
        .collect()
}

/// The name of each parameter in a function's head, with its value as Rust.
fn parameters(head: &str, values: &[String]) -> Vec<(String, String)> {
    let mut parameters = Vec::new();
    for ((name, its_type), value) in source::parameters(head).into_iter().zip(values) {
        let borrow = if its_type.starts_with("&[") { "&" } else { "" };
        parameters.push((name.into(), format!("{borrow}{value}")));
    }
    parameters
}

/// The lines of each statement in a function's body, without comments and without the body's indent.
fn statements<'a>(body: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut all = Vec::new();
    let mut open = Vec::new();
    for line in body {
        let line = line.strip_prefix("    ").unwrap_or(line);
        if line.is_empty() || line.trim_start().starts_with("//") {
            continue;
        }
        open.push(line);
        let code = source::bare(&open.concat());
        if source::depth_after(&code) == 0 && code.ends_with([';', '}']) {
            all.push(std::mem::take(&mut open));
        }
    }
    all
}

fn on_one_line(statement: &[String]) -> String {
    let mut joined = String::new();
    for line in statement.iter().map(|line| line.trim()) {
        if line.starts_with([')', ']']) && joined.ends_with(',') {
            joined.pop();
        } else if !joined.is_empty()
            && !joined.ends_with(['(', '['])
            && !line.starts_with(['.', ')'])
        {
            joined.push(' ');
        }
        joined += line;
    }
    joined
}

/// A line with each parameter's value in place of its name. A method, a field or a quoted word of the same name stays as it is.
fn with_values(line: &str, values: &[(String, String)]) -> String {
    let mut rust = String::new();
    let mut is_quoted = false;
    for piece in line.split_inclusive(|sign| !is_of_a_name(sign)) {
        let end = piece.trim_start_matches(is_of_a_name);
        let word = &piece[..piece.len() - end.len()];
        let is_a_member = rust.ends_with(['.', ':', '\'']) && !rust.ends_with("..");
        match values.iter().find(|(name, _)| name == word) {
            Some((_, value)) if !is_quoted && !is_a_member && end != "(" && end != ":" => {
                rust += value
            }
            _ => rust += word,
        }
        if end == "\"" && !rust.ends_with('\\') {
            is_quoted = !is_quoted;
        }
        rust += end;
    }
    rust
}

fn assertion(value: &str, call: &Call, line: usize) -> String {
    let due = call.result.join("\n");
    if !call.is_a_text {
        return match due.as_str() {
            "true" => format!("assert!({value});"),
            "false" if is_one_term(value) => format!("assert!(!{value});"),
            _ => format!("assert_eq!({value}, {due});"),
        };
    }
    let whole = format!("assert_eq!({value}, {due:?});");
    if whole.len() + 4 <= WIDTH || call.result.len() == 1 {
        return whole;
    }
    // `lines` cannot tell whether the last line has its newline.
    let lines = if line + 1 < call.result.len() {
        "lines()"
    } else {
        "split('\\n')"
    };
    let pick = if line == 0 {
        "next()".into()
    } else {
        format!("nth({line})")
    };
    format!(
        "assert_eq!({value}.{lines}.{pick}, {:?});",
        call.result.get(line)
    )
}

/// Whether a `!` before this expression would apply to all of it. `rustfmt` puts spaces round an
/// operator, so a space outside all brackets means that the expression has several terms.
fn is_one_term(value: &str) -> bool {
    let mut spaces = value.match_indices(' ');
    spaces.all(|(index, _)| source::depth_after(&value[..index]) > 0)
}

/// The source of the probe's own functions and constants that these lines need.
fn helpers(rust: &[String], items: &[Item], probe: &str) -> Vec<String> {
    let mut code = source::bare(&rust.join(" "));
    let mut needed: Vec<&Item> = Vec::new();
    while let Some(item) = items.iter().find(|item| {
        needed.iter().all(|known| known.name != item.name) && is_used(&code, &item.name)
    }) {
        code += &item.code;
        needed.push(item);
    }
    let lines = needed.iter().flat_map(|item| lines_of(item, probe));
    lines
        .filter(|line| !line.trim().starts_with("//") && !line.is_empty())
        .map(String::from)
        .collect()
}

/// A variable may have the name of a function, so a function counts only where it is called.
fn is_used(code: &str, name: &str) -> bool {
    if source::is_a_constant(name) {
        return source::names_a_free_item(code, name);
    }
    // The space makes `name(` a whole word, whatever its first argument is.
    source::names_a_free_item(&code.replace('(', "( "), &format!("{name}("))
}
