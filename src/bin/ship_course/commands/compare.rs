//! `ship_course compare`: shows the model answer beside a student's own, once that passes.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::check::{self, Options};
use crate::course::{Rubric, reference};
use crate::feedback::lines::Lines;
use crate::feedback::{comparison, reviews, terminal};
use crate::starter;

/// Returns whether the part passes.
pub fn run(name: String) -> Result<bool> {
    let assignment = starter::locate(Path::new("."), None)?.assignment;
    let sections = assignment.sections();
    if sections.is_empty() {
        bail!("you write the whole of {assignment} freely, so it has no parts to compare.");
    }
    let mut named = Rubric::default_for(assignment);
    named.keep_only(std::slice::from_ref(&name))?;
    let first = named.checks[0].name;
    let Some(section) = sections.iter().find(|section| section.has(first)) else {
        bail!(
            "{name} has no code of its own to compare. Name a step or a part, such as {}.",
            sections[0].name
        );
    };
    let mut functions = Vec::new();
    for (_, exercise) in assignment.exercises() {
        if section.has(exercise.check.name) {
            functions.extend(exercise.functions());
        }
    }
    // A function is shown only once every check of it passes.
    let mut only = vec![section.name.to_string()];
    for (_, exercise) in assignment.exercises() {
        if exercise.functions().any(|own| functions.contains(&own)) {
            only.push(exercise.check.name.into());
        }
    }

    let work = check::open(&Options {
        only,
        all_values: true,
        ..Options::default()
    })?;
    let hand_in = work.place.read()?;
    let progress = work.check(&hand_in)?;
    if !progress.outcome.is_flawless() {
        terminal::show(&progress.whole(0));
        terminal::say(&format!(
            "\nThe model answer to {} is shown once yours passes.",
            section.name
        ));
        return Ok(false);
    }
    let (tree, _) = starter::fill(assignment, &hand_in.files, &[])
        .map_err(|stop| anyhow!(reviews::why_stopped(&stop)))?;
    let mut by_file: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (path, function) in functions {
        by_file.entry(path).or_default().push(function);
    }
    let width = terminal::width().unwrap_or(usize::MAX);
    let mut lines = Lines::default();
    for (path, names) in by_file {
        let (own, model) = (starter::source(&tree, path), reference::text(path));
        lines.paragraph(comparison::of_file(path, &names, &own, &model, width));
    }
    terminal::show(&lines);
    Ok(true)
}
