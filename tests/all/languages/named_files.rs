//! `--file-io`.

use super::*;

const FREOPEN: &str = "#include <stdio.h>\nint main() { int a = 0, b = 0; puts(\"a debug print\");
    fflush(stdout); freopen(\"milk.in\", \"r\", stdin); freopen(\"milk.out\", \"w\", stdout);
    scanf(\"%d%d\", &a, &b); printf(\"%d\\n\", a + b); }";
const OPEN: &str =
    "print(sum(map(int, open('milk.in').read().split())), file=open('milk.out', 'w'))\n";
const STANDARD: &str = "print(sum(map(int, open('/dev/stdin').read().split())))\n";

#[test]
fn a_program_that_uses_files_is_served_or_told_of_the_flag() {
    if !have(&["gcc", "python3"]) {
        return;
    }
    let dir = sum_suite();
    dir.write("a.c", FREOPEN).write("a.py", OPEN);
    judge(&dir, "a.c").is("WA").says("--file-io milk");
    judge(&dir, "a.py").is("RE").says("--file-io");
    // An input is not output, though both are in the program's folder.
    dir.write("t/2.in", format!("4 5{}\n", " ".repeat(17 << 20)));
    dir.write("t/2.ans", "9\n");
    for name in ["a.c", "a.py"] {
        judge(&dir, &format!("{name} --file-io milk")).is("AC");
    }
}

#[test]
fn a_solution_must_use_the_files_and_a_reference_may() {
    if !have(&["python3"]) {
        return;
    }
    let dir = TestDir::new();
    dir.write("t/1.in", "1 2\n");
    dir.write("files.py", OPEN).write("standard.py", STANDARD);
    for reference in ["files.py", "standard.py"] {
        let flags = format!("--file-io milk --reference {reference}");
        judge(&dir, &format!("files.py {flags}")).is("AC");
        let judged = judge(&dir, &format!("standard.py {flags}"));
        judged.is("WA").says("wrote no milk.out");
    }
}

#[test]
fn a_program_that_reads_its_input_gets_no_advice() {
    if have(&["python3"]) {
        let dir = sum_suite();
        dir.write("a.py", STANDARD.replace("sum", "max"));
        dir.write("typo.py", "prnit(input())\n");
        for (name, verdict) in [("a.py", "WA"), ("typo.py", "RE")] {
            assert!(!judge(&dir, name).is(verdict).stdout.contains("--file-io"));
        }
    }
}

#[test]
fn the_output_file_is_limited_and_cannot_be_a_link() {
    if !have(&["python3"]) {
        return;
    }
    let dir = sum_suite();
    let link = format!(
        "import os\nos.symlink({:?}, 'milk.out')\n",
        dir.path("t/1.ans")
    );
    dir.write("link.py", link);
    judge(&dir, "link.py --file-io milk").is("WA");
    dir.write(
        "flood.py",
        "open('milk.out', 'w').write('3' * (20 << 20))\n",
    );
    judge(&dir, "flood.py --file-io milk").is("OLE");
}
