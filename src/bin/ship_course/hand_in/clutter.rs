//! Recognises the files that no student wrote, such as those of editors and build tools.

use crate::platforms;

const NAMES: [&str; 7] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "site-packages",
    "node_modules",
    "CMakeFiles",
];
/// The names of the hidden files of macOS and Emacs start with these.
const HIDDEN_FILES: [&str; 3] = ["._", ".#", ".DS_Store"];
/// What Python puts into a virtual environment. The student's own files may lie beside these.
const ENVIRONMENT: &str = "pyvenv.cfg bin/ scripts/ lib/ lib64 lib64/ include/ share/";

/// Whether no student wrote this file. If the path `starts_with_student`, its first part is a student's name, which may even be `target`.
pub fn is_clutter(path: &str, starts_with_student: bool) -> bool {
    let mut parts = path.split('/');
    if starts_with_student {
        parts.next();
    }
    // Below `src`, a folder called `target` is a module of the student's.
    let mut outside_source = parts.take_while(|part| *part != "src");
    outside_source.any(|part| part == "target")
        || path.split('/').any(|part| NAMES.contains(&part))
        || path.split_inclusive('/').any(is_hidden)
}

/// Editors and version control keep their copies in hidden folders.
/// But a platform's folder starts with a dot if the student's name does.
fn is_hidden(name: &str) -> bool {
    HIDDEN_FILES.iter().any(|start| name.starts_with(start))
        || (name.starts_with('.') && name.ends_with('/') && !platforms::has_made(name))
}

/// The folder of a Python virtual environment, if this path shows that there is one.
pub fn environment_folder(path: &str) -> Option<&str> {
    if let Some(folder) = path.strip_suffix("pyvenv.cfg") {
        return Some(folder);
    }
    let start = path.find("venv/")?;
    Some(&path[..start + "venv/".len()])
}

/// Whether Python has made this file for the virtual environment in `folder`.
pub fn is_in_environment(path: &str, folder: &str) -> bool {
    let below = path.strip_prefix(folder).unwrap_or("");
    let top = below.split_inclusive('/').next().unwrap_or("");
    ENVIRONMENT
        .split(' ')
        .any(|own| own.eq_ignore_ascii_case(top))
}
