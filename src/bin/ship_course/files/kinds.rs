//! What a handed-in file is, judged by its name.

use std::sync::LazyLock;

use regex::Regex;

use super::in_memory::Files;
use super::{paths, text};

/// The languages that the tool builds by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    Java,
    Python,
    C,
}

/// A program in one of these languages needs `--build` and `--run`.
const OTHER_LANGUAGES: &str = "cpp cc cxx hpp cs go js mjs ts kt rb swift scala hs ml lua php pl \
                               jl dart zig pas rkt ipynb";
const DOCUMENTS: &str = "pdf doc docx odt rtf pages ppt pptx odp xls xlsx ods \
                         png jpg jpeg gif bmp heic tif tiff webp svg";
const NOTES: &str = "txt md gitignore gitattributes gitkeep";
/// The archives that the tool cannot open. It does open zips.
const ARCHIVES: &str = "rar 7z tar gz tgz xz txz bz2 tbz tbz2 zst zipx jar";

const BACKUP_WORDS: &str = "old older backup backups bak copy orig previous";
/// Folders that an editor or a build tool fills with copies of the source.
const BUILD_FOLDERS: &str = "build dist out";
const TEST_WORDS: &str = "test tests tester testing conftest examples benches";

/// What browsers and Canvas put before the extension of a name that is taken: ` (1)`, `-1` or a UUID.
static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
    let suffix = format!(r"[ +_]?\([0-9]+\)|-[0-9]{{1,3}}|-{uuid}");
    Regex::new(&format!(r"^([^.]+?)(?:{suffix})+(\..*)?$")).unwrap()
});
/// Finds the words of a name, also where only a capital letter separates them.
static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\p{Lu}?\p{Ll}+|\p{Lu}+").unwrap());
/// Finds a web address, or a line that ends like a call or the head of a function.
static LINK_OR_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)://|www\.|\.com/|\w\(.*\)\s*[{;:]?\s*$").unwrap());

impl Language {
    pub const ALL: [Language; 4] = [
        Language::Rust,
        Language::Java,
        Language::Python,
        Language::C,
    ];

    pub fn of(path: &str) -> Option<Language> {
        match paths::extension(path).as_str() {
            "rs" => Some(Language::Rust),
            "java" => Some(Language::Java),
            "py" | "pyw" => Some(Language::Python),
            "c" => Some(Language::C),
            _ => None,
        }
    }
}

fn is_among(list: &str, word: &str) -> bool {
    let mut listed = list.split_whitespace();
    listed.any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Whether the file is code, in any language.
pub fn is_source(path: &str) -> bool {
    Language::of(path).is_some() || paths::extension(path) == "h" || is_other_language(path)
}

pub fn is_other_language(path: &str) -> bool {
    is_among(OTHER_LANGUAGES, &paths::extension(path))
}

/// Whether the file is a snapshot of `insta`'s that somebody has accepted.
pub fn is_snapshot(path: &str) -> bool {
    path.ends_with(".snap")
}

pub fn is_archive(path: &str) -> bool {
    is_among(ARCHIVES, &paths::extension(path))
}

/// Whether the file is a document or a picture, in a format that no compiler reads.
pub fn is_document(path: &str) -> bool {
    is_among(DOCUMENTS, &paths::extension(path))
}

/// Whether the file is for people, and leads to no program: a document, a picture or a plain note.
pub fn is_for_people(path: &str, contents: &[u8]) -> bool {
    // `game.py.txt` is no note, but code under a wrong name.
    let is_note = is_among(NOTES, &paths::extension(path)) && !is_source(paths::stem(path));
    is_document(path) || (is_note && !LINK_OR_CODE.is_match(&text::decode(contents)))
}

/// Whether the path is that of a backup, or of a copy that a build has made.
pub fn is_backup(path: &str) -> bool {
    let mut folders = paths::folder(path).split('/');
    has_word(path, BACKUP_WORDS) || folders.any(|folder| is_among(BUILD_FOLDERS, folder))
}

/// Whether the file tests or builds the program, rather than being a part of it.
pub fn is_scaffolding(path: &str) -> bool {
    has_word(path, TEST_WORDS)
        || paths::name(path).to_lowercase().starts_with("test")
        || ["build.rs", "setup.py"].contains(&paths::name(path))
}

/// `old/Ship.java`, `ship_old.c` and `ShipOld.java` have the word "old", but `gold.c` does not.
fn has_word(path: &str, list: &str) -> bool {
    let mut words = WORD.find_iter(path);
    words.any(|word| is_among(list, word.as_str()))
}

/// A file's name without what a browser or a platform has added.
pub fn without_suffix(name: &str) -> String {
    SUFFIX.replace(name, "$1$2").into()
}

/// What is left of a path when its folder, suffix and letter case are set aside.
pub fn plain_name(path: &str) -> String {
    without_suffix(paths::name(path)).to_lowercase()
}

/// Keeps only the items that pass the test, unless none does.
pub fn prefer<Item>(items: &mut Vec<Item>, keep: impl Fn(&Item) -> bool) {
    if items.iter().any(&keep) {
        items.retain(keep);
    }
}

/// The files that may be meant by this name. Backups come last, and the exact name before other spellings.
pub fn namesakes<'a>(files: &'a Files, path: &str) -> Vec<(&'a String, &'a Vec<u8>)> {
    let name = paths::name(path);
    let plain = plain_name(name);
    let mut all: Vec<_> = files.iter().collect();
    all.retain(|(own, _)| plain_name(own) == plain);
    all.sort_by_key(|(own, _)| (is_backup(own), paths::name(own) != name));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_name_has_no_folder_suffix_or_capital() {
        for path in [
            "src/Sea.rs",
            "sea (1).rs",
            "sea(2)-1.RS",
            "sea-0f8fad5b-d9cb-469f-a165-70867728950e.rs",
        ] {
            assert_eq!(plain_name(path), "sea.rs");
        }
        assert_eq!(plain_name("game-1.tar.gz"), "game.tar.gz");
        assert_eq!(plain_name("game-2026.c"), "game-2026.c");
    }

    #[test]
    fn a_backup_is_known_by_a_whole_word() {
        for path in [
            "old/a.c",
            "a_old2.c",
            "ShipOld.java",
            "a - Copy.py",
            "build/lib/a.py",
        ] {
            assert!(is_backup(path), "{path}");
        }
        for path in ["gold.c", "folder/a.c", "build.c", "Copyright.java"] {
            assert!(!is_backup(path), "{path}");
        }
    }

    #[test]
    fn a_note_with_a_link_or_with_code_may_lead_to_a_program() {
        assert!(is_for_people("a.txt", b"I ran out of time (sorry)."));
        assert!(!is_for_people("a.txt", b"See https://example.org/game"));
        assert!(!is_for_people("a.txt", b"def main():\r\n    pass"));
        assert!(!is_for_people("a.py.txt", b""));
    }
}
