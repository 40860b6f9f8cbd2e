//! Limits and confinement on Linux: Landlock guards files, and seccomp guards the rest.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::Duration;
use std::{env, io, thread};

use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::Usage;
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
        Ok(Cage {
            paths: allowed_paths(scratch, readable).map_err(io::Error::other)?,
            calls: refused_calls(phase).map_err(io::Error::other)?,
        })
    }

    pub fn can_move_files(&self) -> bool {
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        strict.handle_access(AccessFs::Refer).is_ok()
    }

    pub(super) fn enter(&self) -> io::Result<()> {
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
        seccompiler::apply_filter(&self.calls).map_err(|_| io::ErrorKind::Unsupported.into())
    }
}

/// Tries confinement out, on a thread that ends right afterwards.
pub fn check_confinement() -> io::Result<()> {
    let cage = Cage::new(&env::temp_dir(), &[], Phase::Running)?;
    match thread::spawn(move || cage.enter()).join() {
        Ok(Ok(())) => Ok(()),
        _ => Err(io::Error::other(
            "this kernel offers no Landlock or no seccomp",
        )),
    }
}

fn allowed_paths(scratch: &Path, readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
    let (read, all) = (AccessFs::from_read(LANDLOCK), AccessFs::from_all(LANDLOCK));
    Ruleset::default()
        .handle_access(all)?
        .handle_access(AccessNet::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules([scratch, Path::new("/dev/null")], all))
}

fn refused_calls(phase: Phase) -> Result<BpfProgram, seccompiler::BackendError> {
    use libc::*;
    let mut rules: BTreeMap<_, _> = always_refused(phase)
        .into_iter()
        .map(|call| (call, Vec::new()))
        .collect();

    rules.extend(refused_at_times()?);

    let refuse = SeccompAction::Errno(EPERM as u32);
    let processor = env::consts::ARCH.try_into()?;
    let filter: BpfProgram =
        SeccompFilter::new(rules, SeccompAction::Allow, refuse.clone(), processor)?.try_into()?;

    // Every call has a second number for x32 programs. One rule for them all keeps starting quick.
    let step = |code: u32, jf, k| seccompiler::sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    let no_x32 = vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, 1, 0x4000_0000),
        step(BPF_RET | BPF_K, 0, refuse.into()),
    ];
    Ok([no_x32, filter].concat())
}

#[rustfmt::skip]
fn always_refused(phase: Phase) -> Vec<libc::c_long> {
    use libc::*;
    // Calls that newer kernels added have the same number on every processor.
    const FCHMODAT2: c_long = 452;
    const SETXATTRAT: c_long = 463;
    const REMOVEXATTRAT: c_long = 466;

    let network = [SYS_socket, SYS_connect, SYS_io_uring_setup];
    let leaving_the_group = [SYS_setsid, SYS_setpgid];
    let uncounted_memory = [SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget];
    let others = [SYS_ptrace, SYS_unshare, SYS_keyctl, SYS_add_key, SYS_truncate, SYS_openat2];
    let mut calls = [&network[..], &leaving_the_group, &uncounted_memory, &others].concat();
    // Landlock does not guard a file's mode, owner, dates or attributes. Linkers need these calls.
    if phase == Phase::Running {
        calls.extend([SYS_fchmod, SYS_fchmodat, FCHMODAT2, SYS_fchown, SYS_fchownat, SYS_utimensat]);
        calls.extend([SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT]);
        calls.extend([SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr, REMOVEXATTRAT]);
        #[cfg(target_arch = "x86_64")]
        calls.extend([SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat]);
    }
    calls
}

/// The calls that are refused only with some arguments.
fn refused_at_times() -> Result<BTreeMap<i64, Vec<SeccompRule>>, seccompiler::BackendError> {
    use libc::*;
    let when = |argument, test, value| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        SeccompRule::new(vec![condition])
    };
    let mut rules = BTreeMap::new();
    // The limits of another process; a pair of sockets that could send to a third.
    rules.insert(SYS_prlimit64, vec![when(0, SeccompCmpOp::Ne, 0)?]);
    let datagrams = when(1, SeccompCmpOp::MaskedEq(0xe), SOCK_DGRAM as u64)?;
    rules.insert(SYS_socketpair, vec![datagrams]);
    // Before Linux 6.2, Landlock lets a file be emptied by a call that does not open it for writing.
    let emptying = |flags| {
        let test = || SeccompCmpOp::MaskedEq((O_TRUNC | O_ACCMODE) as u64);
        let modes = [O_RDONLY, O_ACCMODE].into_iter();
        let rules = modes.map(|mode| when(flags, test(), (O_TRUNC | mode) as u64));
        rules.collect::<Result<Vec<_>, _>>()
    };
    rules.insert(SYS_openat, emptying(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(SYS_open, emptying(1)?);

    Ok(rules)
}

pub fn usage(child: &Child) -> Usage {
    let mut usage = Usage::default();
    for process in procfs::process::all_processes()
        .into_iter()
        .flatten()
        .flatten()
    {
        let Ok(stat) = process.stat() else { continue };
        if stat.pgrp as u32 != child.id() {
            continue;
        }
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        usage.processor += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.memory += stat.rss * procfs::page_size();
        usage.processes += 1;
        let mut threads = process.tasks().into_iter().flatten().flatten();
        usage.is_working |= threads.any(|thread| {
            thread
                .stat()
                .is_ok_and(|stat| matches!(stat.state, 'R' | 'D'))
        });
    }
    usage
}
