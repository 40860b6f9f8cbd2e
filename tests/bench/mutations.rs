//! Changes the model answer in many small ways, one at a time, and grades each change.
//!
//! It counts how often the first finding names the changed function, and how often that finding's case can be pasted into
//! a test, which then fails on the change and passes on the model answer. It lists each change that `cargo test` would let pass.
//!
//! `cargo bench --all-features --bench mutations` does both courses. For one, add `-- steps` or `-- battleship`.

#[path = "../../src/bin/ship_course/probes/harness/source.rs"]
#[allow(dead_code)]
mod source;
#[path = "../course/tool.rs"]
mod tool;

use std::env;
use std::process::Command;

use rayon::prelude::*;
use regex::Regex;
use source::{Item, Sources, short};
use tool::*;

/// Each replaces an operator, a number, a name or a condition, or leaves a statement out.
const CHANGES: &[(&str, &str)] = &[
    (" < ", " <= "),
    (" <= ", " < "),
    (" > ", " >= "),
    (" >= ", " > "),
    (" == ", " != "),
    (" != ", " == "),
    (" && ", " || "),
    (r" \|\| ", " && "),
    (r" \+ ", " - "),
    (" - ", " + "),
    (r" \+= 1", " += 2"),
    (r"\.\.=", ".."),
    (r"\b0\.\.", "1.."),
    (r"\b0\b", "1"),
    (r"\b1\b", "2"),
    (r"\b2\b", "3"),
    (r"\btrue\b", "false"),
    (r"\bfalse\b", "true"),
    (r"\brow\b", "column"),
    (r"\bcolumn\b", "row"),
    (r"\brows\b", "columns"),
    (r"\bcolumns\b", "rows"),
    (r"\bwidth\b", "height"),
    (r"\bheight\b", "width"),
    (r"\bx, y\)", "y, x)"),
    (r"\.all\(", ".any("),
    (r"\.any\(", ".all("),
    (r"\bif !", "if "),
    (r"\bif [^l{][^{]* \{$", "if true {"),
    (r"\bif [^l{][^{]* \{$", "if false {"),
    (r"^ +(self|ship|cell|writeln|return|Ship)\b.*;$", ""),
];

struct Mutant {
    /// The changed function, and those that reach it if it is a helper.
    culprits: Vec<String>,
    file: String,
    line: String,
    code: String,
}

fn main() {
    let asked = Vec::from_iter(env::args().skip(1).filter(|word| !word.starts_with('-')));
    let is_asked = |name: &str| asked.is_empty() || asked.iter().any(|word| word == name);
    if is_asked("steps") {
        let desk = Desk::new();
        desk.run("starter blank");
        desk.run("starter model");
        desk.write("rubric.toml", desk.run("rubric").text);
        desk.solve("model");
        let mutants = Vec::from_iter(EDITABLE.iter().flat_map(|file| mutants(&desk, file)));
        grade(&desk, "steps", &EDITABLE, &mutants);
    }
    if is_asked("battleship") {
        for part in PARTS {
            let desk = Desk::new();
            desk.run("starter blank --assignment battleship");
            desk.run("starter model --assignment battleship");
            desk.write(
                "rubric.toml",
                desk.run(&format!("rubric --only {part}")).text,
            );
            desk.solve_project("model", &PARTS);
            let file = file_of(part);
            grade(&desk, part, &[&file], &mutants(&desk, &file));
        }
    }
}

fn items(file: &str, code: String) -> Vec<Item> {
    source::items(&Sources::from([(file.to_string(), code)]))
}

/// The changes to what a student writes in this file.
fn mutants(desk: &Desk, file: &str) -> Vec<Mutant> {
    let all = items(file, reference(file));
    let blank = items(file, desk.read(&format!("blank/{file}")));
    let lines = Vec::from_iter(reference(file).lines().map(String::from));
    let patterns = Vec::from_iter(CHANGES.iter().map(|(old, _)| Regex::new(old).unwrap()));
    let mut mutants = Vec::new();
    for item in &all {
        let given = blank.iter().find(|other| other.name == item.name);
        if given.is_some_and(|given| !given.code.contains("todo!")) {
            continue;
        }
        for index in item.lines.start..item.lines.end - 1 {
            for (pattern, (_, new)) in patterns.iter().zip(CHANGES) {
                let line = pattern.replace(&lines[index], *new).to_string();
                if line != lines[index] && !line.trim().starts_with("//") {
                    let mut changed = lines.clone();
                    changed[index] = line.clone();
                    let culprits = culprits(item, &all);
                    let line = format!("{}: {}", index + 1, line.trim());
                    mutants.push(Mutant {
                        culprits,
                        file: file.into(),
                        line,
                        code: changed.join("\n"),
                    });
                }
            }
        }
    }
    mutants
}

fn culprits(item: &Item, all: &[Item]) -> Vec<String> {
    let mut found = vec![item];
    let mut index = 0;
    while let Some(&helper) = found.get(index) {
        for other in all {
            let is_new = found.iter().all(|known| known.name != other.name);
            if is_new && !helper.is_public_function() && other.uses(&helper.name) {
                found.push(other);
            }
        }
        index += 1;
    }
    let names = found
        .iter()
        .map(|item| item.name.replace("::fmt", "'s Display"));
    names.map(|name| short(&name).to_string()).collect()
}

fn grade(desk: &Desk, name: &str, files: &[&str], mutants: &[Mutant]) {
    for (index, mutant) in mutants.iter().enumerate() {
        for file in files {
            desk.write(&format!("class/{index}/{file}"), reference(file));
        }
        desk.write(&format!("class/{index}/{}", mutant.file), &mutant.code);
    }
    let rows = desk.grade("class --rubric rubric.toml");
    let (mut compiled, mut named, mut alone) = (0, 0, 0);
    let mut caught = Vec::new();
    for (index, mutant) in mutants.iter().enumerate() {
        let feedback = desk.feedback(&index.to_string());
        if feedback.contains("does not compile") {
            continue;
        }
        compiled += 1;
        let blamed = blamed(&feedback);
        let is_guilty = |name: &&str| mutant.culprits.iter().any(|culprit| culprit == name);
        let place = format!("{} {}:{}", mutant.culprits[0], mutant.file, mutant.line);
        if failed(&rows[&index.to_string()]).is_empty() {
            println!("  passes: {place}");
            continue;
        }
        // A finding that needs no other values is one of `cargo test` too.
        if (blamed.is_empty() || feedback.contains("--all-values"))
            && passes_cargo_test(desk, mutant)
        {
            println!("  passes cargo test: {place}");
        }
        caught.push((mutant, case_in(&feedback), place.clone()));
        if blamed.iter().any(is_guilty) {
            named += 1;
            alone += if blamed.len() == 1 { 1 } else { 0 };
        } else {
            println!("  blames {blamed:?}: {place}");
        }
    }
    let results = caught
        .par_iter()
        .enumerate()
        .map(|(index, (mutant, case, place))| {
            let passes = |mutant| run_pasted(desk, index, mutant, case);
            let is_right = passes(Some(mutant)) == Some(false) && passes(None) == Some(true);
            if !is_right {
                println!("  cannot be pasted: {place}\n{case}");
            }
            is_right
        });
    let pasted = results.filter(|is_right| *is_right).count();
    let (all, caught) = (mutants.len(), caught.len());
    println!(
        "{name}: {all} changes, {compiled} compile, {caught} are caught, {named} named, {alone} of them alone, {pasted} pasted"
    );
}

fn passes_cargo_test(desk: &Desk, mutant: &Mutant) -> bool {
    let path = format!("model/{}", mutant.file);
    desk.write(&path, &mutant.code);
    let status = desk.cargo("model", "test").status;
    desk.write(&path, reference(&mutant.file));
    status == 0
}

/// Whether the case passes as a test in the starter's `tests/mine.rs`, unless it does not compile. One build has the library too.
fn run_pasted(desk: &Desk, index: usize, mutant: Option<&Mutant>, case: &str) -> Option<bool> {
    let folder = format!("pasted/{index}");
    for (path, bytes) in desk.tree("model/src") {
        let below = path.strip_prefix(desk.path("model/src")).unwrap();
        desk.write(&format!("{folder}/src/{}", below.display()), bytes);
    }
    if let Some(mutant) = mutant {
        desk.write(&format!("{folder}/{}", mutant.file), &mutant.code);
    }
    let own = desk.read("model/tests/mine.rs");
    desk.write(
        &format!("{folder}/src/mine.rs"),
        format!("{own}#[test]\nfn pasted() {{\n{case}}}"),
    );
    let library = desk.read("model/src/lib.rs") + "extern crate self as ship_sinking;\nmod mine;";
    desk.write(&format!("{folder}/src/lib.rs"), library);

    let mut rustc = Command::new("rustc");
    rustc
        .args(["--test", "--edition=2024", "-Cstrip=symbols", "src/lib.rs"])
        .args(dependencies());
    if said(rustc.current_dir(desk.path(&folder))).status != 0 {
        return None;
    }
    // A changed loop may never end, and may fill the memory meanwhile.
    let mut test = Command::new("sh");
    test.args(["-c", "ulimit -v 1000000; timeout 5 ./lib pasted"]);
    Some(
        test.current_dir(desk.path(&folder))
            .output()
            .unwrap()
            .status
            .success(),
    )
}
