//! The bundle's two scripts, in Gradescope's layout but not on Gradescope.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;

use crate::tool::*;

#[test]
fn the_bundle_sets_itself_up_and_grades_a_submission() {
    // With these there, setup.sh installs nothing on this machine.
    if lacks(&["cc", "curl", "rustup"]) {
        return;
    }
    let desk = Desk::new();
    desk.rubric("steps", "step-1 step-4 win");
    desk.run("gradescope bundle.zip --rubric rubric.toml")
        .has(0, &[]);
    desk.run("gradescope bundle.zip")
        .has(2, &["exists already"]);
    let mut bundle = zip::ZipArchive::new(File::open(desk.path("bundle.zip")).unwrap()).unwrap();
    bundle.extract(desk.path("autograder/source")).unwrap();
    // With the zip's old dates, Cargo would take an earlier run's build for this one.
    desk.write(
        "autograder/source/tool/src/lib.rs",
        desk.read("autograder/source/tool/src/lib.rs"),
    );
    let mut setup = Command::new("bash");
    setup.arg(desk.path("autograder/source/setup.sh"));
    // The dependencies that were built for these tests serve it too.
    setup.env("CARGO_BUILD_BUILD_DIR", kept(".."));
    said(setup.env("CARGO_TARGET_DIR", kept("gradescope"))).has(0, &[]);
    fs::copy(
        desk.path("autograder/source/run_autograder"),
        desk.path("autograder/run_autograder"),
    )
    .unwrap();

    let tests = || {
        let mut run = Command::new(desk.path("autograder/run_autograder"));
        said(run.env_clear().env("PATH", "/usr/bin:/bin")).has(0, &[]);
        let results: Value =
            serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap();
        results["tests"].as_array().unwrap().clone()
    };
    let line = |test: &Value| {
        format!(
            "{} {} {}/{}",
            test["name"], test["status"], test["score"], test["max_score"]
        )
    };
    desk.solve("autograder/submission");
    desk.edit(
        "autograder/submission/src/game.rs",
        "(0..size).all",
        "(0..=size).all",
    );
    let graded = tests();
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

    let tells = "let status = std::fs::read_to_string(\"/proc/self/status\").unwrap();
        panic!(\"{:?}\", status.contains(\"Uid:\\t0\\t\").then_some(\"as root\").ok_or(\"not root\"));";
    desk.edit(
        "autograder/submission/src/ship.rs",
        "self.hits += 1;",
        tells,
    );
    has(
        tests()[0]["output"].as_str().unwrap(),
        &["Err(\"not root\")"],
    );

    desk.write("autograder/submission/src/ship.rs", "not Rust");
    let broken = tests();
    assert!(broken.iter().all(|test| test["score"] == 0.0));
    has(broken[0]["output"].as_str().unwrap(), &["does not compile"]);

    fs::rename(desk.path("autograder/submission"), desk.path("moved")).unwrap();
    assert_ne!(
        said(&mut Command::new(desk.path("autograder/run_autograder"))).status,
        0
    );
    let dead: Value = serde_json::from_str(&desk.read("autograder/results/results.json")).unwrap();
    has(dead["output"].as_str().unwrap(), &["not your grade"]);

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
    assert_eq!(tests().iter().map(line).collect::<Vec<_>>(), expected);
}
