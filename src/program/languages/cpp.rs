//! C++.

use super::gnu::{Dialect, Gnu};

const DIALECT: Dialect = Dialect {
    name: "c++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    compilers: &["g++", "c++", "clang++"],
    install: "a C++ compiler (on Debian or Ubuntu: apt install g++)",
    // Old solutions call `gets`, or have globals named `data` or `next`, which later standards took.
    standards: &[
        ("C++17", "-std=gnu++17"),
        ("C++14", "-std=gnu++14"),
        ("C++11", "-std=gnu++11"),
        ("C++20", "-std=gnu++20"),
        ("C++98", "-std=gnu++98"),
        ("C++23", "-std=gnu++2b"),
    ],
};

pub static CPP: Gnu = Gnu::plain(&DIALECT, &Gnu::sanitizing(&DIALECT));
