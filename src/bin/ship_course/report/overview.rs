//! `index.html`: the whole class on one page that needs no other file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use minijinja::{Environment, Value, context};

use super::{Row, feedback, number};
use crate::assess::{Assessment, Status};
use crate::files::Files;
use crate::rubric::Rubric;
use crate::text;

/// Each student's section waits on disk, so that memory does not grow with the class.
pub struct Overview {
    templates: Environment<'static>,
    sections: PathBuf,
}

impl Overview {
    pub fn new(sections: PathBuf) -> Result<Overview> {
        fs::create_dir_all(&sections)?;
        let mut templates = Environment::new();
        // The names end in .html, which makes the templates escape every value.
        templates.add_template("class.html", include_str!("class.html"))?;
        templates.add_template("student.html", include_str!("student.html"))?;
        Ok(Overview {
            templates,
            sections,
        })
    }

    pub fn add(
        &self,
        row: &Row,
        assessment: &Assessment,
        rubric: &Rubric,
        sources: &Files,
    ) -> Result<()> {
        let source = |(path, bytes): (&String, &Vec<u8>)| {
            context! { path => text::one_line(path), code => text::printable(&text::decode(bytes)) }
        };
        let section = self
            .templates
            .get_template("student.html")?
            .render(context! {
                student => describe(row),
                headline => feedback::headline(assessment, rubric),
                feedback => feedback::letter(&row.student.name, assessment, rubric),
                causes => feedback::groups(assessment, rubric).iter().map(cause).collect::<Value>(),
                notes => text::printable(&assessment.notes.join("\n\n")),
                sources => sources.iter().map(source).collect::<Value>(),
            })?;
        Ok(fs::write(self.sections.join(row.file_name), section)?)
    }

    pub fn write(self, page: &Path, rows: &[Row], rubric: &Rubric, notes: &[String]) -> Result<()> {
        let mut scores: Vec<f64> = rows.iter().filter_map(Row::score).collect();
        scores.sort_by(f64::total_cmp);
        let middle =
            &scores[scores.len().saturating_sub(1) / 2..scores.len().min(scores.len() / 2 + 1)];
        let mean = |scores: &[f64]| number(scores.iter().sum::<f64>() / scores.len().max(1) as f64);
        let graded = rows
            .iter()
            .filter(|row| row.status == Status::Graded)
            .count();
        let top = self.templates.get_template("class.html")?.render(context! {
            assignment => rubric.assignment.to_string(),
            total => number(rubric.total()),
            count => rows.len(),
            graded,
            mean => mean(&scores),
            median => mean(middle),
            notes => notes.iter().map(String::as_str).collect::<Value>(),
            review => rows.iter().filter(|row| row.score().is_none()).map(describe).collect::<Value>(),
            bars => histogram(&scores, rubric.total()),
            failed => most_failed(rows, rubric, graded),
        })?;

        let mut file = BufWriter::new(File::create(page)?);
        writeln!(file, "{top}")?;
        for row in rows {
            io::copy(
                &mut File::open(self.sections.join(row.file_name))?,
                &mut file,
            )?;
        }
        writeln!(file, "</body>\n</html>")?;
        file.flush()?;
        Ok(fs::remove_dir_all(&self.sections)?)
    }
}

/// A cause at full length, with the whole log of its run.
fn cause(group: &feedback::Group) -> Value {
    let names: Vec<&str> = group.checks.iter().map(|check| check.name).collect();
    context! {
        checks => names.join(", "),
        detail => group.detail(usize::MAX),
        log => text::printable(&group.failure.log),
    }
}

fn describe(row: &Row) -> Value {
    context! {
        name => text::one_line(&row.student.name),
        id => text::one_line(&row.student.id),
        late => row.student.is_late,
        status => row.status.name(),
        reason => text::one_line(&row.reason),
        anchor => row.file_name,
    }
}

/// Tenths of the total, and a bar of its own for full marks.
fn histogram(scores: &[f64], total: f64) -> Value {
    let mut counts = [0; 11];
    for score in scores {
        counts[((10.0 * score / total + 1e-9) as usize).min(10)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let bar = |(tenth, count): (usize, usize)| {
        let label = if tenth == 10 {
            "100%".into()
        } else {
            format!("{}–{}%", 10 * tenth, 10 * tenth + 9)
        };
        context! { label, count, height => 100 * count / tallest }
    };
    counts.into_iter().enumerate().map(bar).collect()
}

fn most_failed(rows: &[Row], rubric: &Rubric, graded: usize) -> Value {
    let has_failed = |row: &Row, index: usize| {
        row.status == Status::Graded
            && row
                .points
                .as_ref()
                .is_some_and(|points| points[index] == 0.0)
    };
    let count = |index| rows.iter().filter(|row| has_failed(row, index)).count();
    let mut failed: Vec<_> = rubric
        .checks
        .iter()
        .enumerate()
        .map(|(index, check)| (count(index), check))
        .collect();
    failed.retain(|(count, _)| *count > 0);
    failed.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    let line = |(count, check): (usize, &crate::model::Check)| {
        context! { name => check.name, rule => check.rule, count, percent => 100 * count / graded }
    };
    failed.into_iter().take(12).map(line).collect()
}
