//! Cuts the solution out of a file. Whatever is not declared as given goes, so forgetting hands out nothing.

use anyhow::Result;

use super::outline::{self, Kind};
use crate::assignments::Assignment;
use crate::reference;

/// The starter's version of a file that students edit.
pub fn blank(assignment: &Assignment, path: &str) -> Result<String> {
    let declares =
        |(file, names): (&str, &[&str]), name: &str| file == path && names.contains(&name);
    let tasks = assignment.tasks();
    cut(
        &reference::text(path),
        |name| {
            assignment
                .given_functions
                .iter()
                .any(|&given| declares(given, name))
        },
        |name| Some(tasks.iter().find(|(_, task)| declares(*task, name))?.0),
    )
}

/// `part` gives the start of the `todo!` for a function that students write.
fn cut(
    source: &str,
    is_given: impl Fn(&str) -> bool,
    part: impl Fn(&str) -> Option<&'static str>,
) -> Result<String> {
    let mut text = source.to_string();
    // From the end, so that the earlier spans stay true.
    for item in outline::read(source)?.into_iter().rev() {
        let before = &source[..item.whole.start];
        match (item.kind, part(&item.name)) {
            (Kind::Setting | Kind::Type | Kind::Block, _) => {}
            (Kind::Function, _) if is_given(&item.name) => {}
            (Kind::Function, part) if part.is_some() || !item.is_private => {
                let indent = before.rsplit('\n').next().unwrap_or_default();
                let task = format!("{}{}", part.unwrap_or_default(), item.name);
                text.replace_range(
                    item.body,
                    &format!("{{\n{indent}    todo!({task:?})\n{indent}}}"),
                );
            }
            _ => text.replace_range(before.trim_end().len()..item.whole.end, ""),
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_nobody_has_declared_is_cut_out() {
        let source = "pub fn given() { 1 }\npub fn task() { 2 }\npub fn forgotten() { 3 }\n\
                      fn helper() { 4 }\nmod inner { pub fn hidden() { 5 } }\ntrait T { fn default() { 6 } }\n";
        let blanked = cut(
            source,
            |name| name == "given",
            |name| (name == "task").then_some("step 1, "),
        );
        let expected = "pub fn given() { 1 }\npub fn task() {\n    todo!(\"step 1, task\")\n}\n\
                        pub fn forgotten() {\n    todo!(\"forgotten\")\n}\n";
        assert_eq!(blanked.unwrap(), expected);
    }
}
