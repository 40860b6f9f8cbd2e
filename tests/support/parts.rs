//! Tests an assignment part by part, and explains the first function that is wrong or not written.
//!
//! These are no `#[test]`s, since those can neither see what is printed, nor stop a loop that never ends.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::{env, fs};

use super::finding::{self, Attempt, Course, Finding};
use super::layout::{self, State};
use super::source::{self, Sources};
use super::{calls, logs, probing};

/// Tells a copy of this program which probe to run. There, a panic or an endless loop does no harm.
const PROBE: &str = "PROBE_TO_RUN";
/// With this status, Cargo adds just one line of its own.
const FAILED: u8 = 101;

/// The name of some expected results, and the function that writes down the real ones.
pub type Probe = (&'static str, fn());

/// A step, a class, or a check of the homework.
pub struct Part {
    pub name: &'static str,
    pub page: &'static str,
    pub probes: Vec<Probe>,
}

/// What the probes of one part have found.
struct Tested<'a> {
    part: &'a Part,
    functions: Vec<String>,
    findings: Vec<Finding>,
    state: State,
}

/// Tests the parts that the command line names, or else all. `first` names those that others need.
/// `files` are the files that you write. It succeeds only if all that it tests is right.
pub fn main(parts: &[Part], first: &[&str], files: &[&str], hints: &str) -> ExitCode {
    if let Ok(wanted) = env::var(PROBE) {
        let mut probes = parts.iter().flat_map(|part| &part.probes);
        let (_, probe) = probes.find(|(name, _)| *name == wanted).unwrap();
        probe();
        probing::end();
        return ExitCode::SUCCESS;
    }
    let given = files
        .iter()
        .map(|file| (file.to_string(), logs::given(file)));
    let course = Course {
        items: source::items(&given.collect()),
        hints: hints.into(),
    };
    let mut sources = Sources::new();
    read_sources("src", &mut sources);
    logs::keep_own(&mut sources, files);
    let unwritten = source::unwritten(&sources);

    let mut in_order = wanted(parts);
    in_order.sort_by_key(|part| !first.contains(&part.name));
    let mut all: Vec<Tested> = Vec::new();
    for part in in_order {
        // A wrong function could make right ones look wrong, so all that comes after it waits.
        let is_held = all.iter().any(|tested| tested.state == State::Wrong);
        all.push(test(part, is_held, &course, &sources, &unwritten));
    }
    all.sort_by_key(|tested| parts.iter().position(|part| part.name == tested.part.name));
    report(&all, &unwritten);
    if all.iter().all(|tested| tested.state == State::Right) {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(FAILED)
    }
}

fn read_sources(folder: &str, sources: &mut Sources) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for entry in fs::read_dir(root.join(folder))
        .into_iter()
        .flatten()
        .flatten()
    {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if path.ends_with(".rs") {
            sources.insert(path, fs::read_to_string(entry.path()).unwrap_or_default());
        } else if path != "src/bin" {
            read_sources(&path, sources);
        }
    }
}

/// Runs a part's probes, unless the part `is_held`.
fn test<'a>(
    part: &'a Part,
    is_held: bool,
    course: &Course,
    sources: &Sources,
    unwritten: &[String],
) -> Tested<'a> {
    let mut tested = Tested {
        part,
        functions: Vec::new(),
        findings: Vec::new(),
        state: State::Right,
    };
    for (name, _) in &part.probes {
        tested
            .functions
            .extend(calls::functions(&calls::read(&logs::given(name))));
    }
    if !is_held {
        tested.findings.extend(
            part.probes
                .iter()
                .filter_map(|(name, _)| run(name, course, sources)),
        );
    }
    let has_unwritten = tested.functions.iter().any(|name| unwritten.contains(name));
    if tested.findings.iter().any(|finding| !finding.is_unwritten) {
        tested.state = State::Wrong;
    } else if is_held || !tested.findings.is_empty() {
        tested.state = if has_unwritten {
            State::Unwritten
        } else {
            State::Waits
        };
    }
    tested
}

fn run(name: &str, course: &Course, sources: &Sources) -> Option<Finding> {
    let mut copy = Command::new(env::current_exe().unwrap());
    let (run, stopped) =
        super::run_within_limits(copy.env(PROBE, name).env("RUST_BACKTRACE", "0"), b"");
    let attempt = Attempt {
        output: &run.output,
        errors: &run.errors,
        stopped,
        sources,
        may_print: false,
    };
    let finding = finding::first(&logs::given(name), &attempt, course);
    logs::offer(name, &run.output);
    finding
}

fn report(all: &[Tested], unwritten: &[String]) {
    let states: Vec<(String, State)> = all
        .iter()
        .map(|tested| (tested.part.name.into(), tested.state))
        .collect();
    // First comes what is wrong, then a part that is begun, and then the next one.
    let open = all.iter().filter(|tested| !tested.findings.is_empty());
    let at_hand = open.min_by_key(|tested| {
        let is_begun = tested
            .functions
            .iter()
            .any(|name| !unwritten.contains(name) && *name != name.to_uppercase());
        (
            tested.state != State::Wrong,
            tested.state == State::Waits,
            !is_begun,
        )
    });
    let Some(Tested {
        part,
        functions,
        findings,
        ..
    }) = at_hand
    else {
        for (_, line) in layout::progress(&states, &[], "") {
            println!("{line}");
        }
        return;
    };
    // In a part too, a function of its own comes before one that it waits for.
    let shown = findings
        .iter()
        .min_by_key(|one| (one.is_unwritten, !functions.contains(&one.functions[0])))
        .unwrap();
    let untried: Vec<String> = findings
        .iter()
        .flat_map(|one| one.untried.clone())
        .collect();
    let functions = finding::states(functions, &shown.functions, &untried, unwritten);
    println!();
    for (_, line) in layout::progress(&states, &functions, part.name) {
        println!("{line}");
    }
    println!(
        "\n{}\n{}",
        finding::title(&shown.functions, shown.is_unwritten, part.name),
        shown.lines.join("\n")
    );
    if env::args().any(|word| word == "--hints") {
        for hint in &shown.more_hints {
            println!("{}", finding::hint_lines(hint).join("\n"));
        }
        println!("Read {}", part.page);
    } else if shown.more_hints.is_empty() {
        println!("Read {}", part.page);
    } else {
        println!(
            "Read {}, or for more hints run cargo test -- --hints",
            part.page
        );
    }
}

fn wanted(parts: &[Part]) -> Vec<&Part> {
    let mut words: Vec<String> = env::args().skip(1).collect();
    // Other test runners ask for a list of `#[test]`s first.
    if words.iter().any(|word| word == "--list") {
        return Vec::new();
    }
    words.retain(|word| !word.starts_with('-'));
    if words.is_empty() {
        return parts.iter().collect();
    }
    let mut wanted = Vec::new();
    for word in words {
        let plain_word = plain(&word);
        let mut named: Vec<&Part> = parts.iter().collect();
        named.retain(|part| plain(part.name).contains(&plain_word));
        if named.iter().any(|part| plain(part.name) == plain_word) {
            named.retain(|part| plain(part.name) == plain_word);
        }
        // It is no failure, since the word may be meant for a test of the student's own.
        if named.is_empty() {
            let names: Vec<&str> = parts.iter().map(|part| part.name).collect();
            eprintln!("{word} is no part. The parts are {}.", names.join(", "));
        }
        wanted.extend(named);
    }
    wanted
}

/// A name as it is compared, so that `ship_list` finds `ship-list`, and `step03` finds `step-3`.
fn plain(name: &str) -> String {
    let name = name.to_lowercase().replace(['-', '_'], "");
    match name.strip_prefix("step") {
        Some(number) if number.len() == 1 => format!("step0{number}"),
        _ => name,
    }
}
