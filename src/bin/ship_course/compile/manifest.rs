//! Reads the little that we use of a student's `Cargo.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::files::{self, Files, kinds, text};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    package: toml::Table,
    lib: toml::Table,
    dependencies: BTreeMap<String, toml::Value>,
}

pub fn is_manifest(path: &str) -> bool {
    kinds::plain_name(path) == "cargo.toml"
}

impl Manifest {
    /// A file that is not valid TOML counts as an empty one.
    pub fn read(bytes: &[u8]) -> Manifest {
        toml::from_str(&text::decode(bytes)).unwrap_or_default()
    }

    /// The manifest that is nearest above this file, or else an empty one.
    pub fn above(files: &Files, path: &str) -> Manifest {
        let nearest = files
            .keys()
            .filter(|place| is_manifest(place) && path.starts_with(files::folder(place)))
            .max_by_key(|place| place.len());
        match nearest {
            Some(place) => Manifest::read(&files[place]),
            None => Manifest::default(),
        }
    }

    /// The name by which `main` calls its library.
    pub fn library_name(&self) -> Option<String> {
        let name = self.lib.get("name").or(self.package.get("name"))?;
        Some(name.as_str()?.replace('-', "_"))
    }

    pub fn edition(&self) -> Option<&str> {
        self.package.get("edition")?.as_str()
    }

    /// The name and version of each dependency that our builds do not have.
    pub fn other_crates(&self) -> Vec<String> {
        let mut others = Vec::new();
        for (name, wanted) in &self.dependencies {
            // It is either `rand = "0.10"`, or a table with a `version`.
            let version = wanted.get("version").unwrap_or(wanted);
            let version = version.as_str().unwrap_or("");
            let is_ours = (name == "rand" || name == "rand_chacha")
                && version
                    .trim_start_matches(['^', '=', '~'])
                    .starts_with("0.10")
                && wanted.get("features").is_none();
            if !is_ours {
                others.push(format!("{name} {version}").trim().to_string());
            }
        }
        others
    }
}
