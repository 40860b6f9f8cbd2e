//! `index.html`: the whole class on one page that needs no other file, and runs no script.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use minijinja::{Environment, Value, context};

use super::{Row, feedback, number, summary};
use crate::files::Files;
use crate::model::{Assessment, Check, Status};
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
        templates.add_template("overview.css", include_str!("overview.css"))?;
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
            let code = text::printable(&text::decode(bytes));
            context! { path => text::one_line(path), lines => code.lines().collect::<Value>() }
        };
        let section = self
            .templates
            .get_template("student.html")?
            .render(context! {
                student => describe(row),
                total => number(rubric.total()),
                feedback => coloured(&feedback::letter(row, assessment, rubric)),
                causes => feedback::groups(assessment, rubric).iter().map(cause).collect::<Value>(),
                notes => text::printable(&assessment.notes.join("\n\n")),
                sources => sources.iter().map(source).collect::<Value>(),
            })?;
        Ok(fs::write(
            self.sections.join(&row.named.file_name),
            section,
        )?)
    }

    pub fn write(
        &self,
        page: &Path,
        rows: &[Row],
        rubric: &Rubric,
        notes: &[String],
    ) -> Result<()> {
        let mut file = BufWriter::new(File::create(page)?);
        let top = self.templates.get_template("class.html")?;
        writeln!(file, "{}", top.render(class(rows, rubric, notes))?)?;
        let mut by_name: Vec<&Row> = rows.iter().collect();
        by_name.sort_by_cached_key(|row| row.named.name.to_lowercase());
        for row in by_name {
            // The style sheet sorts by this. While manual points are missing, the checks' points stand in.
            let score = row.score.or(row.for_checks());
            let rank = score.map_or(-1.0, |score| (1e6 * score / rubric.total()).round());
            let section = fs::read_to_string(self.sections.join(&row.named.file_name))?;
            writeln!(file, "<div style=\"--rank: {rank}\">{section}</div>")?;
        }
        writeln!(file, "</div>\n</body>\n</html>")?;
        Ok(file.flush()?)
    }
}

impl Drop for Overview {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.sections);
    }
}

/// All that stands above the students' sections.
fn class(rows: &[Row], rubric: &Rubric, notes: &[String]) -> Value {
    // Until every student is marked, only the checks' points can be compared.
    let is_marked = summary::unmarked(rows).is_none();
    let total = if is_marked {
        rubric.total()
    } else {
        rubric.for_checks()
    };
    let score = |row: &Row| {
        if is_marked {
            row.score
        } else {
            row.for_checks()
        }
    };
    let mut scores: Vec<f64> = rows.iter().filter_map(score).collect();
    scores.sort_by(f64::total_cmp);
    let middle =
        &scores[scores.len().saturating_sub(1) / 2..scores.len().min(scores.len() / 2 + 1)];
    let mean = |scores: &[f64]| number(scores.iter().sum::<f64>() / scores.len().max(1) as f64);
    let list = |list: summary::Attention| {
        let line = |(row, why): &(&Row, String)| context! { student => describe(row), why => text::one_line(why) };
        context! { title => list.title, lines => list.students.iter().map(line).collect::<Value>() }
    };
    context! {
        assignment => rubric.assignment.to_string(),
        count => text::counted(rows.len(), "submission"),
        is_marked,
        total => number(total),
        has_scores => !scores.is_empty(),
        mean => mean(&scores),
        median => mean(middle),
        notes => notes.iter().map(String::as_str).collect::<Value>(),
        lists => summary::attention(rows, rubric).into_iter().map(list).collect::<Value>(),
        bars => histogram(&scores, total),
        failed => failed_checks(rows, rubric),
    }
}

/// The lines of some feedback, each with the class that gives its colour.
fn coloured(feedback: &str) -> Value {
    let classes = [("  - ", "expected"), ("  + ", "actual"), ("== ", "title")];
    let line = |text: &str| {
        let class = classes
            .iter()
            .find(|(start, _)| text.starts_with(start) || text == start.trim_end());
        context! { text, class => class.map_or("", |(_, class)| class) }
    };
    let feedback = text::unwrapped(feedback);
    feedback.trim_end().lines().map(line).collect()
}

/// A cause at full length, with the whole log of its run.
fn cause(group: &feedback::Group) -> Value {
    let names: Vec<&str> = group.checks.iter().map(|check| check.name).collect();
    context! {
        checks => names.join(", "),
        detail => coloured(&group.detail(usize::MAX)),
        log => text::printable(&group.failure.log),
    }
}

fn describe(row: &Row) -> Value {
    let student = row.named.student;
    let name = if row.named.name.is_empty() {
        &student.id
    } else {
        &row.named.name
    };
    context! {
        name => text::one_line(name),
        id => text::one_line(&student.id),
        late => student.is_late,
        status => row.status.name(),
        score => row.score.map(number),
        for_checks => row.for_checks().map(number),
        anchor => row.named.file_name.replace(' ', "."),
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
        context! { percent => 10 * tenth, count, height => 100 * count / tallest }
    };
    counts.into_iter().enumerate().map(bar).collect()
}

/// Who failed each check. The checks that most students failed come first.
fn failed_checks(rows: &[Row], rubric: &Rubric) -> Value {
    let graded = rows.iter().filter(|row| row.status == Status::Graded);
    let graded: Vec<(&Row, &Vec<f64>)> = graded
        .filter_map(|row| Some((row, row.points.as_ref()?)))
        .collect();
    let who = |index: usize| -> Vec<&Row> {
        let failed = graded.iter().filter(|(_, points)| points[index] == 0.0);
        failed.map(|(row, _)| *row).collect()
    };
    let mut failed: Vec<(&Check, Vec<&Row>)> = rubric
        .checks
        .iter()
        .zip((0..rubric.checks.len()).map(who))
        .collect();
    failed.retain(|(_, students)| !students.is_empty());
    failed.sort_by_key(|(_, students)| Reverse(students.len()));
    let line = |(check, students): (&Check, Vec<&Row>)| {
        context! {
            name => check.name,
            rule => check.rule,
            share => format!("{} of {}", students.len(), graded.len()),
            students => students.into_iter().map(describe).collect::<Value>(),
        }
    };
    failed.into_iter().map(line).collect()
}
