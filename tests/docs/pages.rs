//! Every listing and log in the docs is the real source or the real output.
//!
//! The line before a fenced block says where it comes from: `<!-- copy of: PATH -->` for a whole
//! file, or `<!-- part of: PATH -->`. `UPDATE_DOCS=1 cargo test --test docs` renews the copies.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path));
        } else {
            found.push(path);
        }
    }
    found
}

fn pages(folder: &Path) -> Vec<PathBuf> {
    let mut found = files(folder);
    found.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    found
}

fn all_pages() -> Vec<PathBuf> {
    [vec!["README.md".into()], pages(Path::new("docs"))].concat()
}

fn read(path: impl AsRef<Path>) -> String {
    let text = fs::read_to_string(&path);
    let text = text.unwrap_or_else(|error| panic!("{}: {error}", path.as_ref().display()));
    text.replace("\r\n", "\n")
}

/// The file that a marker line names, without a snapshot's header.
fn source(line: &str, kind: &str) -> Option<String> {
    let path = line.strip_prefix(kind)?.strip_suffix(" -->")?;
    let text = read(path);
    match text.split_once("\n---\n") {
        Some((_, log)) if path.ends_with(".snap") => Some(log.to_string()),
        _ => Some(text),
    }
}

fn unindented(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

#[test]
fn listings_and_logs_equal_their_sources() {
    for page in all_pages() {
        let text = read(&page);
        // Every second piece is inside a fence.
        let mut pieces: Vec<String> = text.split("```").map(String::from).collect();
        for index in (1..pieces.len()).step_by(2) {
            let marker = pieces[index - 1].lines().last().unwrap_or("");
            let (language, block) = pieces[index].split_once('\n').unwrap();
            let place = format!("{}, after {marker:?}", page.display());
            if let Some(whole) = source(marker, "<!-- copy of: ") {
                if env::var_os("UPDATE_DOCS").is_none() {
                    assert!(block == whole, "{place}: the copy is out of date");
                }
                pieces[index] = format!("{language}\n{whole}");
            } else if let Some(whole) = source(marker, "<!-- part of: ") {
                let found = !block.is_empty() && unindented(&whole).contains(&unindented(block));
                assert!(found, "{place}: the source has no such part");
            } else {
                assert_eq!(language, "sh", "{place}: the block names no source");
            }
        }
        if pieces.join("```") != text {
            fs::write(&page, pieces.join("```")).unwrap();
        }
    }
}

fn links(page: &Path) -> Vec<PathBuf> {
    links_in(page, &read(page))
}

/// The files that this text from a page links to.
fn links_in(page: &Path, text: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for rest in text.split("](").skip(1) {
        let target = rest.split([')', '#']).next().unwrap();
        if !target.is_empty() && !target.starts_with("https://") {
            found.push(page.with_file_name(target));
        }
    }
    found
}

#[test]
fn links_lead_to_files() {
    for page in all_pages() {
        for target in links(&page) {
            assert!(target.exists(), "{}: {}", page.display(), target.display());
        }
    }
}

/// The names by which links can point to the headings of a page.
fn anchors(page: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for heading in read(page).lines().filter(|line| line.starts_with('#')) {
        let mut words = heading.to_lowercase();
        words.retain(|sign| sign.is_alphanumeric() || " -_".contains(sign));
        found.push(words.trim().replace(' ', "-"));
    }
    found
}

#[test]
fn links_lead_to_headings() {
    let mut pages = all_pages();
    // These files get their headings only when the book is built, and `book.rs` tests their links.
    pages.retain(|page| !page.starts_with("docs/book"));
    for page in pages {
        for rest in read(&page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let target = match link.split_once('#') {
                Some(("", anchor)) => (page.clone(), anchor),
                Some((file, anchor)) if !file.contains("://") => {
                    (page.with_file_name(file), anchor)
                }
                _ => continue,
            };
            let is_there = anchors(&target.0).contains(&target.1.to_string());
            assert!(is_there, "{}: {link}", page.display());
        }
    }
}

/// The real pages that the book's summary stands for.
fn book_pages() -> Vec<PathBuf> {
    let summary = read("docs/book/SUMMARY.md");
    links_in(Path::new("docs/SUMMARY.md"), &summary)
}

#[test]
fn the_published_folders_hold_no_stray_file() {
    let mut expected = [links(Path::new("docs/book/SUMMARY.md")), answer_pages()].concat();
    for name in [
        "book/404.html",
        "book/answers/index.html",
        "book/SUMMARY.md",
        "answers/SUMMARY.md",
    ] {
        expected.push(Path::new("docs").join(name));
    }
    for folder in ["docs/book", "docs/answers"] {
        for file in files(Path::new(folder)) {
            assert!(expected.contains(&file), "{} is stray", file.display());
        }
    }
}

#[test]
fn each_page_in_the_books_folder_includes_the_real_one() {
    for page in book_pages() {
        let name = page.strip_prefix("docs").unwrap();
        let up = "../".repeat(name.components().count());
        let line = format!("{{{{#include {up}{}}}}}\n", name.display());
        let stand_in = Path::new("docs/book").join(name);
        let includes_it = read(&stand_in).starts_with(&line.replace('\\', "/"));
        assert!(includes_it, "{} must start with {line}", stand_in.display());
    }
}

fn answer_pages() -> Vec<PathBuf> {
    links(Path::new("docs/answers/SUMMARY.md"))
}

fn is_among(page: &Path, others: &[PathBuf]) -> bool {
    let page = page.canonicalize().unwrap();
    others
        .iter()
        .any(|other| other.canonicalize().unwrap() == page)
}

#[test]
fn the_book_has_every_page_for_students_and_no_link_leads_out_of_it() {
    let published = [book_pages(), answer_pages()].concat();
    for folder in ["docs/tutorial", "docs/project"] {
        for page in pages(Path::new(folder)) {
            assert!(is_among(&page, &published), "{}", page.display());
        }
    }
    for page in &published {
        for target in links(page) {
            let place = format!("{}: {}", page.display(), target.display());
            assert!(is_among(&target, &published), "{place}");
        }
    }
}

#[test]
fn the_book_alone_has_no_model_answer_and_no_dead_link_to_one() {
    for page in book_pages() {
        // No student is asked to write the full-screen game.
        let text = read(&page).replace(" of: src/bin/battleship_screen/", "");
        let quotes_the_reference = text.contains(" of: src/");
        assert!(!quotes_the_reference, "{}", page.display());
    }
    let settings = read("docs/book.toml");
    for answer in answer_pages() {
        let stem = answer.file_stem().unwrap().to_str().unwrap();
        if stem != "README" {
            let redirect = format!("\"/answers/{stem}.html\" = ");
            assert!(settings.contains(&redirect), "book.toml lacks {redirect}");
        }
    }
}

#[test]
fn the_book_has_only_pages_for_students_and_players() {
    let mut allowed = starters().concat();
    for name in ["README.md", "playing.md", "full-screen.md"] {
        allowed.push(Path::new("docs").join(name));
    }
    for page in book_pages() {
        assert!(
            is_among(&page, &allowed),
            "{} is not for students",
            page.display()
        );
    }
}

#[test]
fn the_front_page_names_the_file_of_the_instructors_guide() {
    let guide = "docs/instructors.md";
    assert!(read("docs/README.md").contains(&format!("`{guide}`")));
    assert!(Path::new(guide).exists());
}

#[test]
fn each_step_shows_its_example_names_its_check_and_links_to_its_answer() {
    let tutorial: String = pages(Path::new("docs/tutorial")).iter().map(read).collect();
    for step in 1..=10 {
        for wanted in [
            format!("<!-- copy of: examples/step{step:02}_"),
            format!("<!-- copy of: tests/snapshots/step{step:02}_"),
            format!("\ncargo test step{step:02}\n"),
            format!("](../answers/{step:02}-"),
        ] {
            assert!(tutorial.contains(&wanted), "no page has {wanted:?}");
        }
    }
}

#[test]
fn each_page_of_a_step_shows_a_test_and_asks_for_another() {
    for page in pages(Path::new("docs/tutorial")) {
        let text = read(&page);
        if text.starts_with("# Step ") {
            for wanted in [
                "<!-- part of: docs/listings/tutorial_tests.rs -->",
                "**Your turn.**",
            ] {
                assert!(text.contains(wanted), "{} lacks {wanted}", page.display());
            }
        }
    }
}

fn use_lines(path: &str) -> Vec<String> {
    let mut lines: Vec<String> = read(path).lines().map(String::from).collect();
    lines.retain(|line| line.starts_with("use "));
    lines
}

#[test]
fn the_tutorials_tests_have_the_use_lines_of_a_students_own_tests() {
    let mine = "src/bin/ship_course/starter/templates/own-tests-steps.rs.txt";
    assert_eq!(
        use_lines("docs/listings/tutorial_tests.rs"),
        use_lines(mine)
    );
}

#[test]
fn each_part_shows_its_example_beside_its_output() {
    let project: String = pages(Path::new("docs/project")).iter().map(read).collect();
    for part in 1..=9 {
        for folder in ["examples", "tests/snapshots"] {
            let wanted = format!("<!-- copy of: {folder}/part{part}_");
            assert!(project.contains(&wanted), "no page has {wanted:?}");
        }
    }
}

#[test]
fn the_page_for_players_names_every_key_and_flag() {
    let page = read("docs/playing.md");
    let screen = files(Path::new("src/bin/battleship_screen"));
    let code: String = screen.iter().map(read).collect();
    for rest in code.split("KeyCode::Char('").skip(1) {
        let row = format!("\n| `{}`", &rest[..1]);
        assert!(page.contains(&row), "the page lacks the row {row}");
    }
    for rest in read("src/bin/command_line/settings.rs")
        .split("\"--")
        .skip(1)
    {
        let name = rest.split(['"', ' ']).next().unwrap();
        let row = format!("\n| `--{name} ");
        assert!(page.contains(&row), "the page lacks the row {row}");
    }
}

#[test]
fn the_books_next_page_after_the_handout_is_step_1() {
    let pages = book_pages();
    let handout = pages
        .iter()
        .position(|page| page.ends_with("ship-sinking-game.md"));
    assert!(pages[handout.unwrap() + 1].ends_with("tutorial/01-ship.md"));
}

/// The pages of each starter.
fn starters() -> Vec<Vec<PathBuf>> {
    let handout = PathBuf::from("docs/ship-sinking-game.md");
    let where_next = PathBuf::from("docs/where-next.md");
    let mut steps = pages(Path::new("docs/tutorial"));
    steps.extend([handout.clone(), where_next.clone()]);
    let mut battleship = pages(Path::new("docs/project"));
    battleship.push(where_next);
    vec![
        steps,
        battleship,
        vec![handout],
        vec!["docs/game-own-words.md".into()],
        vec!["docs/ship-and-cell.md".into()],
    ]
}

#[test]
fn a_starters_pages_link_only_to_each_other() {
    for given in starters() {
        for page in &given {
            // A starter's copy of a page ends before this heading.
            let text = read(page);
            let kept = text.split("\n## The model answer\n").next().unwrap();
            for target in links_in(page, kept) {
                let place = format!("{}: {}", page.display(), target.display());
                assert!(is_among(&target, &given), "{place}");
            }
        }
    }
}
