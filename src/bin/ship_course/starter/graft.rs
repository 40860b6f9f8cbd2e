//! Grafts items from one version of a file onto another: the reference's onto a student's, or the reverse.
//!
//! The items go into a module within the file, where they can use its private fields. So the result
//! builds only if both versions have the fields that those items use.

use regex::Regex;

use super::layout::{one_level_down, place_in, source};
use super::outline::{self, Item, ItemKind, short_name};
use crate::files::{self, Files, text};

/// The end of the name of a file with grafted items.
pub const ENDING: &str = "-graft.rs";

/// Gives the crate's file at `path` the `wanted` items of the `donor`'s code, in place of its own.
/// The imports among the donor's `spare` items come along, and so does each spare item that a wanted item uses.
/// Returns the path of the new file that has them.
pub fn graft(
    tree: &mut Files,
    path: &str,
    donor: &str,
    wanted: &[&Item],
    spare: &[&Item],
) -> String {
    let mut code = source(tree, path);
    let own_items = outline::items(&code);
    // Going from the end keeps the positions of the earlier items true.
    for own in own_items.iter().rev() {
        if wanted.iter().any(|item| item.is_same(own)) {
            // A trait's block cannot stay without its method.
            let start = match own.of_trait {
                Some(_) => own.header.start,
                None => own.whole.start,
            };
            code.insert_str(start, "#[cfg(false)] ");
        }
    }

    let mut module: String = wanted.iter().map(|item| copy(donor, item)).collect();
    for helper in add_helpers(&mut module, donor, spare) {
        // A type cannot have two methods of one name, even in different modules.
        if !helper.header.is_empty() && own_items.iter().any(|own| own.is_same(helper)) {
            let call = Regex::new(&format!(r"\b{}\(", short_name(&helper.name))).unwrap();
            module = call.replace_all(&module, "grafted_$0").into();
        }
    }
    let module = one_level_down(&module);

    let place = place_in(tree, path);
    let name = format!("{}{ENDING}", files::stem(&place));
    code += &format!("\n#[path = {name:?}]\nmod grafted;\npub use grafted::*;\n");
    let beside = format!("{}{name}", files::folder(&place));
    tree.insert(beside.clone(), format!("use super::*;\n{module}").into());
    tree.insert(place, code.into());
    beside
}

/// Adds the spare items that the module needs, directly or through other spare items, and returns them.
fn add_helpers<'a>(module: &mut String, donor: &str, spare: &[&'a Item]) -> Vec<&'a Item> {
    let mut left = spare.to_vec();
    let mut added = Vec::new();
    while let Some(index) = left.iter().position(|item| is_needed(item, module)) {
        let helper = left.remove(index);
        *module += &copy(donor, helper);
        added.push(helper);
    }
    added
}

fn is_needed(item: &Item, module: &str) -> bool {
    // Imports and statics have no name in an outline.
    if item.name.is_empty() {
        return item.kind == ItemKind::Setting;
    }
    let mut code: Vec<&str> = module.lines().map(str::trim).collect();
    code.retain(|line| !line.starts_with("//") && !line.starts_with("use "));
    let mut words = code.into_iter().flat_map(text::words);
    words.any(|word| word == short_name(&item.name))
}

/// The item's code. A method comes in an `impl` block of its own.
fn copy(donor: &str, item: &Item) -> String {
    let whole = &donor[item.whole.clone()];
    match &donor[item.header.clone()] {
        "" => format!("{whole}\n"),
        header => format!("{header} {{\n{whole}\n}}\n"),
    }
}
