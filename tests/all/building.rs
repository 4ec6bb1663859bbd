//! Sources as people write them build, once, and faults of the machine are never verdicts.

mod cache;

use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use crate::common::{Ran, TestDir, have};
use crate::isolated::{FIREDRILL, IsolatedTestDir, Judged, ran, test_arguments};

const C: &str = "#include <stdio.h>\nint main(void) { puts(\"1\"); return 0; }\n";
const RUST: &str = "fn main() { println!(\"1\"); }\n";
const JAVA: &str =
    "class Main { public static void main(String[] a) { System.out.println(1); } }\n";
const PYTHON: &str = "print(1)\n";

/// The compiler, extension, comment sign and a right program of each language.
const LANGUAGES: &[(&str, &str, &str, &str)] = &[
    ("gcc", "c", "//", C),
    ("g++", "cpp", "//", C),
    ("rustc", "rs", "//", RUST),
    ("javac", "java", "//", JAVA),
    ("python3", "py", "#", PYTHON),
];

/// Judges one file in a new folder, unless its compiler is missing.
fn judge(name: &str, text: impl AsRef<[u8]>, check: impl Fn(Ran) -> Ran) {
    let language = LANGUAGES
        .iter()
        .find(|language| name.ends_with(&format!(".{}", language.1)));
    if have(&[language.unwrap().0]) {
        let dir = IsolatedTestDir::new();
        dir.write(name, text);
        check(dir.judge(name, &["--memory-limit", "64M", "--time-limit", "10s"]));
    }
}

/// A folder with a right program in `main.c`.
fn with_c(dir: IsolatedTestDir) -> Option<IsolatedTestDir> {
    dir.write("main.c", C);
    have(&["gcc"]).then_some(dir)
}

fn entries(dir: &IsolatedTestDir) -> Vec<PathBuf> {
    dir.list("cache/builds")
}

/// The folder's `bin` in front of the usual `PATH`.
fn path_with_bin(dir: &IsolatedTestDir) -> String {
    format!(
        "{}:{}",
        dir.path("bin").display(),
        std::env::var("PATH").unwrap()
    )
}

#[test]
fn odd_names_and_encodings_build_in_every_language() {
    for &(_, extension, comment, program) in LANGUAGES {
        // GBK, then Big5 whose last byte is a backslash, and then the same before a `u`.
        let legacy: &[u8] = b" \xd6\xd0\xce\xc4 \xa5\\up \xa5\\\r\n";
        let program = program.replace('\n', "\r\n");
        let text = [comment.as_bytes(), legacy, program.as_bytes()].concat();
        judge(&format!("-o 'a' \"b\" $c 불.{extension}"), text, |run| {
            run.is("AC")
        });
        let text = format!("\u{feff}{comment} 불이야\n{program}");
        judge(&format!("@x.{extension}"), text, |run| run.is("AC"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_utf8() {
    for &(compiler, extension, _, program) in LANGUAGES {
        if have(&[compiler]) {
            let dir = IsolatedTestDir::new();
            let name = [b"\xd6\xd0.", extension.as_bytes()].concat();
            fs::write(dir.path(OsStr::from_bytes(&name)), program).unwrap();
            ran(dir.test(OsStr::from_bytes(&name)).env("LC_ALL", "C")).is("AC");
        }
    }
}

#[test]
fn a_compile_error_names_the_users_file_and_line() {
    for &(_, extension, comment, _) in LANGUAGES {
        judge(
            &format!("my try.{extension}"),
            format!("{comment}\n)(\n"),
            |run| {
                let line = if extension == "py" {
                    "\\\", line 2"
                } else {
                    ":2"
                };
                run.is("CE").says(&format!("my try.{extension}{line}"))
            },
        );
    }
    judge("main.c", "int helper;\n", |run| run.is("CE").says("main"));
    judge("Main.java", "class Main {}\n", |run| {
        run.is("CE").says("void main")
    });
    judge("main.cpp", b"\xff\xfei\0n\0t\0", |run| {
        run.is("CE").says("UTF-16")
    });
}

#[test]
fn old_and_new_cpp_gets_the_standard_that_it_needs() {
    if !have(&["g++"]) {
        return;
    }
    for (standard, declarations) in [
        ("C++17", "auto [a, b] = pair<int, int>();"),
        ("C++14", "int data[1]; int first() { return data[0]; }"),
        ("C++11", "char *line(char *to) { return gets(to); }"),
        ("C++98", "int next[1]; int first() { return next[0]; }"),
        ("C++20", "consteval int one() { return 1; }"),
    ] {
        let text = format!("#include <iterator>\nusing namespace std;\n{C}{declarations}\n");
        let dir = TestDir::new();
        dir.write("main.cpp", text).write("one.in", "1\n1 1\nJ\n");
        let report = dir
            .line("shrink main.cpp one.in -p uva11624 --json")
            .exits(0)
            .json();
        assert_eq!(report["solutions"][0]["language"], standard);
    }
}

#[test]
fn online_judge_is_defined() {
    let guarded = format!("#ifndef ONLINE_JUDGE\n#error would open a file\n#endif\n{C}");
    judge("main.c", guarded, |run| run.is("AC"));
}

#[test]
fn java_starts_the_class_that_has_main() {
    let text = r#"package uva.fire;
        // public class Decoy { void main(String[] a) {} }
        class Helper { String s = "} public class X {"; char c = '{'; Object o = Helper.class; void main() {} }
        public final class Fire<T> {
            static class Inner { public static void main(String... a) { System.out.println(1); } }
        }"#;
    judge("11624.java", text, |run| run.is("AC"));
}

#[test]
fn deep_recursion_and_threads_work_in_java_and_python() {
    let java = "class Main {
        static int down(int n) { return n == 0 ? 1 : down(n - 1); }
        public static void main(String[] a) {
            down(300000);
            new Thread(null, () -> System.out.println(down(300000)), \"\", 1 << 26).start();
        }
    }";
    judge("Main.java", java, |run| run.is("AC"));
    let python = "import queue, sys, threading
sys.setrecursionlimit(10**6)
threading.stack_size(1 << 27)
def down(n): return down(n - 1) if n else 1
open('/dev/stdin').read()
threading.Thread(target=lambda: print(down(50000) + queue.Queue().qsize())).start()
";
    judge("queue.py", python, |run| run.is("AC"));
}

#[test]
fn endless_recursion_in_java_is_a_crash_and_not_a_lack_of_memory() {
    let java = "class Main { public static void main(String[] a) { main(a); } }";
    judge("Main.java", java, |run| run.is("RE"));
}

#[test]
fn a_refused_allocation_exceeds_the_memory_limit() {
    let java =
        "class Main { public static void main(String[] a) { long[] x = new long[1 << 27]; } }";
    let cpp = "int main() { char *volatile all = new char[1LL << 50]; return all == 0; }";
    let rust = "fn main() { std::hint::black_box(Vec::<u8>::with_capacity(1 << 50)); }";
    for (name, text) in [
        ("Main.java", java),
        ("a.cpp", cpp),
        ("a.rs", rust),
        ("a.py", "bytes(1 << 50)"),
    ] {
        judge(name, text, |run| run.is("MLE"));
    }
}

#[test]
fn python_comes_from_the_active_virtual_environment() {
    if !have(&["python3"]) {
        return;
    }
    let dir = IsolatedTestDir::new();
    let made = dir
        .command("python3")
        .args(["-m", "venv", "--without-pip", "."])
        .status();
    assert!(made.unwrap().success());
    dir.write(
        dir.list("lib")[0].join("site-packages/answers.py"),
        "ONE = 1\n",
    );
    let text = "#!/usr/bin/env python3\nimport answers\nprint(answers.ONE)\n";
    dir.write("main.py", text);
    dir.write_script("script", text);
    dir.write(
        "peek.py",
        format!("print(open({:?}).read())", dir.path("suite/1.ans")),
    );
    for (name, verdict) in [("main.py", "AC"), ("script", "AC"), ("peek.py", "RE")] {
        ran(dir.test(name).env("PATH", path_with_bin(&dir))).is(verdict);
    }
    dir.judge("main.py", &[]).is("RE");
}

#[test]
fn an_edited_header_or_module_rebuilds() {
    let dir = IsolatedTestDir::new();
    dir.write("lib/outer.h", "#include \"inner.h\"\n");
    dir.write(
        "c/main.c",
        format!("#include \"../lib/outer.h\"\n{}", C.replace("\"1\"", "ONE")),
    );
    dir.write(
        "main.rs",
        "mod inner;\nfn main() { println!(\"{}\", inner::ONE); }\n",
    );
    for (answer, verdict) in [(1, "AC"), (2, "WA")] {
        dir.write("lib/inner.h", format!("#define ONE \"{answer}\"\n"));
        dir.write("inner.rs", format!("pub const ONE: u8 = {answer};\n"));
        dir.judge("main.rs", &[]).is(verdict);
        if have(&["gcc"]) {
            dir.judge("c/main.c", &[]).is(verdict);
        }
    }
}

#[test]
fn a_cached_build_starts_no_compiler_until_that_changes() {
    let Some(dir) = with_c(IsolatedTestDir::new()) else {
        return;
    };
    let (log, real) = (dir.path("log"), which::which("gcc").unwrap());
    let calls = |version: &str| {
        let shim = format!("#!/bin/sh\n# {version}\necho >> {log:?}\nexec {real:?} \"$@\"\n");
        if fs::read(dir.path("bin/gcc")).ok().as_deref() != Some(shim.as_bytes()) {
            dir.write_script("bin/gcc", &shim);
        }
        dir.write("log", "");
        let mut test = dir.test("main.c");
        test.arg("--no-sandbox").env("PATH", path_with_bin(&dir));
        ran(&mut test).is("AC");
        fs::read(&log).unwrap().len()
    };
    // The calls build the driver for warm runs, compile, and link.
    assert_eq!(["old", "old", "upgraded"].map(calls), [3, 0, 3]);
}

#[test]
fn what_cannot_be_built_or_run_is_an_error_that_says_what_to_do() {
    let dir = IsolatedTestDir::new();
    for &(compiler, extension, _, program) in LANGUAGES {
        let name = format!("main.{extension}");
        dir.write(&name, program);
        let judged = ran(dir.test(&name).env("PATH", dir.path("tmp")));
        judged.gives_no_verdict().says(compiler).says("install");
    }
    dir.judge("missing.c", &[])
        .gives_no_verdict()
        .says("missing.c");
    dir.write("notes.txt", "");
    dir.judge("notes.txt", &[])
        .gives_no_verdict()
        .says("chmod +x");
    dir.write_script("crlf", "#!/bin/sh\r\necho 1\r\n");
    dir.judge("crlf", &[]).gives_no_verdict().says("CRLF");
    dir.write_script("exotic", "#!/usr/bin/env no-such-interpreter\n");
    dir.judge("exotic", &[])
        .gives_no_verdict()
        .says("no-such-interpreter");
    dir.write_script("bin/gcc", "#!/bin/sh\necho cc1 is missing >&2\nexit 1\n");
    let broken = ran(dir.test("main.c").env("PATH", path_with_bin(&dir)));
    broken.gives_no_verdict().says("cc1 is missing");
}
