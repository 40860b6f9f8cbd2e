//! `compare`, `pack` and `reset`, how a starter and the cache are read, and what a starter tells a student.

use std::fs::{self, File};

use crate::project::{edit, start};
use crate::tool::*;

fn earlier_starter(desk: &Desk, folder: &str) {
    let stored = File::open("tests/course/format_1/steps.zip").unwrap();
    let mut zip = zip::ZipArchive::new(stored).unwrap();
    zip.extract(desk.path(folder)).unwrap();
}

#[test]
fn a_copy_counts_in_a_hand_in_but_not_in_a_starter() {
    let desk = Desk::new();
    desk.run("starter work");
    earlier_starter(&desk, "earlier");
    for folder in ["work", "earlier"] {
        for copy in [
            "old/ship.rs",
            "src/old/ship.rs",
            "src/ship (1).rs",
            "examples/ship.rs",
        ] {
            desk.write(&format!("{folder}/{copy}"), reference("src/ship.rs"));
        }
        desk.run_in(folder, "check --only step-1").has(1, &[]);
    }
    desk.run_in("work/src", "pack").has(
        0,
        &[
            "hand-in.zip holds src/cell.rs, src/game.rs, src/sea.rs, src/ship.rs.",
            "score 0 of",
        ],
    );
    assert!(desk.path("work/hand-in.zip").exists());
    fs::remove_file(desk.path("work/Cargo.toml")).unwrap();
    desk.run("check work --assignment steps --only step-1")
        .has(0, &[]);
}

#[test]
fn a_module_of_the_students_is_not_the_class_of_the_same_name() {
    let desk = Desk::new();
    desk.run("starter work");
    desk.write("work/src/old/ship.rs", reference("src/ship.rs"));
    desk.edit(
        "work/src/lib.rs",
        "pub mod ship;",
        "pub mod ship;\nmod old { mod ship; }",
    );
    desk.run("check work --only step-1").has(1, &[]);
    desk.solve("work");
    desk.run("check work --only step-1").has(0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "it builds many programs"]
fn a_link_is_followed_only_in_ones_own_starter() {
    let desk = Desk::new();
    let work = "out/sources/ada";
    desk.run(&format!("starter {work}"));
    desk.write("ship.rs", reference("src/ship.rs"));
    let link = desk.path(&format!("{work}/src/ship.rs"));
    fs::remove_file(&link).unwrap();
    std::os::unix::fs::symlink(desk.path("ship.rs"), link).unwrap();
    std::os::unix::fs::symlink("nowhere", desk.path(&format!("{work}/src/gone.rs"))).unwrap();
    desk.run_in(work, "check --only step-1").has(0, &[]);
    desk.run_in(work, "check --only step-1 --confined")
        .has(1, &[]);
    desk.write("out/grades.csv", "");
    desk.run_in(work, "check --only step-1 --unconfined")
        .has(1, &[]);
}

#[test]
fn play_above_two_starters_says_to_go_into_one() {
    let desk = Desk::new();
    start(&desk, "one", &["cell"]);
    start(&desk, "two", &["cell"]);
    desk.write("two/src/cell.rs", reference("src/cell.rs") + "// Mine.");
    desk.run("play").has(2, &["Go into the folder"]);
}

#[test]
fn pack_says_how_to_get_back_what_a_compile_error_costs() {
    let desk = Desk::new();
    desk.run("starter work");
    desk.solve("work");
    desk.edit("work/src/game.rs", "(0..size).all", "(0..size).al");
    let said = desk.run_in("work", "pack");
    said.has(0, &["score 0 of", "`todo!()`"]);
    assert!(said.text.lines().count() < 24, "{}", said.text);
}

#[test]
fn reset_brings_back_a_broken_manifest() {
    let desk = Desk::new();
    for name in [
        "steps",
        "ship-and-cell",
        "battleship",
        "game",
        "game-own-words",
    ] {
        desk.run(&format!("starter {name} --assignment {name}"));
        let path = format!("{name}/Cargo.toml");
        let manifest = desk.read(&path);
        for broken in [
            manifest.replace("[dependencies]", "[dependencies"),
            String::new(),
        ] {
            desk.write(&path, broken);
            desk.run_in(name, "reset Cargo.toml").has(0, &[]);
            assert_eq!(desk.read(&path), manifest);
        }
    }
    desk.write("numbers.toml", include_str!("own_numbers.toml"));
    desk.run("starter own --rubric numbers.toml");
    let manifest = desk.read("own/Cargo.toml");
    desk.write("own/Cargo.toml", format!("oops\n{manifest}"));
    desk.run_in("own/src", "reset Cargo.toml").has(0, &[]);
    assert_eq!(desk.read("own/Cargo.toml"), manifest);
    desk.write("own/Cargo.toml", "");
    desk.run_in("own", "reset Cargo.toml")
        .has(2, &["nothing was changed"]);
}

#[cfg(unix)]
#[test]
fn reset_changes_nothing_if_it_cannot_write() {
    let desk = Desk::new();
    desk.run("starter work");
    desk.write("work/src/sea.rs", "mine");
    let before = desk.tree("work");
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; ulimit -f 0; exec \"$0\" reset src/sea.rs",
        TOOL,
    ]);
    said(shell.current_dir(desk.path("work"))).has(2, &["left as it is"]);
    assert_eq!(desk.tree("work"), before);
}

#[test]
#[ignore = "it builds many programs"]
fn a_damaged_cache_is_built_again() {
    let desk = Desk::new();
    desk.run("starter work");
    desk.solve("work");
    let mut check = desk.command("check work --only step-6");
    check.env("SHIP_COURSE_CACHE", desk.path("cache"));
    said(&mut check).has(0, &[]);
    for (path, bytes) in desk.tree("cache") {
        if path.to_string_lossy().contains("librand-") {
            fs::write(path, vec![0; bytes.len()]).unwrap();
        }
    }
    said(&mut check).has(0, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_wait_for_a_lock_is_explained_and_a_signal_ends_it() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    for (lock, words) in [
        ("cache/lock", "another ship_course"),
        ("cargo/.package-cache", "Cargo's lock"),
    ] {
        let desk = Desk::new();
        desk.run("starter work");
        desk.write(lock, "");
        let lock = File::open(desk.path(lock)).unwrap();
        lock.lock().unwrap();
        let mut check = desk.command("check work");
        check.env("SHIP_COURSE_CACHE", desk.path("cache"));
        check.env("CARGO_HOME", desk.path("cargo"));
        check.env("CARGO_NET_OFFLINE", "true");
        let mut tool = check.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(tool.stderr.take().unwrap()).lines();
        has(&lines.next().unwrap().unwrap(), &[words]);
        kill_process(Pid::from_child(&tool), Signal::TERM).unwrap();
        assert_eq!(tool.wait().unwrap().code(), Some(130));
    }
}

#[test]
fn compare_shows_a_steps_answer_only_once_it_passes_and_no_later_one() {
    let desk = Desk::new();
    desk.run("starter work");
    let refused = desk.run_in("work", "compare 4");
    refused.has(1, &["once yours passes"]);
    assert!(!refused.text.contains("is_free(start"));

    desk.solve("work");
    desk.edit(
        "work/src/game.rs",
        "    (0..size).all",
        "    sea.rows() != 9 && (0..size).all",
    );
    desk.run_in("work", "compare 4")
        .has(1, &["once yours passes"]);
    desk.edit("work/src/game.rs", "sea.rows() != 9 &&", "true &&");
    let shown = desk.run_in("work/src", "compare step-4");
    shown.has(
        0,
        &[
            "== src/game.rs: fits ==",
            "true && (0..size)",
            "|      (0..size).all",
        ],
    );
    assert!(!shown.text.contains("place_at_random"));

    desk.run_in("work", "compare stp-4")
        .has(2, &["Did you mean \"step-4\"?"]);
    desk.run_in("work", "compare quit")
        .has(2, &["no code of its own"]);
    desk.run("compare 4").has(2, &["is not a starter"]);
}

#[test]
fn pack_holds_just_the_work_and_tells_the_score_that_grading_gives() {
    let desk = Desk::new();
    start(&desk, "work", &["cell", "ship-list"]);
    edit(
        &desk,
        "work",
        "ship-list",
        "Ship::is_sunk",
        "super::tools::is_down",
    );
    desk.write(
        "work/src/battleship/tools.rs",
        "pub fn is_down(ship: &super::ship::Ship) -> bool { ship.is_sunk() }",
    );
    desk.edit(
        "work/src/battleship/mod.rs",
        "pub mod size;",
        "pub mod size;\nmod tools;",
    );
    desk.write("work/src/cell.rs.bak", "old");
    desk.write("work/tests/mine.rs", "#[test] fn it() {}");
    fs::create_dir(desk.path("class")).unwrap();

    let line = "pack --out ../class/ada.zip";
    desk.run_in("work", line)
        .has(0, &["it would score 13 of 100 points"]);
    let zip = fs::read(desk.path("class/ada.zip")).unwrap();
    let mut expected = Vec::from(PARTS.map(file_of));
    expected.extend(["mod", "tools"].map(file_of));
    expected.sort();
    assert_eq!(Vec::from_iter(unzipped(&zip).into_keys()), expected);
    assert_eq!(
        desk.grade("class --assignment battleship")["ada"]["score"],
        "13"
    );

    desk.run_in("work", line).has(0, &["13 of 100"]);
    let other = zipped(&[("notes.txt", b"mine")]);
    desk.write("class/ada.zip", &other);
    desk.run_in("work", line).has(2, &["exists already"]);
    assert_eq!(fs::read(desk.path("class/ada.zip")).unwrap(), other);
    desk.run_in("work", "pack --out src/cell.rs")
        .has(2, &["ends in .zip"]);
    desk.run_in("work", "pack --out ada")
        .has(2, &["ends in .zip"]);
    desk.run_in("work", "pack --out no/ada.zip")
        .has(2, &["does not exist"]);
}

#[test]
fn pack_takes_a_freely_written_game_without_the_starters_rust() {
    let desk = Desk::new();
    desk.run("starter work --assignment game");
    desk.run_in("work", "pack --out a.zip")
        .has(2, &["no code of yours"]);
    desk.write("work/game.c", C);
    desk.run_in("work", "pack --out a.zip")
        .has(0, &["a.zip holds game.c.\nBy", "100 of 100"]);
}

#[test]
fn changed_given_files_count_also_without_their_folders() {
    let desk = Desk::new();
    desk.write("week.toml", desk.run("rubric --only ship-list").text);
    let list = |new| {
        changed(
            &reference(&file_of("ship-list")),
            &[("self.ships.len() - 1", new)],
        )
    };
    let helper = "impl Size { pub fn one() -> usize { 1 } }";
    desk.write(
        "class/helper/ship_list.rs",
        list("self.ships.len() - super::size::Size::one()"),
    );
    desk.write("class/helper/size.rs", reference(&file_of("size")) + helper);

    desk.write(
        "class/module/ship_list.rs",
        list("self.ships.len() - super::ONE"),
    );
    desk.write("class/module/tools.rs", "pub const ONE: usize = 1;");
    desk.write(
        "class/module/mod.rs",
        reference(&file_of("mod")) + "mod tools; pub use tools::ONE;",
    );
    for (name, row) in desk.grade("class --rubric week.toml") {
        assert_eq!(row["score"], "9", "{}", desk.feedback(&name));
    }
}

#[test]
fn reset_loses_nothing_however_often_it_is_run() {
    let desk = Desk::new();
    desk.run("starter work");
    let blank = desk.read("work/src/sea.rs");
    desk.write("work/src/sea.rs", "first");
    desk.run_in("work", "reset src/sea.rs")
        .has(0, &["kept as src/sea.rs.bak"]);
    desk.run_in("work", "reset src/sea.rs").has(0, &["already"]);
    desk.write("work/src/sea.rs", "second");
    desk.run_in("work/src", "reset sea.rs")
        .has(0, &["kept as src/sea.rs.2.bak"]);
    let versions = ["", ".bak", ".2.bak"].map(|end| desk.read(&format!("work/src/sea.rs{end}")));
    assert_eq!(versions, [&blank, "first", "second"]);

    fs::remove_dir_all(desk.path("work/checks")).unwrap();
    desk.run_in("work", "reset checks/expected.txt")
        .has(0, &["is now as the starter has it"]);
    desk.run_in("work", "reset see.rs")
        .has(2, &["Did you mean src/sea.rs?"]);
    desk.write("sea.rs", "not the starter's");
    desk.run_in("work", "reset ../sea.rs")
        .has(2, &["has no file ../sea.rs"]);
    desk.run("reset sea.rs").has(2, &["is not a starter"]);
}

#[test]
fn a_file_that_is_reset_in_an_earlier_starter_still_compiles() {
    let desk = Desk::new();
    earlier_starter(&desk, "work");
    desk.run_in("work", "reset src/game.rs")
        .has(0, &["src/game.rs.bak"]);
    desk.run("check work").has(1, &[]);
    desk.write("work/src/ship.rs", reference("src/ship.rs"));
    desk.run("check work --only step-1").has(0, &[]);
    desk.run_in("work", "reset src/console.rs")
        .has(2, &["earlier ship_course"]);
}

#[test]
fn a_program_that_is_reset_in_an_earlier_starter_gets_the_files_that_it_names() {
    let desk = Desk::new();
    desk.run("starter work --assignment battleship");
    // Release 0.1.0 had two of the program's modules in folders of their own.
    desk.edit("work/Cargo.toml", "given_files = 4", "given_files = 3");
    for name in ["settings", "simulation"] {
        let path = format!("command_line/{name}.rs");
        let code = desk.read(&format!("work/src/bin/{path}"));
        desk.write(&format!("work/src/bin/{name}/mod.rs"), code);
        fs::remove_file(desk.path(&format!("work/src/bin/{path}"))).unwrap();
        desk.edit(
            "work/src/bin/battleship.rs",
            &format!("#[path = {path:?}]"),
            "",
        );
    }
    desk.run("check work --only cell").has(1, &["Cell::new"]);
    desk.run_in("work", "reset src/bin/battleship.rs").has(
        0,
        &["command_line/settings.rs", "command_line/simulation.rs"],
    );
}

#[test]
fn the_readme_has_the_instructors_address_and_no_page_a_maintainers_comment() {
    let desk = Desk::new();
    desk.run("starter work --source 'not an address'")
        .has(2, &["--source"]);
    desk.run("starter work --source https://example.org/ships.git");
    let readme = desk.read("work/README.md");
    has(
        &readme,
        &[
            "--git https://example.org/ships.git ship_sinking",
            "- `src/sea.rs`",
            "rust-analyzer",
        ],
    );
    assert!(!readme.contains("ADDRESS"));
    has(
        &desk.read("work/.github/workflows/test.yml"),
        &["on: push", "test --locked"],
    );
    desk.run("starter free --assignment game --source https://example.org/ships.git");
    has(
        &desk.read("free/.github/workflows/test.yml"),
        &["--git https://example.org/ships.git", "ship_course check"],
    );
    desk.run("starter alone --assignment game");
    assert!(
        !desk.path("alone/.github").exists() && !desk.read("alone/README.md").contains("GitHub")
    );
    has(&desk.read("free/README.md"), &["GitHub"]);
    for path in ["README.md", "Cargo.toml"] {
        desk.run_in("work", &format!("reset {path}"))
            .has(0, &["already"]);
    }

    start(&desk, "project", &[]);
    for file in walkdir::WalkDir::new(desk.path("")).into_iter().flatten() {
        if file
            .path()
            .extension()
            .is_some_and(|extension| extension == "md")
        {
            let page = fs::read_to_string(file.path()).unwrap();
            assert!(!page.contains("<!--"), "{file:?}");
            for rest in page
                .split("](")
                .skip(1)
                .filter(|rest| !rest.starts_with("https"))
            {
                let target = rest.split([')', '#']).next().unwrap();
                assert!(
                    file.path().with_file_name(target).exists(),
                    "{file:?}: {target}"
                );
            }
        }
    }
}
