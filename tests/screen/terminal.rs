//! The program on a real terminal, which it must give back as it was.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

fn read_up_to(terminal: &mut File, end: &str) -> String {
    let mut printed = Vec::new();
    while !printed.ends_with(end.as_bytes()) {
        let mut byte = [0];
        terminal.read_exact(&mut byte).unwrap();
        printed.push(byte[0]);
    }
    String::from_utf8(printed).unwrap()
}

/// Starts the game on a new terminal. Only with `--ctty` among the flags does that send signals.
fn start(setsid_flags: &[&str]) -> (File, Child, LocalModes) {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let terminal = File::from(pty::openpt(flags).unwrap());
    pty::unlockpt(&terminal).unwrap();
    let size = Winsize {
        ws_row: 24,
        ws_col: 80,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    termios::tcsetwinsize(&terminal, size).unwrap();
    let before = modes(&terminal);
    let theirs = || pty::ioctl_tiocgptpeer(&terminal, flags).unwrap();
    // Without a session of its own, the game would take the terminal that runs the tests.
    let mut command = Command::new("setsid");
    command
        .args(setsid_flags)
        .args([super::PROGRAM, "--seed", "1"]);
    let game = command.stdin(theirs()).stdout(theirs()).spawn().unwrap();
    (terminal, game, before)
}

fn modes(terminal: &File) -> LocalModes {
    termios::tcgetattr(terminal).unwrap().local_modes
}

#[test]
fn it_ends_when_its_terminal_goes_away_without_a_signal() {
    let (mut terminal, mut game, _) = start(&[]);
    read_up_to(&mut terminal, "quit");
    drop(terminal);
    assert_eq!(game.wait().unwrap().code(), Some(1));
}

#[test]
fn a_long_paste_is_read_to_its_end() {
    let (mut terminal, mut game, _) = start(&["--ctty"]);
    read_up_to(&mut terminal, "quit");
    terminal
        .write_all(format!("{}q", "é".repeat(600)).as_bytes())
        .unwrap();
    read_up_to(&mut terminal, "\x1b[?1049l");
    assert!(game.wait().unwrap().success());
}

#[test]
fn the_terminal_is_restored_after_q_ctrl_c_and_a_signal() {
    for (key, signal, status) in [
        ("q", None, 0),
        ("\x03", None, 0),
        ("", Some(Signal::HUP), 129),
        ("", Some(Signal::TERM), 143),
    ] {
        let (mut terminal, mut game, before) = start(&["--ctty"]);
        read_up_to(&mut terminal, "quit");
        assert_ne!(modes(&terminal), before);
        terminal.write_all(key.as_bytes()).unwrap();
        if let Some(signal) = signal {
            kill_process(Pid::from_child(&game), signal).unwrap();
        }
        // These codes leave the game's screen, release the mouse and show the cursor.
        let printed = read_up_to(&mut terminal, "\x1b[?1049l");
        assert!(printed.contains("\x1b[?1000l") && printed.contains("\x1b[?25h"));
        assert_eq!(game.wait().unwrap().code(), Some(status));
        assert_eq!(modes(&terminal), before);
    }
}
