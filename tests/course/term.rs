//! A term of seeded events and slips, against small models of Canvas's and Moodle's import.
//!
//! The instructor reads no warning, and imports most uploads. They answer a question only if they meant the change.
//! No cell may ever get a wrong score, and the scores must always follow from the visible files alone.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustix::process::{Pid, Signal, kill_process};

use crate::tool::*;

const NAMES: [&str; 5] = ["Ann", "Bob", "Cem", "Dee", "Eli"];
/// On Canvas, the last student is in a group with the one before, who hands in for both.
const TEAMMATE: usize = 4;
pub const GREETER: &str = "printf 'Welcome to the Ship Sinking Game!\\nDestroy 8 ships before you miss 12 times.\\n\
                           Hide the ships? (y = play mode, n = cheat mode): '";
const SETTINGS: [&str; 3] = [
    "--rubric rubric.toml",
    "--marks marks.csv",
    "--run 'sh game.sh'",
];

/// Each program has a number of its own, and works unless that number ends in 9. The number 0 is no program.
type Program = usize;

#[derive(Clone, Default)]
struct Student {
    /// What the student has handed in on the platform, each with the number of its attempt.
    attempts: Vec<(usize, Program)>,
    /// The hand-ins that the instructor has let into the folder.
    taken: Vec<Program>,
    /// The adjustment and the score that the instructor has entered, by the program that they looked at.
    marks: BTreeMap<Program, [String; 2]>,
    cell: String,
    /// The scores that imports have put into the cell.
    imported: Vec<String>,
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
    /// For each download, the attempt and the program of each student who is in it.
    downloads: Vec<BTreeMap<usize, (usize, Program)>>,
    exports: usize,
}

impl Student {
    fn counting(&self) -> Program {
        self.taken.last().copied().unwrap_or(0)
    }

    /// The right score out of 20, unless a person must still give it.
    fn due(&self) -> Option<String> {
        let program = self.counting();
        let [adjustment, score] = self.marks.get(&program).cloned().unwrap_or_default();
        let is_judged = |[adjustment, score]: &[String; 2]| !adjustment.is_empty() || score == "0";
        if !self.marks.get(&program).is_some_and(is_judged) && self.marks.values().any(is_judged) {
            return None;
        }
        let penalty = adjustment.trim_end_matches('%').parse::<i32>().unwrap_or(0) / 5;
        match score.as_str() {
            "0" | "keep" => Some("0".into()),
            _ if program == 0 || program % 10 == 9 => None,
            _ => Some((20 + penalty).to_string()),
        }
    }
}

impl Term {
    /// The student hands in a new program, or goes back to their first.
    fn hand_in(&mut self, index: usize) {
        if !self.is_moodle && index == TEAMMATE {
            return;
        }
        let attempt = 1000 + 10 * self.clock + index;
        let attempts = &mut self.students[index].attempts;
        // Unless one program works, the tool doubts the command that starts them.
        let works = index == 0 || self.rng.random_bool(0.7);
        let program = match attempts.first() {
            Some(&(_, first)) if self.rng.random_bool(0.3) => first,
            _ => 10 * attempt + if works { 0 } else { 9 },
        };
        attempts.push((attempt, program));
    }

    /// Downloads each student's latest attempt by this chance. The first student's is always there.
    fn download(&mut self, chance: f64) {
        let mut files = Vec::new();
        let mut contents = BTreeMap::new();
        for (index, student) in self.students.iter().enumerate() {
            if let Some(&(attempt, program)) = student.attempts.last()
                && (index == 0 || self.rng.random_bool(chance))
            {
                let (name, id) = (NAMES[index], index + 1);
                let path = match self.is_moodle {
                    true => format!("{name}_{id}_assignsubmission_file/game.sh"),
                    false => format!("{name}_{id}_{attempt}_game.sh"),
                };
                let code = if program % 10 == 9 {
                    "echo Hello"
                } else {
                    GREETER
                };
                files.push((path, format!("{code} # {program}")));
                contents.insert(index, (attempt, program));
            }
        }
        let files: Vec<(&str, &[u8])> = files
            .iter()
            .map(|(path, code)| (path.as_str(), code.as_bytes()))
            .collect();
        let name = format!("download-{}.zip", self.downloads.len());
        self.desk.write(&name, zipped(&files));
        self.desk.age(&name, self.rng.random_range(0..10_000));
        self.downloads.push(contents);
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
        self.desk
            .write(&format!("export-{}.csv", self.exports), sheet);
        self.exports += 1;
    }

    /// A person enters a score of their own, or sets the cell back after a regrade. Then hours pass.
    fn enter_by_hand(&mut self, index: usize) {
        if self.is_moodle || index < TEAMMATE - 1 {
            let student = &mut self.students[index];
            student.cell = match &student.imported[..] {
                [.., earlier, latest] if student.due().as_ref() == Some(latest) => earlier.clone(),
                _ => "17".into(),
            };
            (student.is_entered_by_hand, student.modified) = (true, self.clock);
            for number in 0..self.exports {
                self.desk.age(&format!("export-{number}.csv"), 61);
            }
        }
    }

    /// Fills the row that the tool has made for the student's hand-in. Nobody types a row or a stamp.
    fn mark(&mut self, index: usize) {
        let student = &mut self.students[index];
        // A score that a person has set back is theirs only while the folder's own stays the same.
        if (!self.is_moodle && index == TEAMMATE) || student.is_entered_by_hand {
            return;
        }
        let marks = match student.counting() {
            0 => ["".into(), "0".into()],
            program if program % 10 == 9 => ["0%".into(), "keep".into()],
            _ => [format!("-{}%", 10 * self.rng.random_range(0..5)), "".into()],
        };
        let about = format!(
            "out/hand-ins/{}_{}/{}/hand-in.json",
            NAMES[index],
            index + 1,
            student.taken.len()
        );
        let about = fs::read_to_string(self.desk.path(&about)).unwrap_or_default();
        let stamp = crate::marks::stamps()
            .find(&about)
            .map_or("nothing", |found| found.as_str());
        let start = format!("{},{},", index + 1, NAMES[index]);
        let sheet = self.desk.read("marks.csv");
        let mut rows = sheet.lines();
        if let Some(row) = rows.find(|row| row.starts_with(&start) && row.ends_with(stamp)) {
            self.desk.edit(
                "marks.csv",
                row,
                &format!("{start}{},,{stamp}", marks.join(",")),
            );
            student.marks.insert(student.counting(), marks);
        }
    }

    /// The instructor goes back to the hand-in before.
    fn delete_a_hand_in(&mut self, index: usize) {
        let student = &mut self.students[index];
        if student.taken.len() > 1 && !student.is_entered_by_hand {
            let name = format!(
                "out/hand-ins/{}_{}/{}",
                NAMES[index],
                index + 1,
                student.taken.len()
            );
            fs::remove_dir_all(self.desk.path(&name)).unwrap();
            student.taken.pop();
        }
    }

    fn copy_the_folder(&self) {
        self.desk.copy("out", "copy");
        fs::remove_dir_all(self.desk.path("out")).unwrap();
        fs::rename(self.desk.path("copy"), self.desk.path("out")).unwrap();
    }

    /// A run in which flags are left out, in which any earlier download or export may be given, and which may be killed.
    fn careless_run(&mut self) {
        let mut words: Vec<String> = SETTINGS.map(String::from).into();
        words.retain(|_| self.rng.random_bool(0.5));
        let mut any = |count: usize| match self.rng.random_range(0..4) {
            0 => None,
            1 => Some(self.rng.random_range(0..count)),
            _ => Some(count - 1),
        };
        let download = any(self.downloads.len());
        words.extend(any(self.exports).map(|number| format!("--gradebook export-{number}.csv")));
        let slip = match self.rng.random_range(0..20) {
            0 => "--marks last-week.csv",
            1 if !self.is_moodle => "--column 'Final Exam'",
            _ => "",
        };
        let line = line(download, &format!("{} {slip}", words.join(" ")));
        if !slip.is_empty() {
            self.desk.run(&line).has(2, &[]);
            return;
        }
        if let Some(&signal) =
            [Signal::INT, Signal::TERM, Signal::KILL].get(self.rng.random_range(0..10))
        {
            let mut command = self.desk.command(&line);
            command.env("TMPDIR", self.desk.path("scratch"));
            let mut tool = command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            std::thread::sleep(Duration::from_millis(self.rng.random_range(0..150)));
            kill_process(Pid::from_child(&tool), signal).unwrap();
            tool.wait().unwrap();
            self.upload();
        }
        self.run(download, &line);
        if self.rng.random_bool(0.8) {
            self.import();
        }
    }

    fn careful_run(&mut self) -> Said {
        self.export();
        let column = if self.is_moodle { "Grade" } else { "Ships" };
        let flags = format!(
            "{} --gradebook export-{}.csv --column {column}",
            SETTINGS.join(" "),
            self.exports - 1
        );
        let download = Some(self.downloads.len() - 1);
        let mut said = self.run(download, &line(download, &flags));
        // A regrade that was never imported is sent again, unless a person has set the cell back.
        let ours = self
            .students
            .iter()
            .enumerate()
            .filter(|(_, student)| !student.is_entered_by_hand);
        let ids: Vec<String> = ours.map(|(index, _)| (index + 1).to_string()).collect();
        if said.text.contains("from before the regrade") {
            said = self.run(
                download,
                &line(download, &format!("{flags} --overwrite={}", ids.join(","))),
            );
        }
        self.import();
        said
    }

    /// Runs the line, and answers its questions: the instructor takes work if it is the student's latest, and confirms a regrade.
    fn run(&mut self, download: Option<usize>, line: &str) -> Said {
        let contents = download
            .map(|index| self.downloads[index].clone())
            .unwrap_or_default();
        let mut said = self.say(line);
        let mut line = line.to_string();
        let mut skipped = Vec::new();
        if said.text.contains("may have handed in again") {
            for (index, attempt) in &contents {
                let student = &self.students[*index];
                let is_latest = student.attempts.last() == Some(attempt);
                let is_asked = said.text.contains(&format!("({}): this", index + 1));
                if is_asked && is_latest && !student.is_entered_by_hand {
                    line += &format!(" --take {}", index + 1);
                } else if is_asked {
                    line += &format!(" --skip {}", index + 1);
                    skipped.push(*index);
                }
            }
            said = self.say(&line);
        }
        if said.status == 2 {
            said.has(2, &["The upload would change these scores"]);
            assert!(!said.text.contains("--drop-marks") && !said.text.contains("--lower"));
            said = self.say(said.suggestion());
        }
        assert!(said.status < 2);
        for (index, student) in self.students.iter_mut().enumerate() {
            let kept = |number| {
                self.desk.path(&format!(
                    "out/hand-ins/{}_{}/{number}",
                    NAMES[index],
                    index + 1
                ))
            };
            if kept(student.taken.len() + 1).exists() {
                let (_, program) = contents[&index];
                let is_wanted = line.contains(&format!("--take {}", index + 1));
                assert!(is_wanted || student.taken.is_empty() || student.counting() == program);
                assert!(!skipped.contains(&index));
                student.taken.push(program);
            }
        }
        self.see_that_the_files_decide();
        said
    }

    fn say(&self, line: &str) -> Said {
        let said = self.desk.run(line);
        println!("$ {line}\n{}", said.text);
        said
    }

    /// The scores are the model's, and a new folder with only the settings and the hand-ins gives them too.
    fn see_that_the_files_decide(&self) {
        let scores = |folder: &str| {
            let table = csv::Reader::from_path(self.desk.path(&format!("{folder}/grades.csv")));
            let rows: Vec<Row> = table.unwrap().deserialize().map(Result::unwrap).collect();
            BTreeMap::from_iter(
                rows.iter()
                    .map(|row| (row["id"].clone(), row["score"].clone())),
            )
        };
        let own = scores("out");
        for (index, student) in self.students.iter().enumerate() {
            let score = own
                .get(&(index + 1).to_string())
                .and_then(|score| score.parse::<f64>().ok());
            assert_eq!(
                score.map(|score| (2.0 * score).to_string()),
                student.due(),
                "{}",
                NAMES[index]
            );
        }
        self.desk.copy("out/hand-ins", "new/hand-ins");
        self.desk
            .write("new/homework.toml", self.desk.read("out/homework.toml"));
        assert!(self.desk.run("grade --out new").status < 2);
        assert_eq!(scores("new"), own);
        fs::remove_dir_all(self.desk.path("new")).unwrap();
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
            assert!(!student.is_entered_by_hand, "{}", NAMES[index]);
            // Moodle skips a row whose record is newer than the worksheet. Canvas passes a score on to the group.
            let is_skipped =
                self.is_moodle && row["Last modified (grade)"] != student.modified.to_string();
            if !is_skipped && student.cell != *cell {
                (student.cell, student.modified) = (cell.clone(), self.clock);
                student.imported.push(cell.clone());
                if !self.is_moodle && index + 1 == TEAMMATE {
                    self.students[TEAMMATE].cell = cell.clone();
                }
            }
        }
    }
}

fn line(download: Option<usize>, flags: &str) -> String {
    let name = download.map(|index| format!("download-{index}.zip"));
    format!("grade {} --out out {flags}", name.unwrap_or_default())
}

fn play(seed: u64) {
    let mut term = Term {
        desk: Desk::new(),
        rng: ChaCha8Rng::seed_from_u64(seed),
        is_moodle: seed % 2 == 1,
        students: Default::default(),
        clock: 1,
        downloads: Vec::new(),
        exports: 0,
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
    term.careful_run();
    for _ in 0..25 {
        term.clock += 1;
        let index = term.rng.random_range(0..NAMES.len());
        match term.rng.random_range(0..12) {
            0..4 => {
                term.hand_in(index);
                term.download(0.7);
            }
            4..9 => term.mark(index),
            9 => term.delete_a_hand_in(index),
            10 => term.copy_the_folder(),
            _ => term.enter_by_hand(index),
        }
        if term.rng.random_bool(0.5) {
            term.export();
        }
        if term.rng.random_bool(0.7) {
            term.careless_run();
        }
    }

    term.download(1.0);
    term.careful_run();
    for index in 0..NAMES.len() {
        if term.students[index].due().is_none() {
            term.mark(index);
        }
    }
    term.careful_run();
    assert!(
        term.students
            .iter()
            .any(|student| !student.imported.is_empty())
    );
    for (index, student) in term.students.iter().enumerate() {
        let is_in_the_group = index == TEAMMATE && !term.is_moodle;
        let due = term.students[if is_in_the_group { index - 1 } else { index }].due();
        if !student.is_entered_by_hand {
            assert_eq!(Some(&student.cell), due.as_ref(), "{}", NAMES[index]);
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
    (2..16).for_each(play);
}
