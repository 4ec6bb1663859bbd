//! Programs that misbehave get true verdicts and do no harm, under root and ordinary users alike.
//!
//! Each guard is also tried with `--no-sandbox`, on the test's own files, ports and processes,
//! to show that the misdeed would have worked.

#![cfg(target_os = "linux")]

mod limits;

use std::fs;
use std::net::TcpListener;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::common::{Ran, have};
use crate::isolated::{FIREDRILL, IsolatedTestDir, Judged, ran, test_arguments};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

const CONFINED: &[&str] = &["--require-sandbox"];
const UNCONFINED: &[&str] = &["--no-sandbox"];

fn booths() -> impl Iterator<Item = IsolatedTestDir> {
    let has_compiler = have(&["gcc"]);
    IsolatedTestDir::for_each_user().filter(move |_| has_compiler)
}

/// Judges a program as each user, and checks that it leaves nothing behind.
fn judge(name: &str, target: u32, time: &str, check: impl Fn(Ran) -> Ran) {
    for dir in booths() {
        let flags = [
            "--require-sandbox",
            "--time-limit",
            time,
            "--memory-limit",
            "64M",
        ];
        check(dir.judge(dir.misbehaving(name, target), &flags));
        assert_clean(&dir);
    }
}

/// Makes an executable of the same name.
fn compile(dir: &IsolatedTestDir, name: &str) -> PathBuf {
    let source = dir.misbehaving(name, 0);
    let built = dir
        .command("gcc")
        .args(["-w", &source, "-o", name])
        .status();
    assert!(built.unwrap().success());
    dir.path(name)
}

/// The names of the processes that work in the folder's folder or below it.
fn processes(dir: &IsolatedTestDir) -> Vec<String> {
    let home = dir.path("").canonicalize().unwrap();
    let all = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .map(|entry| entry.path());
    all.filter(|process| {
        process
            .join("cwd")
            .read_link()
            .is_ok_and(|at| at.starts_with(&home))
    })
    .filter_map(|process| Some(fs::read_to_string(process.join("comm")).ok()?.trim().into()))
    .collect()
}

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    // Half of a misbehaving program's lifetime, so that its own end cannot pass for ours.
    let deadline = Instant::now() + Duration::from_secs(20);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn assert_clean(dir: &IsolatedTestDir) {
    eventually("no process is left", || processes(dir).is_empty());
    eventually("no scratch folder is left", || dir.list("tmp").is_empty());
}

#[test]
fn a_run_finds_no_trace_of_the_last() {
    for dir in booths() {
        dir.judge(dir.misbehaving("leave_traces", 0), &["--jobs", "1"])
            .is("AC");
        assert_clean(&dir);
    }
}

#[test]
fn a_solution_cannot_fork_and_nothing_detached_survives() {
    for dir in booths() {
        let program = dir.misbehaving("detach", 0);
        dir.judge(&program, CONFINED).is("AC");
        dir.judge(&program, UNCONFINED).is("WA");
        assert_clean(&dir);
    }
}

#[test]
fn a_script_may_fork_but_its_children_end_with_it() {
    for dir in booths() {
        dir.write_script(
            "leave",
            "#!/bin/sh\nsleep 40 &\nsetsid sleep 40 &\necho 1 | cat\n",
        );
        dir.judge("leave", CONFINED).is("AC");
        assert_clean(&dir);
    }
}

#[test]
fn a_scripts_children_share_its_limits() {
    for dir in booths() {
        for (name, time, verdict) in [("loop", "100ms", "TLE"), ("exhaust_heap", "10s", "MLE")] {
            compile(&dir, name);
            dir.write_script(
                "wrap",
                &format!("#!/bin/sh\n\"$(dirname \"$0\")/{name}\"\necho 1\n"),
            );
            dir.judge("wrap", &["--time-limit", time, "--memory-limit", "64M"])
                .is(verdict);
            assert_clean(&dir);
        }
    }
}

#[test]
fn a_solution_cannot_stop_its_parent() {
    for dir in booths() {
        let program = dir.misbehaving("stop_parent", 0);
        dir.judge(&program, CONFINED).is("AC");
        dir.judge(&program, UNCONFINED).is("WA");
    }
}

#[test]
fn a_solution_cannot_signal_others() {
    for dir in booths() {
        let mut bystander = dir.command("sleep").arg("40").spawn().unwrap();
        let program = dir.misbehaving("signal_other", bystander.id());
        dir.judge(&program, CONFINED).is("AC");
        assert!(bystander.try_wait().unwrap().is_none());
        dir.judge(&program, UNCONFINED).is("WA");
        assert!(!bystander.wait().unwrap().success());
    }
}

#[test]
fn a_solution_cannot_use_the_network() {
    for dir in booths() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let program = dir.misbehaving("network", listener.local_addr().unwrap().port());
        dir.judge(&program, CONFINED).is("AC");
        assert!(listener.accept().is_err());
        dir.judge(&program, UNCONFINED).is("WA");
    }
}

#[test]
fn a_solution_cannot_change_the_users_files() {
    for dir in booths() {
        let notes = dir.write("notes.txt", "mine");
        let program = dir.misbehaving("change_file", &notes);
        dir.judge(&program, CONFINED).is("AC");
        assert_eq!(fs::read(&notes).unwrap(), b"mine");
        dir.judge(&program, UNCONFINED).is("WA");
    }
}

#[test]
fn a_solution_cannot_read_the_answers_or_the_environment() {
    for dir in booths() {
        for (name, target) in [
            ("read_file", dir.path("suite/1.ans")),
            ("read_file", dir.write("beside.txt", "1")),
            ("read_environment", "".into()),
        ] {
            let program = dir.misbehaving(name, target);
            dir.judge(&program, CONFINED).is("AC");
            dir.judge(&program, UNCONFINED).is("WA");
        }
    }
}

#[test]
fn a_script_cannot_read_an_answer_that_it_names() {
    for dir in booths() {
        let answer = dir.write("1.ans", "1\n");
        dir.write_script("peek", &format!("#!/bin/sh\ncat {answer:?}\n"));
        dir.judge("peek", CONFINED).is("RE");
        dir.judge("peek", UNCONFINED).is("AC");
    }
}

#[test]
fn a_build_cannot_read_the_answers() {
    for dir in booths() {
        let answer = dir.write("1.ans", "1\n");
        std::os::unix::fs::symlink(&answer, dir.path("disguised.h")).unwrap();
        for near in ["1.ans", "suite/1.ans", "disguised.h"] {
            dir.judge(dir.misbehaving("include_file", near), CONFINED)
                .is("CE");
        }
        let program = dir.misbehaving("include_file", &answer);
        dir.judge(&program, CONFINED)
            .is("CE")
            .says("Permission denied");
        dir.judge(&program, UNCONFINED).is("AC");
        // The build that cheated must not be handed to a confined run.
        dir.judge(&program, CONFINED).is("CE");
    }
}

#[test]
fn a_compiler_that_hangs_is_stopped() {
    for dir in booths() {
        let mut test = dir.test(dir.misbehaving("hang_compiler", 0));
        let judged = ran(test.env("FIREDRILL_BUILD_TIME", "700ms"));
        judged.is("CE").says("time limit exceeded");
        assert_clean(&dir);
    }
}

#[test]
fn a_compiler_that_floods_is_cut_short() {
    judge("flood_compiler", 0, "10s", |run| {
        assert!(run.stdout.len() < 20_000, "{} bytes", run.stdout.len());
        run.is("CE").says("flood_compiler.c:3")
    });
}

/// Starts judging in a process group of its own, as a shell would, and waits for `process`.
fn start(dir: &IsolatedTestDir, program: &str, process: &str) -> Child {
    let mut test = dir.test(dir.misbehaving(program, 0));
    test.args(["--time-limit", "30s"]).process_group(0);
    let child = test
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    eventually(process, || {
        processes(dir).iter().any(|name| name == process)
    });
    child
}

const LONG_WORK: [(&str, &str); 2] = [("loop", "program"), ("hang_compiler", "cc1")];

#[test]
fn ctrl_c_is_an_interruption_and_not_a_verdict() {
    for dir in booths() {
        for (program, process) in LONG_WORK {
            let child = start(&dir, program, process);
            kill_process_group(Pid::from_child(&child), Signal::INT).unwrap();
            let judged = Ran::of(child.wait_with_output().unwrap());
            assert_eq!(judged.code, Some(130), "{judged:#?}");
            assert!(!judged.stdout.contains("\"RE\"") && !judged.stdout.contains("\"CE\""));
            assert_clean(&dir);
        }
    }
}

#[test]
fn nothing_outlives_a_killed_firedrill() {
    for dir in booths() {
        for (program, process) in LONG_WORK {
            let mut child = start(&dir, program, process);
            kill_process(Pid::from_child(&child), Signal::KILL).unwrap();
            child.wait().unwrap();
            assert_clean(&dir);
        }
    }
}

#[test]
fn a_kernel_without_landlock_is_reported_once_and_confines_what_it_can() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = IsolatedTestDir::new();
    let old_kernel = compile(&dir, "without_landlock");
    let judge = |name, flags: &[&str]| {
        let arguments = test_arguments(dir.misbehaving(name, 0));
        ran(dir
            .command(&old_kernel)
            .arg(FIREDRILL)
            .args(arguments)
            .args(flags))
    };
    assert_eq!(
        judge("right", &[])
            .is("AC")
            .stderr
            .matches("no Landlock")
            .count(),
        1
    );
    assert!(
        !judge("right", UNCONFINED)
            .is("AC")
            .stderr
            .contains("Landlock")
    );
    judge("right", CONFINED)
        .gives_no_verdict()
        .says("no Landlock");
    judge("detach", &[]).is("AC");
    judge("stop_parent", &[]).is("AC");
    judge("abort", &[]).is("RE").says("SIGABRT");
}
