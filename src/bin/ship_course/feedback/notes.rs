//! The words for what a student should know, although it costs nothing.

use crate::model::Note;

pub fn sentence(note: &Note) -> String {
    match note {
        Note::Link(path) => format!("{path} is a link, and was left out."),
        Note::TooLarge(path) => format!("{path} was left out for its size."),
        Note::OlderVersion(path) => format!("{path} was handed in twice. The newer one counts."),
        Note::NotHandedIn(path) => {
            format!("{path} was not handed in, so it counts as not written yet.")
        }
        Note::TakenForTheGame(path, rival) => {
            format!("{path} was taken for the game, although {rival} could be the game too.")
        }
        Note::Derived(path) => format!(
            "Cargo needs #[derive(Clone, Debug)] on the types in {path}. The checks have added it, and that costs no points. Add it to your own file too."
        ),
        Note::UsesAddition(class, other) => format!(
            "{class} needs something that you have added to {other}, so a mistake in that file may fail this class too."
        ),
    }
}

/// Explains a check that this system cannot try, and that earns its points all the same.
pub fn waived(check: &str) -> String {
    format!(
        "The check {check} cannot be tried on Windows, and costs nothing there. On Linux or macOS it is tried, and may fail."
    )
}
