//! Signals before Linux 6.12, where seccomp alone guards them. They aim only at a test's own child.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::tool::*;

/// Tells the tool that Landlock is that of Linux 6.10, so that it asks for no rule about signals.
const OLD_LANDLOCK: &str = "#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>
static long (*next)(long, ...);
__attribute__((constructor)) static void find(void) { next = dlsym(RTLD_NEXT, \"syscall\"); }
long syscall(long call, long a, long b, long c, long d, long e, long f) {
    return call == SYS_landlock_create_ruleset && !a ? 5 : next(call, a, b, c, d, e, f);
}";

/// It greets if the attempt gives 0. The signal 0 is checked like any other, but does nothing.
const ATTEMPT: &str = r#"#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/sockios.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(void) {
    int other = OTHER, pair[2];
    siginfo_t info = {.si_code = SI_QUEUE};
    struct f_owner_ex owner = {F_OWNER_PID, other};
    socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
    if ((ATTEMPT) != 0) return 0;
    puts("Welcome to the Ship Sinking Game!\nDestroy 8 ships before you miss 12 times.");
    printf("Hide the ships? (y = play mode, n = cheat mode): ");
}"#;

const AT_ANOTHER: [&str; 11] = [
    "kill(other, 0)",
    "syscall(SYS_tkill, other, 0)",
    "syscall(SYS_tgkill, other, other, 0)",
    "syscall(SYS_rt_sigqueueinfo, other, 0, &info)",
    "syscall(SYS_rt_tgsigqueueinfo, other, other, 0, &info)",
    "syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, other, 0), 0, NULL, 0)",
    "fcntl(pair[0], F_SETOWN, other)",
    "fcntl(pair[0], F_SETOWN_EX, &owner)",
    "ioctl(pair[0], FIOSETOWN, &other)",
    "ioctl(pair[0], SIOCSPGRP, &other)",
    // Landlock would allow this one, so it shows that the refusals are seccomp's.
    "(other = fork()) ? kill(other, 0) : 1",
];
const AT_ITSELF: [&str; 3] = ["raise(SIGURG)", "kill(0, 0)", "kill(-getpgrp(), 0)"];

const COMMANDS: &str = "--build 'cc -o game main.c' --run 'true && ./game'";

fn desk_on_an_old_kernel() -> Desk {
    let desk = Desk::new();
    desk.shared_library("old", OLD_LANDLOCK);
    desk
}

fn grade_on_an_old_kernel(desk: &Desk, flags: &str) {
    let line = format!("grade class --rubric rubric.toml --out out {flags}");
    let said = said(desk.command(&line).env("LD_PRELOAD", "./old.so"));
    assert!(said.status < 2, "{}", said.text);
}

#[test]
fn a_program_can_signal_itself_but_no_other_process() {
    needs(&["cc"]);
    // It ends when its input is closed, even if the test fails.
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let id = other.id().to_string();
    for (flags, is_confined) in [("", true), (COMMANDS, true), ("--unconfined", false)] {
        let desk = desk_on_an_old_kernel();
        desk.rubric("game", "welcome");
        let attempts = [&AT_ANOTHER[..], &AT_ITSELF].concat();
        for (index, attempt) in attempts.iter().enumerate() {
            let code = changed(ATTEMPT, &[("OTHER", &id), ("ATTEMPT", attempt)]);
            desk.write(&format!("class/{index}/main.c"), code);
        }
        grade_on_an_old_kernel(&desk, flags);
        let rows = desk.rows();
        assert_eq!(rows.len(), attempts.len());
        for row in rows {
            let attempt = attempts[row["student"].parse::<usize>().unwrap()];
            let should_work = !is_confined || AT_ITSELF.contains(&attempt);
            assert_eq!(row["score"] == "1", should_work, "{attempt} {flags}");
        }
    }
    other.wait().unwrap();
}

#[test]
fn a_failed_assertion_is_an_abort_even_in_the_child_of_a_shell() {
    needs(&["cc"]);
    for flags in ["", COMMANDS] {
        let desk = desk_on_an_old_kernel();
        desk.rubric("game", "ship-count win");
        desk.write("class/correct/main.c", C);
        let fails = changed(C, &[("show(cheat);", "show(cheat); assert(0);")]);
        desk.write(
            "class/fails/main.c",
            format!("#include <assert.h>\n{fails}"),
        );
        grade_on_an_old_kernel(&desk, flags);
        assert_eq!(score(&desk.rows()[0]), 2.0);
        has(&desk.feedback("fails"), &["Aborted"]);
    }
}
