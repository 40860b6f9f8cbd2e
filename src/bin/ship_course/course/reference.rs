//! This crate's own files, carried inside the tool so that it works far from the checkout.

use std::sync::LazyLock;

use anyhow::Result;
use include_dir::{Dir, include_dir};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value};

use crate::files::{self, Files, text};

/// A starter has this folder under the name `checks/`.
const PROBES: &str = "src/bin/ship_course/probes/";

static FOLDERS: [(&str, Dir); 4] = [
    ("docs", include_dir!("$CARGO_MANIFEST_DIR/docs")),
    ("examples", include_dir!("$CARGO_MANIFEST_DIR/examples")),
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
    (
        "tests/snapshots",
        include_dir!("$CARGO_MANIFEST_DIR/tests/snapshots"),
    ),
];

const SINGLE_FILES: &[(&str, &[u8])] = &[
    ("Cargo.lock", include_bytes!("../../../../Cargo.lock")),
    ("Cargo.toml", include_bytes!("../../../../Cargo.toml")),
    ("LICENSE", include_bytes!("../../../../LICENSE")),
];

/// Every carried file, by its path in the crate.
pub static FILES: LazyLock<Files> = LazyLock::new(|| {
    let mut all = Files::new();
    for (path, bytes) in SINGLE_FILES {
        all.insert(path.to_string(), bytes.to_vec());
    }
    for (root, folder) in &FOLDERS {
        collect(root, folder, &mut all);
    }
    all
});

/// Changes whenever the tool or the reference does, so that no stored result outlives them.
pub static FINGERPRINT: LazyLock<String> = LazyLock::new(|| files::fingerprint("", &FILES));

fn collect(root: &str, folder: &Dir, all: &mut Files) {
    for file in folder.files() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        // Such a file is a snapshot that nobody has accepted yet.
        if !path.ends_with(".new") {
            all.insert(format!("{root}/{path}"), file.contents().to_vec());
        }
    }
    for inner in folder.dirs() {
        collect(root, inner, all);
    }
}

/// The path that a carried file has in a starter.
pub fn in_a_starter(path: &str) -> String {
    path.replace(PROBES, "checks/")
}

/// The text of a carried file, by its path in this crate or in a starter.
pub fn text(path: &str) -> String {
    match path.strip_prefix("checks/") {
        Some(rest) => text::decode(&FILES[&format!("{PROBES}{rest}")]),
        None => text::decode(&FILES[path]),
    }
}

/// The text of one of the files that only starters and bundles have.
pub fn template(name: &str) -> String {
    text(&format!("src/bin/ship_course/starter/templates/{name}"))
}

/// A template with these values filled in. A line that has only a `{% … %}` leaves no empty line behind.
pub fn render(name: &str, values: &Value) -> Result<String> {
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).keep_trailing_newline(true);
    let mut templates = Environment::new();
    templates.set_syntax(syntax.build()?);
    Ok(templates.render_str(&template(name), values.clone())?)
}

/// The log in a snapshot, without `insta`'s header.
pub fn log(snapshot: &str) -> String {
    let of_a_probe = FILES.get(&format!("{PROBES}expected/{snapshot}.snap"));
    let text = text::decode(
        of_a_probe.unwrap_or_else(|| &FILES[&format!("tests/snapshots/{snapshot}.snap")]),
    );
    text.split_once("\n---\n").unwrap_or_default().1.to_string()
}
