//! Finds functions and constants in a file's text. It goes by words and brackets, and does not parse Rust.

use std::collections::BTreeMap;
use std::ops::Range;

/// The text of some files, by their paths in the crate.
pub type Sources = BTreeMap<String, String>;

/// A function or a constant.
#[derive(Clone)]
pub struct Item {
    /// Such as `Sea::rows`, `welcome` or `ROWS`.
    pub name: String,
    pub file: String,
    /// The numbers of its lines, counted from 1.
    pub lines: Range<usize>,
    pub doc: String,
    /// Its code, without comments and without what stands in quotes.
    pub code: String,
}

impl Item {
    /// A trait's `fmt` is public without saying so.
    pub fn is_public_function(&self) -> bool {
        self.code.trim_start().starts_with("pub fn ") || short(&self.name) == "fmt"
    }

    /// Whether its code calls the function of this name, such as `Sea::rows`, or reads the constant.
    pub fn uses(&self, full_name: &str) -> bool {
        let name = short(full_name);
        let (_, code) = self.code.split_once(['{', '=']).unwrap_or_default();
        for (before, after) in around(code, name) {
            // A field or a variable may have the name of a function, and so may another type's function.
            let is_meant = match before.strip_suffix("::") {
                Some(path) => {
                    name == full_name
                        || path.ends_with("Self")
                        || format!("{before}{name}").ends_with(full_name)
                }
                None => after.starts_with('(') || is_a_constant(name),
            };
            if is_meant {
                return true;
            }
        }
        false
    }
}

/// Whether the code has this name on its own, and not as a method, a field or the end of a path.
pub fn names_a_free_item(code: &str, name: &str) -> bool {
    around(code, name).iter().any(|(before, _)| {
        let is_a_member =
            before.ends_with("::") || (before.ends_with('.') && !before.ends_with(".."));
        !is_a_member
    })
}

/// The code before and the code after each place where this name stands as a whole word.
fn around<'a>(code: &'a str, name: &str) -> Vec<(&'a str, &'a str)> {
    let mut places = Vec::new();
    for (start, _) in code.match_indices(name) {
        let (before, after) = (&code[..start], &code[start + name.len()..]);
        if !before.ends_with(is_of_a_name) && !after.starts_with(is_of_a_name) {
            places.push((before, after));
        }
    }
    places
}

pub fn is_a_constant(name: &str) -> bool {
    name == name.to_uppercase()
}

/// A name without its type.
pub fn short(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

/// Whether this character can be part of a name in Rust.
pub fn is_of_a_name(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_'
}

pub fn items(sources: &Sources) -> Vec<Item> {
    sources
        .iter()
        .flat_map(|(file, text)| items_in(file, text))
        .collect()
}

/// The names of the functions that still have a `todo!()`.
pub fn unwritten(sources: &Sources) -> Vec<String> {
    let all = items(sources).into_iter();
    all.filter(|item| item.code.contains("todo!"))
        .map(|item| item.name)
        .collect()
}

pub fn items_in(file: &str, text: &str) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let mut owner = String::new();
    let mut doc = String::new();
    let mut depth = 0;
    // Until the last item has ended, this holds the depth of brackets at which that item began.
    let mut open_at = None;
    for (index, line) in text.lines().enumerate() {
        let code = bare(line);
        let words: Vec<&str> = code
            .split(|sign| !is_of_a_name(sign))
            .filter(|word| !word.is_empty())
            .collect();
        if open_at.is_none() {
            if depth == 0 {
                owner = owner_in(&words);
            }
            if let Some(name) = name_in(&words) {
                let name = if words.contains(&"fn") {
                    format!("{owner}{name}")
                } else {
                    name.into()
                };
                items.push(Item {
                    name,
                    file: file.into(),
                    lines: index + 1..index + 1,
                    doc: doc.clone(),
                    code: String::new(),
                });
                open_at = Some(depth);
            }
            match line.trim().strip_prefix("///") {
                Some(words) => doc += &format!("{}\n", words.trim()),
                None => doc.clear(),
            }
        }
        depth += depth_after(&code);
        if let (Some(start), Some(item)) = (open_at, items.last_mut()) {
            item.code += &format!("{code}\n");
            item.lines.end += 1;
            if depth <= start && code.trim_end().ends_with(['}', ';']) {
                open_at = None;
            }
        }
    }
    items
}

/// The name of each parameter in a function's head, with the text after its colon, which starts with its type.
pub fn parameters(head: &str) -> Vec<(&str, &str)> {
    let pieces: Vec<&str> = head.split(": ").collect();
    let mut parameters = Vec::new();
    for pair in pieces.windows(2) {
        let name = pair[0].rsplit(|sign| !is_of_a_name(sign)).next();
        parameters.push((name.unwrap_or(""), pair[1]));
    }
    parameters
}

/// How many more brackets this code opens than it closes.
pub fn depth_after(code: &str) -> isize {
    code.matches(['{', '(', '[']).count() as isize - code.matches(['}', ')', ']']).count() as isize
}

/// Returns `Sea::` for the words of `impl Sea {` or `impl Display for Sea {`.
fn owner_in(words: &[&str]) -> String {
    match words {
        ["impl", .., owner] | ["mod", owner] => format!("{owner}::"),
        _ => String::new(),
    }
}

fn name_in<'a>(words: &[&'a str]) -> Option<&'a str> {
    for keyword in ["fn", "const", "static"] {
        if let Some(index) = words.iter().take(4).position(|word| *word == keyword) {
            return words.get(index + 1).copied();
        }
    }
    None
}

/// A line without its comment, and without what stands in quotes.
pub fn bare(line: &str) -> String {
    let mut line = line.replace("\\\\", "").replace("\\\"", "");
    for sign in "\"{}()[]".chars() {
        line = line.replace(&format!("'{sign}'"), "");
    }
    let outside: String = line.split('"').step_by(2).collect();
    outside.split("//").next().unwrap_or("").into()
}
