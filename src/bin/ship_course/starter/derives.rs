//! Adds `#[derive]`s, so that a student's classes and the reference's can be used together.

use super::layout::{place_in, source};
use super::outline::{self, Item, ItemKind};
use crate::course::reference;
use crate::files::{Files, text};

/// The standard traits that a student may derive beyond the starter's `Clone` and `Debug`.
const FURTHER_TRAITS: &str = "Copy Default PartialEq Eq PartialOrd Ord Hash";

/// Derives the trait for a student's types, if the class among them lacks it.
/// The student's own types get it too, since the class may have them as fields.
pub fn add_missing(tree: &mut Files, path: &str, name: &str) {
    let mut code = source(tree, path);
    let mut lacking = outline::items(&code);
    lacking.retain(|item| item.kind == ItemKind::Type && !has_trait(&code, item, name));
    let ours = reference::text(path);
    let class_lacks_it = lacking
        .iter()
        .any(|item| ours.contains(&format!("pub struct {} ", item.name)));
    if class_lacks_it {
        for item in lacking.iter().rev() {
            code.insert_str(item.whole.start, &format!("#[derive({name})] "));
        }
        tree.insert(place_in(tree, path), code.into());
    }
}

/// The reference's file, with the further traits that its types have in the `student`'s version.
pub fn reference_like(student: &str, path: &str) -> String {
    let ours = reference::text(path);
    let students_items = outline::items(student);
    let mut code = ours.clone();
    for item in outline::items(&ours).iter().rev() {
        let same = students_items.iter().find(|own| own.is_same(item));
        if let (ItemKind::Type, Some(same)) = (item.kind, same) {
            for name in FURTHER_TRAITS.split(' ') {
                if has_trait(student, same, name) && !has_trait(&ours, item, name) {
                    code.insert_str(item.whole.start, &format!("#[derive({name})] "));
                }
            }
        }
    }
    code
}

/// Whether this type derives or implements the trait.
fn has_trait(code: &str, item: &Item, name: &str) -> bool {
    let is_derived = !outline::lines_with(&code[item.whole.clone()], name).is_empty();
    let words: Vec<&str> = text::words(code).collect();
    let is_implemented = words
        .windows(3)
        .any(|three| three == [name, "for", &item.name]);
    is_derived || is_implemented
}
