//! Prints the table of `docs/performance.md`, from whole processes in one run.
//!
//! `cargo bench -- [SECTION...] [--program FILE.cpp]`. The sections are those of [`SECTIONS`], and
//! `soak`, which runs only when named. `--program` replaces the typical solution to UVa 11624 that the
//! figures are set against.

mod commands;
mod fuzzing;
mod setup;
mod specs;
mod warm;

use setup::BenchSetup;

type Section = (&'static str, fn(&BenchSetup));

const SECTIONS: &[Section] = &[
    ("throughput", fuzzing::throughput),
    ("finding", fuzzing::finding),
    ("warm", warm::one_case_a_file),
    ("timeouts", warm::timeouts),
    ("builds", warm::builds),
    ("specs", specs::large_inputs),
    ("examples", specs::examples),
    ("maps", commands::large_maps),
    ("suites", commands::suites),
    ("growth", commands::growth),
];

fn main() {
    let mut args: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| arg != "--bench")
        .collect();
    let program = args
        .iter()
        .position(|arg| arg == "--program")
        .map(|at| args.drain(at..at + 2).next_back().unwrap());
    let setup = BenchSetup::new(program);
    println!("| What | Measured | Beside | Ratio |\n|---|---|---|---|");
    for (name, section) in SECTIONS {
        if args.is_empty() || args.iter().any(|arg| arg == name) {
            section(&setup);
        }
    }
    if args.iter().any(|arg| arg == "soak") {
        fuzzing::soak(&setup);
    }
}
