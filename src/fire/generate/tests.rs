use std::collections::HashSet;

use super::*;
use crate::fire::grid::Size;
use crate::fire::problem::{Ties, builtin, builtins, solve};

fn request(flags: &str) -> Request {
    toml::from_str(&flags.replace(';', "\n")).unwrap()
}

fn maps(id: &str, flags: &str, count: u64) -> Vec<Grid> {
    let problem = builtin(id);
    let generator = Generator::new(&problem, &request(flags)).unwrap();
    (0..count)
        .map(|index| generator.map(7, index).unwrap())
        .collect()
}

#[test]
fn every_scenario_makes_valid_maps_of_the_size_asked_for() {
    for problem in builtins() {
        for scenario in SCENARIOS.iter().filter(|scenario| scenario.suits(&problem)) {
            for (rows, cols) in [(6, 7), (50, 23)] {
                let flags = format!("scenario='{}';rows={rows};cols={cols}", scenario.name);
                for map in maps(&problem.id, &flags, 8) {
                    assert_eq!((map.rows(), map.cols()), (rows, cols));
                    assert_eq!(problem.validate(&problem.layout.write([&map])[..]), Ok(1));
                }
            }
        }
    }
}

#[test]
fn densities_are_exact() {
    for map in maps("soj1754", "rows=10;cols=20;walls=0.3;fire='5%';exits=3", 50) {
        let counts = [Cell::WALL, Cell::HAZARD, Cell::WALKER, Cell::EXIT].map(|c| map.count(c));
        assert_eq!(counts, [60, 10, 1, 3]);
    }
    let small = maps("uva11624", "rows=3;cols=3;walls=0;fire=0.03", 4000);
    let fires: usize = small.iter().map(|map| map.count(Cell::HAZARD)).sum();
    assert!(
        (1000..1160).contains(&fires),
        "3% of 36,000 cells is 1,080, not {fires}"
    );
}

#[test]
fn a_tied_race_turns_on_the_tie() {
    for id in ["uva11624", "soj1754"] {
        let rules = builtin(id).rules.unwrap();
        for map in maps(id, "scenario='race-tied';rows='3..200';cols='3..200'", 40) {
            let lenient = solve::minutes(&map, rules.with_ties(Ties::Walker));
            assert!(
                lenient.is_some() && lenient != solve::minutes(&map, rules),
                "{map:?}"
            );
        }
    }
}

#[test]
fn winding_ways_cover_half_the_map() {
    for name in ["serpentine", "serpentine-chase", "spiral", "spiral-chase"] {
        for id in ["uva11624", "soj1754"] {
            for map in maps(
                id,
                &format!("scenario='{name}';rows='47..50';cols='47..50'"),
                16,
            ) {
                let minutes = solve::minutes(&map, builtin(id).rules.unwrap());
                assert!(minutes > Some(1000), "{minutes:?} for {map:?}");
            }
        }
    }
}

#[test]
fn the_start_visits_every_side_and_corner() {
    let third = |at: usize| usize::from(at > 0) + usize::from(at == 4);
    let starts: HashSet<_> = maps("uva11624", "scenario='start-on-boundary';rows=5;cols=5", 8)
        .iter()
        .map(|map| map.place(map.walker()))
        .map(|(row, col)| (third(row), third(col)))
        .collect();
    assert!(starts.len() == 8 && !starts.contains(&(1, 1)));
}

#[test]
fn tiny_maps_come_once_each_and_in_order() {
    // With n cells there are n·3^(n-1) maps of each shape, or n·(n-1)·3^(n-2) with an exit.
    for (id, count) in [
        ("uva11624", 1 + 12 + 54 + 324 + 810 + 5832),
        ("slikar", 4 + 36 + 324 + 1080 + 9720),
    ] {
        let layout = builtin(id).layout;
        let tiny = Tiny::new(&layout, false);
        assert_eq!(tiny.count_up_to(6), count);
        assert_eq!(
            (
                tiny.cells_covered_by(count),
                tiny.cells_covered_by(count - 1)
            ),
            (6, 5)
        );
        let maps: Vec<Grid> = (0..count).map(|index| tiny.map(index).unwrap()).collect();
        assert!(maps.is_sorted_by_key(|map| Size::of(std::slice::from_ref(map))));
        assert_eq!(maps.into_iter().collect::<HashSet<_>>().len() as u64, count);
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        cases: 60,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_accepted_description_generates_a_valid_map_or_an_error(
        walls in (0..30usize, 0..40usize),
        fires in (0..6usize, 0..6usize),
        side in 1..7usize,
        of in proptest::sample::select(vec!["uva11624", "slikar"]),
    ) {
        let counted = |line: &str, (low, more): (usize, usize)| {
            let (name, symbol) = line.split_once(" = ").unwrap();
            let high = if more % 2 == 0 { String::new() } else { (low + more).to_string() };
            format!("{name} = {{ symbol = {}, count = '{low}..{high}' }}", &symbol[..3])
        };
        let text = builtin(of).description;
        let lines = text.split("[samples]").next().unwrap().lines().map(|line| match line.split(' ').next() {
            Some("wall") => counted(line, walls),
            Some("hazard") => counted(line, fires),
            Some(side_name @ ("rows" | "cols")) => format!("{side_name} = '1..{side}'"),
            _ => line.to_owned(),
        });
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("p.toml"), Vec::from_iter(lines).join("\n")).unwrap();
        let (problem, has_room) = (MapProblem::find("p.toml", folder.path()), walls.0 + fires.0 + 2 <= side * side);
        proptest::prop_assert!(problem.is_ok() || !has_room, "{problem:?}");
        let Ok(problem) = problem else { return Ok(()) };
        for scenario in SCENARIOS.iter().filter(|scenario| scenario.suits(&problem)) {
            let request = request(&format!("scenario='{}'", scenario.name));
            match Generator::new(&problem, &request).and_then(|generator| generator.map(1, 0)) {
                Ok(map) => proptest::prop_assert!(problem.layout.allows(&map)),
                Err(_) => proptest::prop_assert!(scenario.name != "random" || !has_room),
            }
        }
    }
}
