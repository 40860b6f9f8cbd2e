//! `index.html`: the whole class on one page that needs no other file, and runs no script.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use minijinja::{Environment, Value, context};

use super::lines::{Line, Lines, Style};
use super::outcome::{Outcome, Status};
use super::phrases::number;
use super::row::Row;
use super::{causes, reviews, summary};
use crate::files::Files;
use crate::rubric::Rubric;
use crate::text;

pub struct Overview {
    templates: Environment<'static>,
    /// Each student's section waits in this folder, so that memory does not grow with the class.
    drafts: PathBuf,
}

impl Overview {
    pub fn new(drafts: PathBuf) -> Result<Overview> {
        let mut templates = Environment::new();
        // The names end in .html, which makes the templates escape every value.
        templates.add_template("class.html", include_str!("class.html"))?;
        templates.add_template("student.html", include_str!("student.html"))?;
        templates.add_template("overview.css", include_str!("overview.css"))?;
        Ok(Overview { templates, drafts })
    }

    /// Prepares one student's section.
    pub fn add(
        &self,
        row: &Row,
        letter: &Lines,
        outcome: &Outcome,
        rubric: &Rubric,
        sources: &Files,
    ) -> Result<()> {
        let mut causes = Vec::new();
        for cause in causes::all(outcome, rubric) {
            let names: Vec<&str> = cause.checks.iter().map(|check| check.name).collect();
            causes.push(context! {
                checks => names.join(", "),
                detail => styled(&cause.explained(usize::MAX, 1)),
                log => text::printable(&cause.failure.log),
            });
        }
        let mut files = Vec::new();
        for (path, bytes) in sources {
            let code = text::printable(&text::decode(bytes));
            let lines: Value = code.lines().collect();
            files.push(context! { path => text::one_line(path), lines });
        }
        let template = self.templates.get_template("student.html")?;
        let section = template.render(context! {
            student => describe(row),
            total => number(rubric.total()),
            feedback => styled(letter),
            causes,
            notes => reviews::preface(outcome).to_string(),
            sources => files,
        })?;
        let path = self.section(row);
        fs::write(&path, section).with_context(|| format!("cannot write {}", path.display()))
    }

    fn section(&self, row: &Row) -> PathBuf {
        self.drafts.join(format!("{}.html", row.named.file_name))
    }

    /// The whole page, in a file without a name. Every row must have been added.
    pub fn page(&self, rows: &[Row], rubric: &Rubric, notes: &[String]) -> Result<File> {
        let mut page = tempfile::tempfile_in(&self.drafts)?;
        let top = self.templates.get_template("class.html")?;
        writeln!(page, "{}", top.render(class(rows, rubric, notes))?)?;
        let mut by_name: Vec<&Row> = rows.iter().collect();
        by_name.sort_by_cached_key(|row| row.named.name.to_lowercase());
        for row in by_name {
            // The style sheet sorts by this. While manual points are missing, the checks' points stand in.
            let score = row.score.or(row.for_checks());
            let rank = score.map_or(-1.0, |score| (1e6 * score / rubric.total()).round());
            let section = fs::read_to_string(self.section(row))?;
            writeln!(page, "<div style=\"--rank: {rank}\">{section}</div>")?;
        }
        writeln!(page, "</div>\n</body>\n</html>")?;
        page.rewind()?;
        Ok(page)
    }
}

/// All that stands above the students' sections.
fn class(rows: &[Row], rubric: &Rubric, notes: &[String]) -> Value {
    // Until every student is marked, only the checks' points can be compared.
    let is_marked = summary::unmarked(rows).is_none();
    let (mut scores, total): (Vec<f64>, f64) = if is_marked {
        (
            rows.iter().filter_map(|row| row.score).collect(),
            rubric.total(),
        )
    } else {
        (
            rows.iter().filter_map(Row::for_checks).collect(),
            rubric.for_checks(),
        )
    };
    scores.sort_by(f64::total_cmp);
    let mut lists = Vec::new();
    for list in summary::attention(rows, rubric) {
        let mut lines = Vec::new();
        for (row, why) in list.students {
            lines.push(context! { student => describe(row), why => text::one_line(&why) });
        }
        lists.push(context! { title => list.title, lines });
    }
    context! {
        assignment => rubric.assignment.name,
        count => text::counted(rows.len(), "submission"),
        is_marked,
        total => number(total),
        has_scores => !scores.is_empty(),
        mean => number(scores.iter().sum::<f64>() / scores.len() as f64),
        median => number(median(&scores)),
        notes => notes.to_vec(),
        lists,
        bars => histogram(&scores, total),
        failed => failed_checks(rows, rubric),
    }
}

fn median(sorted: &[f64]) -> f64 {
    match sorted.len() {
        0 => 0.0,
        count => (sorted[(count - 1) / 2] + sorted[count / 2]) / 2.0,
    }
}

/// Each line with the class that gives its colour. Sentences are whole again, since a page breaks its own.
fn styled(lines: &Lines) -> Vec<Value> {
    let mut joined: Vec<Line> = Vec::new();
    for line in &lines.all {
        match joined.last_mut() {
            Some(last) if line.style == Style::Continued => {
                last.text += &format!(" {}", line.text.trim());
            }
            _ => joined.push(line.clone()),
        }
    }
    let mut values = Vec::new();
    for Line { style, text } in joined {
        let class = match style {
            Style::Title => "title",
            Style::Expected => "expected",
            Style::Actual => "actual",
            _ => "",
        };
        values.push(context! { text, class });
    }
    values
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

/// A bar for each tenth of the total, and one of its own for full marks.
fn histogram(scores: &[f64], total: f64) -> Vec<Value> {
    let mut counts = [0; 11];
    for score in scores {
        // A score right on a border must not fall below it by a rounding error.
        let tenths = (10.0 * score / total + 1e-9) as usize;
        counts[tenths.min(10)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    let mut bars = Vec::new();
    for (tenths, count) in counts.into_iter().enumerate() {
        bars.push(context! { percent => 10 * tenths, count, height => 100 * count / tallest });
    }
    bars
}

/// Who failed each check. The checks that most students failed come first.
fn failed_checks(rows: &[Row], rubric: &Rubric) -> Vec<Value> {
    let mut graded: Vec<&Row> = rows.iter().collect();
    graded.retain(|row| row.status == Status::Graded && row.for_checks().is_some());
    let mut failed = Vec::new();
    for (index, check) in rubric.checks.iter().enumerate() {
        let who = graded.iter().filter(|row| row.points[index] == Some(0.0));
        let students: Vec<Value> = who.map(|row| describe(row)).collect();
        if !students.is_empty() {
            failed.push((check, students));
        }
    }
    failed.sort_by_key(|(_, students)| Reverse(students.len()));
    let mut values = Vec::new();
    for (check, students) in failed {
        let share = format!("{} of {}", students.len(), graded.len());
        values.push(context! { name => check.name, rule => rubric.rule(check), share, students });
    }
    values
}
