//! What all builds of one run share: the compilers, the built dependencies and the settings.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use super::dependencies::{self, Dependencies};
use super::toolchain::{self, Tool};
use super::workshop::Workshop;
use super::{cache, readable_paths};
use crate::files::Files;
use crate::files::kinds::Language;
use crate::model::Stop;
use crate::run::{User, interrupt};

/// A clone shares all that has been found and built so far.
#[derive(Clone, Default)]
pub struct Builder {
    tools: Arc<[OnceLock<Result<Tool, Stop>>; Language::ALL.len()]>,
    /// The dependencies that have been built, by whether `insta` is among them.
    dependencies: Arc<Mutex<BTreeMap<bool, Result<Dependencies, Stop>>>>,
    pub(super) has_insta: bool,
    /// What confined programs must not read. Without this list, nothing is confined.
    pub secrets: Option<Vec<PathBuf>>,
    /// Whether each workshop has a user of its own. With a umask of 077, that guards secrets even without Landlock.
    pub has_own_users: bool,
    /// Whether other builds keep the other cores busy.
    pub shares_cores: bool,
    /// Whether Rust's warnings are wanted.
    pub warns: bool,
}

impl Builder {
    /// Finds the language's compiler the first time that it is needed.
    pub fn tool(&self, language: Language) -> Result<Tool, Stop> {
        let found = self.tools[language as usize].get_or_init(|| {
            toolchain::find(language)
                .map_err(|error| Stop::NoCompiler(language, format!("{error:#}")))
        });
        found.clone()
    }

    /// A builder that also has the crate `insta`. That crate is slow to build, so only a student's tests get it.
    pub fn with_insta(&self) -> Builder {
        Builder {
            has_insta: true,
            ..self.clone()
        }
    }

    /// Builds the dependencies the first time that they are needed, and again if the cache is damaged meanwhile.
    pub fn dependencies(&self) -> Result<Dependencies, Stop> {
        let rust = self.tool(Language::Rust)?;
        let mut last = self.dependencies.lock().unwrap();
        match last.get(&self.has_insta) {
            Some(Ok(built)) if cache::is_intact(&built.folder) => return Ok(built.clone()),
            Some(Err(stop)) => return Err(stop.clone()),
            _ => {}
        }
        let built = dependencies::build(&rust, self.has_insta).map_err(Stop::from);
        // A build that was cancelled is tried again.
        interrupt::check()?;
        last.insert(self.has_insta, built.clone());
        built
    }

    /// Writes the files into a new scratch folder, in which this compiler may work.
    pub fn workshop(&self, files: &Files, tool: &Tool) -> Result<Workshop, Stop> {
        let secrets = self.secrets.as_ref();
        let readable = secrets.map(|secrets| readable_paths::list(&tool.folders, secrets));
        let user = self.has_own_users.then(User::unused).transpose()?;
        Workshop::new(files, &tool.version, user, readable.as_deref())
    }
}
