//! `index.html`: the whole class on one page that needs no other file.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use minijinja::{Environment, Value, context};

use super::summary;
use crate::class::scores::copies;
use crate::class::scores::row::{self, Row};
use crate::course::Rubric;
use crate::feedback::causes;
use crate::feedback::lines::{Line, Lines, Style};
use crate::feedback::outcome::{Outcome, Status};
use crate::feedback::phrases::number;
use crate::feedback::reviews;
use crate::files::{self, Files, text};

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
        templates.add_template("end.html", include_str!("end.html"))?;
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
            let mut failed = names.clone();
            failed.retain(|name| !cause.untried.contains(name));
            causes.push(context! {
                failed => failed.join(", "),
                untried => cause.untried.join(", "),
                parts => names.join(" "),
                detail => styled(&cause.explained(usize::MAX)),
                log => text::printable(&cause.failure.log),
            });
        }
        let mut files = Vec::new();
        for (path, bytes) in sources {
            let code = text::printable(&text::decode(bytes));
            files.push(context! { path => text::one_line(path), part => part_for(path), code });
        }
        let template = self.templates.get_template("student.html")?;
        let section = template.render(context! {
            student => describe(row),
            total => number(rubric.total()),
            is_low => row.low_score(rubric).is_some(),
            marks => marks_so_far(row, rubric),
            how_to_settle => summary::how_to_settle(row),
            rank => rank(row, rubric),
            plain_name => text::one_line(&row.named.sort_key()),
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
        // The browser runs only a script that has this nonce, so it runs none that a student has written.
        let names: String = rows
            .iter()
            .map(|row| row.named.shown() + &row.cause)
            .collect();
        let nonce = files::fingerprint(&names, &Files::new());
        writeln!(page, "{}", top.render(class(rows, rubric, notes, &nonce))?)?;
        for row in by_name(rows) {
            writeln!(page, "{}", fs::read_to_string(self.section(row))?)?;
        }
        let end = self.templates.get_template("end.html")?;
        writeln!(page, "{}", end.render(context! { nonce })?)?;
        page.rewind()?;
        Ok(page)
    }
}

fn by_name<'a>(rows: &'a [Row]) -> Vec<&'a Row<'a>> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_cached_key(|row| row.named.sort_key());
    rows
}

/// What "Lowest first" goes by. No mark changes it, so the student keeps their place while they are marked.
fn rank(row: &Row, rubric: &Rubric) -> f64 {
    let passed = rubric
        .checks
        .iter()
        .filter(|check| !row.failed.contains(&check.name));
    passed.map(|check| check.points).sum()
}

/// The word by which a link names a student's file, since a path may have any sign in it.
fn part_for(path: &str) -> String {
    files::fingerprint(path, &Files::new())
}

/// The points that a person has entered, such as `style 15`.
fn marks_so_far(row: &Row, rubric: &Rubric) -> Vec<String> {
    let mut marks = Vec::new();
    if row.marks.score.is_some() {
        marks.push("score set by hand".into());
    }
    for check in &rubric.checks {
        if let Some(&points) = row.marks.overturned.get(check.name) {
            marks.push(format!("{} set by hand to {}", check.name, number(points)));
        }
    }
    for item in rubric.manual.keys() {
        if let Some(&points) = row.marks.manual.get(item) {
            marks.push(format!("{item} {}", number(points)));
        }
    }
    if let Some(points) = row.marks.adjustment {
        marks.push(format!("adjustment {}", number(points)));
    }
    marks
}

/// All that stands above the students' sections.
fn class(rows: &[Row], rubric: &Rubric, notes: &[String], nonce: &str) -> Value {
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
    for mut list in summary::attention(rows, rubric) {
        list.students
            .sort_by_cached_key(|(row, _)| row.named.sort_key());
        let mut lines = Vec::new();
        for (row, why) in list.students {
            lines.push(context! { student => describe(row), why => text::one_line(&why) });
        }
        lists.push(context! { title => list.title, lines });
    }
    let mut groups = Vec::new();
    for group in row::copies_among(rows) {
        let mut paths = Vec::from_iter(group.paths);
        paths.sort_by_cached_key(|&(index, _)| rows[index].named.sort_key());
        let mut copies = Vec::new();
        for (index, path) in paths {
            copies.push(context! { student => describe(&rows[index]), part => part_for(path) });
        }
        groups.push(context! { files => text::one_line(&group.files), copies });
    }
    // A note of several lines says what is held back, and then what the instructor must do.
    let (notices, notes): (Vec<_>, Vec<_>) = notes.iter().partition(|note| note.contains('\n'));
    context! {
        nonce,
        copies_title => copies::TITLE,
        groups,
        assignment => rubric.assignment.name,
        count => text::counted(rows.len(), "student"),
        is_marked,
        total => number(total),
        counted => scores.len(),
        are_all_counted => scores.len() == rows.len(),
        mean => number(scores.iter().sum::<f64>() / scores.len() as f64),
        median => number(median(&scores)),
        notices => Value::from_iter(notices.into_iter().map(|text| note(text))),
        notes => Value::from_iter(notes.into_iter().map(|text| note(text))),
        lists,
        bars => histogram(&scores, total),
        failed => failed_checks(rows, rubric),
    }
}

/// A note's words, and the command at its end if it has one.
fn note(text: &str) -> Value {
    let (words, command) = text.split_once("\n    ").unwrap_or((text, ""));
    // Each name is a piece of its own, so that a name in a right-to-left script does not reverse the list.
    context! { pieces => Value::from_iter(words.split_inclusive([';', ':'])), command }
}

fn median(sorted: &[f64]) -> f64 {
    match sorted.len() {
        0 => 0.0,
        count => (sorted[(count - 1) / 2] + sorted[count / 2]) / 2.0,
    }
}

/// Each line with the class that gives its colour. Wrapped sentences are joined again, since the browser wraps them itself.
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
    // The lines of a difference form a block, which scrolls as one, so that its lines stay aligned.
    let mut blocks = Vec::new();
    for block in joined.chunk_by(|one, next| is_aligned(one) == is_aligned(next)) {
        let mut lines = Vec::new();
        for Line { style, text } in block {
            let class = match style {
                Style::Title => "title",
                Style::Expected => "expected",
                Style::Actual => "actual",
                _ => "",
            };
            lines.push(context! { text, class });
        }
        blocks.push(context! { lines, is_a_difference => is_aligned(&block[0]) });
    }
    blocks
}

/// The lines of a difference start with a margin or a sign. The sentence above them may be broken like any other.
fn is_aligned(line: &Line) -> bool {
    line.style.is_of_a_difference() && !line.text.starts_with(char::is_alphabetic)
}

fn describe(row: &Row) -> Value {
    let student = &row.named.student;
    let name = if row.named.name.is_empty() {
        &student.id
    } else {
        &row.named.name
    };
    context! {
        name => text::one_line(name),
        id => text::one_line(student.key()),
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

/// Lists who lacks some or all of each check's points. The checks that most students failed come first.
/// A student for whom a check could not be tried has not failed it, and is listed apart.
fn failed_checks(rows: &[Row], rubric: &Rubric) -> Vec<Value> {
    let mut graded = by_name(rows);
    graded.retain(|row| row.status_by_the_checks == Status::Graded);
    let mut checks = Vec::new();
    for (index, check) in rubric.checks.iter().enumerate() {
        let (mut failed, mut untried) = (Vec::new(), Vec::new());
        for row in &graded {
            if row.points[index].is_none_or(|points| points >= check.points) {
                continue;
            }
            if row.untried.contains(&check.name) {
                untried.push(describe(row));
            } else {
                failed.push(describe(row));
            }
        }
        if !failed.is_empty() || !untried.is_empty() {
            let count = failed.len();
            let entry = context! {
                name => check.name,
                rule => rubric.rule(check),
                share => format!("{count} of {}", graded.len()),
                untried_count => untried.len(),
                failed,
                untried,
            };
            checks.push((count, entry));
        }
    }
    checks.sort_by_key(|(count, _)| Reverse(*count));
    checks.into_iter().map(|(_, entry)| entry).collect()
}
