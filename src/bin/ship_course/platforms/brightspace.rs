//! Brightspace: a folder, or a set of files, for each attempt. Its gradebook is not filled.

use std::sync::LazyLock;

use regex::Regex;

use super::download::{Label, Platform, Reply, whole};

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

/// The parts are the id, the student, the time and, in a flat download, the file.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| whole(r"([0-9]+-[0-9]+) - (.+?) - ([^/]*?[0-9]{4}[^/]*?)(?:/| - (.+))"));
/// Matches `Dec 3, 2025 1159 PM` and `3 December 2025 2359`.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let day = r"(?:(?<day>[0-9]{1,2}) )?(?<month>[A-Za-z]{3})[a-z.]*(?: (?<us_day>[0-9]{1,2}))?";
    let time = r"(?<hour>[0-9]{1,2})_?(?<minute>[0-9]{2})\s?(?<half>AM|PM)?";
    whole(&format!("{day},? (?<year>[0-9]{{4}}),? {time}"))
});

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let time = &found[3];
    let mut label = Label {
        platform: Platform::Brightspace,
        id: found[1].into(),
        name: found[2].into(),
        file: found.get(4).map_or("", |file| file.as_str()).into(),
        ..Label::default()
    };
    // The feedback goes back under the name that the download gave to the attempt.
    let attempt = &name[..found.get(4).map_or(name.len(), |file| file.start())];
    label.reply = Some(Reply::Text(format!("{attempt}feedback.txt")));
    match sortable(time) {
        Some(attempt) => label.attempt = attempt,
        // Attempts that cannot be put in order each get a folder, and a person chooses among them.
        None => label.file = format!("{time}/{}", label.file),
    }
    Some(label)
}

/// Rewrites an English time so that a later one sorts later.
fn sortable(time: &str) -> Option<String> {
    let found = TIME.captures(time)?;
    let year = &found["year"];
    let month = MONTHS.iter().position(|month| *month == &found["month"])?;
    let day = found.name("day").or(found.name("us_day"))?.as_str();
    let hour: u8 = found["hour"].parse().ok()?;
    let hour = match found.name("half").map(|half| half.as_str()) {
        Some("AM") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    let minute = &found["minute"];
    Some(format!("{year}-{month:02}-{day:0>2} {hour:02}:{minute}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn attempts_sort_by_their_time() {
        let times = [
            "Nov 30, 2025 1159 PM",
            "Dec 9, 2025 1205 AM",
            "Dec 9, 2025 915 AM",
            "Dec 9, 2025 1205 PM",
            "9 December 2025 1300",
            "Dec 10, 2025 100 AM",
            "Jan 1, 2026 100 AM",
        ];
        assert!(times.map(|time| sortable(time).unwrap()).is_sorted());
    }
}
