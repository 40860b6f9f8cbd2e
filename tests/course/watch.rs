//! `check --watch`, through a pipe and on a terminal.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::check::solved;

#[test]
fn watching_notices_a_save_by_renaming() {
    let desk = solved();
    desk.edit("my work/src/ship.rs", "+= 1", "+= 2");
    let mut child = desk
        .command("check 'my work' --watch")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (sender, lines) = mpsc::channel();
    let screen = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || {
        screen
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    let shows = |words: &str| {
        let mut lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(300)).ok());
        lines.any(|line| line.contains(words))
    };
    let has_started = shows("Watching");

    let ship = desk.path("my work/src/ship.rs");
    desk.write(
        "draft",
        desk.read("my work/src/ship.rs").replace("+= 2", "+= 1"),
    );
    // The same size and the same date: only the contents tell.
    let draft = fs::File::options()
        .write(true)
        .open(desk.path("draft"))
        .unwrap();
    draft
        .set_modified(ship.metadata().unwrap().modified().unwrap())
        .unwrap();
    fs::rename(desk.path("draft"), ship).unwrap();
    let has_passed = shows("step-1 passes.");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_started && has_passed);
}

#[cfg(target_os = "linux")]
mod on_a_terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process};
    use rustix::pty::{self, OpenptFlags};
    use rustix::termios::{self, LocalModes, Winsize};

    use super::*;
    use crate::confinement::is_running;
    use crate::tool::*;

    struct Window {
        terminal: File,
        tool: Child,
        size: (u16, u16),
    }

    impl Window {
        fn open(desk: &Desk, folder: &str) -> Window {
            Window::open_with(desk, folder, &["--ctty"])
        }

        /// Only with `--ctty` among the flags does the terminal send signals.
        fn open_with(desk: &Desk, folder: &str, setsid_flags: &[&str]) -> Window {
            fs::create_dir_all(desk.path("scratch")).unwrap();
            let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
            let terminal = File::from(pty::openpt(flags).unwrap());
            pty::unlockpt(&terminal).unwrap();
            set_size(&terminal, (80, 24));
            let theirs = || pty::ioctl_tiocgptpeer(&terminal, flags).unwrap();
            // Without a session of its own, the tool would ask the terminal that runs the tests.
            let tool = Command::new("setsid")
                .args(setsid_flags)
                .args([TOOL, "check", "--watch"])
                .arg(desk.path(folder))
                .env("SHIP_COURSE_CACHE", kept("cache"))
                .env("NO_COLOR", "1")
                .env("TMPDIR", desk.path("scratch"))
                .stdin(theirs())
                .stdout(theirs())
                .spawn()
                .unwrap();
            Window {
                terminal,
                tool,
                size: (80, 24),
            }
        }

        /// Waits for a screen with these words. Each screen on the way must fit the window.
        fn shows(&mut self, words: &str) -> String {
            loop {
                let mut frame = Vec::new();
                while !frame.ends_with(b"q: quit") {
                    let mut byte = [0];
                    self.terminal.read_exact(&mut byte).unwrap();
                    frame.push(byte[0]);
                }
                let frame = String::from_utf8(frame).unwrap();
                let frame = frame.replace("\x1b[1;1H\x1b[2J", "");
                let widest = frame
                    .lines()
                    .map(|line| line.chars().count())
                    .max()
                    .unwrap();
                assert!(widest <= self.size.0.into(), "{frame}");
                assert!(frame.lines().count() <= self.size.1.into(), "{frame}");
                if frame.contains(words) {
                    return frame;
                }
            }
        }

        fn press(&mut self, key: &str) {
            self.terminal.write_all(key.as_bytes()).unwrap();
        }

        fn is_raw(&self) -> bool {
            let modes = termios::tcgetattr(&self.terminal).unwrap().local_modes;
            !modes.contains(LocalModes::ICANON | LocalModes::ECHO)
        }
    }

    fn set_size(terminal: &File, (ws_col, ws_row): (u16, u16)) {
        let size = Winsize {
            ws_row,
            ws_col,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        termios::tcsetwinsize(terminal, size).unwrap();
    }

    #[test]
    fn the_screen_fits_its_window_and_answers_its_keys() {
        let desk = solved();
        desk.edit("my work/src/game.rs", "(0..size).all", "(0..=size).all");
        let mut window = Window::open(&desk, "my work");
        let first = window.shows("again.   h: another hint");
        window.press("h");
        assert_ne!(window.shows("Save a file"), first);
        desk.edit("my work/src/game.rs", "(0..=size).all", "(0..size).all");
        let check = desk.run("check 'my work'").text;
        let last_line = check.lines().last().unwrap();
        has(&window.shows("Save a file"), &["step-4 passes.", last_line]);

        desk.edit("my work/src/game.rs", "(0..size).all", "(0..size).al");
        window.shows("--> src/game.rs");
        window.shows("Save a file");
        window.size = (60, 10);
        set_size(&window.terminal, window.size);
        window.shows("");
        window.press("q");
        assert!(window.tool.wait().unwrap().success());
        assert!(!window.is_raw());
    }

    #[test]
    fn a_save_ends_the_running_check_and_a_signal_restores_the_terminal() {
        let desk = Desk::new();
        desk.run("starter work --assignment game");
        let markers = [1, 2].map(|save| format!("60{save}.7{}", std::process::id()));
        let mut window = Window::open(&desk, "work");
        window.shows("Save a file");
        for marker in &markers {
            let sleep = format!("std::process::Command::new(\"sleep\").arg({marker:?}).status()");
            desk.write("work/src/main.rs", format!("fn main() {{ {sleep}; }}"));
            // The next screen is the one for this save. A check that had run out would show a result first.
            has(&window.shows(""), &["Checking..."]);
            while !is_running(marker) {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        assert!(!is_running(&markers[0]) && window.is_raw());

        kill_process(Pid::from_child(&window.tool), Signal::TERM).unwrap();
        assert_eq!(window.tool.wait().unwrap().code(), Some(130));
        assert!(!is_running(&markers[1]) && !window.is_raw());
    }

    #[test]
    fn it_ends_and_tidies_up_when_its_terminal_goes_away() {
        for setsid_flags in [&["--ctty"][..], &[]] {
            let desk = Desk::new();
            desk.run("starter work --assignment game");
            let marker = format!("603.7{}", std::process::id());
            let sleep = format!("std::process::Command::new(\"sleep\").arg({marker:?}).status()");
            desk.write("work/src/main.rs", format!("fn main() {{ {sleep}; }}"));
            let mut window = Window::open_with(&desk, "work", setsid_flags);
            while !is_running(&marker) {
                std::thread::sleep(Duration::from_millis(10));
            }
            drop(window.terminal);
            assert!(window.tool.wait().unwrap().code().is_some());
            assert!(!is_running(&marker));
            assert_eq!(fs::read_dir(desk.path("scratch")).unwrap().count(), 0);
        }
    }
}
