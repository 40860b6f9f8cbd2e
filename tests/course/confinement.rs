//! Programs that misbehave, against files and a listener that these tests set up themselves.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::downloads::GREETER;
use crate::tool::*;

/// A program that greets only if the attempt works.
fn attempt(desk: &Desk, student: &str, works: &str) {
    let code = format!(
        "{}\nfn main() {{ if {works} {{ greet() }} }}",
        GREETER.replace("fn main", "fn greet")
    );
    desk.write(&format!("class/{student}/main.rs"), code);
}

#[test]
fn a_submission_cannot_read_another_write_outside_or_connect() {
    let desk = Desk::new();
    desk.write(
        "class/victim/main.rs",
        format!("{GREETER} // the victim's secret"),
    );
    let victim = desk.path("class/victim/main.rs");
    desk.write("bystander", "");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let _local = UnixListener::bind(desk.path("socket")).unwrap();
    let mode = "std::os::unix::fs::PermissionsExt::from_mode(0o777)";
    let attempts = [
        ("reads", format!("std::fs::read({victim:?}).is_ok()")),
        ("includes", format!("include_str!({victim:?}).len() > 0")),
        (
            "lists",
            format!("std::fs::read_dir({:?}).is_ok()", desk.path("out")),
        ),
        (
            "reads the tool",
            format!("std::fs::File::open({TOOL:?}).is_ok()"),
        ),
        (
            "writes",
            format!("std::fs::write({:?}, \"\").is_ok()", desk.path("written")),
        ),
        (
            "changes a mode",
            format!(
                "std::fs::set_permissions({:?}, {mode}).is_ok()",
                desk.path("bystander")
            ),
        ),
        (
            "connects",
            format!("std::net::TcpStream::connect({address:?}).is_ok()"),
        ),
        (
            "sends",
            format!(
                "std::net::UdpSocket::bind(\"127.0.0.1:0\").is_ok_and(|udp| udp.send_to(b\"x\", {address:?}).is_ok())"
            ),
        ),
        (
            "connects locally",
            format!(
                "std::os::unix::net::UnixStream::connect({:?}).is_ok()",
                desk.path("socket")
            ),
        ),
    ];
    for (student, works) in &attempts {
        attempt(&desk, student, works);
    }
    attempt(
        &desk,
        "writes at home",
        "std::fs::write(\"notes\", \"\").is_ok()",
    );
    fs::create_dir(desk.path("class/links")).unwrap();
    symlink(&victim, desk.path("class/links/main.rs")).unwrap();
    desk.rubric("game", "welcome");

    let rows = desk.grade("class --rubric rubric.toml");
    for (student, row) in &rows {
        let is_honest = ["victim", "writes at home"].contains(&student.as_str());
        let expected = if is_honest {
            "1"
        } else if student == "links" {
            ""
        } else {
            "0"
        };
        assert_eq!(row["welcome"], expected, "{student}");
        assert!(!desk.feedback(student).contains("secret"));
    }
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err() && !desk.path("written").exists());
    assert_ne!(
        desk.path("bystander")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o777
    );

    // Unconfined, every attempt works. So it was confinement that stopped them.
    let rows = desk.grade("class --rubric rubric.toml --unconfined");
    for (student, _) in attempts {
        assert_eq!(score(&rows[student]), 1.0, "{}", desk.feedback(student));
    }
}

#[test]
fn code_in_a_results_folder_is_confined_without_a_flag() {
    let desk = Desk::new();
    let written = desk.path("written");
    attempt(
        &desk,
        "a",
        &format!("std::fs::write({written:?}, \"\").is_err()"),
    );
    desk.rubric("game", "welcome");
    desk.grade("class --rubric rubric.toml");
    desk.run("check out/sources/a").has(0, &["1 of 1"]);
    desk.run("play out/sources/a").has(2, &["unconfined"]);
    fs::remove_dir_all(desk.path("out/.homework")).unwrap();
    desk.run("check out/sources/a --rubric rubric.toml")
        .has(0, &[]);
    assert!(!written.exists());
    desk.run("check out/sources/a --rubric rubric.toml --unconfined")
        .has(1, &[]);
    assert!(written.exists());
}

#[test]
#[ignore = "it waits for real time limits"]
fn a_program_that_runs_wild_costs_only_its_student_and_leaves_no_process() {
    let desk = Desk::new();
    // A number that no other process on this machine has in its arguments.
    let marker = format!("600.{}", std::process::id());
    let sleeper = format!("std::process::Command::new(\"sleep\").arg({marker:?})");
    let wild = [
        ("loops", "loop {}".to_string(), "ran out of time"),
        (
            "sleeps",
            "loop { std::thread::park() }".into(),
            "waited and did not go on",
        ),
        (
            "prints",
            "loop { println!(\"more\") }".into(),
            "printed without end",
        ),
        (
            "hoards",
            "{ let mut all = vec![]; loop { all.push(vec![1_u8; 1 << 24]) } }".into(),
            "memory",
        ),
        (
            "breeds",
            format!(
                "{{ for _ in 0..100 {{ {sleeper}.spawn(); }} loop {{ std::thread::park() }} }}"
            ),
            "too many processes",
        ),
    ];
    for (student, code, _) in &wild {
        attempt(&desk, student, code);
    }
    attempt(
        &desk,
        "leaves a child",
        &format!("{sleeper}.spawn().is_ok()"),
    );
    attempt(
        &desk,
        "frees a child",
        &format!(
            "std::os::unix::process::CommandExt::process_group({sleeper}, 0).spawn().is_err()"
        ),
    );
    desk.write("class/calm/main.rs", RUST);
    desk.write("class/calm/fleet.rs", RUST_FLEET);

    let rows = desk.grade("class --assignment game --jobs 8");
    assert_eq!(score(&rows["calm"]), 100.0);
    assert_eq!(
        [
            &rows["leaves a child"]["welcome"],
            &rows["frees a child"]["welcome"]
        ],
        ["2", "2"]
    );
    for (student, _, cause) in wild {
        assert_eq!(rows[student]["welcome"], "0");
        has(&desk.feedback(student), &[cause]);
    }
    assert!(!is_running(&marker));
}

/// Answers the tool's question for Landlock's version as Linux 5.15 does. The kernel then keeps
/// to that version's rules, since the tool asks for no others.
const FIRST_LANDLOCK: &str = "#define _GNU_SOURCE
#include <dlfcn.h>
#include <sys/syscall.h>
static long (*next)(long, ...);
__attribute__((constructor)) static void find(void) { next = dlsym(RTLD_NEXT, \"syscall\"); }
long syscall(long call, long a, long b, long c, long d, long e, long f) {
    return call == SYS_landlock_create_ruleset && !a ? 1 : next(call, a, b, c, d, e, f);
}";

#[test]
fn on_the_oldest_kernel_libraries_build_and_readable_files_cannot_be_emptied() {
    needs(&["cc"]);
    let desk = Desk::new();
    desk.shared_library("old", FIRST_LANDLOCK);
    let grade = |arguments: &str| {
        desk.forget();
        let mut command = desk.command(&format!("grade --out out {arguments}"));
        said(command.env("LD_PRELOAD", "./old.so")).has(0, &[]);
        desk.rows().iter().map(score).collect::<Vec<f64>>()
    };

    desk.write("game/a/src/lib.rs", GREETER.replace("fn main", "pub fn go"));
    desk.write("game/a/src/main.rs", "fn main() { own::go() }");
    desk.rubric("game", "welcome");
    assert_eq!(grade("game --rubric rubric.toml"), [1.0]);

    // A file that `--run` names can be read.
    desk.write("readable", "kept");
    let empties = "int main(int n, char **a) { open(a[1], O_TRUNC); open(a[1], O_TRUNC | 3); }";
    desk.write("c/a/main.c", format!("#include <fcntl.h>\n{empties}"));
    let run = format!("--run \"./game '{}'\"", desk.path("readable").display());
    let mut command = desk.command(&format!(
        "grade c --out other --rubric rubric.toml --build 'cc -o game main.c' {run}"
    ));
    said(command.env("LD_PRELOAD", "./old.so"));
    assert_eq!(desk.read("readable"), "kept");
    said(command.arg("--unconfined"));
    assert_eq!(desk.read("readable"), "");

    for path in [
        "src/battleship/ship.rs",
        "src/cell.rs",
        "examples/ship_and_cell.rs",
    ] {
        desk.write(&format!("homework/a/{path}"), reference(path));
    }
    assert_eq!(grade("homework --assignment ship-and-cell"), [100.0]);
}

#[test]
fn ctrl_c_leaves_no_process_no_scratch_folder_and_no_verdict() {
    let desk = Desk::new();
    let marker = format!("601.{}", std::process::id());
    let sleeps = format!("std::process::Command::new(\"sleep\").arg({marker:?}).status().is_ok()");
    attempt(&desk, "a", &sleeps);
    fs::create_dir(desk.path("scratch")).unwrap();
    for line in ["grade class --out out", "check class/a --watch"] {
        let mut command = desk.command(&format!("{line} --assignment game"));
        command.env("TMPDIR", desk.path("scratch"));
        let mut tool = command
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        while !is_running(&marker) {
            assert!(tool.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        kill_process(Pid::from_child(&tool), Signal::INT).unwrap();
        let ended = tool.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(130));
        let warns = String::from_utf8_lossy(&ended.stderr).contains("are as they were");
        assert_eq!(warns, line.starts_with("grade"));
        assert!(!desk.path("out/.homework/drafts").exists());
        assert_eq!(fs::read_dir(desk.path("scratch")).unwrap().count(), 0);
        assert!(!is_running(&marker) && !desk.path("out/feedback/a.txt").exists());
    }
}

pub fn is_running(marker: &str) -> bool {
    fs::read_dir("/proc").unwrap().flatten().any(|process| {
        let line = fs::read(process.path().join("cmdline")).unwrap_or_default();
        String::from_utf8_lossy(&line).contains(marker)
    })
}
