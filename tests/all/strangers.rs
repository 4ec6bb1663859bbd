//! Files that lie beside a solution must change neither its verdict nor what it can read.

use crate::common::{Ran, TestDir, have};

/// One case, whose answer looks like code.
fn with_suite(folder: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write(&format!("{folder}/input1.txt"), "1\n");
    dir.write(&format!("{folder}/output1.txt"), "int answer;\n");
    dir
}

#[test]
fn another_java_solution_does_not_hide_a_library_class() {
    if have(&["javac", "java"]) {
        let dir = with_suite("t");
        let main = "public static void main(String[] args)";
        dir.write(
            "Stack.java",
            format!("public class Stack {{ {main} {{}} }}"),
        );
        let body = "new Stack<Integer>().push(1); System.out.println(\"int answer;\");";
        dir.write(
            "A.java",
            format!("import java.util.*;\npublic class A {{ {main} {{ {body} }} }}"),
        );
        dir.line("test A.java --suite t").exits(0);
    }
}

#[test]
fn an_answer_that_looks_like_code_cannot_be_included() {
    if have(&["gcc"]) {
        let dir = with_suite("t");
        dir.write(
            "a.c",
            "#include \"t/output1.txt\"\nint main() { return answer; }",
        );
        dir.line("test a.c --suite t")
            .exits(1)
            .says("looks like data");
    }
}

#[test]
fn a_projects_settings_have_no_say_over_a_checker_outside_it() {
    if !have(&["python3"]) {
        return;
    }
    let dir = with_suite("project/t");
    dir.write(
        "check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())",
    );
    dir.write("project/a.py", "print(4)");
    let test = |settings: &str| {
        dir.write("project/firedrill.toml", settings);
        let mut command =
            dir.command(&["test", "a.py", "--suite", "t", "--checker", "../check.py"]);
        command
            .env_remove("FIREDRILL_SETTINGS")
            .current_dir(dir.path("project"));
        Ran::of(command.output().unwrap())
    };
    test("[languages.python]\nrun = ['true', '{main}']")
        .exits(1)
        .says("WA");
    test("include = ['/']")
        .exits(2)
        .says("a folder above the project");
}

#[test]
fn the_library_path_does_not_open_the_current_folder() {
    if have(&["python3"]) {
        let dir = with_suite("t");
        dir.write(
            "a.py",
            format!("print(open({:?}).read())", dir.path("t/output1.txt")),
        );
        let mut command = dir.command(&["test", "a.py", "--suite", "t", "--require-sandbox"]);
        command.env("LD_LIBRARY_PATH", dir.path(""));
        Ran::of(command.output().unwrap())
            .exits(1)
            .says("PermissionError");
    }
}
