//! A term of seeded slips, against small models of Canvas's and Moodle's import.
//!
//! The instructor reads no warning, and imports each upload that a run writes. No cell may ever get a wrong score.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Pid, Signal, kill_process};

use crate::marks::stamps;
use crate::tool::*;

const NAMES: [&str; 5] = ["Ann", "Bob", "Cem", "Dee", "Eli"];
/// On Canvas, the last student is in a group with the one before, who hands in for both.
const TEAMMATE: usize = 4;
const GREETER: &str = "printf 'Welcome to the Ship Sinking Game!\\nDestroy 8 ships before you miss 12 times.\\n\
                       Hide the ships? (y = play mode, n = cheat mode): '";
const FLAGS: [&str; 5] = [
    "--rubric rubric.toml",
    "--marks marks.csv",
    "--column COLUMN",
    "--run 'sh game.sh'",
    "--overwrite",
];

#[derive(Clone, Copy, Default, PartialEq)]
struct HandIn {
    /// A later hand-in has a greater number. Without any, it is 0.
    number: usize,
    works: bool,
}

#[derive(Clone, Default)]
struct Student {
    on_the_platform: HandIn,
    /// The latest hand-in that a finished run was given.
    graded: HandIn,
    /// The row's cells for an adjustment, a score and a stamp, and the hand-in that it was filled for.
    marks: [String; 3],
    marked: HandIn,
    cell: String,
    is_entered_by_hand: bool,
    /// When the cell last changed, in steps of the term.
    modified: usize,
}

struct Term {
    desk: Desk,
    rng: ChaCha8Rng,
    is_moodle: bool,
    students: [Student; 5],
    /// The step of the term.
    clock: usize,
    downloads: Vec<(String, Vec<HandIn>)>,
    exports: Vec<String>,
    imported: usize,
}

impl Student {
    /// The right score out of 20, unless a person must still give it.
    fn due(&self) -> Option<String> {
        let [adjustment, score, _] = &self.marks;
        if self.marked != self.graded && (!adjustment.is_empty() || !score.is_empty()) {
            return None;
        }
        let penalty = adjustment.trim_end_matches('%').parse::<i32>().unwrap_or(0) / 5;
        match self.graded {
            _ if score == "0" => Some("0".into()),
            HandIn { works: true, .. } => Some((20 + penalty).to_string()),
            HandIn { number: 1.., .. } if score == "keep" => Some("0".into()),
            _ => None,
        }
    }
}

impl Term {
    fn hand_in(&mut self, index: usize) {
        if self.is_moodle || index != TEAMMATE {
            // Unless one program works, the tool doubts the command that starts them.
            let works = index == 0 || self.rng.random_bool(0.7);
            self.students[index].on_the_platform = HandIn {
                number: 10 * self.clock + index + 1000,
                works,
            };
        }
    }

    /// Downloads the work of the first student, and of each other by this chance.
    fn download(&mut self, chance: f64) {
        let mut files = Vec::new();
        let mut hand_ins = vec![HandIn::default(); NAMES.len()];
        for (index, student) in self.students.iter().enumerate() {
            let HandIn { number, works } = student.on_the_platform;
            if number > 0 && (index == 0 || self.rng.random_bool(chance)) {
                let (name, id) = (NAMES[index], index + 1);
                let path = match self.is_moodle {
                    true => format!("{name}_{id}_assignsubmission_file/game.sh"),
                    false => format!("{name}_{id}_{number}_game.sh"),
                };
                files.push((
                    path,
                    format!("{} # {number}", if works { GREETER } else { "echo Hello" }),
                ));
                hand_ins[index] = student.on_the_platform;
            }
        }
        let files: Vec<(&str, &[u8])> = files
            .iter()
            .map(|(path, code)| (path.as_str(), code.as_bytes()))
            .collect();
        let name = format!("download-{}.zip", self.downloads.len());
        self.desk.write(&name, zipped(&files));
        self.desk
            .age(&name, 10_000 - 10 * self.downloads.len() as u64);
        self.downloads.push((name, hand_ins));
    }

    fn export(&mut self) {
        let mut sheet = String::from(match self.is_moodle {
            true => "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n",
            false => "Student,ID,Section,Ships (8),Final Exam (9)\nPoints Possible,,,20,200\n",
        });
        for (index, Student { cell, modified, .. }) in self.students.iter().enumerate() {
            let (name, id) = (NAMES[index], index + 1);
            sheet += &match self.is_moodle {
                true => format!("Participant {id},{name},{cell},20,{modified}\n"),
                false => format!("{name},{id},A,{cell},\n"),
            };
        }
        let name = format!("export-{}.csv", self.exports.len());
        self.desk.write(&name, sheet);
        self.exports.push(name);
    }

    /// Days pass before the next run, so every export that there is grows old.
    fn enter_by_hand(&mut self, index: usize) {
        if self.is_moodle || index < TEAMMATE - 1 {
            let student = &mut self.students[index];
            (student.cell, student.is_entered_by_hand, student.modified) =
                ("17".into(), true, self.clock);
            for name in &self.exports {
                self.desk.age(name, 3 * 24 * 60);
            }
        }
    }

    /// Gives a penalty, or a 0 for handing in nothing, or keeps the 0 of a game that fails, or takes the marks away.
    fn mark(&mut self, index: usize) {
        let student = &mut self.students[index];
        if self.is_moodle || index != TEAMMATE {
            student.marks[..2].fill(String::new());
            student.marked = student.graded;
            if student.graded.number == 0 {
                student.marks[1] = "0".into();
            } else if !student.graded.works {
                student.marks[1] = "keep".into();
            } else if self.rng.random_bool(0.8) {
                student.marks[0] = format!("-{}%", 10 * self.rng.random_range(1..5));
            }
        }
        self.save_marks();
    }

    /// Confirms each row that the last run has asked about.
    fn confirm(&mut self, said: &str) {
        for (index, student) in self.students.iter_mut().enumerate() {
            let start = format!("({}): needs_review: Their row", index + 1);
            if let Some(line) = said.lines().find(|line| line.contains(&start)) {
                student.marks[2] = stamps().find(line).unwrap().as_str().into();
                student.marked = student.graded;
            }
        }
        self.save_marks();
    }

    fn save_marks(&self) {
        let mut sheet = String::from("id,adjustment,score,work\n");
        for (index, student) in self.students.iter().enumerate() {
            sheet += &format!("{},{}\n", index + 1, student.marks.join(","));
        }
        self.desk.write("marks.csv", sheet);
    }

    /// A run in which flags are left out, and in which any earlier download or export may be given.
    fn careless_run(&mut self) -> Said {
        let mut words: Vec<String> = FLAGS.map(String::from).into();
        words.retain(|_| self.rng.random_bool(0.5));
        if self.rng.random_bool(0.1) {
            words.retain(|word| !word.starts_with("--marks"));
            words.push("--marks last-week.csv".into());
        }
        let mut any = |count: usize| match self.rng.random_range(0..4) {
            0 => None,
            1 => Some(self.rng.random_range(0..count)),
            _ => Some(count - 1),
        };
        let download = any(self.downloads.len());
        if let Some(index) = any(self.exports.len()) {
            words.push(format!("--gradebook {}", self.exports[index]));
        }
        let signal = [Signal::INT, Signal::TERM, Signal::KILL].get(self.rng.random_range(0..10));
        self.run(download, &words.join(" "), signal.copied())
    }

    fn careful_run(&mut self) -> Said {
        self.export();
        let flags = format!(
            "{} --gradebook {}",
            FLAGS.join(" "),
            self.exports.last().unwrap()
        );
        let said = self.run(Some(self.downloads.len() - 1), &flags, None);
        assert!(said.status < 2, "{}", said.text);
        said
    }

    fn run(&mut self, download: Option<usize>, flags: &str, signal: Option<Signal>) -> Said {
        let (name, hand_ins) = download
            .map(|index| self.downloads[index].clone())
            .unwrap_or_default();
        let flags = flags.replace("COLUMN", if self.is_moodle { "Grade" } else { "Ships" });
        let line = format!("grade {name} --out out {flags}");
        println!("{line}");
        if let Some(signal) = signal {
            let mut command = self.desk.command(&line);
            command
                .env("TMPDIR", self.desk.path("scratch"))
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            let mut tool = command.spawn().unwrap();
            std::thread::sleep(Duration::from_millis(self.rng.random_range(0..150)));
            kill_process(Pid::from_child(&tool), signal).unwrap();
            tool.wait().unwrap();
            self.upload();
        }
        let said = self.desk.run(&line);
        println!("{}", said.text);
        if said.status < 2 {
            for (student, hand_in) in self.students.iter_mut().zip(hand_ins) {
                if hand_in.number > student.graded.number {
                    student.graded = hand_in;
                }
            }
            self.import();
        }
        said
    }

    /// The rows of the upload by the students' indexes. They must agree with `grades.csv`.
    fn upload(&self) -> BTreeMap<usize, Row> {
        let mut upload = BTreeMap::new();
        let Ok(mut table) = csv::Reader::from_path(self.desk.path("out/gradebook.csv")) else {
            return upload;
        };
        let grades = self.desk.rows();
        for row in table.deserialize::<Row>().map(Result::unwrap) {
            let (id, cell) = match self.is_moodle {
                true => (&row["Identifier"]["Participant ".len()..], &row["Grade"]),
                false => (row["ID"].as_str(), &row["Ships (8)"]),
            };
            assert_eq!(row.len(), 4, "{row:?}");
            let graded = grades.iter().find(|graded| graded["id"] == id).unwrap();
            assert_eq!(*cell, (2.0 * score(graded)).to_string());
            upload.insert(id.parse::<usize>().unwrap() - 1, row);
        }
        upload
    }

    fn import(&mut self) {
        self.clock += 1;
        for (index, row) in self.upload() {
            let student = &mut self.students[index];
            let cell = row.get("Grade").or(row.get("Ships (8)")).unwrap();
            assert_eq!(Some(cell), student.due().as_ref(), "{}", NAMES[index]);
            assert!(!student.is_entered_by_hand, "{}", NAMES[index]);
            // Moodle skips a row whose record is newer than the worksheet. Canvas passes a score on to the group.
            let is_skipped =
                self.is_moodle && row["Last modified (grade)"] != student.modified.to_string();
            if !is_skipped && student.cell != *cell {
                (student.cell, student.modified) = (cell.clone(), self.clock);
                self.imported += 1;
                if !self.is_moodle && index + 1 == TEAMMATE {
                    self.students[TEAMMATE].cell = cell.clone();
                }
            }
        }
    }
}

fn play(seed: u64) {
    let mut term = Term {
        desk: Desk::new(),
        rng: ChaCha8Rng::seed_from_u64(seed),
        is_moodle: seed % 2 == 1,
        students: Default::default(),
        clock: 1,
        downloads: Vec::new(),
        exports: Vec::new(),
        imported: 0,
    };
    println!("The seed is {seed}.");
    fs::create_dir(term.desk.path("scratch")).unwrap();
    term.desk
        .write("rubric.toml", "assignment = 'game'\n[points]\nwelcome = 10");
    term.desk.write(
        "last-week.csv",
        "id,adjustment,work\n1,-90%,w0a0a0a\n2,,w1b1b1b\n",
    );
    (0..2).for_each(|index| term.hand_in(index));
    term.download(1.0);
    term.save_marks();
    let mut said = term.careful_run();
    for _ in 0..25 {
        term.clock += 1;
        let index = term.rng.random_range(0..NAMES.len());
        match term.rng.random_range(0..10) {
            0..4 => {
                term.hand_in(index);
                term.download(0.7);
            }
            4..7 => term.mark(index),
            7..9 => term.confirm(&said.text),
            _ => term.enter_by_hand(index),
        }
        if term.rng.random_bool(0.5) {
            term.export();
        }
        if term.rng.random_bool(0.7) {
            said = term.careless_run();
        }
    }

    term.download(1.0);
    said = term.careful_run();
    term.confirm(&said.text);
    for index in 0..NAMES.len() {
        if term.students[index].due().is_none() {
            term.mark(index);
        }
    }
    term.careful_run().has(0, &[]);
    assert!(term.imported > 2);
    for (index, student) in term.students.iter().enumerate() {
        let of_the_group = if index == TEAMMATE && !term.is_moodle {
            &term.students[index - 1]
        } else {
            student
        };
        let expected = if student.is_entered_by_hand {
            Some("17".into())
        } else {
            of_the_group.due()
        };
        // A score that was sent for marks which have since been taken away stays, and is listed.
        if let Some(expected) = expected {
            assert_eq!(student.cell, expected, "{}", NAMES[index]);
        }
    }
}

#[test]
fn no_slip_puts_a_wrong_score_into_canvas_or_moodle() {
    (0..2).for_each(play);
}

#[test]
#[ignore = "it plays many more terms"]
fn no_slip_does_in_many_more_terms() {
    (2..24).for_each(play);
}
