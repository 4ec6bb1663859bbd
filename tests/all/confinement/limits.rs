//! Time, memory and output are measured truly, and crashes are named.

use super::*;

#[test]
fn a_loop_times_out() {
    judge("loop", 0, "50ms", |run| run.is("TLE"));
}

#[test]
fn a_sleeper_times_out() {
    judge("sleep", 0, "50ms", |run| run.is("TLE"));
}

#[test]
fn waiting_for_a_core_is_not_charged() {
    for dir in booths().take(1) {
        // Five on one core take 750 ms each by the clock, and would time out if that counted.
        compile(&dir, "work");
        let rivals = "for rival in 1 2 3 4; do ./work & done; wait";
        let core = rustix::thread::sched_getcpu();
        let mut only = rustix::thread::CpuSet::new();
        only.set(core);
        rustix::thread::sched_setaffinity(None, &only).unwrap();
        let script = format!("for round in 1 2 3; do {rivals}; done");
        let mut load = dir.command("sh");
        let mut load = load
            .args(["-c", &script])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let judged = dir.judge("work", &["--time-limit", "200ms"]);
        load.wait().unwrap();
        judged.is("AC");
    }
}

#[test]
fn a_flood_of_output_is_stopped() {
    judge("flood_stdout", 0, "10s", |run| run.is("OLE"));
}

#[test]
fn a_flood_of_files_is_stopped() {
    judge("flood_files", 0, "10s", |run| run.is("OLE"));
}

#[test]
fn a_flood_of_debugging_output_is_harmless() {
    judge("flood_stderr", 0, "10s", |run| run.is("AC"));
}

#[test]
fn odd_output_is_only_a_wrong_answer() {
    for name in ["print_nul", "print_nothing", "print_verdicts"] {
        judge(name, 0, "10s", |run| run.is("WA"));
    }
}

#[test]
fn a_failure_is_named_with_the_end_of_stderr() {
    for dir in booths() {
        let program = dir.misbehaving("exit_code", 0);
        dir.judge(&program, &[]).is("RE").says("exit code 3");
        let as_text = ["test", &program, "--suite", "suite", "-p", "uva11624"];
        ran(dir.firedrill().args(as_text)).says("the last word");
    }
    judge("crash", 0, "10s", |run| run.is("RE").says("SIGSEGV"));
    judge("abort", 0, "10s", |run| run.is("RE").says("SIGABRT"));
}

#[test]
fn memory_hogs_exceed_the_memory_limit() {
    for name in ["exhaust_stack", "exhaust_heap", "exhaust_static"] {
        judge(name, 512, "10s", |run| run.is("MLE"));
    }
}

#[test]
fn memory_within_the_limit_is_free_to_use() {
    for name in ["exhaust_stack", "exhaust_static"] {
        judge(name, 48, "10s", |run| run.is("AC"));
    }
}

#[test]
fn a_small_program_is_not_charged_for_firedrill() {
    for dir in booths() {
        // firedrill holds this input, and the program never reads it.
        dir.write(
            "suite/1.in",
            "1\n1 1\nJ\n".to_owned() + &"\n".repeat(20 << 20),
        );
        dir.judge(dir.misbehaving("right", 0), &["--memory-limit", "4M"])
            .is("AC");
    }
}

#[test]
fn threads_work() {
    judge("threads", 0, "10s", |run| run.is("AC"));
}
