//! What holds for every assignment, and for the starters and rubrics that courses have stored.

use std::collections::BTreeSet;
use std::fs::File;

use syn::spanned::Spanned;
use syn::{ImplItem, Item};

use crate::tool::*;

/// The only bodies that a starter may have in the files that students edit.
const GIVEN: [&str; 7] = [
    "SeaError::fmt",
    "ShipError::fmt",
    "BoardError::fmt",
    "ParseError::fmt",
    "Descriptions::default",
    "main",
    "test_cell",
];

/// The tool's own list, so that a new assignment is tested without more ado.
fn declared(desk: &Desk) -> Vec<String> {
    let refusal = desk.run("rubric --assignment none").text;
    let (_, list) = refusal.split_once("[possible values: ").unwrap();
    list.split_once(']')
        .unwrap()
        .0
        .split(", ")
        .map(String::from)
        .collect()
}

/// The Rust files of a folder, by their paths in it.
fn sources(desk: &Desk, folder: &str) -> Vec<String> {
    let root = desk.path(folder);
    let all = walkdir::WalkDir::new(&root).into_iter().flatten();
    let paths = all.map(|file| {
        file.path()
            .strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    });
    paths.filter(|path| path.ends_with(".rs")).collect()
}

fn editable(desk: &Desk, folder: &str) -> Vec<String> {
    let mut paths = sources(desk, folder);
    paths.retain(|path| {
        desk.read(&format!("{folder}/{path}"))
            .contains("    todo!(\"")
    });
    paths
}

/// Fills a starter in with the reference. A freely written game gets the reference's whole program.
pub fn solve(desk: &Desk, folder: &str) {
    let copy = |from: &str, to: &str| desk.write(&format!("{folder}/{to}"), reference(from));
    let paths = editable(desk, folder);
    if paths != ["src/main.rs"] {
        return paths.iter().for_each(|path| copy(path, path));
    }
    let modules = [
        "cell", "console", "ending", "game", "position", "sea", "ship",
    ];
    for name in modules {
        copy(&format!("src/{name}.rs"), &format!("src/{name}.rs"));
    }
    desk.write(
        &format!("{folder}/src/lib.rs"),
        modules.map(|name| format!("pub mod {name};")).concat(),
    );
    copy("src/bin/ship_sinking_game.rs", "src/main.rs");
    copy("src/bin/command_line/mod.rs", "src/command_line.rs");
}

/// The names of the functions that are more than a `todo!`.
fn bodies(code: &str) -> BTreeSet<String> {
    let mut functions = Vec::new();
    for item in syn::parse_file(code).unwrap().items {
        match item {
            Item::Fn(own) => functions.push((own.sig.ident.to_string(), own.block.span())),
            Item::Impl(block) => {
                let owner = &code[block.self_ty.span().byte_range()];
                for item in block.items {
                    let ImplItem::Fn(own) = item else { continue };
                    functions.push((format!("{owner}::{}", own.sig.ident), own.block.span()));
                }
            }
            _ => assert!(!code[item.span().byte_range()].contains("fn ")),
        }
    }
    let is_blank = regex::Regex::new(r#"^\{\s*todo!\(\s*"[^"]*"\s*\)\s*\}$"#).unwrap();
    functions.retain(|(_, body)| !is_blank.is_match(&code[body.byte_range()]));
    functions.into_iter().map(|(name, _)| name).collect()
}

#[test]
#[ignore = "it builds many programs"]
fn every_starter_builds_cleanly_holds_no_solution_and_scores_0_and_the_reference_100() {
    let names = declared(&Desk::new());
    assert!(names.len() >= 5);
    for name in names {
        let desk = Desk::new();
        for folder in ["class/blank", "class/solved"] {
            desk.run(&format!("starter {folder} --assignment {name}"))
                .has(0, &[]);
        }
        let built = desk.cargo("class/blank", "build --locked --all-targets");
        assert!(
            built.status == 0 && !built.text.contains("warning"),
            "{name}: {}",
            built.text
        );

        desk.cargo("class/blank", "fmt --check").has(0, &[]);
        let in_tests = desk.tree("class/blank/tests").into_values().flatten();
        assert!(in_tests.filter(|byte| *byte == b'\n').count() <= 600);

        for path in editable(&desk, "class/blank") {
            let bodies = bodies(&desk.read(&format!("class/blank/{path}")));
            assert!(
                bodies.iter().all(|body| GIVEN.contains(&body.as_str())),
                "{path}: {bodies:?}"
            );
        }

        solve(&desk, "class/solved");
        let rows = desk.grade(&format!("class --assignment {name}"));
        // A freely written game gets its zero only from a person.
        let due = if name.starts_with("game") { "" } else { "0" };
        assert_eq!(rows["blank"]["score"], due, "{name}");
        assert_eq!(
            rows["solved"]["score"],
            "100",
            "{}",
            desk.feedback("solved")
        );
    }
}

#[test]
#[ignore = "it builds many programs"]
fn starters_and_rubrics_of_format_1_still_check_and_grade() {
    for name in ["steps", "game", "ship-and-cell", "battleship"] {
        let desk = Desk::new();
        let stored = format!(
            "{}/tests/course/format_1/{name}.zip",
            env!("CARGO_MANIFEST_DIR")
        );
        let mut zip = zip::ZipArchive::new(File::open(stored).unwrap()).unwrap();
        zip.extract(desk.path("class/work")).unwrap();
        desk.run("check class/work").has(1, &["todo  "]);

        solve(&desk, "class/work");
        desk.run("check class/work").has(0, &["Every check passes"]);
        let row = &desk.grade("class --rubric class/work/rubric.toml")["work"];
        assert_eq!([&row["score"], &row["max_score"]], ["100", "100"], "{name}");
        // Each check has kept its name and its default points.
        assert_eq!(
            *row,
            desk.grade(&format!("class --assignment {name}"))["work"]
        );
    }
}
