//! Every listing and log in the docs is the real source or the real output.
//!
//! The line before a fenced block says where it comes from: `<!-- copy of: PATH -->` for a whole
//! file, or `<!-- part of: PATH -->`. `UPDATE_DOCS=1 cargo test --test docs` renews the copies.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn pages(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(pages(&path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            found.push(path);
        }
    }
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

#[test]
fn links_lead_to_files() {
    for page in all_pages() {
        for rest in read(&page).split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let exists = page.with_file_name(target).exists();
            let elsewhere = target.is_empty() || target.starts_with("https://");
            assert!(exists || elsewhere, "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_book_has_every_page_of_the_tutorial_and_no_link_leads_out_of_it() {
    let summary = read("docs/SUMMARY.md");
    let is_in_the_book = |page: &Path| {
        let page = page.canonicalize().unwrap();
        let mut listed = summary.split("](").skip(1);
        listed.any(|rest| {
            Path::new("docs")
                .join(rest.split(')').next().unwrap())
                .canonicalize()
                .unwrap()
                == page
        })
    };
    assert!(
        pages(Path::new("docs/tutorial"))
            .iter()
            .all(|page| is_in_the_book(page))
    );
    for page in all_pages().iter().filter(|page| is_in_the_book(page)) {
        for rest in read(page).split("](").skip(1) {
            let target = rest.split([')', '#']).next().unwrap();
            let elsewhere = target.is_empty() || target.starts_with("https://");
            assert!(
                elsewhere || is_in_the_book(&page.with_file_name(target)),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn each_step_ends_with_its_model_answer_folded() {
    let is_a_step = |page: &PathBuf| read(page).starts_with("# Step ");
    let steps: Vec<PathBuf> = all_pages().into_iter().filter(is_a_step).collect();
    assert_eq!(steps.len(), 10);
    for text in steps.iter().map(read) {
        let (_, answer) = text
            .split_once("\n## The model answer\n\n<details>")
            .unwrap();
        assert!(answer.contains("<!-- part of: src/") && answer.ends_with("</details>\n"));
    }
}
