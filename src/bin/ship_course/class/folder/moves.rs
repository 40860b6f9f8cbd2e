//! Moves several files within a folder, either all of them or none.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::files;

/// The list of the moves lies here while they are made, for the case that the tool is killed.
const JOURNAL: &str = ".homework/moves.json";

/// A move is from one path in the folder to another, where nothing may lie by then.
pub type Move = (String, String);

pub fn make(folder: &Path, moves: &[Move]) -> Result<()> {
    let journal = folder.join(JOURNAL);
    let mut file = File::create(&journal)?;
    file.write_all(&serde_json::to_vec(moves)?)?;
    file.sync_all()?;
    drop(file);
    for (from, to) in moves {
        if let Err(error) = rename(folder, from, to) {
            undo_unfinished(folder)?;
            return Err(error);
        }
    }
    Ok(fs::remove_file(journal)?)
}

/// Takes back the moves of a run that has not made them all.
pub fn undo_unfinished(folder: &Path) -> Result<()> {
    let Ok(journal) = fs::read(folder.join(JOURNAL)) else {
        return Ok(());
    };
    // The moves start only once the list is on the disk, so after a power cut an unfinished list means no moves.
    let moves: Vec<Move> = serde_json::from_slice(&journal).unwrap_or_default();
    for (from, to) in moves.iter().rev() {
        if !folder.join(from).exists() && folder.join(to).exists() {
            rename(folder, to, from)?;
        }
    }
    Ok(fs::remove_file(folder.join(JOURNAL))?)
}

fn rename(folder: &Path, from: &str, to: &str) -> Result<()> {
    let [from, to] = [from, to].map(|name| folder.join(files::contained(name)));
    if to.exists() {
        bail!(
            "{} is in the way. Move it elsewhere, and run this again.",
            to.display()
        );
    }
    fs::create_dir_all(files::beside(&to))
        .and_then(|()| fs::rename(&from, &to))
        .with_context(|| {
            format!(
                "cannot move {} to {}. If a program has it open, close that program and run this again",
                from.display(),
                to.display()
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_an_error_or_a_kill_at_any_move_all_is_as_before() {
        let pairs = [
            ("a", "old/a"),
            ("b", "old/b"),
            ("new/b", "b"),
            ("new/a", "a"),
        ];
        let moves = pairs.map(|(from, to)| (from.to_string(), to.to_string()));
        let names = ["a", "b", "new/a", "new/b"];
        for made in 0..=moves.len() {
            let scratch = tempfile::tempdir().unwrap();
            let folder = scratch.path();
            let mut all = files::Files::from(names.map(|name| (name.into(), name.into())));
            all.insert(JOURNAL.into(), serde_json::to_vec(&moves).unwrap());
            files::write_all(&all, folder).unwrap();
            let contents = || names.map(|name| fs::read_to_string(folder.join(name)).unwrap());

            for (from, to) in &moves[..made] {
                rename(folder, from, to).unwrap();
            }
            undo_unfinished(folder).unwrap();
            assert_eq!(contents(), names);

            let failing = [&moves[..made], &[("missing".into(), "c".into())]].concat();
            assert!(make(folder, &failing).is_err());
            assert_eq!(contents(), names);
        }
    }
}
