//! The system calls that a confined program may not make, as a filter for seccomp.

use std::collections::BTreeMap;
use std::env;

use libc::*;
use seccompiler::SeccompCmpOp::{self, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::run::limits::Phase;

pub fn refused_calls(phase: Phase) -> Result<BpfProgram, BackendError> {
    let mut rules = refused_with_some_arguments()?;
    for call in always_refused(phase) {
        rules.insert(call, Vec::new());
    }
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
    // It loads the number, and refuses the call unless that is below the first of x32.
    let no_x32 = vec![
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, 1, 0x4000_0000),
        step(BPF_RET | BPF_K, 0, refuse.into()),
    ];
    Ok([no_x32, filter].concat())
}

#[rustfmt::skip]
fn always_refused(phase: Phase) -> Vec<c_long> {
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
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)?;
    SeccompRule::new(vec![condition])
}
