//! Compares the results of an assignment's probes with the expected ones, and tests that a student can paste each of their cases.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::harness::runner::{self, Assignment};
use crate::harness::{calls, case};

const TOOL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/ship_course");

/// The test that calls this must be called `the_model_answer_gives_the_expected_results`.
pub fn compare_results(assignment: &Assignment) {
    assignment.run_the_wanted_probe();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new(TOOL).join("probes/expected"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for (name, _) in assignment.parts.iter().flat_map(|part| &part.probes) {
        settings.bind(|| insta::assert_snapshot!(*name, results_of(name)));
    }
}

fn results_of(probe: &str) -> String {
    let run = runner::run_probe(probe, "the_model_answer_gives_the_expected_results");
    assert!(run.has_succeeded, "{probe} fails:\n{}", run.errors);
    run.output[run.output.find("@case").unwrap()..].into()
}

/// Writes the cases into the starter's file for a student's own tests, and runs them on the model answer.
pub fn paste_cases(assignment: &Assignment, name: &str) {
    let mut cases = BTreeSet::new();
    for part in &assignment.parts {
        for (probe, _) in &part.probes {
            let calls = calls::read(&results_of(probe));
            for (index, call) in calls
                .iter()
                .enumerate()
                .filter(|(_, call)| !call.result.is_empty())
            {
                let rust = case::as_rust(part.source, &calls[..=index], call.result.len() / 2);
                let is_whole = rust.last().is_some_and(|line| line.starts_with("assert"));
                assert!(
                    is_whole,
                    "The case {:?} of {probe} cannot be shown as Rust. Give `case` the name of its own function, \
                     and keep `tries`, `gives`, `does` and `shows` out of every loop and `if`.",
                    call.case
                );
                cases.insert((call.case[0].clone(), rust.join("\n    ")));
            }
        }
    }
    let template = format!("{TOOL}/starter/templates/own-tests-{name}.rs.txt");
    let mut code = fs::read_to_string(template).unwrap();
    for (number, (name, rust)) in cases.iter().enumerate() {
        code += &format!("\n#[test]\nfn {name}_{number}() {{\n    {rust}\n}}\n");
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (source, program) = (
        folder.join(format!("{name}_cases.rs")),
        folder.join(format!("{name}_cases.exe")),
    );
    fs::write(&source, code).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--test", "--edition=2024", "--cap-lints=allow"])
        .args(libraries());
    succeeds(rustc.arg(&source).arg("-o").arg(&program));
    // A starter runs its tests one at a time too, since all ships share one counter of letters.
    succeeds(Command::new(program).args(["--test-threads=1", "--quiet"]));
}

/// The flags that give `rustc` this crate's library and its two dependencies.
fn libraries() -> Vec<String> {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("library");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--lib", "--quiet", "--target-dir"])
        .arg(&target);
    succeeds(cargo.current_dir(env!("CARGO_MANIFEST_DIR")));
    let built = target.join("debug/deps");
    let mut flags = vec![format!("-Ldependency={}", built.display())];
    flags.push(format!(
        "--extern=ship_sinking={}",
        target.join("debug/libship_sinking.rlib").display()
    ));
    for path in fs::read_dir(&built)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let file = path.file_name().unwrap().to_string_lossy();
        for name in ["rand", "rand_chacha"] {
            if file.starts_with(&format!("lib{name}-")) && file.ends_with(".rlib") {
                flags.push(format!("--extern={name}={}", path.display()));
            }
        }
    }
    flags
}

fn succeeds(command: &mut Command) {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{text}");
}
