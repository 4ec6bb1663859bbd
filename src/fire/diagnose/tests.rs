//! Diagnoses of in-process fakes, which are written apart from the catalogue's own rules.

use super::diagnosis::Diagnosis;
use super::fit::Observation;
use super::solved_map::Observed;
use crate::engine::Symptom;
use crate::fire::generate::Mix;
use crate::fire::grid::{Cell, Grid};
use crate::fire::problem::{Rules, Ties, builtin, solve};

type Fake = fn(&Grid, Rules) -> Option<u32>;

fn causes(fake: Fake, seed: u64) -> Vec<&'static str> {
    let problem = builtin("uva11624");
    let (rules, mix) = (problem.rules.unwrap(), Mix::new(&problem));
    let observe = |map: Grid| {
        let answer = fake(&map, rules);
        let is_right = answer == solve::minutes(&map, rules);
        Observation {
            seen: if is_right {
                Observed::Right
            } else {
                Observed::Wrong(answer.map(i64::from))
            },
            map,
        }
    };
    let observations = (0..400)
        .filter_map(|index| mix.small(seed, index))
        .map(observe)
        .collect();
    Diagnosis::new(&problem, rules, observations)
        .causes()
        .map(|cause| cause.id)
        .collect()
}

fn first_fire_only(map: &Grid, rules: Rules) -> Option<u32> {
    solve::minutes(&map.cleared(map.all(Cell::HAZARD).skip(1)), rules)
}

fn still_fire(map: &Grid, rules: Rules) -> Option<u32> {
    let mut walled = map.clone();
    map.all(Cell::HAZARD)
        .for_each(|spot| walled.set(spot, Cell::WALL));
    solve::minutes(&walled, rules)
}

#[test]
fn names_one_fault_and_several() {
    let fakes: [(Fake, &[&str]); 11] = [
        (still_fire, &["fire-never-spreads"]),
        (
            |map, rules| match map.walker() % 16 {
                0 => solve::minutes(map, rules),
                _ => still_fire(map, rules),
            },
            &["slow-fire"],
        ),
        (solve::minutes, &[]),
        (|_, _| None, &["constant-answer"]),
        (
            |map, rules| solve::minutes(map, rules).filter(|&minutes| minutes == 1),
            &["walker-never-moves"],
        ),
        (
            |map, rules| solve::minutes(map, rules).map(|minutes| minutes + 1),
            &["off-by-one"],
        ),
        (first_fire_only, &["missed-fire-source"]),
        (
            |map, rules| solve::minutes(map, rules.with_ties(Ties::Walker)),
            &["tie-with-fire"],
        ),
        (
            |map, rules| solve::minutes(map, rules).filter(|_| map.has(Cell::HAZARD)),
            &["no-fire"],
        ),
        (
            |map, rules| first_fire_only(map, rules.with_ties(Ties::Walker)),
            &["tie-with-fire", "missed-fire-source"],
        ),
        (
            |map, rules| {
                solve::minutes(
                    map,
                    Rules {
                        crosses_walls: true,
                        ..rules
                    },
                )
                .filter(|&minutes| minutes > 1)
            },
            &["start-on-boundary", "fire-through-walls"],
        ),
    ];
    for (fake, expected) in fakes {
        for seed in 0..5 {
            assert_eq!(causes(fake, seed), expected, "seed {seed}");
        }
    }
}

#[test]
fn gives_no_name_to_a_fault_that_is_not_listed() {
    let fakes: [Fake; 6] = [
        |map, rules| {
            let is_hit = (map.rows() * 5 + map.cols()) % 12 == 0;
            solve::minutes(map, rules).map(|minutes| minutes + u32::from(is_hit))
        },
        |_, _| Some(3),
        |map, rules| solve::minutes(map, rules).map(|minutes| minutes * 2),
        |map, rules| solve::minutes(map, rules).filter(|&minutes| minutes != 3),
        |map, rules| solve::minutes(map, rules).filter(|_| map.count(Cell::WALL) % 5 != 2),
        |map, rules| solve::minutes(map, rules).map(|minutes| minutes.min(3)),
    ];
    for (number, fake) in fakes.into_iter().enumerate() {
        for seed in 0..5 {
            assert_eq!(causes(fake, seed), [""; 0], "fake {number}, seed {seed}");
        }
    }
}

#[test]
fn tells_extra_output_from_a_wrong_answer() {
    assert_eq!(
        Symptom::of_output(b"2\n", b"000\n2\n"),
        Some(Symptom::ExtraOutput)
    );
    assert_eq!(Symptom::of_output(b"2\n", b" \n"), Some(Symptom::NoOutput));
    assert_eq!(Symptom::of_output(b"2\n", b"1\n3\n"), None);
}
