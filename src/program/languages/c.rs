//! C.

use super::gnu::{Dialect, Gnu};

const DIALECT: Dialect = Dialect {
    name: "c",
    extensions: &["c"],
    compilers: &["gcc", "cc", "clang"],
    install: "a C compiler (on Debian or Ubuntu: apt install gcc)",
    standards: &[
        ("C17", "-std=gnu17"),
        // Newer compilers refuse an undeclared `gets`, and a `main` without a type, after C89.
        ("C89", "-std=gnu89"),
        ("C23", "-std=gnu2x"),
    ],
};

pub static C: Gnu = Gnu::plain(&DIALECT, &Gnu::sanitizing(&DIALECT));
