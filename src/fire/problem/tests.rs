//! The reference against a simulation too plain to be wrong, and the reader against anything.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::fire::grid::Cell;

/// Plays every minute on whole copies of the map. It shares no code with the solver.
fn simulate(map: &Grid, rules: Rules) -> Option<u32> {
    let (rows, cols) = (map.rows() as i32, map.cols() as i32);
    let all: Vec<(i32, i32)> = (0..rows)
        .flat_map(|r| (0..cols).map(move |c| (r, c)))
        .collect();
    let cell = |(r, c): (i32, i32)| map.at(r as usize, c as usize);
    let beside = |a: (i32, i32), b: (i32, i32), diagonal: bool| {
        let (down, across) = ((a.0 - b.0).abs(), (a.1 - b.1).abs());
        down + across == 1 || (diagonal && down == 1 && across == 1)
    };
    let holding = |wanted| {
        all.iter()
            .copied()
            .filter(|&at| cell(at) == wanted)
            .collect::<Vec<_>>()
    };
    let (mut burning, mut walkers) = (holding(Cell::HAZARD), holding(Cell::WALKER));
    for minute in 0..=all.len() as u32 {
        let out = |&(r, c): &(i32, i32)| match rules.goal {
            Goal::Exit => cell((r, c)) == Cell::EXIT,
            _ => r == 0 || c == 0 || r == rows - 1 || c == cols - 1,
        };
        if walkers.iter().any(out) {
            return Some(minute + u32::from(rules.goal == Goal::OffMap));
        }
        let before = burning.clone();
        burning = all.clone();
        burning.retain(|&at| {
            let proof = (cell(at) == Cell::WALL && !rules.crosses_walls)
                || (cell(at) == Cell::EXIT && !rules.enters_exit);
            before.contains(&at)
                || (!proof && before.iter().any(|&b| beside(at, b, rules.diagonal)))
        });
        let standing = std::mem::replace(&mut walkers, all.clone());
        walkers.retain(|&at| {
            let wins_tie = rules.ties == Ties::Walker
                || (rules.ties == Ties::WalkerAtExit && cell(at) == Cell::EXIT);
            cell(at) != Cell::WALL
                && !(if wins_tie { &before } else { &burning }).contains(&at)
                && standing.iter().any(|&from| beside(at, from, false))
        });
    }
    None
}

fn assert_solved_right(map: &Grid, rules: Rules) {
    let right = simulate(map, rules);
    assert_eq!(solve::minutes(map, rules), right, "{map:?} under {rules:?}");
    let walker = timeline::walker(map, rules, &timeline::hazard(map, rules));
    assert_eq!(
        timeline::goals(map, rules, &walker).min(),
        right,
        "{map:?} under {rules:?}"
    );

    let goal = if rules.goal == Goal::Exit {
        Goal::Exit
    } else {
        Goal::Border
    };
    let rules = Rules { goal, ..rules };
    thread_local!(static ROUTES: MapProblem = builtin("cses1193"));
    ROUTES.with(|routes| {
        let problem = MapProblem {
            rules: Some(rules),
            ..routes.clone()
        };
        let mut answer = Vec::new();
        problem.output.write_answer(1, map, rules, &mut answer);
        let reply = problem.output.read(&answer, 1).unwrap()[0];
        assert_eq!(reply.minutes, simulate(map, rules).map(i64::from));
        assert_eq!(
            problem.fault_in(map, reply, reply),
            None,
            "{map:?} under {rules:?}"
        );
    });
}

fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig {
        cases: 3000,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// A map with a walker, and up to `exits` exits, of which there is one if there may be any.
fn maps(exits: usize) -> impl Strategy<Value = Grid> {
    let cell = prop_oneof![14 => Just(Cell::FLOOR), 5 => Just(Cell::WALL), 1 => Just(Cell::HAZARD)];
    let cells = prop::collection::vec(cell, 64);
    let pieces = prop::collection::vec(0..64usize, 1 + exits);
    (1..=8usize, 2..=8usize, cells, pieces).prop_map(|(rows, cols, mut cells, pieces)| {
        let area = rows * cols;
        let walker = pieces[0] % area;
        for exit in &pieces[1..] {
            cells[(walker + 1 + exit % (area - 1)) % area] = Cell::EXIT;
        }
        cells[walker] = Cell::WALKER;
        Grid::from_fn(rows, cols, |row, col| cells[row * cols + col])
    })
}

#[test]
fn solves_every_tiny_map() {
    for (id, shapes) in [
        ("uva11624", [(1, 1), (1, 4), (2, 3), (3, 3)]),
        ("soj1754", [(1, 2), (5, 1), (2, 2), (2, 4)]),
    ] {
        let problem = builtin(id);
        let kinds = problem.layout.symbols().len();
        for (rows, cols) in shapes {
            for code in 0..kinds.pow((rows * cols) as u32) {
                let cell =
                    |row, col| Cell((code / kinds.pow((row * cols + col) as u32) % kinds) as u8);
                let map = Grid::from_fn(rows, cols, cell);
                if problem.layout.allows(&map) {
                    assert_solved_right(&map, problem.rules.unwrap());
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn solves_random_maps_under_every_rule(
        (goal, map) in prop_oneof![
            (Just(Goal::OffMap), maps(0)), (Just(Goal::Exit), maps(1)), (Just(Goal::Exit), maps(3))
        ],
        ties in prop::sample::select(&[Ties::Hazard, Ties::Walker, Ties::WalkerAtExit][..]),
        [diagonal, crosses_walls, enters_exit] in any::<[bool; 3]>(),
    ) {
        assert_solved_right(&map, Rules { goal, ties, diagonal, crosses_walls, enters_exit });
    }

    #[test]
    fn reads_back_what_it_wrote_however_it_was_saved(
        maps in prop::collection::vec(maps(0), 1..4),
        id in prop::sample::select(&["uva11624", "boj5427"][..]),
        line_end in prop::sample::select(&["\r\n", " \n", "\n\n\t", " ", "\r"][..]),
    ) {
        let problem = builtin(id);
        let text = problem.layout.write(&maps);
        // A small buffer makes rows and numbers straddle its refills.
        prop_assert_eq!(problem.validate(std::io::BufReader::with_capacity(3, &text[..])), Ok(maps.len()));
        let saved = format!("\u{feff}{}", str::from_utf8(&text).unwrap().trim().replace('\n', line_end));
        prop_assert_eq!(problem.read(saved.as_bytes()), Ok(maps));
        prop_assert!(problem.validate(&saved.as_bytes()[3..]).is_err());
    }

    #[test]
    fn a_damaged_input_is_refused_or_is_exactly_what_would_be_written(
        maps in prop::collection::vec(maps(1), 1..3),
        damage in prop::collection::vec((any::<usize>(), prop::sample::select(&b"0129 \n\r.PEX-\0\xff"[..]), 0..3), 1..4),
    ) {
        let problem = builtin("soj1754");
        let mut text = problem.layout.write(&maps);
        for (at, byte, how) in damage {
            let at = at % text.len();
            text.splice(at..at + usize::from(how > 0), (how < 2).then_some(byte));
        }
        let rewritten = problem.read(&text).map(|maps| problem.layout.write(&maps));
        prop_assert_eq!(problem.validate(&text[..]).is_ok(), rewritten == Ok(text));
    }
}

#[test]
fn paths_name_problems() {
    let named = |path: &str| hinted_by_path(Path::new(path)).map(|problem| problem.id);
    for (path, id) in [
        ("solutions/soj1754/wrong_answer/a.cpp", "soj1754"),
        ("UVa/11624 - Fire!.cpp", "uva11624"),
        ("uva11624/BOJ_4179.py", "boj4179"),
        ("3055/Main.java", "slikar"),
    ] {
        assert_eq!(named(path).as_deref(), Some(id), "{path}");
    }
    for path in [
        "main.cpp",
        "fire2.cpp",
        "1194/old/a.cpp",
        "try1194.cpp",
        "uva116240.cpp",
    ] {
        assert_eq!(named(path), None, "{path}");
    }
    for path in ["cf/1175/a.py", "1194A.py", "boj/1194.py"] {
        assert!(named(path).is_some() && named_by_path(Path::new(path)).is_none());
    }
}
