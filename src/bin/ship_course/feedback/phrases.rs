//! Numbers, names and lists, as all reports write them.

use crate::files::text;

/// Points to two decimals at most: `7`, `2.5`, `33.33`.
pub fn number(points: f64) -> String {
    // Adding zero turns -0 into 0.
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Writes points with their maximum, such as `7 of 10`.
pub fn out_of(points: f64, most: f64) -> String {
    format!("{} of {}", number(points), number(most))
}

/// A sentence that lists students, unless there are none.
pub fn listed(title: &str, students: &[String]) -> Option<String> {
    if students.is_empty() {
        return None;
    }
    Some(format!("{title}: {}", text::one_line(&students.join("; "))))
}

/// A student's name with their id in brackets. The id is left out if it only repeats the name.
pub fn with_id(name: &str, id: &str) -> String {
    if name.is_empty() {
        id.into()
    } else if id.is_empty() || id == name {
        name.into()
    } else {
        format!("{name} ({id})")
    }
}
