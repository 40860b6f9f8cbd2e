//! What an assignment declares. All paths are those in a starter. Only `checks/` has another path in the reference.

use std::fmt;

use super::properties::{GameCheck, Texts};
use crate::files;
use crate::model::{Check, check};

pub struct Assignment {
    /// The name for `--assignment`. Starters and rubrics store it, so it never changes.
    pub name: &'static str,
    /// The line that describes it in `--help`.
    pub about: &'static str,
    /// The start of the starter's README.
    pub readme: &'static str,
    /// The folder in `probes` with the probes that a starter's `cargo test` runs, if it has any.
    pub probes: Option<&'static str>,
    /// The files that the starter has ready. A path stands for all that start with it.
    pub given_files: &'static [&'static str],
    /// The format of its starter. It rises only when an older tool would misjudge that starter.
    pub format: i64,
    /// In the files that students edit, only these functions keep their bodies.
    /// A given file that is named here has no functions but these.
    pub given_functions: &'static [Functions],
    /// The checks, in the order in which a student should work on them.
    pub groups: &'static [Group],
}

/// A file, and functions in it, such as `Ship::new` or `welcome`.
pub type Functions = (&'static str, &'static [&'static str]);

pub enum Group {
    Exercises(Exercises),
    FaultyClasses(FaultyClasses),
    WholeGame(WholeGame),
    OwnTests(OwnTests),
    /// The classes have private fields, and there is no more global state than the reference has.
    Structure(Check),
    /// An assignment with this group has no other.
    Project(Project),
}

/// Classes that make one program together. Each is judged alone, with the reference for all others.
pub struct Project {
    /// The file of the program that the command `play` runs.
    pub program: &'static str,
    pub parts: &'static [Part],
}

/// One class of a project.
pub struct Part {
    /// The name for `--only`.
    pub name: &'static str,
    pub file: &'static str,
    pub exercises: Exercises,
    /// The check that the class's fields are private, and that nothing is static.
    pub structure: Check,
}

/// Exercises that are each judged by a probe, whose results must equal the reference's. In these texts,
/// `NAME` stands for the name of the exercise, such as `step03_welcome`, and `STEP` for the first word of that name.
/// `CHECK` stands for the name of its check, and `CLASS` for the name of its file.
pub struct Exercises {
    /// The file whose code calls the student's.
    pub driver: &'static str,
    /// The expression in that file that runs the probe.
    pub call: &'static str,
    /// How the student runs it.
    pub command: &'static str,
    /// The name of the snapshot with its results.
    pub log: &'static str,
    pub list: &'static [Exercise],
}

#[derive(Clone, Copy)]
pub struct Exercise {
    pub check: Check,
    pub name: &'static str,
    /// What its `todo!`s say before the function's name.
    pub part: &'static str,
    pub page: &'static str,
    pub writes: &'static [Functions],
    /// Statements with which grading calls the functions on other values, so that returning the expected results as constants fails.
    pub other_values: &'static str,
}

/// What a student does in one go, and has one page for: a project's part, or else an exercise.
pub struct Section {
    pub name: &'static str,
    pub page: &'static str,
    pub checks: Vec<Check>,
}

/// The student writes a `main` that tests a class. It must pass on the reference, and fail on each fault.
pub struct FaultyClasses {
    pub main: Functions,
    pub passes: Check,
    pub faults: &'static [Fault],
}

pub struct Fault {
    pub check: Check,
    pub changes: Changes,
}

/// Each change is the name of one of the reference's functions, and code that runs at its start.
pub type Changes = &'static [(&'static str, &'static str)];

/// The student writes `#[test]`s. They must pass on the reference, and fail on enough of the bugs.
pub struct OwnTests {
    pub check: Check,
    pub enough: usize,
    pub bugs: &'static [Bug],
}

pub struct Bug {
    /// The public function that is named to a student who misses the bug. The changes may be in its helpers.
    pub function: &'static str,
    pub changes: Changes,
}

/// The game is played in dialogue.
pub struct WholeGame {
    /// The starter's program, and what it calls. Without one, the game is written freely in any language.
    pub program: Option<(&'static str, Functions)>,
    pub texts: Texts,
    pub checks: &'static [GameCheck],
}

impl Assignment {
    /// All of its checks, with their default points.
    pub fn checks(&self) -> Vec<Check> {
        self.groups.iter().flat_map(Group::checks).collect()
    }

    /// Each exercise, paired with the list that it belongs to.
    pub fn exercises(&self) -> impl Iterator<Item = (&Exercises, &Exercise)> {
        let mut lists = Vec::new();
        for group in self.groups {
            if let Group::Exercises(exercises) = group {
                lists.push(exercises);
            }
        }
        lists.extend(self.parts().iter().map(|part| &part.exercises));
        let mut all = Vec::new();
        for exercises in lists {
            all.extend(exercises.list.iter().map(|one| (exercises, one)));
        }
        all.into_iter()
    }

    pub fn project(&self) -> Option<&Project> {
        match self.groups {
            [Group::Project(project)] => Some(project),
            _ => None,
        }
    }

    pub fn parts(&self) -> &'static [Part] {
        self.project().map_or(&[], |project| project.parts)
    }

    /// The part that has the check of this name.
    pub fn part_of(&self, check: &str) -> Option<&'static Part> {
        let mut parts = self.parts().iter();
        parts.find(|part| part.checks().iter().any(|own| own.name == check))
    }

    /// Its sections, in their order.
    pub fn sections(&self) -> Vec<Section> {
        let mut sections = Vec::new();
        for (_, exercise) in self.exercises() {
            let (name, checks) = match self.part_of(exercise.check.name) {
                Some(part) => (part.name, part.checks()),
                None => (exercise.check.name, vec![exercise.check]),
            };
            let page = exercise.page;
            sections.push(Section { name, page, checks });
        }
        sections.dedup_by_key(|section| section.name);
        sections
    }

    pub fn game(&self) -> Option<&WholeGame> {
        self.groups.iter().find_map(Group::game)
    }

    pub fn own_tests(&self) -> Option<&OwnTests> {
        self.groups.iter().find_map(|group| match group {
            Group::OwnTests(tests) => Some(tests),
            _ => None,
        })
    }

    /// The game, if students write all of it and fill in no starter.
    pub fn free_game(&self) -> Option<&WholeGame> {
        self.game().filter(|game| game.program.is_none())
    }

    /// Whether a rubric may give its game other numbers.
    pub fn takes_rules(&self) -> bool {
        self.game().is_some_and(|game| game.texts == Texts::Own)
    }

    /// All that students write, each with the start of its `todo!`.
    pub fn tasks(&self) -> Vec<(&'static str, Functions)> {
        let mut tasks = Vec::new();
        for (_, exercise) in self.exercises() {
            for &functions in exercise.writes {
                tasks.push((exercise.part, functions));
            }
        }
        for group in self.groups {
            if let Group::FaultyClasses(faulty) = group {
                tasks.push(("", faulty.main));
            }
        }
        tasks
    }

    /// The given files that have only some of the reference's functions.
    pub fn partly_given(&self) -> Vec<&'static str> {
        let editable = self.editable();
        let files = self.given_functions.iter().map(|(file, _)| *file);
        files.filter(|file| !editable.contains(file)).collect()
    }

    /// The files that students edit.
    pub fn editable(&self) -> Vec<&'static str> {
        let mut files = Vec::new();
        for (_, (file, _)) in self.tasks() {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }
}

impl Exercise {
    /// What the exercises of one page have in common. Each exercise then sets its own check, name and functions.
    pub const fn of_page(page: &'static str, other_values: &'static str) -> Exercise {
        Exercise {
            check: check("", 0.0, ""),
            name: "",
            part: "",
            page,
            writes: &[],
            other_values,
        }
    }

    /// The file and the name of each function that the student writes for it.
    pub fn functions(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut functions = Vec::new();
        for &(file, names) in self.writes {
            functions.extend(names.iter().map(|&name| (file, name)));
        }
        functions.into_iter()
    }

    /// One of its group's texts, with this exercise's names filled in.
    pub fn filled_in(&self, text: &str) -> String {
        let text = text
            .replace("NAME", self.name)
            .replace("STEP", self.name.split('_').next().unwrap_or(self.name))
            .replace("CHECK", self.check.name);
        text.replace("CLASS", files::stem(self.writes[0].0))
    }
}

impl Section {
    pub fn has(&self, check: &str) -> bool {
        self.checks.iter().any(|own| own.name == check)
    }
}

impl Part {
    pub fn checks(&self) -> Vec<Check> {
        let checks = self.exercises.list.iter().map(|one| one.check);
        checks.chain([self.structure]).collect()
    }
}

impl Group {
    pub fn game(&self) -> Option<&WholeGame> {
        match self {
            Group::WholeGame(game) => Some(game),
            _ => None,
        }
    }

    pub fn checks(&self) -> Vec<Check> {
        match self {
            Group::Exercises(group) => group.list.iter().map(|one| one.check).collect(),
            Group::FaultyClasses(group) => {
                let mut checks = vec![group.passes];
                checks.extend(group.faults.iter().map(|fault| fault.check));
                checks
            }
            Group::OwnTests(group) => vec![group.check],
            Group::Structure(check) => vec![*check],
            Group::Project(project) => project.parts.iter().flat_map(Part::checks).collect(),
            Group::WholeGame(game) => game.checks.iter().map(|(_, check)| *check).collect(),
        }
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
