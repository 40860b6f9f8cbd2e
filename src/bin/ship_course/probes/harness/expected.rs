//! Reads `checks/expected.txt`, in which a line that starts with `=== ` gives a name to the lines below it.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static EXPECTED: LazyLock<String> = LazyLock::new(|| {
    let text = fs::read_to_string(Path::new(ROOT).join("checks/expected.txt"));
    text.expect("checks/expected.txt is missing. Copy it from a new starter")
});

/// The section of this name. It holds a probe's expected results, a game's log, a list of names, or a file as the starter had it.
pub fn given(name: &str) -> String {
    let mut lines = EXPECTED.lines();
    let heading = lines.find(|line| line.strip_prefix("=== ") == Some(name));
    assert!(
        heading.is_some(),
        "checks/expected.txt has no section called {name}. Copy that file from a new starter"
    );
    let own = lines.take_while(|line| !line.starts_with("=== "));
    own.map(|line| format!("{line}\n")).collect()
}
