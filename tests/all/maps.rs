//! `gen`, `solve`, `validate` and `show`.

use std::io::Read;
use std::process::Stdio;

use crate::common::{Ran, TestDir};

fn lines(sketch: &str) -> String {
    sketch.replace('/', "\n") + "\n"
}

#[test]
fn solves_the_known_answers() {
    #[rustfmt::skip]
    let known = [
        ("uva11624", "2/4 4/####/#JF#/#..#/#..#/3 3/###/#J./#.F", "3/IMPOSSIBLE"),
        ("uva11624", "4/1 1/J/3 3/F#./#J./.../3 3/..F/.J./F../3 4/.#.F/.J../F#..", "1/2/IMPOSSIBLE/3"),
        ("fire3", "4 4/####/#JF#/#..#/#..#", "3"),
        ("boj5427", "2/4 3/####/#*@./####/7 4/###.###/#....*#/#@....#/.######", "2/IMPOSSIBLE"),
        ("lightoj1175", "2/4 5/##.##/#JF.#/#...#/#...#/3 3/###/#J./#.F", "Case 1: 3/Case 2: IMPOSSIBLE"),
        ("slikar", "3 3/D.*/.../.S.", "3"),
        ("boj3055", "3 3/D.*/.../..S", "KAKTUS"),
        ("slikar", "3 6/D...*./.X.X../....S.", "6"),
        ("soj1754", "1 3/PED/1 5/P..ED/3 1/E/D/P/1 6/E..P.E/0 0", "1/3/YYR is extremely dangerous!/2"),
        ("cses1194", "5 8/########/#M..A..#/#.#.M#.#/#M#..#../#.######", "YES/5/RRDDR"),
        ("cses1194", "1 1/A", "YES/0/"),
        ("cses1193", "5 8/########/#.A#...#/#.##.#B#/#......#/########", "YES/9/LDDRRRRRU"),
    ];
    for (problem, input, answer) in known {
        let dir = TestDir::new();
        dir.feed(&["validate", "-p", problem], lines(input))
            .exits(0);
        assert_eq!(
            dir.feed(&["solve", "-p", problem], lines(input)).stdout,
            lines(answer),
            "{input}"
        );
        assert_eq!(
            dir.feed(&["solve", "-p", problem], input.replace('/', " "))
                .stdout,
            lines(answer)
        );
    }
}

#[test]
fn a_bad_input_is_refused_with_its_place_and_cause() {
    let utf16: Vec<u8> = "\u{feff}1\n1 1\nJ\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let bad: [(&[u8], &str); 11] = [
        (
            b"1\n2 3\nJ..\n..\n",
            "in:4:3: a short row: 2 cells, and the header says 3",
        ),
        (b"1\n1 2\nJ..\n", "in:3:3: a long row"),
        (b"1\n1 2\n..\n", "in:2:1: case 1 has no walker `J`"),
        (b"1\n2 2\nJ.\n.J\n", "in:4:2: case 1 has 2 of the walker"),
        (
            b"1\n1 2\nJ\x1b\n",
            "in:3:2: `\\u{1b}` is none of this problem's symbols",
        ),
        (
            b"3\n1 1\nJ\n",
            "too few cases: the first line says 3, and the file ends after 1",
        ),
        (b"1\n1 1\nJ\n1 1\nJ\n", "in:4:1: more follows the 1 case"),
        (
            b"1\n2000000000 2000000000\nJ\n",
            "in:2:1: the number of rows is 2000000000, outside the bounds 1..1000",
        ),
        (b"99999999999999999999999\n", "the number of cases is"),
        (b"", "the input is empty"),
        (&utf16, "UTF-16"),
    ];
    for (input, cause) in bad {
        let dir = TestDir::new();
        dir.write("in", input);
        dir.line("solve in").exits(2).says(cause);
        dir.line("validate in").exits(1).says(cause);
    }
}

#[test]
fn validate_is_strict_where_solve_forgives() {
    for (input, rule) in [
        ("1\r\n1 1\r\nJ\r\n", ":1:2: a carriage return"),
        ("\u{feff}1\n1 1\nJ\n", ":1:1: a byte order mark"),
        ("1\n1 1\nJ \n", ":3:2: a space where the line should end"),
        ("1\n1  1\nJ\n", ":2:3: an extra space"),
        ("1\n\n1 1\nJ\n", ":2:1: a blank line"),
        ("1\n1 1\n\tJ\n", ":3:1: a tab"),
        ("1\n1 1\nJ", ":3:2: no final newline"),
        ("1\n01 1\nJ\n", ":2:1: a leading zero"),
    ] {
        TestDir::new()
            .feed(&["validate"], input)
            .exits(1)
            .says(rule);
        assert_eq!(
            TestDir::new().feed(&["solve"], input).exits(0).stdout,
            "1\n"
        );
    }
}

#[test]
fn gen_refuses_the_impossible_with_the_reason() {
    for (flags, reason) in [
        (
            "--walls 0.7 --fire 40%",
            "70% walls and 40% fire are together more than the whole map",
        ),
        (
            "-p soj1754 --rows 1 --cols 1",
            "no room for the walker and the exit",
        ),
        ("--rows 4 --cols 4 --walls 1", "no room for the walker"),
        ("--rows 1001", "allows 1..1000 rows"),
        ("--walls 30", "write 0.3, 30% or 0.1..0.5"),
        ("-p boj5427 --count 101", "at most 100 cases"),
        ("-p cses1193 --fire 0.1", "have no fire"),
        (
            "--scenario race-tied --rows 2 --cols 2",
            "allow larger maps",
        ),
        ("--scenario waled-off-fire", "did you mean walled-off-fire?"),
        ("-p uva1162", "did you mean uva11624?"),
    ] {
        TestDir::new()
            .line(&format!("gen {flags}"))
            .exits(2)
            .says(reason);
    }
}

#[test]
fn a_drawn_seed_is_printed_and_gives_the_same_file_again() {
    let dir = TestDir::new();
    let first = dir.line("gen --count 20").exits(0);
    assert_eq!(
        dir.line(&format!("gen --count 20 --{}", first.stderr))
            .stdout,
        first.stdout
    );
}

/// A change here changes users' suites.
#[test]
fn generated_bytes_are_pinned() {
    let dir = TestDir::new();
    let small = dir
        .line("gen --rows 3 --cols 6 --walls 0.3 --fire 0.1 --seed 7")
        .stdout;
    assert_eq!(small, lines("1/3 6/..J.##/F....F/##...#"));
    let mut hasher = blake3::Hasher::new();
    for problem in ["uva11624", "soj1754"] {
        hasher.update(
            dir.line(&format!("gen -p {problem} --count 300 --seed 1"))
                .stdout
                .as_bytes(),
        );
        let listing = dir.line(&format!("scenarios -p {problem}")).stdout;
        for name in listing.lines().map(|line| line.split(' ').next().unwrap()) {
            let line = format!(
                "gen -p {problem} --scenario {name} --rows 3..40 --cols 3..40 --count 16 --seed 1"
            );
            hasher.update(dir.line(&line).exits(0).stdout.as_bytes());
        }
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "051a9b9ce9dd4945");
}

#[test]
fn a_closed_pipe_ends_gen_quietly_and_a_full_disk_does_not() {
    let dir = TestDir::new();
    let mut endless = dir.command(&["gen", "--count", "1000000000", "--seed", "1"]);
    let mut child = endless
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    assert_eq!(
        Ran::of(child.wait_with_output().unwrap()).exits(0).stderr,
        ""
    );
    if let Ok(full) = std::fs::OpenOptions::new().write(true).open("/dev/full") {
        Ran::of(endless.stdout(full).output().unwrap())
            .exits(2)
            .says("No space left");
    }
}

#[test]
fn show_draws_the_way_out_or_where_it_is_cut_off() {
    let shown = TestDir::new()
        .feed(
            &["show"],
            lines("2/4 4/####/#JF#/#..#/#..#/3 3/###/#J./#.F"),
        )
        .stdout;
    let expected = "\
case 1
    input    fire arrives    way out: 3 minutes
  │ 4 4
  │ ####     # # # #         # # # #
  │ #JF#     # 1 0 #         # J F #
  │ #..#     # 2 1 #         # ↓ . #
  │ #..#     # 3 2 #         # ↓ . #

case 2
    input    fire arrives    no way out: cut off (×) after minute 0
  │ 3 3
  │ ###      # # #           # # #
  │ #J.      # 2 1           # J ×
  │ #.F      # 1 0           # × F

";
    assert_eq!(shown, expected);
}

#[test]
fn show_fits_any_map_into_the_terminal() {
    let dir = TestDir::new();
    for (side, columns) in [(1000, 80), (30, 60), (12, 40)] {
        let map = dir
            .line(&format!(
                "gen --scenario race-won --rows {side} --cols {side} --seed 1"
            ))
            .stdout;
        dir.write("in", map);
        let shown = Ran::of(
            dir.command(&["show", "in"])
                .env("COLUMNS", columns.to_string())
                .output()
                .unwrap(),
        );
        let shown = shown.exits(0).says("way out").stdout;
        assert!(
            shown.lines().all(|line| line.chars().count() <= columns) && !shown.contains('…'),
            "{shown}"
        );
        assert!(shown.lines().count() < 70, "{shown}");
    }
}

#[test]
fn map_flags_take_one_line_of_the_help_of_fuzz() {
    let dir = TestDir::new();
    let help = dir
        .line("fuzz --help")
        .exits(0)
        .says("firedrill gen --help");
    assert!(!help.stdout.contains("--exits"), "{}", help.stdout);
    dir.line("gen --help").exits(0).says("--exits <N>");
}
