//! Brightspace: a folder, or a set of files, for each attempt. Its gradebook is not filled.

use std::sync::LazyLock;

use anyhow::{Result, bail};
use regex::Regex;

use super::{Label, Platform, pattern};
use crate::sheet::Sheet;

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];

static NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([0-9]+-[0-9]+) - (.+?) - ([^/]*?[0-9]{4}[^/]*?)(?:/| - (.+))"));
/// `Dec 3, 2025 1159 PM`, or `3 December 2025 2359`.
static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let day = r"(?:([0-9]{1,2}) )?([A-Za-z]{3})[a-z.]*(?: ([0-9]{1,2}))?,? ([0-9]{4})";
    pattern(&format!(r"{day},? ([0-9]{{1,2}})_?([0-9]{{2}})\s?(AM|PM)?"))
});

pub fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let file = found.get(4).map_or("", |file| file.as_str());
    // Attempts that cannot be put in order all count, so that a person chooses among them.
    let attempt = sortable(&found[3]);
    let folder = if attempt.is_some() {
        String::new()
    } else {
        format!("{}/", &found[3])
    };
    Some(Label {
        platform: Platform::Brightspace,
        name: found[2].into(),
        id: found[1].into(),
        file: folder + file,
        attempt: attempt.unwrap_or_default(),
        ..Label::default()
    })
}

fn sortable(time: &str) -> Option<String> {
    let found = TIME.captures(time)?;
    let (year, minute) = (&found[4], &found[6]);
    let month = MONTHS.iter().position(|month| *month == &found[2])?;
    let day = found.get(1).or(found.get(3))?.as_str();
    let hour: u8 = found[5].parse().ok()?;
    let hour = match found.get(7).map(|half| half.as_str()) {
        Some("AM") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    Some(format!("{year}-{month:02}-{day:0>2} {hour:02}:{minute}"))
}

pub fn refuse_gradebook(sheet: &Sheet) -> Result<()> {
    let own = ["OrgDefinedId", "End-of-Line Indicator"];
    if own
        .iter()
        .any(|heading| sheet.header.find(heading).is_some())
    {
        bail!(
            "it is from Brightspace, whose download does not say safely which row is whose. \
             Leave out --gradebook, and take the scores from grades.csv."
        );
    }
    Ok(())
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
