//! How many points each check is worth, and how many a person gives.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::all;
use super::declaration::Assignment;
use super::rules::Rules;
use crate::files::{self, text};
use crate::model::{Assessment, Check};

const MOST_POINTS: f64 = 1_000_000.0;
/// `grades.csv` and the marks sheet have these columns whatever the rubric says.
const OWN_COLUMNS: &str = "student id late status score max_score adjustment comment";

#[derive(Clone)]
pub struct Rubric {
    pub assignment: &'static Assignment,
    /// The checks that are run, with their points in this rubric.
    pub checks: Vec<Check>,
    /// The most that a person can give for each item, such as style.
    pub manual: BTreeMap<String, f64>,
    pub rules: Rules,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    assignment: Option<String>,
    /// A rubric that only sets `[rules]` may leave this table out, and then has the default points.
    points: Option<BTreeMap<String, f64>>,
    #[serde(default)]
    manual: BTreeMap<String, f64>,
    rules: Option<Rules>,
}

impl Rubric {
    pub fn default_for(assignment: &'static Assignment) -> Rubric {
        let mut checks = assignment.checks();
        checks.retain(|check| check.points > 0.0);
        Rubric {
            assignment,
            checks,
            manual: BTreeMap::new(),
            rules: Rules::default(),
        }
    }

    /// The rubric in the file, or else the default one.
    pub fn choose(file: Option<&Path>, assignment: Option<&'static Assignment>) -> Result<Rubric> {
        let Some(file) = file else {
            let assignment = assignment.unwrap_or(all::DEFAULT);
            return Ok(Rubric::default_for(assignment));
        };
        Ok(Rubric::read(file, assignment, None)?.0)
    }

    /// Returns the rubric in the file, and the file's contents.
    /// If the file names no assignment, the rubric is for the `asked` assignment, or else for the `usual` one.
    pub fn read(
        file: &Path,
        asked: Option<&'static Assignment>,
        usual: Option<&'static Assignment>,
    ) -> Result<(Rubric, Vec<u8>)> {
        let shown = file.display();
        let bytes = files::read_within(file, 1)
            .with_context(|| format!("cannot read the rubric {shown}"))?;
        let rubric = Rubric::parse(&text::decode(&bytes), asked, usual).with_context(|| {
            format!("cannot use the rubric {shown} (`ship_course rubric` prints one to edit)")
        })?;
        Ok((rubric, bytes))
    }

    fn parse(
        text: &str,
        asked: Option<&'static Assignment>,
        usual: Option<&'static Assignment>,
    ) -> Result<Rubric> {
        // The parser would ask for an "f64", which says nothing to an instructor.
        let table: toml::Table = toml::from_str(text)?;
        for name in ["points", "manual"] {
            let Some(toml::Value::Table(items)) = table.get(name) else {
                continue;
            };
            for (item, value) in items {
                if !value.is_integer() && !value.is_float() {
                    bail!("{item} in [{name}] must be a number without quotes, as in {item} = 20.");
                }
            }
        }
        let mut file: RubricFile = toml::from_str(text)?;
        let mut assignment = asked.or(usual).unwrap_or(all::DEFAULT);
        if let Some(name) = &file.assignment {
            assignment = all::named(name).with_context(|| {
                format!("{name:?} is not an assignment. `ship_course rubric --help` lists them.")
            })?;
        }
        if let Some(asked) = asked
            && asked.name != assignment.name
        {
            bail!("it is for the assignment {assignment}, not {asked}. Use a rubric for {asked}.");
        }
        file.validate(assignment)?;
        file.manual.retain(|_, points| *points > 0.0);
        let mut rubric = Rubric::default_for(assignment);
        if let Some(points) = file.points {
            rubric.checks = assignment.checks();
            // An unlisted check gets no points, so a stored rubric keeps its meaning when a release adds one.
            for check in &mut rubric.checks {
                check.points = points.get(check.name).copied().unwrap_or(0.0);
            }
            rubric.checks.retain(|check| check.points > 0.0);
        }
        if rubric.checks.is_empty() {
            bail!("no check has any points. Give points to at least one.");
        }
        if let Some(rules) = file.rules {
            rubric.rules = rules.validated().context("in [rules]")?;
        }
        rubric.manual = file.manual;
        Ok(rubric)
    }

    /// Keeps only the checks and parts with these names. Without any names, it keeps all.
    pub fn keep_only(&mut self, names: &[String]) -> Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        let parts: Vec<&str> = self.assignment.parts().iter().map(|one| one.name).collect();
        let names: Vec<&str> = names
            .iter()
            .map(|name| full_name(name, self.assignment))
            .collect();
        for name in &names {
            require_name(name, self.assignment, &parts)?;
        }
        let mut kept = Vec::new();
        for mut check in self.assignment.checks() {
            let part = self.assignment.part_of(check.name);
            if names.contains(&check.name) || part.is_some_and(|part| names.contains(&part.name)) {
                check.points = self.points(&check).unwrap_or(0.0);
                kept.push(check);
            }
        }
        self.checks = kept;
        Ok(())
    }

    pub fn names(&self) -> Vec<String> {
        self.checks.iter().map(|check| check.name.into()).collect()
    }

    /// What the check asks for, in this rubric's numbers.
    pub fn rule(&self, check: &Check) -> String {
        self.rules.restate(check.rule)
    }

    /// What the check is worth here, unless it is left out.
    pub fn points(&self, check: &Check) -> Option<f64> {
        let own = self.checks.iter().find(|own| own.name == check.name);
        own.map(|own| own.points)
    }

    /// Whether any of these checks is run.
    pub fn has_any(&self, checks: &[Check]) -> bool {
        checks.iter().any(|check| self.points(check).is_some())
    }

    /// The check of the student's own tests, if it is run.
    pub fn own_tests(&self) -> Option<Check> {
        let check = self.assignment.own_tests()?.check;
        self.points(&check).map(|_| check)
    }

    /// The points of the checks that pass.
    pub fn earned(&self, assessment: &Assessment) -> f64 {
        let checks = self.checks.iter();
        let passed = checks.filter(|check| assessment.passes(check.name));
        passed.map(|check| check.points).sum()
    }

    /// The most that the checks can give.
    pub fn for_checks(&self) -> f64 {
        self.checks.iter().map(|check| check.points).sum()
    }

    /// Whether a submission earns so few of the checks' points that the cause may not be the student's.
    pub fn is_failure(&self, assessment: &Assessment) -> bool {
        is_low(self.earned(assessment), self.for_checks())
    }

    pub fn total(&self) -> f64 {
        self.for_checks() + self.manual.values().sum::<f64>()
    }

    /// The rubric as a file to edit. It has the points of the checks, but no manual items.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# The points of each check. A check that has 0 points, or is not listed, is not run.\n\n\
             assignment = \"{}\"\n\n[points]\n",
            self.assignment
        );
        for check in self.assignment.checks() {
            // A week's rubric need not list the other weeks' parts.
            if let Some(part) = self.assignment.part_of(check.name)
                && !self.has_any(&part.checks())
            {
                continue;
            }
            let points = self.points(&check).unwrap_or(0.0);
            text += &format!("\n# {}\n{} = {points}\n", self.rule(&check), check.name);
        }
        let table = format!("[rules]\n{}", self.rules.to_toml());
        if self.rules != Rules::default() {
            text += &format!("\n{table}");
        } else if self.assignment.takes_rules() {
            text += "\n# For a game with your own numbers, take the # off these lines and change them.\n";
            text.extend(table.lines().map(|line| format!("# {line}\n")));
        }
        text
    }
}

impl RubricFile {
    fn validate(&self, assignment: &Assignment) -> Result<()> {
        if self.rules.is_some() && !assignment.takes_rules() {
            bail!(
                "the numbers of the assignment {assignment} cannot be changed. Remove the table [rules], or set assignment = \"game-own-words\"."
            );
        }
        if self.points.is_none() && self.rules.is_none() {
            bail!(
                "it has no table [points]. Add that table, with a line for each check and its points."
            );
        }
        for (name, _) in self.points.iter().flatten() {
            require_name(name, assignment, &[])?;
        }
        for (name, points) in self.points.iter().flatten().chain(&self.manual) {
            if !(0.0..=MOST_POINTS).contains(points) {
                bail!("{name} has {points} points. Give it a number from 0 to {MOST_POINTS}.");
            }
        }
        // Each manual item becomes a column beside those of the checks.
        let mut columns: BTreeSet<String> = OWN_COLUMNS.split(' ').map(String::from).collect();
        columns.extend(assignment.checks().iter().map(|check| check.name.into()));
        for name in self.manual.keys() {
            if !name.starts_with(char::is_alphabetic) || name.trim() != name {
                bail!(
                    "the item {name:?} in [manual] must start with a letter, and must not end with a space. Rename it."
                );
            }
            if !columns.insert(name.to_lowercase()) {
                bail!(
                    "the item {name:?} in [manual] has the name of another column of grades.csv. Rename it."
                );
            }
        }
        Ok(())
    }
}

/// A step or a part may be named by its number, as `3` or `step03`.
fn full_name<'a>(typed: &'a str, assignment: &Assignment) -> &'a str {
    let number = typed.trim_start_matches("step").trim_start_matches("part");
    for (index, section) in assignment.sections().iter().enumerate() {
        if number.trim_start_matches('-').parse() == Ok(index + 1) && !typed.starts_with('-') {
            return section.name;
        }
    }
    typed
}

/// Refuses a name that is neither one of the assignment's checks nor one of these parts.
fn require_name(name: &str, assignment: &Assignment, parts: &[&str]) -> Result<()> {
    let mut known = parts.to_vec();
    known.extend(assignment.checks().iter().map(|check| check.name));
    if known.contains(&name) {
        return Ok(());
    }
    let nearest = text::nearest(name, known.into_iter());
    if parts.is_empty() {
        bail!("the assignment {assignment} has no check {name:?}. Did you mean {nearest:?}?");
    }
    bail!(
        "the assignment {assignment} has no part or check {name:?}. Did you mean {nearest:?}?\nIts parts are {}.",
        parts.join(", ")
    )
}

/// Whether a score is under 20%. The small margin keeps a sum of fractions from falling just short.
pub fn is_low(score: f64, most: f64) -> bool {
    5.0 * score < most - 1e-9
}
