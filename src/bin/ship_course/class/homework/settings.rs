//! `homework.toml`: the flags that hold for every run, in a file that the instructor can edit.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use toml::Spanned;

use crate::class::folder::paths::{RUBRIC_COPY, SETTINGS};
use crate::files::{self, text};

const TEMPLATE: &str = include_str!("settings.toml");

/// An empty text means that the setting is not made. `settings.toml` explains each.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub assignment: String,
    pub rubric: String,
    pub marks: String,
    pub column: String,
    pub build: String,
    pub run: String,
    pub folder: String,
}

impl Settings {
    /// The settings of this results folder. A new folder has none.
    pub fn read(folder: &Path) -> Result<Settings> {
        toml::from_str(&text_in(folder)?).with_context(|| {
            let path = folder.join(SETTINGS);
            format!(
                "cannot use the settings in {}. Correct that file, and run this again",
                path.display()
            )
        })
    }

    /// The folder's file with these values. The instructor's own comments in it stay.
    pub fn to_toml(&self, folder: &Path) -> Result<String> {
        let mut text = text_in(folder)?;
        for (key, value) in [
            ("assignment", &self.assignment),
            ("rubric", &self.rubric),
            ("marks", &self.marks),
            ("column", &self.column),
            ("build", &self.build),
            ("run", &self.run),
            ("folder", &self.folder),
        ] {
            let values: BTreeMap<String, Spanned<String>> = toml::from_str(&text)?;
            // TOML quotes a text in the same way as JSON.
            let quoted = serde_json::to_string(value)?;
            match values.get(key) {
                Some(old) => text.replace_range(old.span(), &quoted),
                None => text += &format!("\n{key} = {quoted}\n"),
            }
        }
        Ok(text)
    }

    /// The file that a setting names. It may have been moved along with the results folder, or have stayed behind.
    pub fn find(&self, setting: &str, folder: &Path) -> Option<PathBuf> {
        if setting.is_empty() {
            return None;
        }
        let moved_along = files::followed(&files::resolved(folder), setting);
        let stayed = files::followed(Path::new(&self.folder), setting);
        let has_stayed = !moved_along.exists() && !self.folder.is_empty() && stayed.exists();
        Some(if has_stayed { stayed } else { moved_along })
    }

    /// The rubric's file, or the folder's copy if that file is gone.
    pub fn find_rubric(&self, folder: &Path) -> Option<PathBuf> {
        let (own, copy) = (self.find(&self.rubric, folder)?, folder.join(RUBRIC_COPY));
        Some(if !own.exists() && copy.exists() {
            copy
        } else {
            own
        })
    }
}

fn text_in(folder: &Path) -> Result<String> {
    let path = folder.join(SETTINGS);
    if !path.exists() {
        return Ok(TEMPLATE.into());
    }
    let bytes =
        files::read_within(&path, 1).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text::decode(&bytes))
}
