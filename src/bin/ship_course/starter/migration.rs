//! All that the work in an earlier release's starter needs, and that today's given files no longer have.

use super::hidden;
use super::layout::place_in;
use crate::course::{Assignment, reference};
use crate::files::{self, Files, text};

/// The paths of some given files of earlier starters start like this. Today's starters have those files elsewhere.
pub const EARLIER_PATHS: &[&str] = &[
    "src/bin/settings/",
    "src/bin/simulation/",
    "tests/steps",
    "tests/homework/",
    "tests/project/",
    "tests/support/",
    "tests/whole_games.rs",
    "tests/testing_main.rs",
];

/// The given files of earlier starters have these names, and today's do not.
pub const EARLIER_WORDS: &str = " unused_variables is_multiple_of";

/// Each is a given file, and code that offers what an earlier handout told students to call there.
const EARLIER_NAMES: &[(&str, &str)] = &[
    ("src/battleship/hard.rs", "pub use crate::battleship::colour::heat_digit;"),
    (
        "src/battleship/packing.rs",
        "use crate::battleship::board::Board;
        pub fn pack(board: &Board, fleet: &[(String, usize)], rng: &mut ChaCha8Rng) -> Option<Board> {
            let mut filled = board.clone();
            for ship in arrange(board.size(), board.ships().all(), fleet, rng)? {
                filled.place(ship).ok()?;
            }
            Some(filled)
        }",
    ),
];

/// Today's given file, as a student's class is built with it.
pub fn with_earlier_names(path: &str, mut code: Vec<u8>) -> Vec<u8> {
    for (_, addition) in EARLIER_NAMES.iter().filter(|(file, _)| *file == path) {
        code.extend(addition.bytes());
    }
    code
}

/// An earlier starter had all of a file that is now given in part, and the student's code may use any of it.
pub fn add_whole_files(assignment: &Assignment, tree: &mut Files) {
    for path in assignment.partly_given() {
        if !tree.contains_key(&place_in(tree, path)) {
            tree.insert(path.into(), hidden::marked(&reference::text(path)));
        }
    }
}

/// The `given` modules that today's `code` uses, but which an earlier starter's `library` does not declare.
pub fn missing_modules<'a>(code: &[u8], library: &str, given: &'a Files) -> Vec<&'a String> {
    let code = text::decode(code);
    let mut paths: Vec<&String> = given.keys().collect();
    paths.retain(|path| {
        let name = files::stem(path);
        files::folder(path) == "src/"
            && code.contains(&format!("use crate::{name}::"))
            && !library.contains(&format!("mod {name};"))
    });
    paths
}
