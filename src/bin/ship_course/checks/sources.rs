//! What is read from a student's source, without running it.

use std::collections::BTreeMap;

use super::logs;
use crate::assignments::{Assignment, Exercise, Part};
use crate::files::{self, Files};
use crate::model::{Cause, Failure};
use crate::starter::outline::{self, Item, Kind};
use crate::starter::{place_in, stand_in};
use crate::{kinds, reference, text};

/// Says what is still to be written, or else which constant has been changed.
pub fn add_findings(
    failure: &mut Failure,
    assignment: &Assignment,
    exercise: &Exercise,
    tree: &Files,
) {
    let (open, all) = (
        stand_in::unwritten(tree, exercise),
        exercise.functions().count(),
    );
    if open.len() == all && failure.cause != Cause::Unwritten {
        // Whatever went wrong before the first `todo!` is an earlier exercise's doing.
        let detail = logs::what_to_edit(exercise.writes);
        *failure = Failure {
            hints: failure.hints.clone(),
            ..Failure::unwritten(detail)
        };
    } else if failure.cause == Cause::Unwritten && (1..all).contains(&open.len()) {
        let written = all - open.len();
        failure.summary = format!("{written} of {all} functions are written");
        failure.detail.insert_str(
            0,
            &text::wrapped(&format!(
                "Still to write: {}.",
                open.join(", ").replace("::fmt", "'s Display")
            )),
        );
    } else if failure.cause != Cause::Unwritten {
        name_changed_constant(failure, assignment, tree);
    }
}

/// A changed constant is the likeliest cause of any failure.
pub fn name_changed_constant(failure: &mut Failure, assignment: &Assignment, tree: &Files) {
    let in_file = |path: &str| {
        let (own, ours) = (stand_in::source(tree, path), reference::text(path));
        let ours = constants(&ours);
        constants(&own).into_iter().find_map(|(name, value)| {
            let (_, due) = ours.iter().find(|(own, _)| *own == name)?;
            let digits = |text: &str| text.replace([' ', '\n', '_', ','], "");
            // `COLUMNS = ROWS` may well be right.
            let is_plain =
                !value.contains(|sign: char| sign.is_alphabetic() || "+-*/".contains(sign));
            (is_plain && digits(&value) != digits(due))
                .then(|| format!("{name} is {value} in {path}, but the handout has {due}."))
        })
    };
    if let Some(change) = assignment.editable().into_iter().find_map(in_file) {
        failure
            .detail
            .insert_str(0, &(text::wrapped(&change) + "\n"));
        failure.advice =
            Some("Set that constant back first. The checks use the handout's values.".into());
    }
}

fn constants(source: &str) -> Vec<(String, String)> {
    let items = outline::read(source).unwrap_or_default().into_iter();
    let constants = items.filter(|item| item.kind == Kind::Setting && !item.name.is_empty());
    constants
        .map(|item| (item.name, source[item.body].to_string()))
        .collect()
}

/// A class compiles, but the reference's classes cannot use it. Their code is not shown.
pub fn changed_interface(path: &str, tree: &Files, reason: &str) -> Failure {
    let own = interface(&stand_in::source(tree, path));
    let mut changed = interface(&reference::text(path));
    let bare = |code: &str| code.replace([' ', '\n', ','], "");
    changed.retain(|name, due| own.get(name).is_none_or(|own| bare(own) != bare(due)));
    // Another spelling of the same signature does no harm.
    let mut changed = Vec::from_iter(changed);
    kinds::prefer(&mut changed, |(name, _)| {
        text::words(reason).any(|word| word == outline::short_name(name))
    });

    let declarations: String = changed.iter().map(|(_, due)| text::indented(due)).collect();
    let error = reason.lines().find(|line| line.trim().starts_with("error"));
    let detail = format!(
        "The other classes cannot use yours:\n\n{}\n\nPut this back as the starter had it:\n\n{declarations}",
        error.unwrap_or_default()
    );
    Failure {
        advice: Some("Keep every `pub` name, signature and derive. A fresh starter, from `ship_course starter`, shows each as it was.".into()),
        ..Failure::new(format!("a public name or signature in {path} has changed"), detail)
    }
}

/// By name: each public function's signature, each struct up to its fields, and each enum whole.
fn interface(source: &str) -> BTreeMap<String, String> {
    let declaration = |item: Item| {
        let whole = &source[item.whole.clone()];
        let code = match item.kind {
            Kind::Function if !item.is_private && item.of_trait.is_none() => {
                format!("pub {}", &source[item.signature])
            }
            Kind::Type if whole.contains("pub enum ") => whole.into(),
            Kind::Type if whole.contains("pub struct ") => {
                whole.rsplit_once(" {\n").unwrap_or((whole, "")).0.into()
            }
            _ => return None,
        };
        let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
        Some((item.name, Vec::from_iter(lines).join("\n")))
    };
    let items = outline::read(source).unwrap_or_default();
    items.into_iter().filter_map(declaration).collect()
}

/// Holds the whole crate to the rules of structure.
pub fn structure(assignment: &Assignment, tree: &Files) -> Option<Failure> {
    let mut exercises = assignment.exercises();
    if exercises.all(|(_, exercise)| !stand_in::unwritten(tree, exercise).is_empty()) {
        return Some(Failure::unwritten("No part is finished yet."));
    }
    faults_of_structure(&assignment.editable(), tree, |_| true)
}

/// Holds one class to the rules of structure, with the student's own modules that it uses.
pub fn structure_of(part: &Part, tree: &Files) -> Option<Failure> {
    if !stand_in::is_finished(tree, part.file) {
        let detail = format!("This counts once no todo!() is left in {}.", part.file);
        return Some(Failure::unwritten(detail));
    }
    let (place, code) = (place_in(tree, part.file), stand_in::source(tree, part.file));
    let is_its_own = |path: &str| {
        let is_used = code.contains(&format!("{}::", files::stem(path)));
        path == place || (is_used && kinds::namesakes(&reference::FILES, path).is_empty())
    };
    faults_of_structure(&[part.file], tree, is_its_own)
}

/// The public fields of these classes, and the statics in the files that count.
fn faults_of_structure(
    classes: &[&str],
    tree: &Files,
    counts: impl Fn(&str) -> bool,
) -> Option<Failure> {
    let statics = |code: &str| outline::lines_with(code, "static");
    let mut faults: Vec<String> = classes
        .iter()
        .flat_map(|path| public_fields(tree, path))
        .collect();
    let allowed: usize = classes
        .iter()
        .map(|path| statics(&reference::text(path)).len())
        .sum();
    let own = tree
        .iter()
        .filter(|(path, _)| path.starts_with("src/") && path.ends_with(".rs") && counts(path));
    let found = own.flat_map(|(path, code)| {
        let lines = statics(&text::decode(code)).into_iter();
        lines.map(move |line| format!("{path}, line {line}, has a static."))
    });
    let found: Vec<String> = found.collect();
    let summary = if faults.is_empty() {
        "there are too many statics"
    } else {
        "a field is public"
    };
    faults.extend(found.iter().filter(|_| found.len() > allowed).cloned());
    (!faults.is_empty()).then(|| Failure::new(summary, faults.join("\n")))
}

/// Only the assignment's own classes count. A student's helper may be plain data.
fn public_fields(tree: &Files, path: &str) -> Vec<String> {
    let ours = outline::read(&reference::text(path)).unwrap_or_default();
    let is_a_class = |item: &&Item| {
        ours.iter()
            .any(|own| own.name == item.name && own.public_fields.is_empty())
    };
    let own = outline::read(&stand_in::source(tree, path)).unwrap_or_default();
    let faults = own.iter().filter(is_a_class).flat_map(|class| {
        let fields = class.public_fields.iter();
        fields.map(move |field| format!("The field {field} of {} in {path} is public.", class.name))
    });
    faults.collect()
}
