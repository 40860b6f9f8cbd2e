//! How many points each check is worth, and how many a person gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::assignments::{self, Assignment, Part};
use crate::model::{Assessment, Check};
use crate::text;

const MOST_POINTS: f64 = 1_000_000.0;
const OWN_COLUMNS: &str = "student id late status score max_score adjustment comment";

pub struct Rubric {
    pub assignment: &'static Assignment,
    /// Only those with points.
    pub checks: Vec<Check>,
    /// The most that a person can give for each item, such as style.
    pub manual: BTreeMap<String, f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    assignment: Option<String>,
    points: BTreeMap<String, f64>,
    #[serde(default)]
    manual: BTreeMap<String, f64>,
}

impl Rubric {
    pub fn default_for(assignment: &'static Assignment) -> Rubric {
        Rubric {
            assignment,
            checks: assignment
                .checks()
                .into_iter()
                .filter(|check| check.points > 0.0)
                .collect(),
            manual: BTreeMap::new(),
        }
    }

    /// The rubric in the file, or else the default one.
    pub fn choose(file: Option<&Path>, assignment: Option<&'static Assignment>) -> Result<Rubric> {
        let Some(file) = file else {
            return Ok(Rubric::default_for(
                assignment.unwrap_or(assignments::DEFAULT),
            ));
        };
        let shown = file.display();
        let bytes = fs::read(file).with_context(|| format!("cannot read the rubric {shown}"))?;
        let rubric = Rubric::parse(&text::decode(&bytes), assignment);
        rubric.with_context(|| {
            format!("cannot use the rubric {shown} (`ship_course rubric` prints one to edit)")
        })
    }

    fn parse(text: &str, asked: Option<&'static Assignment>) -> Result<Rubric> {
        let mut file: RubricFile = toml::from_str(text)?;
        let named = file.assignment.as_ref().map(|name| {
            assignments::named(name).with_context(|| format!("{name:?} is not an assignment"))
        });
        let assignment = match (named.transpose()?, asked) {
            (Some(named), Some(asked)) if named.name != asked.name => {
                bail!("it is for the assignment {named}, not {asked}")
            }
            (named, asked) => named.or(asked).unwrap_or(assignments::DEFAULT),
        };
        let mut checks = assignment.checks();
        file.check(assignment, &checks)?;
        file.manual.retain(|_, points| *points > 0.0);
        // So a stored rubric keeps its meaning when a later release adds a check.
        for check in &mut checks {
            check.points = file.points.get(check.name).copied().unwrap_or(0.0);
        }
        checks.retain(|check| check.points > 0.0);
        if checks.is_empty() {
            bail!("no check has any points. Give points to at least one.");
        }
        Ok(Rubric {
            assignment,
            checks,
            manual: file.manual,
        })
    }

    /// Leaves only the checks and parts of these names, unless there are none.
    pub fn keep_only(&mut self, names: &[String]) -> Result<()> {
        let (assignment, mut all) = (self.assignment, self.assignment.checks());
        let parts: Vec<&str> = assignment.parts().iter().map(|part| part.name).collect();
        for name in names.iter().filter(|name| !parts.contains(&name.as_str())) {
            require_check(assignment, &all, &parts, name)?;
        }
        let is_named = |own: &str| names.iter().any(|name| name == own);
        all.retain(|check| {
            is_named(check.name)
                || assignment
                    .part_of(check.name)
                    .is_some_and(|part| is_named(part.name))
        });
        for check in &mut all {
            check.points = self.points(check).unwrap_or(0.0);
        }
        if !all.is_empty() {
            self.checks = all;
        }
        Ok(())
    }

    pub fn names(&self) -> Vec<String> {
        self.checks
            .iter()
            .map(|check| check.name.to_string())
            .collect()
    }

    /// What the check is worth here, unless it is left out.
    pub fn points(&self, check: &Check) -> Option<f64> {
        let own = self.checks.iter().find(|own| own.name == check.name);
        own.map(|own| own.points)
    }

    /// The points of the checks that pass.
    pub fn earned(&self, assessment: &Assessment) -> f64 {
        let passed = self
            .checks
            .iter()
            .filter(|check| assessment.passes(check.name));
        passed.map(|check| check.points).sum()
    }

    /// The most that the checks can give.
    pub fn for_checks(&self) -> f64 {
        self.checks.iter().map(|check| check.points).sum()
    }

    /// Whether it earns so few of the checks' points that the cause may not be the student's.
    pub fn is_failure(&self, assessment: &Assessment) -> bool {
        is_low(self.earned(assessment), self.for_checks())
    }

    pub fn total(&self) -> f64 {
        self.for_checks() + self.manual.values().sum::<f64>()
    }

    /// The points of the checks, without the manual items.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# The points of each check. A check that has 0 points, or is not listed, is not run.\n\n\
             assignment = \"{}\"\n\n[points]\n",
            self.assignment
        );
        let mut checks = self.assignment.checks();
        // A week's rubric need not list the other weeks' parts.
        let is_due = |part: &Part| {
            part.checks()
                .iter()
                .any(|check| self.points(check).is_some())
        };
        checks.retain(|check| self.assignment.part_of(check.name).is_none_or(is_due));
        for check in checks {
            let points = self.points(&check).unwrap_or(0.0);
            text += &format!("\n# {}\n{} = {points}\n", check.rule, check.name);
        }
        text
    }
}

impl RubricFile {
    fn check(&self, assignment: &Assignment, checks: &[Check]) -> Result<()> {
        let names = || checks.iter().map(|check| check.name);
        self.points
            .keys()
            .try_for_each(|name| require_check(assignment, checks, &[], name))?;
        for (name, points) in self.points.iter().chain(&self.manual) {
            if !(0.0..=MOST_POINTS).contains(points) {
                bail!("{name} has {points} points. Give it a number from 0 to {MOST_POINTS}.");
            }
        }
        check_headings(&self.manual, names())
    }
}

/// `parts` are the further names that would have done.
fn require_check(
    assignment: &Assignment,
    checks: &[Check],
    parts: &[&str],
    name: &str,
) -> Result<()> {
    if checks.iter().any(|check| check.name == name) {
        return Ok(());
    }
    let names = checks.iter().map(|check| check.name);
    let nearest = text::nearest(name, parts.iter().copied().chain(names));
    if parts.is_empty() {
        bail!("the assignment {assignment} has no check {name:?}. Did you mean {nearest:?}?");
    }
    bail!(
        "the assignment {assignment} has no part or check {name:?}. Did you mean {nearest:?}?\nIts parts are {}.",
        parts.join(", ")
    )
}

/// Whether a score is under 20%.
pub fn is_low(score: f64, most: f64) -> bool {
    5.0 * score < most - 1e-9
}

/// Each manual item becomes a column beside those of the checks, in `grades.csv` and the marks sheet.
fn check_headings<'a>(
    manual: &BTreeMap<String, f64>,
    checks: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let mut taken: BTreeSet<String> = checks
        .chain(OWN_COLUMNS.split(' '))
        .map(String::from)
        .collect();
    for name in manual.keys() {
        if !name.starts_with(char::is_alphabetic) || name.trim() != name {
            bail!("the manual item {name:?} must start with a letter, and not end with a space.");
        }
        if !taken.insert(name.to_lowercase()) {
            bail!("the manual item {name:?} has the name of another column. Rename it.");
        }
    }
    Ok(())
}
