//! Lays text out so that it fits a terminal of 80 columns and 24 lines.

pub const WIDTH: usize = 80;

/// How a step, a part or a function stands.
#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Right,
    Wrong,
    Unwritten,
    /// It cannot be tried until an earlier step, part or function is right.
    Waits,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            State::Right => "ok",
            State::Wrong => "wrong",
            State::Unwritten => "todo",
            State::Waits => "waits",
        }
    }
}

/// A line for each state, which lists the functions and the steps or parts that are in that state.
/// `at_hand` names the step or part that `functions` belong to, which is not listed itself.
pub fn progress(
    parts: &[(String, State)],
    functions: &[(String, State)],
    at_hand: &str,
) -> Vec<(State, String)> {
    let mut lines = Vec::new();
    for state in [State::Right, State::Wrong, State::Unwritten, State::Waits] {
        let mut part_names = Vec::new();
        for run in
            parts.chunk_by(|one, next| one.1 == next.1 && one.0 != at_hand && next.0 != at_hand)
        {
            if run[0].1 != state || run[0].0 == at_hand {
                continue;
            }
            match run {
                [(first, _), _, .., (last, _)] => part_names.push(format!("{first} to {last}")),
                _ => part_names.extend(run.iter().map(|(name, _)| name.clone())),
            }
        }
        let own = functions.iter().filter(|(_, own)| *own == state);
        let function_names = names(&Vec::from_iter(own.map(|(name, _)| name.clone())));
        let mut line = format!("{:<7}", state.word());
        if function_names.is_empty() {
            line = listed(&line, &part_names, WIDTH);
        } else if part_names.is_empty() {
            line = listed(&line, &function_names, WIDTH);
        } else {
            let end = listed("; all of ", &part_names, WIDTH - 24);
            line = listed(&line, &function_names, WIDTH - end.len()) + &end;
        }
        if !function_names.is_empty() || !part_names.is_empty() {
            lines.push((state, line));
        }
    }
    lines
}

/// The names of functions as a student reads them. A type is not repeated, as in `Sea::rows, columns`.
pub fn names(functions: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    let mut last_owner = "";
    for function in functions {
        let (owner, name) = function.split_once("::").unwrap_or(("", function));
        names.push(match name {
            "fmt" => format!("{owner}'s Display"),
            _ if owner == last_owner => name.into(),
            _ => function.clone(),
        });
        last_owner = owner;
    }
    names
}

/// One line with as many of the names as fit in this width.
pub fn listed(start: &str, names: &[String], width: usize) -> String {
    let mut line = format!("{start}{}", names.join(", "));
    let mut count = names.len();
    while line.chars().count() > width && count > 1 {
        count -= 1;
        line = format!(
            "{start}{} and {} more",
            names[..count].join(", "),
            names.len() - count
        );
    }
    line
}

/// Breaks a text between its words. Each line after the first starts with `indent`.
pub fn wrapped(text: &str, indent: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= WIDTH => {
                *line += &format!(" {word}")
            }
            Some(_) => lines.push(format!("{indent}{word}")),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// Shortens a line to `most` characters, after leaving out the first `skipped`. Control characters are escaped.
pub fn cut(line: &str, skipped: usize, most: usize) -> String {
    let mut signs: Vec<char> = visible(line).chars().skip(skipped).collect();
    if skipped > 0 {
        signs.splice(..signs.len().min(3), ['.'; 3]);
    }
    if signs.len() > most {
        signs.splice(most - 3.., ['.'; 3]);
    }
    String::from_iter(signs)
}

/// Escapes control characters, so that the line cannot steer a terminal.
fn visible(line: &str) -> String {
    let mut text = String::new();
    for sign in line.chars() {
        if sign.is_control() {
            text.extend(sign.escape_default());
        } else {
            text.push(sign);
        }
    }
    text
}

/// Shows a text up to its first wrong line, which has this index. At most `context` right lines come before it.
pub fn difference(due: &[String], own: &[String], index: usize, context: usize) -> Vec<String> {
    let room = WIDTH - 10;
    let pair = [due, own].map(|lines| match lines.get(index) {
        None => "(nothing more)".to_string(),
        Some(line) if line.is_empty() && index + 1 == lines.len() && index > 0 => {
            "(nothing more, after a newline)".into()
        }
        Some(line) if line.is_empty() => "(an empty line)".into(),
        Some(line) => visible(line),
    });
    let same = pair[0]
        .chars()
        .zip(pair[1].chars())
        .take_while(|(due, own)| due == own)
        .count();
    // If the first wrong character is far to the right, the start of each line is left out, so that the character shows.
    let skipped = if same + 6 > room { same - room / 2 } else { 0 };

    let mut lines = vec!["The line with - is expected, but yours is the line with +:".into()];
    for line in &due[index.saturating_sub(context)..index] {
        lines.push(format!("  {}", cut(line, skipped, room)));
    }
    for (label, line) in ["- ", "+ "].iter().zip(&pair) {
        lines.push(format!("{label}{}", cut(line, skipped, room)));
    }
    // In a short line, anyone can see where the two differ.
    if same > 0 && pair[0].len() > 12 && !pair[0].starts_with("(nothing") {
        lines.push(format!("  {}^", " ".repeat(same - skipped)));
    }
    lines
}
