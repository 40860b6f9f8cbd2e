//! Builds the book with and without the model answers, and reads the pages that mdBook writes.
//!
//! This needs mdBook, which `.ci/run` installs: `cargo test --test book -- --ignored`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// The text of each file of a built book, by its path within the book.
type Site = BTreeMap<String, String>;

static DEFAULT: LazyLock<Site> = LazyLock::new(|| build("default", &[("docs", "")]));
static WITH_ANSWERS: LazyLock<Site> =
    LazyLock::new(|| build("answers", &[("docs", ""), ("docs/add-answers", "answers")]));

/// Builds each source into its folder within one site.
fn build(name: &str, books: &[(&str, &str)]) -> Site {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("book-{name}"));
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
fn the_default_book_replaces_every_page_of_the_one_with_answers() {
    for path in WITH_ANSWERS.keys() {
        if path.ends_with(".html") {
            assert!(DEFAULT.contains_key(path), "{path} would stay online");
        }
    }
    // A site may have this page from an earlier release, with all ten answers on it.
    assert!(DEFAULT.contains_key("answers/print.html"));
}

#[test]
#[ignore = "needs mdBook"]
fn copying_the_default_book_over_the_other_leaves_no_answer_in_any_file() {
    let mut site = WITH_ANSWERS.clone();
    site.extend(DEFAULT.clone());
    assert_eq!(files_with_answers(&site), Vec::<&str>::new());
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
