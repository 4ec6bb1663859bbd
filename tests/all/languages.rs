//! Each shipped language runs confined with its real toolchain, and its crashes name the user's line.

mod libraries;
mod machine;
mod named_files;
mod settings;

use crate::common::{Ran, TestDir, have};
use crate::isolated::{Judged, ran};

/// A folder whose suite `t` asks for the sum of 1 and 2.
fn sum_suite() -> TestDir {
    let dir = TestDir::new();
    dir.write("t/1.in", "1 2\n").write("t/1.ans", "3\n");
    dir
}

/// `firedrill test` on that suite, with `line` as its other arguments.
fn test(dir: &TestDir, line: &str) -> std::process::Command {
    let mut command = dir.command(&["test", "--suite", "t", "--json", "--time-limit", "10s"]);
    command.args(shlex::split(line).unwrap());
    command.env("XDG_CONFIG_HOME", dir.path("config"));
    command
}

fn judge(dir: &TestDir, line: &str) -> Ran {
    ran(&mut test(dir, line))
}

/// `program` prints the sum of two numbers if the first is 1, and crashes if it is 7.
fn adds_and_crashes(name: &str, flags: &str, program: &str, crash: &str) {
    let dir = sum_suite();
    dir.write("t/2.in", "7 2\n").write("t/2.ans", "9\n");
    dir.write(&format!("my tries/{name}"), program);
    let judged = judge(&dir, &format!("'my tries/{name}' {flags}")).is("RE");
    let cases = &judged.json()["solutions"][0]["cases"];
    assert_eq!(cases[0]["verdict"], "AC", "{judged:#?}");
    let judged = judged.says(&format!("my tries/{name}:{crash}"));
    assert!(!judged.stdout.contains("builds/"), "{judged:#?}");
}

/// These take too long to install for CI, and are tried wherever they are found.
fn happens_to_have(program: &str) -> bool {
    let found = which::which(program).is_ok();
    if !found {
        let line = format!("skipped a test: no {program}\n");
        std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
    }
    found
}

const PYTHON: &str =
    "def add(a, b):\n    return [0, 1][a] + b\nprint(add(*map(int, input().split())))\n";
const CSHARP: &str = "using System;\nclass P { static int Add(int a, int b) { if (a > 1) throw new ArgumentException(\"large\"); return a + b; }
    static void Main() { var w = Console.ReadLine().Split(); Console.WriteLine(Add(int.Parse(w[0]), int.Parse(w[1]))); } }";

#[test]
fn c() {
    let program =
        "#include <assert.h>\n#include <stdio.h>\nint main() { int a, b; scanf(\"%d%d\", &a, &b);
        assert(a < 5); printf(\"%d\\n\", a + b); }";
    if have(&["gcc"]) {
        adds_and_crashes("a.c", "", program, "4: assertion failed: a < 5");
    }
}

#[test]
fn rust() {
    let program = "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();
        let n: Vec<usize> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        println!(\"{}\", [0, 1][n[0]] + n[1]); }";
    adds_and_crashes("a.rs", "", program, "3: index out of bounds: the len is 2");
}

#[test]
fn java() {
    let program = "import java.util.*;\npublic class Sum { public static void main(String[] x) {
        Scanner in = new Scanner(System.in);
        System.out.println(Arrays.asList(0, 1).get(in.nextInt()) + in.nextInt()); } }";
    if have(&["javac"]) {
        adds_and_crashes("1.java", "", program, "4: ArrayIndexOutOfBoundsException");
    }
}

#[test]
fn python() {
    if have(&["python3"]) {
        adds_and_crashes("a.py", "", PYTHON, "2: IndexError: list index out of range");
    }
}

#[test]
fn pypy_by_the_first_line_or_by_the_flag() {
    if have(&["pypy3"]) {
        let only_pypy = format!("import __pypy__\n{PYTHON}");
        adds_and_crashes("a.py", "--language pypy", &only_pypy, "3: IndexError");
        let marked = format!("#!/usr/bin/env pypy3\r\n{only_pypy}");
        adds_and_crashes("a.py", "", &marked, "4: IndexError");
    }
}

#[test]
fn go() {
    let program = "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b)
        fmt.Println([]int{0, 1}[a] + b) }";
    if have(&["go"]) {
        adds_and_crashes("a_test.go", "", program, "4: index out of range [7]");
    }
}

#[test]
fn javascript() {
    let program =
        "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ').map(Number);
        const down = n => n ? down(n - 1) : 0;
        console.log([[], [1]][a][0] + b + down(100000));";
    if have(&["node"]) {
        adds_and_crashes("a.js", "", program, "3: TypeError");
    }
}

#[test]
fn csharp_on_mono() {
    if have(&["mcs", "mono"]) {
        adds_and_crashes(
            "a.cs",
            "--language mono",
            CSHARP,
            "2: ArgumentException: large",
        );
    }
}

#[test]
fn csharp_on_dotnet() {
    if happens_to_have("dotnet") {
        adds_and_crashes("a.cs", "", CSHARP, "2: ArgumentException: large");
    }
}

#[test]
fn kotlin() {
    let program = "fun main() { val (a, b) = readLine()!!.split(\" \").map { it.toInt() }
        println(intArrayOf(0, 1)[a] + b) }";
    if happens_to_have("kotlinc") {
        adds_and_crashes("1 a.kt", "", program, "2: ArrayIndexOutOfBoundsException");
    }
}

#[test]
fn old_c_builds_and_cpp_saved_as_c_is_told_so() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let dir = sum_suite();
    let old = "#include <stdio.h>\nmain() { char s[9], sign = -1; int sum = 0; gets(s);
        for (int i = 0; i < 3; i += 2) sum += s[i] - '0';
        printf(\"%d\\n\", sign < 0 ? sum : 0); }";
    dir.write("old.c", old);
    judge(&dir, "old.c").is("AC");
    dir.write("new.c", "#include <cstdio>\nint main() { puts(\"3\"); }");
    judge(&dir, "new.c").is("CE").says("builds as C++");
}

#[test]
fn a_wrong_answer_names_the_thread_that_died() {
    if have(&["python3"]) {
        let dir = sum_suite();
        let program =
            "import threading\ndef solve(): {}[input()]\nthreading.Thread(target=solve).start()\n";
        dir.write("a.py", program);
        judge(&dir, "a.py").is("WA").says("a.py:2: KeyError");
    }
}

#[test]
fn an_allowance_can_be_turned_off() {
    if have(&["python3"]) {
        let dir = sum_suite();
        dir.write("a.py", "input()\nheld = b'x' * (80 << 20)\nprint(3)\n");
        judge(&dir, "a.py --memory-limit 64M").is("AC");
        judge(&dir, "a.py --memory-limit 64M --no-allowance").is("MLE");
    }
}

#[test]
fn a_testlib_generator_keeps_its_own_arguments_first() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    let generator =
        "import sys\ndef registerGen(): assert sys.argv[1] == 'first' and len(sys.argv) == 3
registerGen()\nprint(sys.argv[2])\n";
    dir.write("gen.py", generator)
        .write("a.py", "print(input())\n");
    dir.line("fuzz a.py --generator 'gen.py first' --reference a.py --cases 3")
        .exits(0);
}

#[test]
fn a_helpers_time_limit_can_be_changed() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("t/1.in", "1\n").write("a.py", "print(input())\n");
    let slow = "import time\nwhile time.process_time() < 0.4: pass\nprint(input())\n";
    dir.write("slow.py", slow);
    let hurried = judge(&dir, "a.py --reference slow.py --helper-time 100ms");
    hurried.exits(2).says("--helper-time");
    judge(&dir, "a.py --reference slow.py --helper-time 1m").is("AC");
}
