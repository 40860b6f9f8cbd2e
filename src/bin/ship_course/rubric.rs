//! How many points each check is worth.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::assignments::Assignment;
use crate::model::Check;
use crate::text;

const MOST_POINTS: f64 = 1_000_000.0;

pub struct Rubric {
    pub assignment: Assignment,
    /// Only those with points.
    pub checks: Vec<Check>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    assignment: Option<String>,
    points: BTreeMap<String, f64>,
}

impl Rubric {
    pub fn default_for(assignment: Assignment) -> Rubric {
        Rubric {
            assignment,
            checks: assignment.checks(),
        }
    }

    /// The rubric in the file, or else the default one.
    pub fn choose(file: Option<&Path>, assignment: Option<Assignment>) -> Result<Rubric> {
        let Some(file) = file else {
            return Ok(Rubric::default_for(assignment.unwrap_or_default()));
        };
        let shown = file.display();
        let bytes = fs::read(file).with_context(|| format!("cannot read the rubric {shown}"))?;
        let rubric = Rubric::parse(&text::decode(&bytes), assignment);
        rubric.with_context(|| {
            format!("cannot use the rubric {shown} (`ship_course rubric` prints one to edit)")
        })
    }

    fn parse(text: &str, asked: Option<Assignment>) -> Result<Rubric> {
        let file: RubricFile = toml::from_str(text)?;
        let named = file.assignment.map(|name| {
            Assignment::named(&name).with_context(|| format!("{name:?} is not an assignment"))
        });
        let assignment = match (named.transpose()?, asked) {
            (Some(named), Some(asked)) if named != asked => {
                bail!("it is for the assignment {named}, not {asked}")
            }
            (named, asked) => named.or(asked).unwrap_or_default(),
        };
        let mut checks = assignment.checks();
        for (name, points) in &file.points {
            if checks.iter().all(|check| check.name != name) {
                let nearest = checks
                    .iter()
                    .min_by_key(|check| strsim::levenshtein(check.name, name));
                let nearest = nearest.map_or("", |check| check.name);
                bail!(
                    "the assignment {assignment} has no check {name:?}. Did you mean {nearest:?}?"
                );
            }
            if !(0.0..=MOST_POINTS).contains(points) {
                bail!("{name} has {points} points. Give it a number from 0 to {MOST_POINTS}.");
            }
        }
        // So a stored rubric keeps its meaning when a later release adds a check.
        for check in &mut checks {
            check.points = file.points.get(check.name).copied().unwrap_or(0.0);
        }
        checks.retain(|check| check.points > 0.0);
        if checks.is_empty() {
            bail!("no check has any points. Give points to at least one.");
        }
        Ok(Rubric { assignment, checks })
    }

    pub fn names(&self) -> Vec<String> {
        self.checks
            .iter()
            .map(|check| check.name.to_string())
            .collect()
    }

    pub fn total(&self) -> f64 {
        self.checks.iter().map(|check| check.points).sum()
    }

    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# The points of each check. A check that has 0 points, or is not listed, is not run.\n\n\
             assignment = \"{}\"\n\n[points]\n",
            self.assignment
        );
        for check in &self.checks {
            text += &format!("\n# {}\n{} = {}\n", check.rule, check.name, check.points);
        }
        text
    }
}
