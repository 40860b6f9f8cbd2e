//! Remembers each compiler and the built dependencies, so that a run looks for each only once.

use std::sync::OnceLock;

use super::dependencies::{self, Dependencies};
use super::toolchain::{self, Tool};
use crate::kinds::Language;
use crate::model::Stop;

#[derive(Default)]
pub struct Toolchains {
    tools: [OnceLock<Result<Tool, Stop>>; Language::ALL.len()],
    dependencies: OnceLock<Result<Dependencies, Stop>>,
}

impl Toolchains {
    pub fn get(&self, language: Language) -> Result<Tool, Stop> {
        self.tools[language as usize]
            .get_or_init(|| Ok(toolchain::find(language)?))
            .clone()
    }

    pub fn dependencies(&self) -> Result<Dependencies, Stop> {
        let rust = self.get(Language::Rust)?;
        self.dependencies
            .get_or_init(|| Ok(dependencies::build(&rust)?))
            .clone()
    }
}
