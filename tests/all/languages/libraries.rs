//! Local headers and modules are part of a build, and the answers never are.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

const MAIN: &str = "#include <stdio.h>\nint main() { printf(\"%d\\n\", ANSWER); }\n";

#[test]
fn headers_of_any_name_are_found_and_an_edit_rebuilds() {
    if !have(&["g++"]) {
        return;
    }
    let dir = sum_suite();
    let absolute = format!("#include {:?}", dir.path("far/whole.h"));
    let includes = [
        "#include <kit/all>",
        "#include \"lib.cpp\"",
        "#define QUOTED(name) #name\n#include QUOTED(computed)",
        "#if __has_include(\"optional.txt\")\n#include \"optional.txt\"\n#endif",
        &absolute,
        "#define ANSWER (nested + from_cpp() + computed + optional + far + EXTRA)",
        MAIN,
    ];
    dir.write("src/a.cpp", includes.join("\n"))
        .write("shelf/kit/all", "#include \"kit/inner/nested.hpp\"\n")
        .write("shelf/kit/inner/nested.hpp", "const int nested = 1;\n")
        .write("src/lib.cpp", "int from_cpp() { return 1; }\n")
        .write("src/computed", "const int computed = 0;\n")
        .write("src/optional.txt", "const int optional = 0;\n")
        .write("far/whole.h", "#include \"part.h\"\n")
        .write("far/part.h", "const int far = 0;\n");
    judge(&dir, "src/a.cpp -D EXTRA").is("CE").says("-I");
    judge(&dir, "src/a.cpp -I shelf -D EXTRA").is("AC");
    judge(&dir, "src/a.cpp -Ishelf -DEXTRA=2").is("WA");
    dir.write("shelf/kit/inner/nested.hpp", "const int nested = 0;\n");
    ran(test(&dir, "src/a.cpp -DEXTRA=2").env("CPLUS_INCLUDE_PATH", "shelf")).is("AC");
}

#[test]
fn an_include_folder_does_not_open_the_answers_in_it() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = sum_suite();
    dir.write("t/output1.txt", "3\n").write("t/01", "3\n");
    dir.write("t/code.ans", "3; int like_code;\n");
    for name in ["1.ans", "output1.txt", "01", "code.ans"] {
        dir.write(
            "a.c",
            format!("const int ANSWER =\n#include <{name}>\n;\n{MAIN}"),
        );
        judge(&dir, "a.c -I t").is("CE").says("kept from the build");
    }
}

#[test]
fn a_header_on_the_compilers_own_path_is_followed() {
    if !have(&["gcc"]) {
        return;
    }
    let dir = crate::isolated::IsolatedTestDir::new();
    let (real, headers) = (which::which("gcc").unwrap(), dir.path("kit/include"));
    let wrapper = format!("#!/bin/sh\nexec {real:?} -isystem {headers:?} \"$@\"\n");
    dir.write_script("kit/bin/gcc", &wrapper);
    dir.write("a.c", format!("#include <mine.h>\n{MAIN}"));
    let path = format!(
        "{}:{}",
        dir.path("kit/bin").display(),
        std::env::var("PATH").unwrap()
    );
    for (answer, verdict) in [("1", "AC"), ("22", "WA"), ("(1)", "AC")] {
        dir.write("kit/include/mine.h", format!("#define ANSWER {answer}\n"));
        ran(dir.test("a.c").env("PATH", &path)).is(verdict);
    }
}

#[test]
fn python_modules_are_found_but_do_not_hide_the_standard_ones() {
    if !have(&["python3"]) {
        return;
    }
    let dir = sum_suite();
    let main = "import heapq, one as o\nfrom kit.deep import (\n    two,\n)\nimport shelved
print(heapq.nsmallest(1, [o.N + two.N + shelved.N])[0])\n";
    dir.write("src/a.py", main)
        .write("src/heapq.py", "print('another solution')\n")
        .write("src/one.py", "N = 1\n")
        .write("src/kit/__init__.py", "")
        .write("src/kit/base.py", "N = 2\n")
        .write("src/kit/deep/two.py", "from ..base import N\n")
        .write("shelf/shelved.py", "N = 0\n");
    judge(&dir, "src/a.py -I shelf").is("AC");
    dir.write("src/kit/base.py", "\nN = 1 // 0\n");
    let judged = ran(test(&dir, "src/a.py").env("PYTHONPATH", "shelf"));
    judged.is("RE").says("src/kit/base.py:2: ZeroDivisionError");
    let peek = format!("print(open({:?}).read())", dir.path("t/1.ans"));
    dir.write("peek.py", peek);
    judge(&dir, "peek.py -I .").is("RE").says("PermissionError");
}

#[test]
fn watching_follows_modules_and_the_users_other_programs() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("a.py", "import part\ninput()\nprint(part.N)\n")
        .write("part.py", "N = 1\n")
        .write("gen.py", "print(0)\n")
        .write("brute.py", "print(1)\n");
    let line = "fuzz a.py --watch --cases 1 --generator gen.py --reference brute.py";
    let (reader, writer) = std::io::pipe().unwrap();
    let mut watcher = (dir.command(&line.split(' ').collect::<Vec<_>>()))
        .stdin(Stdio::null())
        .stderr(writer.try_clone().unwrap())
        .stdout(writer)
        .spawn()
        .unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut said = BufReader::new(reader).lines().map_while(Result::ok);
        said.try_for_each(|line| sender.send(line))
    });
    let next_run = || {
        let said =
            std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(60)).ok());
        let said: Vec<_> = said
            .take_while(|line| !line.contains("next save"))
            .collect();
        ["WA ", "AC "]
            .into_iter()
            .find(|verdict| said.iter().any(|line| line.starts_with(verdict)))
    };
    let mut verdicts = vec![next_run()];
    for (name, text) in [("part.py", "N = 22\n"), ("brute.py", "print(22)\n")] {
        dir.write(name, text);
        verdicts.push(next_run());
    }
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!(verdicts, [Some("AC "), Some("WA "), Some("AC ")]);
}

#[test]
fn a_folder_in_a_package_is_one_program() {
    if !have(&["g++", "javac", "python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/problem.yaml", "name: Three\n")
        .write("p/.timelimit", "10\n")
        .write("p/data/secret/1.in", "1 2\n")
        .write("p/data/secret/1.ans", "3\n");
    for (name, text) in [
        ("cpp/part.cc", "int three() { return 3; }"),
        (
            "cpp/start.cc",
            &format!("int three();\n#define ANSWER three()\n{MAIN}"),
        ),
        ("java/Part.java", "public class Part { static int N = 3; }"),
        (
            "java/Start.java",
            "public class Start { public static void main(String[] a) { System.out.println(Part.N); } }",
        ),
        (
            "python/__main__.py",
            "import statistics\nprint(statistics.N)",
        ),
        ("python/statistics.py", "N = 3"),
    ] {
        dir.write(&format!("p/submissions/accepted/{name}"), text);
    }
    let report = dir.line("test p --json").exits(0).json();
    let solutions = report["solutions"].as_array().unwrap().iter();
    let verdicts: Vec<_> = solutions.map(|solution| &solution["verdict"]).collect();
    assert_eq!(verdicts, ["AC"; 3]);
}
