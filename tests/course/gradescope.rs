//! The bundle's two scripts, in Gradescope's layout but not on Gradescope.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;

use crate::tool::*;

/// Unpacks a bundle as Gradescope does, before it runs `setup.sh`.
fn unpacked(flags: &str) -> Desk {
    let desk = Desk::new();
    desk.rubric("steps", "step-1 step-4 win");
    desk.run(&format!(
        "gradescope bundle.zip --rubric rubric.toml {flags}"
    ))
    .has(0, &[]);
    let mut bundle = zip::ZipArchive::new(File::open(desk.path("bundle.zip")).unwrap()).unwrap();
    bundle.extract(desk.path("autograder/source")).unwrap();
    fs::copy(
        desk.path("autograder/source/run_autograder"),
        desk.path("autograder/run_autograder"),
    )
    .unwrap();
    desk
}

/// Leaves what `setup.sh` leaves, with the tool that is built already.
fn set_up_quickly(desk: &Desk) {
    let root = said(Command::new("rustc").args(["--print", "sysroot"])).text;
    desk.write("autograder/source/rust-folder", root);
    fs::create_dir(desk.path("autograder/source/bin")).unwrap();
    fs::copy(TOOL, desk.path("autograder/source/bin/ship_course")).unwrap();
    let mut setup = desk.command("gradescope-setup");
    said(setup.env("SHIP_COURSE_CACHE", desk.path("autograder/source/cache"))).has(0, &[]);
}

fn results(desk: &Desk) -> Value {
    let mut run = Command::new(desk.path("autograder/run_autograder"));
    said(run.env_clear().env("PATH", "/usr/bin:/bin")).has(0, &[]);
    serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap()
}

fn tests(desk: &Desk) -> Vec<Value> {
    results(desk)["tests"].as_array().unwrap().clone()
}

fn line(test: &Value) -> String {
    format!(
        "{} {} {}/{}",
        test["name"], test["status"], test["score"], test["max_score"]
    )
}

fn grades_a_mistake_in_step_4(desk: &Desk) {
    desk.solve("autograder/submission");
    desk.edit(
        "autograder/submission/src/game.rs",
        "(0..size).all",
        "(0..=size).all",
    );
    let graded = tests(desk);
    let expected = [
        r#""step-1" "passed" 1.0/1.0"#,
        r#""step-4" "failed" 0.0/1.0"#,
        r#""win" "passed" 1.0/1.0"#,
    ];
    assert_eq!(graded.iter().map(line).collect::<Vec<_>>(), expected);
    has(
        graded[1]["output"].as_str().unwrap(),
        &["Edit src/game.rs: fits"],
    );
}

#[test]
#[ignore = "it compiles the whole tool again, so .ci/run runs it"]
fn the_bundle_sets_itself_up() {
    // With these there, setup.sh installs nothing on this machine.
    needs(&["cc", "curl", "rustup"]);
    let desk = unpacked("");
    // With the zip's old dates, Cargo would take an earlier run's build for this one.
    desk.write(
        "autograder/source/tool/src/lib.rs",
        desk.read("autograder/source/tool/src/lib.rs"),
    );
    let mut setup = Command::new("bash");
    setup.arg(desk.path("autograder/source/setup.sh"));
    // The dependencies that were built for these tests serve it too, where their profile is the same.
    setup.env("CARGO_BUILD_BUILD_DIR", kept(".."));
    said(setup.env("CARGO_TARGET_DIR", kept("gradescope"))).has(0, &[]);
    grades_a_mistake_in_step_4(&desk);
}

#[test]
#[ignore = "it builds the dependencies anew"]
fn a_run_ends_before_gradescopes_time_out_and_says_why() {
    has(&unpacked("").read("autograder/run_autograder"), &[" 9m "]);
    let desk = unpacked("--minutes 20");
    desk.run("gradescope other.zip --minutes 1")
        .has(2, &["--minutes"]);
    set_up_quickly(&desk);
    desk.edit("autograder/run_autograder", " 19m ", " 0.5s ");
    desk.solve("autograder/submission");
    desk.edit(
        "autograder/submission/src/ship.rs",
        "self.hits += 1;",
        "loop { std::thread::park() }",
    );
    let results = results(&desk);
    assert_eq!(results["score"], 0);
    has(
        results["output"].as_str().unwrap(),
        &["ran out of time", "not your grade"],
    );
}

#[test]
#[ignore = "it builds many programs"]
fn the_bundle_grades_a_submission() {
    let desk = unpacked("");
    desk.run("gradescope bundle.zip")
        .has(2, &["exists already"]);
    set_up_quickly(&desk);
    grades_a_mistake_in_step_4(&desk);

    // Only root can become nobody. Anyone else stays who they are.
    let user = match rustix::process::getuid().as_raw() {
        0 => 65534,
        user => user,
    };
    let tells = r#"let status = std::fs::read_to_string("/proc/self/status").unwrap();
        panic!("{:?}", status.lines().find(|line| line.starts_with("Uid:")));"#;
    desk.edit(
        "autograder/submission/src/ship.rs",
        "self.hits += 1;",
        tells,
    );
    has(
        tests(&desk)[0]["output"].as_str().unwrap(),
        &[&format!(r"Uid:\t{user}\t{user}\t{user}\t{user}")],
    );

    desk.write("autograder/submission/src/ship.rs", "not Rust");
    let broken = tests(&desk);
    assert!(broken.iter().all(|test| test["score"] == 0.0));
    has(broken[0]["output"].as_str().unwrap(), &["does not compile"]);

    fs::rename(desk.path("autograder/submission"), desk.path("moved")).unwrap();
    assert_ne!(
        said(&mut Command::new(desk.path("autograder/run_autograder"))).status,
        0
    );
    let dead: Value = serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap();
    has(dead["output"].as_str().unwrap(), &["not your grade"]);

    // Gradescope requires scores even of a review.
    desk.write("autograder/submission/work.7z", "packed");
    let review = results(&desk);
    has(
        review["output"].as_str().unwrap(),
        &["not your grade", "work.7z"],
    );
    assert_eq!(line(&review["tests"][0]), r#""step-1" "failed" 0.0/1.0"#);
    fs::remove_file(desk.path("autograder/submission/work.7z")).unwrap();

    // Another bundle differs only in its rubric.
    desk.write("week.toml", desk.run("rubric --only ship-list").text);
    desk.run("gradescope week.zip --rubric week.toml")
        .has(0, &[]);
    let week = unzipped(&fs::read(desk.path("week.zip")).unwrap());
    desk.write("autograder/source/rubric.toml", &week["rubric.toml"]);
    let list = changed(
        &reference("src/battleship/ship_list.rs"),
        &[(".position(", ".rposition(")],
    );
    desk.write("autograder/submission/ship_list.rs", list);
    let expected = [
        r#""ship-list-add" "passed" 2.0/2.0"#,
        r#""ship-list-get" "passed" 2.0/2.0"#,
        r#""ship-list-find" "failed" 0.0/2.0"#,
        r#""ship-list-all-sunk" "passed" 2.0/2.0"#,
        r#""ship-list-structure" "passed" 1.0/1.0"#,
    ];
    assert_eq!(tests(&desk).iter().map(line).collect::<Vec<_>>(), expected);
}
