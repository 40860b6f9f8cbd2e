//! The system calls that a confined program may not make, as a filter for seccomp.

use std::collections::BTreeMap;
use std::{array, env, io, process};

use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::run::limits::Phase;

// A filter is made before its program has an id. These placeholders stand for ids, until `apply` replaces them.
const OWN_ID: c_int = 0x7000_0001;
const OWN_GROUP: c_int = 0x7000_0002;
const LAST_ID: c_int = 0x7000_0003;

/// A filter cannot see who calls, yet `abort` in a shell's child must signal that child.
/// So this many ids after a shell's own are taken to be its children's.
const IDS_OF_CHILDREN: u32 = 1000;

pub fn refused_calls(phase: Phase, guards_signals: bool) -> Result<BpfProgram, BackendError> {
    let mut rules = refused_with_some_arguments()?;
    if guards_signals {
        rules.extend(signals_to_others()?);
    }
    for call in always_refused(phase) {
        rules.insert(call, Vec::new());
    }
    let refuse = SeccompAction::Errno(EPERM as u32);
    let processor = env::consts::ARCH.try_into()?;
    let filter: BpfProgram =
        SeccompFilter::new(rules, SeccompAction::Allow, refuse.clone(), processor)?.try_into()?;

    // Every call has a second number for x32 programs. One rule for them all keeps starting quick.
    // It loads the number, and refuses the call unless that is below the first of x32.
    let no_x32 = vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, 1, 0x4000_0000),
        step(BPF_RET | BPF_K, 0, refuse.into()),
    ];
    Ok([no_x32, filter].concat())
}

/// Applies the filter to the calling thread. This runs between fork and exec, so it may not allocate.
pub fn apply(filter: &BpfProgram, is_a_shell: bool) -> io::Result<()> {
    let id = process::id();
    let mut room: [_; 512] = array::from_fn(|_| step(0, 0, 0));
    let copy = &mut room[..filter.len()];
    copy.clone_from_slice(filter);
    for step in copy.iter_mut() {
        step.k = match step.k as c_int {
            OWN_ID => id,
            OWN_GROUP => id.wrapping_neg(),
            LAST_ID if is_a_shell => id + IDS_OF_CHILDREN,
            LAST_ID => id,
            _ => step.k,
        };
    }
    seccompiler::apply_filter(copy).map_err(|_| io::ErrorKind::Unsupported.into())
}

fn step(code: u32, jf: u8, k: u32) -> seccompiler::sock_filter {
    let code = code as u16;
    seccompiler::sock_filter { code, jt: 0, jf, k }
}

fn always_refused(phase: Phase) -> Vec<c_long> {
    // Calls that newer kernels added have the same number on every processor.
    const FCHMODAT2: c_long = 452;
    const SETXATTRAT: c_long = 463;
    const REMOVEXATTRAT: c_long = 466;

    let network = [SYS_socket, SYS_connect, SYS_io_uring_setup];
    let leaving_the_group = [SYS_setsid, SYS_setpgid];
    let uncounted_memory = [SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget];
    let others = [
        SYS_ptrace,
        SYS_unshare,
        SYS_keyctl,
        SYS_add_key,
        SYS_truncate,
        SYS_openat2,
    ];
    let mut calls = [&network[..], &leaving_the_group, &uncounted_memory, &others].concat();
    // Landlock does not guard a file's mode, owner, dates or attributes. Linkers need these calls.
    if phase == Phase::Running {
        calls.extend([
            SYS_fchmod,
            SYS_fchmodat,
            FCHMODAT2,
            SYS_fchown,
            SYS_fchownat,
            SYS_utimensat,
        ]);
        calls.extend([SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SETXATTRAT]);
        calls.extend([
            SYS_removexattr,
            SYS_lremovexattr,
            SYS_fremovexattr,
            REMOVEXATTRAT,
        ]);
        #[cfg(target_arch = "x86_64")]
        calls.extend([
            SYS_chmod,
            SYS_chown,
            SYS_lchown,
            SYS_utime,
            SYS_utimes,
            SYS_futimesat,
        ]);
    }
    calls
}

fn refused_with_some_arguments() -> Result<BTreeMap<i64, Vec<SeccompRule>>, BackendError> {
    let mut rules = BTreeMap::new();
    // A program may not change the limits of another process.
    rules.insert(SYS_prlimit64, vec![when(0, Ne, 0)?]);
    // A pair of datagram sockets could send to a third.
    rules.insert(SYS_socketpair, vec![when(1, MaskedEq(0xe), SOCK_DGRAM)?]);
    rules.insert(SYS_openat, when_emptying(2)?);
    #[cfg(target_arch = "x86_64")]
    rules.insert(SYS_open, when_emptying(1)?);
    Ok(rules)
}

fn signals_to_others() -> Result<BTreeMap<i64, Vec<SeccompRule>>, BackendError> {
    // The `libc` crate lacks these.
    const F_SETOWN_EX: c_int = 15;
    const FIOSETOWN: c_int = 0x8901;
    const SIOCSPGRP: c_int = 0x8902;

    let mut rules = BTreeMap::new();
    // The id 0 means the caller's own group, which it cannot leave.
    let mut is_another = Vec::new();
    for id in [0, OWN_ID, OWN_GROUP] {
        is_another.push(condition(0, Ne, id)?);
    }
    for call in [SYS_kill, SYS_tkill, SYS_rt_sigqueueinfo] {
        rules.insert(call, vec![SeccompRule::new(is_another.clone())?]);
    }
    // `raise` and `abort` use `tgkill`.
    for call in [SYS_tgkill, SYS_rt_tgsigqueueinfo] {
        rules.insert(call, vec![when(0, Lt, OWN_ID)?, when(0, Gt, LAST_ID)?]);
    }
    rules.insert(SYS_pidfd_send_signal, Vec::new());
    // The owner of a pipe or a socket gets a signal when there is something to read.
    rules.insert(
        SYS_fcntl,
        vec![when(1, Eq, F_SETOWN)?, when(1, Eq, F_SETOWN_EX)?],
    );
    rules.insert(
        SYS_ioctl,
        vec![when(1, Eq, FIOSETOWN)?, when(1, Eq, SIOCSPGRP)?],
    );
    Ok(rules)
}

/// Before Linux 6.2, Landlock lets a file be emptied by a call that does not open it for writing.
/// These rules match such a call by its argument with the index `flags`.
fn when_emptying(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let mask = (O_TRUNC | O_ACCMODE) as u64;
    Ok(vec![
        when(flags, MaskedEq(mask), O_TRUNC | O_RDONLY)?,
        when(flags, MaskedEq(mask), O_TRUNC | O_ACCMODE)?,
    ])
}

/// A rule that matches a call if its argument with this index passes the test.
fn when(argument: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![condition(argument, test, value)?])
}

fn condition(
    argument: u8,
    test: SeccompCmpOp,
    value: c_int,
) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)
}
