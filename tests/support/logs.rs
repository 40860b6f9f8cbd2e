//! Compares a log with its snapshot in `tests/snapshots`. A starter has its own version of this file.

use std::path::{Path, PathBuf};
use std::{env, fs, panic, process};

use super::source::Sources;

/// The expected results of this name, or one of the files that students write.
pub fn given(name: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    if name.ends_with(".rs") {
        return fs::read_to_string(root.join(name)).unwrap();
    }
    let snapshot = fs::read_to_string(root.join(format!("tests/snapshots/{name}.snap")));
    let text = super::as_text(&snapshot.unwrap_or_default());
    text.split_once("\n---\n").unwrap_or_default().1.into()
}

/// Keeps the files that students write. Both games have a `Ship`, so the other's must go.
pub fn keep_own(sources: &mut Sources, files: &[&str]) {
    sources.retain(|path, _| files.contains(&path.as_str()));
}

/// Lets `insta` offer a probe's output as the new snapshot, if it differs.
pub fn offer(name: &str, output: &str) {
    let offered = panic::catch_unwind(|| compare(name, &super::as_text(output)));
    // A finding says more than this panic would, but without a snapshot there is none.
    assert!(
        offered.is_ok() || !given(name).is_empty(),
        "{name} has no snapshot yet."
    );
}

pub fn compare(snapshot: &str, log: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    if env::var_os(super::OTHER_PROGRAM).is_some() {
        compare_with_copy(snapshot, log, &folder);
    } else {
        compare_in(snapshot, log, folder);
    }
}

fn compare_in(snapshot: &str, log: &str, folder: PathBuf) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(snapshot, log));
}

/// Whatever `insta` has been told, another program can neither rewrite a snapshot nor pass.
fn compare_with_copy(snapshot: &str, log: &str, folder: &Path) {
    let file = format!("{snapshot}.snap");
    let text = super::as_text(&fs::read_to_string(folder.join(&file)).unwrap());
    let copies = Path::new(env!("CARGO_TARGET_TMPDIR")).join(process::id().to_string());
    fs::create_dir_all(&copies).unwrap();
    fs::write(copies.join(&file), &text).unwrap();
    compare_in(snapshot, log, copies);

    let (_header, expected) = text.split_once("\n---\n").unwrap();
    assert!(
        log.trim() == expected.trim(),
        "The log differs from {file}."
    );
}
