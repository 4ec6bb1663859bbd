//! A hard limit of the machine gives the right verdict, or an error that names it.

use super::*;

/// Like [`judge`], after `ulimit` with `limit`.
fn judge_under(dir: &TestDir, limit: &str, line: &str) -> Ran {
    let test = test(dir, line);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$@\""), "sh"]);
    shell.arg(test.get_program()).args(test.get_args());
    shell.envs(
        test.get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    ran(shell.current_dir(dir.path("")))
}

#[test]
#[cfg(target_os = "linux")]
fn c_outgrows_a_small_stack_and_its_own_crash_is_still_one() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = sum_suite();
    for (body, verdict) in [
        ("printf(\"%d\\n\", down(500000));", "AC"),
        (
            "volatile char all[30 << 20]; all[0] = 3; printf(\"%d\\n\", all[0]);",
            "AC",
        ),
        ("volatile int *volatile nowhere = 0; *nowhere = 1;", "RE"),
    ] {
        let down =
            "int down(int n) { volatile char pad[64] = {0}; return n ? down(n - 1) + pad[0] : 3; }";
        dir.write(
            "a.c",
            format!("#include <stdio.h>\n{down}\nint main() {{ {body} }}\n"),
        );
        judge_under(&dir, "-s 8192", "a.c").is(verdict);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_interactor_judges_the_run_that_had_room_for_its_stack() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let dir = sum_suite();
    dir.write(
        "a.c",
        "#include <stdio.h>\nint main() { volatile char all[30 << 20]; all[0] = 3; printf(\"%d\\n\", all[0]); }\n",
    )
    .write(
        "talk.py",
        "import sys\nsys.exit(42 if sys.stdin.readline() == '3\\n' else 43)\n",
    );
    judge_under(&dir, "-s 8192", "a.c --interactor talk.py").is("AC");
}

#[test]
fn rust_on_a_small_stack_gets_no_verdict() {
    let dir = sum_suite();
    let deep = "fn down(n: u32) -> u32 { let pad = std::hint::black_box([0; 64]); if n > 0 { down(n - 1) + std::hint::black_box(pad)[0] } else { 3 } }
        fn main() { println!(\"{}\", down(100_000)); }";
    dir.write("a.rs", deep);
    judge(&dir, "a.rs").is("AC");
    let judged = judge_under(&dir, "-s 8192", "a.rs");
    judged.exits(2).says("ulimit -s 8192");
}

#[test]
#[cfg(target_os = "linux")]
fn a_small_address_space_is_named_unless_the_fault_is_the_programs() {
    if !have(&["javac", "python3"]) {
        return;
    }
    let dir = sum_suite();
    let java = "class A { public static void main(String[] a) { System.out.println(3); } }";
    dir.write("a.java", java)
        .write("big.py", "held = bytes(600 << 20)\nprint(3)\n")
        .write("wrong.py", "print([][0])\n")
        .write("right.py", "print(3)\n");
    for name in ["a.java", "big.py"] {
        judge(&dir, name).is("AC");
        let judged = judge_under(&dir, "-v 600000", name);
        judged.exits(2).says("ulimit -v 600000");
    }
    judge_under(&dir, "-v 600000", "wrong.py").is("RE");
    dir.write("valid.py", "raise SystemExit(42)\n");
    judge_under(&dir, "-v 600000", "right.py --validator valid.py").is("AC");
    judge_under(&dir, "-S -v 600000", "big.py").is("AC");
}
