//! What a confined compiler or program may read: the system and its own tools, but no secret.

use std::fs;
use std::path::{Path, PathBuf};

const SYSTEM: &str = "/usr /bin /sbin /lib /lib32 /lib64 /nix/store /proc /sys \
                      /dev/zero /dev/random /dev/urandom";
/// The readable entries of `/etc` have names that start like these. Others hold passwords and keys.
const SETTINGS: &str = "ld. alternatives java .java jvm python perl crypto-policies passwd group \
                        nsswitch localtime timezone locale os-release debian_version";

/// The files and folders that may be read, each with all that lies below it.
pub fn list(tools: &[PathBuf], secrets: &[PathBuf]) -> Vec<PathBuf> {
    let system = SYSTEM.split_whitespace().map(PathBuf::from);
    let settings = children(Path::new("/etc")).filter(|path| is_setting(path));
    let mut paths = Vec::new();
    for path in system.chain(settings).chain(tools.iter().cloned()) {
        if let Ok(path) = path.canonicalize() {
            add_around_secrets(path, secrets, &mut paths);
        }
    }
    paths
}

fn is_setting(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut starts = SETTINGS.split_whitespace();
    starts.any(|start| name.starts_with(start))
}

/// Landlock can allow a path, but cannot forbid one. So a folder that holds a secret is allowed entry by entry.
fn add_around_secrets(path: PathBuf, secrets: &[PathBuf], paths: &mut Vec<PathBuf>) {
    if !secrets.iter().any(|secret| secret.starts_with(&path)) {
        paths.push(path);
    } else if !secrets.contains(&path) {
        for child in children(&path).filter(|child| !child.is_symlink()) {
            add_around_secrets(child, secrets, paths);
        }
    }
}

/// A folder that cannot be read counts as empty.
fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
