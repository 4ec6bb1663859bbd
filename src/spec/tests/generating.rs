use std::collections::HashSet;

use super::{FORMATS, input, spec};
use crate::input::Strictness::Strict;
use crate::rng::Rng;
use crate::spec::generate::{file, mutate};
use crate::spec::{Case, Request, Scale, Size, Spec, enumerate};

fn of_size(size: Size) -> Request {
    Request {
        size: Some(size),
        ..Request::default()
    }
}

fn assert_reads_back(spec: &Spec, cases: &[Case]) {
    let text = spec.write(cases);
    let shown = || String::from_utf8_lossy(&text[..text.len().min(300)]);
    let read = spec.read(&text, Strict);
    assert!(
        read.as_deref() == Ok(cases),
        "{:?} in\n{}\nof\n{}",
        read.err(),
        shown(),
        spec.text
    );
}

#[test]
fn whatever_is_generated_is_valid_and_reads_back() {
    for (text, ..) in FORMATS {
        let spec = spec(text);
        for index in 0..90 {
            let rng = &mut Rng::new(1, index);
            let scale = match index % 10 {
                0 => Scale::medium(rng),
                1..=4 => Scale::boundary(rng),
                _ => Scale::small(rng),
            };
            let cases = file(&spec.model, rng, |_| scale, 3)
                .unwrap_or_else(|source| panic!("{source} in {text}\n{scale:?}"));
            assert_reads_back(&spec, &cases);
            if let Some(changed) = mutate(&spec.model, rng, &cases[0]) {
                assert_reads_back(&spec, &[changed]);
            }
        }
    }
}

#[test]
fn long_lists_are_built_and_not_drawn_until_they_fit() {
    for (text, ..) in FORMATS {
        let spec = spec(text);
        let scale = Scale {
            length: 2000,
            cells: 2000,
            ..Scale::LARGEST
        };
        let size = |index| {
            let cases = file(&spec.model, &mut Rng::new(2, index), |_| scale, 1).unwrap();
            assert_reads_back(&spec, &cases);
            spec.size(&cases[0])
        };
        let largest = (0..4).map(size).max().unwrap();
        assert!(
            largest >= 500 || !text.contains("e5") && !text.contains("10^5"),
            "{largest} in\n{text}"
        );
    }
}

#[test]
fn the_largest_files_reach_the_bounds() {
    let spec = spec("t cases:\n n\n a_1 ... a_n\n1 <= t <= 50\n1 <= a <= n <= 300\nsum n <= 500");
    let files: Vec<_> = (0..8)
        .map(|index| {
            spec.generate_file(&mut Rng::new(1, index), of_size(Size::Largest), index)
                .unwrap()
        })
        .collect();
    files
        .iter()
        .for_each(|cases| assert_reads_back(&spec, cases));
    assert_eq!(spec.size(&files[0][0]), 301);
    assert_eq!((files[2].len(), spec.size(&files[2][0])), (50, 11));
}

#[test]
fn the_largest_input_is_shorter_where_the_longest_list_is_out_of_reach() {
    let list = "n k\na_1 ... a_n\n1 <= k <= n <= 1000\n1 <= a <= k\n";
    for text in [
        &format!("{list}a has each of 1..k exactly 3 times"),
        "n\nn lines: x y\n3 <= n <= 100\n0 <= x, y <= 100\n(x, y) is a convex polygon",
        "n\na_1 ... a_n\nb_1 ... b_n\n1 <= n <= 99\n1 <= a, b <= 2n\na, b are increasing\nb has no value of a",
        "n\nn lines: x y\n1 <= n, x, y <= 100\n(x, y) has no three on a line",
    ] {
        let spec = spec(text);
        for index in 0..3 {
            let case = spec.generate(&mut Rng::new(1, index), Scale::LARGEST);
            assert!(case.is_ok_and(|case| spec.size(&case) > 30), "{text}");
        }
    }
}

#[test]
fn trees_come_in_many_shapes() {
    let spec = spec(FORMATS[4].0).with(&["n = 30"]).unwrap();
    let highest_degree = |index| {
        let case = spec
            .generate(&mut Rng::new(1, index), Scale::LARGEST)
            .unwrap();
        let ends = || case.columns[1].iter().chain(case.columns[2].iter());
        (1..=30)
            .map(|vertex| ends().filter(|&end| end == vertex).count())
            .max()
            .unwrap()
    };
    let degrees: HashSet<usize> = (0..100).map(highest_degree).collect();
    assert!(
        [2, 3, 29].iter().all(|degree| degrees.contains(degree)),
        "{degrees:?}"
    );
}

#[test]
fn tiny_cases_are_all_there_once() {
    let count = |text: &str| {
        let listing = enumerate::tiny(&spec(text).model, 5000);
        assert!(listing.is_complete);
        listing.cases.len()
    };
    assert_eq!(
        count("n\na_1 ... a_n\n1 <= n <= 4\na is a permutation"),
        1 + 2 + 6 + 24
    );
    assert_eq!(
        count("s\ns is [()]{1,10}\ns is balanced"),
        1 + 2 + 5 + 14 + 42
    );
    // Cayley's 16 trees on 4 vertices, with their edges in each order.
    assert_eq!(count("3 lines: u v\nu < v\n(u, v) is a tree on 4"), 16 * 6);
    assert_eq!(count("cases until 0 0:\n a b\n-1 <= a, b <= 1"), 8);
    let wide = enumerate::tiny(&spec("n\na_1 ... a_n\n1 <= n, a <= 10^9").model, 1000);
    assert_eq!(
        (wide.reach, wide.cases.len(), wide.is_complete),
        (Some(3), 4 + 16 + 64 + 256, false)
    );
}

#[test]
fn smaller_cases_are_complete_only_where_none_is_left_out() {
    let spec = spec("n\na_1 ... a_n\n1 <= n, a <= 10^9");
    let smaller = |lines| {
        let listing = enumerate::smaller(
            &spec.model,
            &spec.read(&input(lines), Strict).unwrap()[0],
            1000,
        );
        (listing.cases.len(), listing.is_complete)
    };
    assert_eq!(smaller("1/7"), (6, true));
    assert!(!smaller("2/1 1").1);
}

#[test]
fn a_spec_that_nothing_satisfies_is_refused_with_the_line() {
    let error = Spec::parse("a.spec", "n\n1 <= n <= 10^9\nn is even\nn % 4 = 1").unwrap_err();
    assert!(
        error.line >= 3 && error.message.starts_with("no input"),
        "{error}"
    );
}

/// Suites are made of these bytes. If this fails, a change has altered users' suites.
#[test]
fn a_seed_gives_the_same_bytes_for_ever() {
    let mut hasher = blake3::Hasher::new();
    for (text, ..) in &FORMATS[..37] {
        let spec = spec(text);
        let sizes = [Size::Small, Size::Boundary, Size::Medium, Size::Largest].into_iter();
        for (index, size) in (0..20).zip(sizes.cycle()).chain([(3, Size::Tiny)]) {
            let request = Request {
                max_length: Some(60),
                ..of_size(size)
            };
            let request = Request {
                cases: Some(spec.roomy_cases(100).min(2)),
                ..request
            };
            hasher.update(
                &spec.write(
                    &spec
                        .generate_file(&mut Rng::new(5, index), request, index)
                        .unwrap(),
                ),
            );
        }
    }
    assert_eq!(&hasher.finalize().to_hex()[..16], "93bd490f523f194c");
}

#[test]
fn a_count_or_a_sum_with_zeros_does_not_bound_a_length() {
    for (text, size) in [
        (
            "r c\nr lines: row\n1 <= r, c <= 30\nrow is [.#J]{c}\ncount(row, \"J\") = 1",
            902,
        ),
        ("n\na_1 ... a_n\n1 <= n <= 50\n0 <= a <= 9\nsum a = 3", 51),
        (
            "n\nn lines: k c_1 ... c_k\n1 <= n <= 40\n0 <= k, c <= 2\nsum c = 2\nsum k = 1",
            42,
        ),
    ] {
        let spec = spec(text);
        let cases = spec
            .generate_file(&mut Rng::new(1, 0), of_size(Size::Largest), 0)
            .unwrap();
        assert_reads_back(&spec, &cases);
        assert_eq!(spec.size(&cases[0]), size, "{text}");
    }
}

#[test]
fn the_largest_files_are_never_small() {
    for (text, least) in [
        (
            "n m\nm lines: a b\n1 <= n <= 800\n0 <= m <= 10^4\n1 <= a < b <= n\n(a, b) is distinct",
            600,
        ),
        (
            "n\nn-1 lines: a b\nk\nc_1 ... c_k\n2 <= n <= 9999\n(a, b) is a tree on n\n0 <= c <= k <= n",
            150,
        ),
    ] {
        let spec = spec(text);
        for index in 0..24 {
            let cases = spec.generate_file(&mut Rng::new(1, index), of_size(Size::Largest), index);
            assert!(spec.size(&cases.unwrap()[0]) >= least, "{index} of {text}");
        }
    }
}

#[test]
fn a_change_may_put_one_string_in_the_place_of_another() {
    let spec = spec("name\n2 lines: dish\nname, dish are [a-z]{1,20}");
    let sample = spec.read(&input("kiosk/pancakes/soup"), Strict).unwrap();
    let changed =
        (0..200).filter_map(|index| mutate(&spec.model, &mut Rng::new(1, index), &sample[0]));
    let texts: HashSet<_> = changed.map(|case| spec.write(&[case])).collect();
    assert!(texts.contains(&input("pancakes/pancakes/soup")));
}
