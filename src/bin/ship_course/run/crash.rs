//! Reads a crash's message and the student's own line out of standard error.

use std::sync::LazyLock;

use regex::Regex;

use crate::files::{self, Files, text};
use crate::model::{Crash, Place};

/// How Rust, Java, Python and our handler for C begin to tell of a crash.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let starts =
        r#"(panicked at )|Exception in thread "[^"]*" |(Traceback \(most recent)|Fatal signal: "#;
    Regex::new(starts).unwrap()
});
static LINE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(\.(?:rs|java|py|c|h))(?:", line |:)([0-9]+)"#).unwrap());

pub fn read(errors: &str, sources: &Files) -> Option<Crash> {
    let start = START.captures_iter(errors).last()?;
    let is_panic = start.get(1).is_some();
    let is_python = start.get(2).is_some();
    let told = &errors[start.get(0)?.end()..];
    let mut places = LINE.captures_iter(told).filter_map(|found| {
        let end = found.get(1)?.end();
        place(&told[..end], found[2].parse().ok()?, sources)
    });
    let mut lines = told.lines();
    let (message, place) = if is_python {
        // Python alone lists the innermost call last, and gives the message after it.
        let message = lines.skip(1).find(|line| !line.starts_with(' '));
        (message, places.last())
    } else if is_panic {
        (lines.nth(1), places.next())
    } else {
        (lines.next(), places.next())
    };
    Some(Crash {
        message: text::shortened(message.unwrap_or("").trim(), 200),
        is_panic,
        place,
    })
}

/// Finds a line of the student's source. `before` is the crash's text up to the end of the file's path.
fn place(before: &str, line: usize, sources: &Files) -> Option<Place> {
    let namesakes = sources.iter().filter(|(path, _)| {
        let rest = before.strip_suffix(files::name(path));
        rest.is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '\\', '(', '"']))
    });
    // Of several files with that name, the one with the longest matching path is meant.
    let (path, bytes) =
        namesakes.max_by_key(|(path, _)| before.ends_with(*path).then_some(path.len()))?;
    let name = files::name(path);
    let code = text::decode(bytes);
    let is_rust = files::extension(name) == "rs";
    Some(Place {
        file: if is_rust { path.clone() } else { name.into() },
        line,
        code: text::shortened(code.lines().nth(line.checked_sub(1)?)?.trim(), 200),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(errors: &str) -> Option<String> {
        let paths = [
            "src/ship.rs",
            "src/battleship/ship.rs",
            "src/Sea.java",
            "code/my game.py",
            "game.c",
        ];
        let sources = paths.map(|path| {
            (
                path.to_string(),
                format!("first\n  in {path}\n").into_bytes(),
            )
        });
        let crash = super::read(errors, &sources.into())?;
        let place = crash.place?;
        Some(format!(
            "{} | {}:{} {}",
            crash.message, place.file, place.line, place.code
        ))
    }

    #[test]
    fn each_language_gives_its_message_and_the_students_innermost_line() {
        for (errors, expected) in [
            (
                "debug\nthread 'main' (7) panicked at src/battleship/ship.rs:2:5:\nindex out of bounds\nnote: run",
                "index out of bounds | src/battleship/ship.rs:2 in src/battleship/ship.rs",
            ),
            (
                "Exception in thread \"main\" java.util.InputMismatchException\n\tat java.base/java.util.Scanner.next(Scanner.java:9)\n\tat Sea.ask(Sea.java:2)\n\tat Sea.main(Sea.java:1)\n",
                "java.util.InputMismatchException | Sea.java:2 in src/Sea.java",
            ),
            (
                "Traceback (most recent call last):\n  File \"/x/code/my game.py\", line 1, in <module>\n    main()\n  File \"/x/code/my game.py\", line 2, in main\n  File \"/lib/random.py\", line 2, in choice\nIndexError: empty\n",
                "IndexError: empty | my game.py:2 in code/my game.py",
            ),
            (
                "\nFatal signal: Segmentation fault\n??:0\n/x/./game.c:2 (discriminator 1)\n/x/./game.c:1\n",
                "Segmentation fault | game.c:2 in game.c",
            ),
        ] {
            assert_eq!(read(errors).as_deref(), Some(expected));
        }
    }

    #[test]
    fn other_chatter_is_no_crash() {
        assert_eq!(
            super::read("game.c:2: that is no number", &Files::new()),
            None
        );
    }
}
