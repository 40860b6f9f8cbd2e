//! Confinement on Linux: Landlock guards files, and seccomp guards the rest.

use std::path::{Path, PathBuf};
use std::{env, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::BpfProgram;

use super::linux_calls::{self, refused_calls};
use crate::run::limits::Phase;

/// Older kernels enforce the part of this version that they know.
const LANDLOCK: ABI = ABI::V6;

/// Rules that a process can enter, and never leave.
pub struct Cage {
    paths: RulesetCreated,
    calls: BpfProgram,
}

impl Cage {
    pub fn new(scratch: &Path, readable: &[PathBuf], phase: Phase) -> io::Result<Cage> {
        // From Linux 6.12, Landlock guards signals. It does so better, as it knows a program's children.
        let guards_signals = strict().scope(Scope::Signal).is_err();
        Ok(Cage {
            paths: allowed_paths(scratch, readable).map_err(io::Error::other)?,
            calls: refused_calls(phase, guards_signals).map_err(io::Error::other)?,
        })
    }

    pub fn can_move_files(&self) -> bool {
        strict().handle_access(AccessFs::Refer).is_ok()
    }

    /// Confines the calling thread, and all that it starts.
    pub fn enter(&self, is_a_shell: bool) -> io::Result<()> {
        let status = self.paths.try_clone()?.restrict_self();
        if !status.is_ok_and(|status| status.ruleset != RulesetStatus::NotEnforced) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // Instructors run as root in containers. Students' programs must not inherit its powers.
        let none = CapabilitySets {
            effective: CapabilitySet::empty(),
            permitted: CapabilitySet::empty(),
            inheritable: CapabilitySet::empty(),
        };
        rustix::thread::set_capabilities(None, none)?;
        linux_calls::apply(&self.calls, is_a_shell)
    }
}

/// Tries confinement out, on a thread that ends right afterwards.
pub fn check_confinement() -> io::Result<()> {
    let cage = Cage::new(&env::temp_dir(), &[], Phase::Running)?;
    match thread::spawn(move || cage.enter(false)).join() {
        Ok(Ok(())) => Ok(()),
        _ => Err(io::Error::other(
            "this kernel offers no Landlock or no seccomp",
        )),
    }
}

/// Rules that fail if they are asked for something that this kernel lacks.
fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

fn allowed_paths(scratch: &Path, readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(LANDLOCK);
    let all = AccessFs::from_all(LANDLOCK);
    Ruleset::default()
        .handle_access(all)?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], all))
}
