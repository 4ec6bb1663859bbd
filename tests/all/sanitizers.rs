//! A sanitizer's report becomes one line that names the user's own line, and nothing else does.

use crate::common::{Ran, TestDir, have};

/// Shrinks a case on which a program answers rightly after running `statements`, on line 6.
fn shrink(statements: &str) -> Ran {
    let program = format!(
        "#include <cstdio>\n#include <cstring>\n#include <vector>\n\
         volatile int zero, sink; int table[10];\nint main() {{\n{statements}\nputs(\"1\"); }}\n"
    );
    let dir = TestDir::new();
    dir.write("my try.cpp", program)
        .write("one.in", "1\n1 1\nJ\n");
    dir.line("shrink 'my try.cpp' one.in -p uva11624 --json")
}

#[test]
fn undefined_behaviour_is_reported_at_the_users_line() {
    if !have(&["g++"]) {
        return;
    }
    for (statements, report) in [
        (
            "sink = table[10 + zero];",
            "index 10 out of bounds for type 'int [10]'",
        ),
        (
            "sink = (new int[3])[3 + zero];",
            "heap-buffer-overflow (read of size 4)",
        ),
        (
            "std::vector<int> one(1); sink = one[1 + zero];",
            "the standard library's check",
        ),
        (
            "sink = 2147483647 + (zero + 1) * !zero;",
            "signed integer overflow",
        ),
    ] {
        let ran = shrink(statements)
            .exits(1)
            .says(&format!("my try.cpp:6: {report}"));
        assert_eq!(ran.json()["solutions"][0]["verdict"], "UB");
    }
}

#[test]
fn what_is_harmless_in_a_contest_is_not_reported() {
    if have(&["g++"]) {
        let leak = "int *volatile leaked = new int;";
        let empty_copy = "std::vector<int> none; memcpy(table, none.data(), zero);";
        let large_locals = "volatile char locals[17 << 20]; locals[zero] = 0;";
        let lookalike = "fputs(\"a.cpp:1:1: runtime error: none\\n\", stderr);";
        shrink(&[leak, empty_copy, large_locals, lookalike].concat()).exits(0);
    }
}
