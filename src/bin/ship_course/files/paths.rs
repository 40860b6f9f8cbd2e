//! The parts of a path within a submission or a crate. Such a path is text, with `/` between its parts.

/// The last part of a path.
pub fn name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// All but the last part of a path, with its closing `/`.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - name(path).len()]
}

/// The folder around a folder. Both end in `/`, unless they are the top one.
pub fn parent(inner: &str) -> &str {
    folder(inner.trim_end_matches('/'))
}

/// Whether the path is `place`, at the top or below any folder.
pub fn is_at(path: &str, place: &str) -> bool {
    format!("/{path}").ends_with(&format!("/{place}"))
}

/// The innermost folder that holds all of these files.
pub fn shared_folder<'a>(paths: &[&'a str]) -> &'a str {
    let mut shared = folder(paths.first().unwrap_or(&""));
    for path in paths {
        while !path.starts_with(shared) {
            shared = parent(shared);
        }
    }
    shared
}

/// A file's name without its extension.
pub fn stem(path: &str) -> &str {
    let name = name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A file's extension, in lower case.
pub fn extension(path: &str) -> String {
    let (_, extension) = name(path).rsplit_once('.').unwrap_or_default();
    extension.to_lowercase()
}

/// The path with `/` throughout, and without the parts that would lead out of its folder.
pub fn contained(path: &str) -> String {
    let mut parts: Vec<&str> = path.split(['/', '\\']).collect();
    parts.retain(|part| !matches!(part.trim(), "" | "." | ".."));
    // On Windows, a colon would name a drive.
    let mut safe = parts.join("/").replace(['\0', ':'], "_");
    if path.ends_with(['/', '\\']) && !safe.is_empty() {
        safe.push('/');
    }
    safe
}
