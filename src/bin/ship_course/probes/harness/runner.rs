//! Tests one step or part, and prints its finding.
//!
//! Each probe runs in a copy of the test program. There, what your code prints can be seen, and a loop that never ends can be stopped.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{self, Command, ExitCode};
use std::sync::Mutex;
use std::{env, fs, panic};

use super::expected::{ROOT, given};
use super::finding::{self, Attempt, Course, Finding};
use super::layout::{self, State};
use super::source::{self, Sources};
use super::{calls, child, games, probing, structure};

/// This environment variable tells a copy of the test program which probe to run.
const PROBE: &str = "PROBE_TO_RUN";
/// `cargo hint` sets this environment variable.
const HINTS: &str = "SHOW_HINTS";

/// The name of a probe's section in `expected.txt`, and the function that runs the probe.
pub type Probe = (&'static str, fn());

/// A step, a class, or a check of the homework.
pub struct Part {
    pub name: &'static str,
    pub page: &'static str,
    /// The parts whose functions it uses. A mistake in one of those parts could make its own functions look wrong.
    pub needs: Vec<&'static str>,
    /// The file of its class, if that must have no public field and no static.
    pub class: Option<&'static str>,
    /// The source of its probes.
    pub source: &'static str,
    pub probes: Vec<Probe>,
}

impl Part {
    /// A part that has one probe and no class. It needs no other part, until `needs` is set.
    pub fn new(name: &'static str, page: &'static str, source: &'static str, probe: Probe) -> Part {
        Part {
            name,
            page,
            needs: Vec::new(),
            class: None,
            source,
            probes: vec![probe],
        }
    }
}

pub struct Assignment {
    pub parts: Vec<Part>,
    /// The name of one `#[test]` in `the_course.rs`. A copy of the test program starts that test to run any probe.
    pub first_test: &'static str,
    pub hints: &'static str,
}

/// What the probes of one part have found.
#[derive(Default)]
struct Tested {
    findings: Vec<Finding>,
    is_endless: bool,
}

/// What the tests of one run share, so that no probe runs twice and no mistake is explained twice.
struct Progress {
    tested: BTreeMap<&'static str, Tested>,
    explained: Vec<Vec<String>>,
    has_explained_a_mistake: bool,
}

static PROGRESS: Mutex<Progress> = Mutex::new(Progress {
    tested: BTreeMap::new(),
    explained: Vec::new(),
    has_explained_a_mistake: false,
});

/// The files that the student writes, as they are and as the starter had them.
struct Work {
    sources: Sources,
    course: Course,
}

impl Assignment {
    /// Tests the part of this name. It fails without a word if an earlier test has explained what to do first.
    pub fn test(&self, name: &str) -> ExitCode {
        self.run_the_wanted_probe();
        let mut progress = PROGRESS.lock().unwrap();
        let (part, work) = (self.part(name), self.work());
        let mut order = Vec::new();
        self.add_with_its_needs(part, &mut order);
        for part in &order {
            let tested = progress
                .tested
                .entry(part.name)
                .or_insert_with(|| run_probes(part, self.first_test, &work));
            // A later part would call the endless code too, and the student would wait for the time limit again.
            if tested.is_endless {
                progress.explain(part, &order, &work);
                return ExitCode::FAILURE;
            }
        }
        if !progress.tested[name].findings.is_empty() {
            // A mistake in a part that this part needs is explained first.
            let culprit = order.iter().find(|other| {
                let findings = &progress.tested[other.name].findings;
                findings.iter().any(|one| !one.is_unwritten)
            });
            progress.explain(culprit.unwrap_or(&part), &order, &work);
            return ExitCode::FAILURE;
        }
        let file = part.class.unwrap_or("");
        match work.sources.get(file) {
            Some(code) => fail_with(structure::first_fault(file, code, &given(file))),
            None => ExitCode::SUCCESS,
        }
    }

    /// Plays whole games on the program, once all parts pass.
    pub fn test_whole_games(&self, program: &str) -> ExitCode {
        if !self.all_parts_pass() {
            return ExitCode::FAILURE;
        }
        fail_with(games::first_difference(program))
    }

    /// Runs the student's testing `main`, once all parts pass.
    pub fn test_example(&self, name: &str) -> ExitCode {
        if !self.all_parts_pass() {
            return ExitCode::FAILURE;
        }
        let cargo = |task| {
            let mut command = Command::new(env!("CARGO"));
            command.args([task, "--quiet", "--example", name]);
            command
        };
        // The time for the build must not count against the program.
        cargo("build").output().unwrap();
        let run = child::run(&mut cargo("run"), "");
        if run.has_succeeded {
            return ExitCode::SUCCESS;
        }
        let what = run.stopped.unwrap_or("fails");
        fail_with(Some(format!(
            "wrong  examples/{name}.rs {what}.\n{}",
            run.errors.trim()
        )))
    }

    fn all_parts_pass(&self) -> bool {
        self.parts
            .iter()
            .all(|part| self.test(part.name) == ExitCode::SUCCESS)
    }

    /// In a copy of the test program, this runs one probe and never returns.
    pub fn run_the_wanted_probe(&self) {
        if let Ok(wanted) = env::var(PROBE) {
            let mut probes = self.parts.iter().flat_map(|part| &part.probes);
            let (_, probe) = probes.find(|(name, _)| *name == wanted).unwrap();
            // After a panic, the test runner would print a report of its own among the results.
            if panic::catch_unwind(probe).is_err() {
                process::exit(101);
            }
            probing::end();
            process::exit(0);
        }
    }

    fn part(&self, name: &str) -> &Part {
        self.parts.iter().find(|part| part.name == name).unwrap()
    }

    fn add_with_its_needs<'a>(&'a self, part: &'a Part, order: &mut Vec<&'a Part>) {
        if order.iter().all(|known| known.name != part.name) {
            for name in &part.needs {
                self.add_with_its_needs(self.part(name), order);
            }
            order.push(part);
        }
    }

    fn work(&self) -> Work {
        let mut sources = Sources::new();
        read_sources("src", &mut sources);
        let others = given("given files");
        sources.retain(|path, _| others.lines().all(|line| line != path));
        let blanks = given("your files");
        let blanks = blanks.lines().map(|file| (file.into(), given(file)));
        let course = Course {
            items: source::items(&blanks.collect()),
            hints: self.hints.into(),
        };
        Work { sources, course }
    }
}

fn fail_with(explanation: Option<String>) -> ExitCode {
    let Some(explanation) = explanation else {
        return ExitCode::SUCCESS;
    };
    println!("{explanation}");
    ExitCode::FAILURE
}

fn read_sources(folder: &str, sources: &mut Sources) {
    let entries = fs::read_dir(Path::new(ROOT).join(folder));
    for entry in entries.into_iter().flatten().flatten() {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if path.ends_with(".rs") {
            sources.insert(path, fs::read_to_string(entry.path()).unwrap_or_default());
        } else if path != "src/bin" {
            read_sources(&path, sources);
        }
    }
}

/// Runs one probe in a copy of this program. `test` names a test that calls `run_the_wanted_probe`.
pub fn run_probe(name: &str, test: &str) -> child::Run {
    let mut copy = Command::new(env::current_exe().unwrap());
    child::run(
        copy.args(["--exact", test, "--nocapture"]).env(PROBE, name),
        "",
    )
}

fn run_probes(part: &Part, test: &str, work: &Work) -> Tested {
    let mut tested = Tested::default();
    for (name, _) in &part.probes {
        let run = run_probe(name, test);
        let attempt = Attempt {
            probe: part.source,
            output: &run.output,
            errors: &run.errors,
            stopped: run.stopped,
            sources: &work.sources,
            may_print: false,
        };
        tested
            .findings
            .extend(finding::first(&given(name), &attempt, &work.course));
        if run.stopped == Some(child::TOO_SLOW) && !tested.findings.is_empty() {
            tested.is_endless = true;
            break;
        }
    }
    tested
}

fn functions_of(part: &Part) -> Vec<String> {
    let logs: String = part.probes.iter().map(|(name, _)| given(name)).collect();
    calls::functions(&calls::read(&logs))
}

impl Progress {
    /// Prints a part's finding. `order` has the part, and before it all that it needs.
    ///
    /// One run of `cargo test` explains only its first mistake. Before that, it explains an unwritten
    /// function if it has explained nothing yet, or if the student has begun that function's part.
    fn explain(&mut self, part: &Part, order: &[&Part], work: &Work) {
        let (functions, unwritten) = (functions_of(part), source::unwritten(&work.sources));
        let findings = &self.tested[part.name].findings;
        // A mistake comes before an unwritten function, and this part's functions come before those of other parts.
        let shown = findings
            .iter()
            .min_by_key(|one| (one.is_unwritten, !functions.contains(&one.functions[0])));
        let shown = shown.unwrap();
        // Neither a given constant nor a function of an earlier part shows that the student has begun this part.
        let earlier = order.iter().take_while(|other| other.name != part.name);
        let earlier: Vec<String> = earlier.flat_map(|other| functions_of(other)).collect();
        let is_begun = functions.iter().any(|name| {
            !unwritten.contains(name) && !earlier.contains(name) && !source::is_a_constant(name)
        });
        let is_news = self.explained.is_empty() || !shown.is_unwritten || is_begun;
        if !is_news || self.has_explained_a_mistake || self.explained.contains(&shown.functions) {
            return;
        }
        self.explained.push(shown.functions.clone());
        self.has_explained_a_mistake = !shown.is_unwritten;

        let untried = Vec::from_iter(findings.iter().flat_map(|one| one.untried.clone()));
        let mut states = finding::states(&functions, &shown.functions, &untried, &unwritten);
        if self.tested[part.name].is_endless {
            states.retain(|(_, state)| *state != State::Right);
        }
        for (_, line) in layout::progress(&[], &states, "") {
            println!("{line}");
        }
        let function = &shown.functions[0];
        let mut owner = part;
        if !functions.contains(function) {
            let other = order
                .iter()
                .find(|other| functions_of(other).contains(function));
            owner = other.unwrap_or(&part);
        }
        println!(
            "\n{}",
            finding::title(&shown.functions, shown.is_unwritten, owner.name)
        );
        println!("{}", shown.lines.join("\n"));
        let mut offer = "";
        if env::var_os(HINTS).is_some() {
            for hint in &shown.more_hints {
                println!("{}", finding::hint_lines(hint).join("\n"));
            }
        } else if !shown.more_hints.is_empty() {
            offer = ", or run `cargo hint`";
        }
        println!(
            "Read {}{offer}.",
            shown.page.as_deref().unwrap_or(owner.page)
        );
    }
}
