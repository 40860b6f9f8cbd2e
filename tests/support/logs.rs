//! Compares a log with its snapshot in `tests/snapshots`.

use std::path::{Path, PathBuf};
use std::{env, fs, process};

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

/// Compares with a copy of the snapshot. So even with `INSTA_UPDATE` set, another program's wrong log fails, and rewrites no snapshot.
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
