//! The sheet in which a person gives manual points, adjusts or replaces scores, and comments.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::{Named, number};
use crate::rubric::Rubric;
use crate::sheet::{self, Record, Sheet};
use crate::text;

/// So many faults are listed at once.
const MOST_FAULTS: usize = 20;

/// What a person has entered for one student.
#[derive(Clone, Default, PartialEq)]
pub struct Marks {
    /// By the name of the rubric's manual item.
    pub manual: HashMap<String, f64>,
    pub adjustment: Option<f64>,
    /// Takes the place of all else.
    pub score: Option<f64>,
    pub comment: String,
}

fn headings(rubric: &Rubric) -> Vec<&str> {
    let manual = rubric.manual.keys().map(String::as_str);
    let all = ["id", "student"].into_iter().chain(manual);
    all.chain(["adjustment", "score", "comment"]).collect()
}

/// A sheet to fill in, with a row for each student.
pub fn blank(class: &[Named], rubric: &Rubric) -> Result<Vec<u8>> {
    // Without a byte-order mark, Excel garbles the names.
    let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let headings = headings(rubric);
    table.write_record(
        headings
            .iter()
            .map(|heading| sheet::never_a_formula(heading)),
    )?;
    for Named { student, name, .. } in class {
        let mut cells = [student.key(), name].map(sheet::never_a_formula).to_vec();
        cells.resize(headings.len(), String::new());
        table.write_record(cells)?;
    }
    Ok(table.into_inner()?)
}

/// Each student's marks, in the order of the class. `None` if the sheet has no row for that student.
pub fn read(path: &Path, class: &[Named], rubric: &Rubric) -> Result<Vec<Option<Marks>>> {
    let shown = path.display();
    let file = fs::read(path).with_context(|| format!("cannot read the marks {shown}"))?;
    parse(&file, class, rubric).with_context(|| format!("cannot use the marks {shown}"))
}

fn parse(file: &[u8], class: &[Named], rubric: &Rubric) -> Result<Vec<Option<Marks>>> {
    let sheet = Sheet::read(file, &["id", "student"])?;
    check_header(&sheet.header, rubric).with_context(|| format!("row {}", sheet.header.number))?;
    let register = Register::new(class);
    let mut all = vec![None; class.len()];
    let mut enter = |row: &Record| {
        let marks = marks(&sheet.header, row, rubric)?;
        let is_blank = marks == Marks::default();
        let student = match register.find(&sheet.header, row) {
            // A student who has left the course may keep an empty row.
            Err(_) if is_blank => return Ok(()),
            student => student?,
        };
        match &all[student] {
            Some(earlier) if *earlier != Marks::default() && *earlier != marks && !is_blank => {
                bail!(
                    "{} has marks in an earlier row too. Keep one of them",
                    class[student].name
                )
            }
            Some(_) if is_blank => {}
            _ => all[student] = Some(marks),
        }
        Ok(())
    };
    let faults = sheet.rows.iter().filter_map(|row| {
        let fault = enter(row).err()?;
        Some(format!("\n  row {}: {fault:#}.", row.number))
    });
    let faults: String = faults.take(MOST_FAULTS).collect();
    if !faults.is_empty() {
        bail!("fix these rows, and run this again:{faults}");
    }
    Ok(all)
}

fn check_header(header: &Record, rubric: &Rubric) -> Result<()> {
    let known = headings(rubric);
    for (column, heading) in header
        .texts()
        .enumerate()
        .filter(|(_, text)| !text.is_empty())
    {
        if known
            .iter()
            .all(|own| header.find(own) != header.find(heading))
        {
            bail!(
                "there is no column {heading:?}, only {}. Did you mean {:?}? A manual item must be in the rubric's [manual] table.",
                known.join(", "),
                text::nearest(heading, known.iter().copied())
            );
        }
        if header.find(heading) != Some(column) {
            bail!("the column {heading:?} is there twice. Keep one of them.");
        }
    }
    Ok(())
}

fn cell<'a>(header: &Record, row: &'a Record, heading: &str) -> &'a str {
    header.find(heading).map_or("", |column| row.text(column))
}

fn marks(header: &Record, row: &Record, rubric: &Rubric) -> Result<Marks> {
    let mut cells = row.texts().enumerate();
    if let Some((_, stray)) =
        cells.find(|(column, text)| !text.is_empty() && header.text(*column).is_empty())
    {
        bail!(
            "{stray:?} is under no heading. If it belongs to the cell before it, put both in quotes"
        );
    }
    let points = |heading: &str, least: f64, most: f64| -> Result<Option<f64>> {
        let text = cell(header, row, heading);
        if text.is_empty() {
            return Ok(None);
        }
        let range = format!("{heading} takes {} to {}", number(least), number(most));
        match sheet::number(text, most) {
            Ok(points) if (least - 1e-9..=most + 1e-9).contains(&points) => Ok(Some(points)),
            Ok(_) => bail!("{range}, not {text}"),
            Err(error) => bail!("{range}, and {error}"),
        }
    };
    let mut manual = HashMap::new();
    for (item, &most) in &rubric.manual {
        manual.extend(points(item, 0.0, most)?.map(|points| (item.clone(), points)));
    }
    Ok(Marks {
        manual,
        adjustment: points("adjustment", -rubric.total(), rubric.total())?,
        score: points("score", 0.0, rubric.total())?,
        comment: cell(header, row, "comment").into(),
    })
}

/// Finds the student whom a row means.
struct Register<'a> {
    class: &'a [Named<'a>],
    by_id: HashMap<String, Vec<usize>>,
    by_name: HashMap<String, Vec<usize>>,
}

impl<'a> Register<'a> {
    fn new(class: &'a [Named]) -> Register<'a> {
        let (mut by_id, mut by_name) = (HashMap::new(), HashMap::new());
        let enter = |map: &mut HashMap<String, Vec<usize>>, text: &str, index: usize| {
            let students = map.entry(Register::key(text)).or_default();
            students.extend((!students.contains(&index)).then_some(index));
        };
        for (index, Named { student, name, .. }) in class.iter().enumerate() {
            enter(&mut by_id, student.key(), index);
            for text in [student.key(), &student.name, name] {
                enter(&mut by_name, text, index);
            }
        }
        Register {
            class,
            by_id,
            by_name,
        }
    }

    /// The same for a name as it is, and as the blank sheet has it.
    fn key(text: &str) -> String {
        sheet::id(&text::one_line(text).replace(";'", ";"))
    }

    /// A team's name lists its members.
    fn may_be(&self, student: usize, name: &str) -> bool {
        let namesakes = self.by_name.get(&Register::key(name));
        namesakes.is_some_and(|all| all.contains(&student))
            || self.class[student].name.contains(name)
    }

    fn is_anybodys(&self, name: &str) -> bool {
        (0..self.class.len()).any(|student| self.may_be(student, name))
    }

    fn find(&self, header: &Record, row: &Record) -> Result<usize> {
        let (what, text, map) = match cell(header, row, "id") {
            "" => ("student", cell(header, row, "student"), &self.by_name),
            id => ("id", id, &self.by_id),
        };
        let name = cell(header, row, "student");
        match map.get(&Register::key(text)).map(Vec::as_slice) {
            _ if text.is_empty() => bail!("it names no student. Fill in the id"),
            // One column was sorted without the others, or a member's number was taken for the team's.
            Some(&[only]) if !self.may_be(only, name) && self.is_anybodys(name) => {
                bail!("the id {text:?} is not that of {name:?}. Correct one of the two")
            }
            Some(&[only]) => Ok(only),
            Some(_) => {
                bail!("several submissions have the {what} {text:?}. Give each an id of its own")
            }
            None => bail!(
                "no submission has the {what} {text:?}. Use one from grades.csv, or delete the row"
            ),
        }
    }
}
