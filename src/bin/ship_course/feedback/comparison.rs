//! What `compare` prints: a student's functions beside the model answer's.

use super::lines::{Lines, Style};
use crate::starter::outline::{self, Item};

const GAP: &str = "  |  ";

/// Shows the named functions in both versions of a file, and then their helpers. A function that is the same in both is only named.
pub fn of_file(path: &str, names: &[&str], own: &str, model: &str, width: usize) -> Lines {
    let (own_functions, mut own_helpers) = functions_and_helpers(own, names);
    let (model_functions, model_helpers) = functions_and_helpers(model, names);
    let mut lines = Lines::default();
    let mut same = Vec::new();
    for function in &model_functions {
        let twin = own_functions.iter().find(|other| other.is_same(function));
        let left = twin.map_or(String::new(), |item| code(own, item));
        let right = code(model, function);
        if has_same_words(&left, &right) {
            same.push(function.name.as_str());
        } else {
            let title = format!("{path}: {}", function.name);
            lines.paragraph(pair(&title, &left, &right, width));
        }
    }
    let mut right = Vec::new();
    for helper in &model_helpers {
        let text = code(model, helper);
        match own_helpers
            .iter()
            .position(|item| has_same_words(&code(own, item), &text))
        {
            Some(index) => {
                own_helpers.remove(index);
                same.push(&helper.name);
            }
            None => right.push(text),
        }
    }
    if !own_helpers.is_empty() || !right.is_empty() {
        let left: Vec<String> = own_helpers.iter().map(|item| code(own, item)).collect();
        let title = format!("{path}: the helpers");
        lines.paragraph(pair(&title, &left.join("\n\n"), &right.join("\n\n"), width));
    }
    if !same.is_empty() {
        lines.gap();
        lines.sentence(&format!(
            "The same as the model answer in {path}: {}.",
            same.join(", ")
        ));
    }
    lines
}

fn has_same_words(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

fn functions_and_helpers(source: &str, names: &[&str]) -> (Vec<Item>, Vec<Item>) {
    let mut items = outline::items(source);
    // Any other public function is the answer to another step.
    items.retain(|item| item.is_private || names.contains(&item.name.as_str()));
    let used = outline::with_callees(source, items, names);
    used.into_iter().partition(|item| !item.is_private)
}

/// A function's code without its indent. A public function's doc comment is left out, since it is the same on both sides.
fn code(source: &str, item: &Item) -> String {
    let first = if item.is_private {
        item.whole.start
    } else {
        item.signature.start
    };
    let line_start = source[..first].rfind('\n').map_or(0, |end| end + 1);
    textwrap::dedent(&source[line_start..item.whole.end].replace('\t', "    "))
}

/// Two pieces of code side by side, or one below the other if there is no room for that.
fn pair(title: &str, own: &str, model: &str, width: usize) -> Lines {
    let mut lines = Lines::default();
    lines.add_styled(Style::Title, &format!("== {title} =="));
    let own = format!("// Yours\n{own}");
    let model = format!("// The model answer\n{model}");
    let left_width = widest(&own);
    if left_width + GAP.len() + widest(&model) > width {
        lines.add(&format!("{own}\n\n{model}"));
        return lines;
    }
    let (mut left, mut right) = (own.lines(), model.lines());
    for _ in 0..own.lines().count().max(model.lines().count()) {
        let (one, other) = (left.next().unwrap_or(""), right.next().unwrap_or(""));
        lines.add(&format!("{one:left_width$}{GAP}{other}"));
    }
    lines
}

fn widest(text: &str) -> usize {
    let widths = text.lines().map(|line| line.chars().count());
    widths.max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN: &str = "/// Doc.\npub fn a() {\n    1\n}\npub fn later() { 2 }";
    const MODEL: &str =
        "/// Doc.\npub fn a() { b() + later() }\nfn b() {}\npub fn later() { c() }\nfn c() {}";

    #[test]
    fn only_the_named_functions_and_their_helpers_are_shown() {
        assert_eq!(
            of_file("x.rs", &["a"], OWN, MODEL, 80).to_string(),
            "== x.rs: a ==\n\
             // Yours      |  // The model answer\n\
             pub fn a() {  |  pub fn a() { b() + later() }\n    \
                 1         |\n\
             }             |\n\n\
             == x.rs: the helpers ==\n\
             // Yours  |  // The model answer\n          \
                       |  fn b() {}\n"
        );
    }

    #[test]
    fn what_differs_only_in_its_layout_is_folded() {
        let own = MODEL.replace("{ b()", "{\n    b()");
        assert_eq!(
            of_file("x.rs", &["a"], &own, MODEL, 80).to_string(),
            "The same as the model answer in x.rs: a, b.\n"
        );
    }

    #[test]
    fn in_a_narrow_terminal_one_stands_below_the_other() {
        let shown = of_file("x.rs", &["a"], OWN, MODEL, 40).to_string();
        assert!(shown.contains("    1\n}\n\n// The model answer\npub fn a() {"));
    }
}
