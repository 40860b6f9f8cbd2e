//! Finds what a student has changed, when their code compiles but our code that uses it does not.

use std::collections::BTreeMap;

use crate::course::reference;
use crate::files::{Files, kinds, text};
use crate::model::{BuildFailure, Evidence, Failure, Kind};
use crate::starter;
use crate::starter::outline::{self, ItemKind, short_name};

/// Lists the declarations in these `classes` that differ from the starter's. There must be at least one class.
pub fn failure(classes: &[&str], tree: &Files, errors: &BuildFailure) -> Failure {
    let mut changes = Vec::new();
    for &file in classes {
        let actual = declarations(&starter::source(tree, file));
        for (name, expected) in declarations(&reference::text(file)) {
            if actual
                .get(&name)
                .is_none_or(|own| bare(own) != bare(&expected))
            {
                changes.push((file, name, expected));
            }
        }
    }
    // Changes that an error names are preferred, since another spelling of the same signature does no harm.
    let printed = errors.text();
    kinds::prefer(&mut changes, |(_, name, _)| {
        text::words(&printed).any(|word| word == short_name(name))
    });

    let file = changes.first().map_or(classes[0], |(file, ..)| file);
    // The rest of an error may quote the reference's solution.
    let error = errors.errors.first().map(|first| first.headline.clone());
    let evidence = Evidence::Declarations {
        error: error.unwrap_or_default(),
        expected: changes.into_iter().map(|(.., code)| code).collect(),
    };
    Failure::new(Kind::ChangedSignature(file.into()), vec![evidence])
}

fn bare(code: &str) -> String {
    code.replace([' ', '\n', ','], "")
}

/// Each public function's signature, each struct up to its fields, and each enum whole, by their names.
fn declarations(source: &str) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for item in outline::items(source) {
        let whole = &source[item.whole];
        let code = match item.kind {
            ItemKind::Function if !item.is_private && item.of_trait.is_none() => {
                &format!("pub {}", &source[item.signature])
            }
            ItemKind::Type if whole.contains("pub enum ") => whole,
            ItemKind::Type if whole.contains("pub struct ") => {
                whole.rsplit_once(" {\n").map_or(whole, |(start, _)| start)
            }
            _ => continue,
        };
        let mut lines: Vec<&str> = code.lines().collect();
        lines.retain(|line| !line.trim().starts_with("//"));
        all.insert(item.name, lines.join("\n"));
    }
    all
}
