//! Builds the book with and without the model answers, and reads the pages that mdBook writes.
//! The search and the width of the tables are tried in a browser.
//!
//! This needs mdBook and Chromium, which `.ci/run` installs: `cargo test --test docs -- --ignored`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The text of each file of a built book, by its path within the book.
type Site = BTreeMap<String, String>;

static DEFAULT: LazyLock<Site> = LazyLock::new(|| build("default", &[("docs", "")]));
static WITH_ANSWERS: LazyLock<Site> =
    LazyLock::new(|| build("answers", &[("docs", ""), ("docs/add-answers", "answers")]));

fn folder_of(site_name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("book-{site_name}"))
}

/// Builds each source into its folder within one site.
fn build(name: &str, books: &[(&str, &str)]) -> Site {
    let root = folder_of(name);
    for (source, folder) in books {
        let run = Command::new("mdbook")
            .args(["build", source, "--dest-dir"])
            .arg(root.join(folder))
            .output()
            .expect("this test needs mdBook, which `cargo install mdbook` installs");
        // mdBook succeeds even if it could not include a page.
        let log = String::from_utf8_lossy(&run.stderr);
        let has_complained = log.contains("WARN") || log.contains("ERROR");
        assert!(run.status.success() && !has_complained, "{source}:\n{log}");
    }
    let mut site = Site::new();
    read_into(&mut site, &root, "");
    site
}

fn read_into(site: &mut Site, root: &Path, folder: &str) {
    for entry in fs::read_dir(root.join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_into(site, root, &format!("{path}/"));
        } else {
            let bytes = fs::read(entry.path()).unwrap();
            site.insert(path, String::from_utf8_lossy(&bytes).into_owned());
        }
    }
}

/// Each piece of the text that stands between a `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    let mut found = Vec::new();
    for rest in text.split(start).skip(1) {
        found.push(rest.split(end).next().unwrap());
    }
    found
}

/// The links, scripts, styles and pictures of a page that lie within the site.
fn inner_links(html: &str) -> Vec<&str> {
    let mut links = between(html, " href=\"", "\"");
    links.extend(between(html, " src=\"", "\""));
    links.retain(|link| !link.contains("://"));
    links
}

/// The file that a link on this page names, or `None` if it lies outside of the site.
fn resolve(page: &str, link: &str) -> Option<String> {
    if link.is_empty() {
        return Some(page.to_string());
    }
    let mut names: Vec<&str> = page.split('/').collect();
    names.pop();
    for name in link.split('/') {
        if name == ".." {
            names.pop()?;
        } else if name != "." {
            names.push(name);
        }
    }
    Some(names.join("/"))
}

/// Where this page sends the browser at once, if it is a redirect.
fn redirect(html: &str) -> Option<&str> {
    between(html, "content=\"0; URL=", "\"").first().copied()
}

/// Whether a browser that follows this link arrives at a file, and at the anchor if there is one.
fn arrives(site: &Site, page: &str, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let Some(path) = resolve(page, file) else {
        return false;
    };
    let Some(html) = site.get(&path) else {
        return false;
    };
    match redirect(html) {
        Some(onward) if anchor.is_empty() => arrives(site, &path, onward),
        Some(onward) => {
            let file = onward.split('#').next().unwrap();
            arrives(site, &path, &format!("{file}#{anchor}"))
        }
        None => anchor.is_empty() || html.contains(&format!(" id=\"{anchor}\"")),
    }
}

fn dead_links(site: &Site) -> Vec<String> {
    let mut dead = Vec::new();
    for (page, html) in site {
        // The 404 page is shown at any address, so its script works out its one link.
        if page.ends_with(".html") && page != "404.html" {
            for link in inner_links(html) {
                if !arrives(site, page, link) {
                    dead.push(format!("{page}: {link}"));
                }
            }
        }
    }
    dead
}

/// The files of this site that hold a model answer. Each answer begins with the same words.
fn files_with_answers(site: &Site) -> Vec<&str> {
    let mut found = Vec::new();
    for (path, text) in site {
        if text.contains("This is the model answer to") {
            found.push(path.as_str());
        }
    }
    found
}

#[test]
#[ignore = "needs mdBook"]
fn every_inner_link_of_the_default_book_resolves() {
    assert!(inner_links(&DEFAULT["index.html"]).contains(&"playing.html"));
    assert_eq!(dead_links(&DEFAULT), Vec::<String>::new());
}

#[test]
#[ignore = "needs mdBook"]
fn every_inner_link_of_the_book_with_answers_resolves() {
    assert_eq!(dead_links(&WITH_ANSWERS), Vec::<String>::new());
}

#[test]
#[ignore = "needs mdBook"]
fn the_default_book_has_no_answer_in_any_file() {
    assert_eq!(files_with_answers(&DEFAULT), Vec::<&str>::new());
}

#[test]
#[ignore = "needs mdBook"]
fn neither_book_has_an_instructors_page_or_finds_one_in_a_search() {
    for site in [&DEFAULT, &WITH_ANSWERS] {
        for name in [
            "instructors",
            "checks",
            "platforms",
            "gradescope",
            "results",
            "limits",
        ] {
            let page = format!("{name}.html");
            for (path, text) in site.iter() {
                assert!(*path != page && !text.contains(&page), "{path} has {page}");
            }
        }
    }
}

#[test]
#[ignore = "needs mdBook"]
fn without_answers_each_link_to_one_leads_to_a_page_that_says_so() {
    let notice = "This site has no model answers";
    let mut followed = 0;
    for (page, html) in DEFAULT.iter() {
        for link in inner_links(html) {
            if page.starts_with("tutorial/") && link.starts_with("../answers/") {
                let answer = resolve(page, link).unwrap();
                let onward = resolve(&answer, redirect(&DEFAULT[&answer]).unwrap()).unwrap();
                assert!(DEFAULT[&onward].contains(notice), "{page}: {link}");
                followed += 1;
            }
        }
    }
    assert!(followed >= 10, "only {followed} links lead to an answer");
    assert!(!WITH_ANSWERS.values().any(|text| text.contains(notice)));
}

#[test]
#[ignore = "needs mdBook"]
fn each_answer_is_on_one_page_whose_last_link_leads_to_the_next_step() {
    let answers = files_with_answers(&WITH_ANSWERS);
    assert_eq!(answers.len(), 10, "{answers:?}");
    for (index, page) in answers.iter().enumerate() {
        let next = match answers.get(index + 1) {
            Some(answer) => answer.replace("answers/", "../tutorial/"),
            None => "../where-next.html".to_string(),
        };
        // The script points the arrow of the next page at that link.
        let html = &WITH_ANSWERS[*page];
        assert!(html.contains("<script src=\"arrows"), "{page}");
        let text = between(html, "<main>", "</main>")[0];
        assert_eq!(inner_links(text).last(), Some(&next.as_str()), "{page}");
    }
}

#[test]
#[ignore = "needs mdBook"]
fn the_404_page_looks_for_a_file_that_only_the_books_own_folder_has() {
    let sought = between(&DEFAULT["404.html"], "fetch(folder + \"/", "\"")[0];
    let mut found: Vec<&String> = WITH_ANSWERS.keys().collect();
    found.retain(|path| path.ends_with(sought));
    assert_eq!(found, [sought]);
}

/// Calls a function of `book_in_a_browser.js` in Chromium, and returns the lines that it gives.
/// The function gets the address of the default book, and the list.
fn ask_browser(function: &str, list: &[&str]) -> Vec<String> {
    LazyLock::force(&DEFAULT);
    let script = include_str!("book_in_a_browser.js");
    let call = format!("{function}('book-default/', {list:?}).then(show, show);");
    let page = folder_of(function).with_extension("html");
    fs::write(&page, format!("<body><script>{script}{call}</script>")).unwrap();
    let run = Command::new("chromium")
        // Chromium's sandbox cannot start in a container, and only our own files are opened.
        .args([
            "--headless",
            "--no-sandbox",
            "--allow-file-access-from-files",
        ])
        .args([
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--disable-background-networking",
        ])
        .args(["--virtual-time-budget=600000", "--dump-dom"])
        .arg(format!("--user-data-dir={}", folder_of(function).display()))
        .arg(&page)
        .output()
        .expect("this test needs the browser Chromium, as the command `chromium`");
    let html = String::from_utf8_lossy(&run.stdout);
    let Some(answer) = between(&html, "<output>", "</output>").pop() else {
        panic!("no answer:\n{}", String::from_utf8_lossy(&run.stderr));
    };
    answer.lines().map(String::from).collect()
}

/// What a student searches for, and the section that must come first.
const SEARCHES: &[(&str, &str)] = &[
    ("has_point", "ship-and-cell.html#the-contract-of-ship"),
    ("set_length", "ship-and-cell.html#the-contract-of-ship"),
    (
        "all_sunk",
        "project/3-ship-list.html#the-contract-of-shiplist",
    ),
    ("get", "project/3-ship-list.html#the-contract-of-shiplist"),
    ("ask_for_shot", "project/4-human.html#the-contract-of-human"),
    ("record", "project/5-ai.html#the-contract-of-ai"),
    ("Board::shoot", "project/6-board.html#the-contract-of-board"),
    (
        "next_ship()",
        "project/7-descriptions.html#the-contract-of-descriptions",
    ),
    ("parse", "project/8-parser.html#the-contract-of-parser"),
    (
        "revealed",
        "project/9-map-printer.html#the-contract-of-mapprinter",
    ),
    ("with_letter", "tutorial/01-ship.html#step-1-ship"),
    (
        "is_free",
        "tutorial/02-sea-grid.html#step-2-continued-the-grid",
    ),
    (
        "sea.place",
        "tutorial/02-sea-ships.html#step-2-continued-the-ships",
    ),
    ("fits", "tutorial/04-fits.html#step-4-the-fit-check"),
    ("build_fleet", "tutorial/07-fleet.html#step-7-the-fleet"),
    (
        "read_target",
        "tutorial/08-target.html#step-8-reading-a-target",
    ),
    ("full screen keys", "playing.html#keys-on-the-full-screen"),
];

#[test]
#[ignore = "needs mdBook and Chromium"]
fn a_search_finds_a_functions_contract_first_and_the_keys_of_the_full_screen() {
    let (queries, sections): (Vec<&str>, Vec<&str>) = SEARCHES.iter().copied().unzip();
    assert_eq!(ask_browser("firstResults", &queries), sections);
}

#[test]
#[ignore = "needs mdBook and Chromium"]
fn no_table_scrolls_sideways_on_a_phone() {
    let mut pages = Vec::new();
    for (page, html) in DEFAULT.iter() {
        if page.ends_with(".html") && html.contains("<table>") {
            pages.push(page.as_str());
        }
    }
    assert!(pages.contains(&"playing.html"));
    assert_eq!(ask_browser("wideTables", &pages), Vec::<String>::new());
}
