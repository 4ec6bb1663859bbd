//! The stages of a search by a spec, cheapest and most telling first, and each one's share of the budget.

use std::sync::{Arc, OnceLock};

use anyhow::Result;

use super::{SpecDomain, rare};
use crate::engine::{Domain, ENDLESS, Input, Mode, Readiness, Share, Stage};
use crate::rng::{Rng, derive_seed};
use crate::spec::enumerate::{self, Listing};
use crate::spec::size::Size;
use crate::spec::{Case, Request, Scale};

type SpecStage<'a> = Stage<'a, Case>;

/// The tiny inputs that are run one to a file, and many to a file.
const LONE_TINY: usize = 1000;
const TINY: usize = 20_000;
const LARGEST: u64 = 64;

/// Rounds after the first repeat the stages that have new cases to offer.
#[rustfmt::skip]
pub fn round<'a>(domain: &'a SpecDomain, seed: u64, round: u64) -> Vec<SpecStage<'a>> {
    let make = Maker { domain, seed, round, group: group(domain) };
    let (is_first, takes_many, has_samples) = (round == 0, make.group > 1, !domain.samples.is_empty());
    let samples = Stage::of_samples(domain.samples.clone());
    let samples_share = samples.share;
    let share = |time_percent, cases_percent, floor| Share { time_percent, cases_percent, floor };
    // Where a file holds many cases, they come so much cheaper.
    let many = |count: u64| count * make.group;
    let short = |rng: &mut Rng| if rng.one_in(3) { Scale::boundary(rng) } else { Scale::small(rng) };
    let any = move |rng: &mut Rng| if rng.one_in(8) { Scale::medium(rng) } else { short(rng) };

    // Each row: whether the stage applies, the stage, its percentages of time and of cases, and its floor.
    let plain = [
        (is_first, samples, samples_share),
        (is_first && has_samples, make.near_samples(many(20)), share(2, 2, 20)),
        (is_first, make.random("small inputs", "first", many(100), short), share(5, 5, many(100))),
        (is_first, make.tiny("tiny inputs", LONE_TINY, Mode::Fresh), share(6, 10, 100)),
        (is_first && takes_many, make.tiny("tiny inputs, many to a file", TINY, Mode::Screen).batched(make.group), share(4, 10, 1000)),
        (has_samples, make.near_samples(many(1000)), share(5, 8, 200)),
        (true, make.random("small inputs", "small", many(5000), Scale::small), share(14, 25, 1000)),
        (true, make.random("values at their bounds", "", many(3000), Scale::boundary), share(12, 15, 600)),
        (true, make.rare_answers(many(3000)), share(8, 5, 400)),
        (true, make.random("middling inputs", "", many(1000), Scale::medium).batched(make.group.div_ceil(10)), share(10, 8, 200)),
        (true, make.long(), share(8, 1, 16)),
        (true, make.beyond_reference(any), share(4, 1, 50)),
        (true, make.largest("largest inputs"), share(36, 1, 8)),
        (true, make.random("random mix", "", ENDLESS, any), share(12, 100, 0)),
    ];
    let sanitized = [
        (make.unchecked("sanitizers, small inputs", many(2000), any), share(10, 5, 100)),
        (make.largest("sanitizers, largest inputs"), share(14, 1, 3)),
    ];
    let plain = plain.into_iter().filter(|row| row.0).map(|(_, stage, share)| Stage { share, ..stage });
    let sanitized = sanitized.map(|(stage, share)| Stage { share, is_sanitized: true, ready: Box::new(|| Ok(Readiness::WithoutAnswers)), ..stage });
    plain.chain(sanitized).collect()
}

/// How many small cases make a file that keeps the bounds on sums.
fn group(domain: &SpecDomain) -> u64 {
    domain.spec.roomy_cases(30).min(domain.case_count().usual()) as u64
}

#[derive(Clone, Copy)]
struct Maker<'a> {
    domain: &'a SpecDomain<'a>,
    seed: u64,
    round: u64,
    group: u64,
}

impl<'a> Maker<'a> {
    fn seed_for(self, label: &str) -> u64 {
        derive_seed(self.seed, &format!("{label} {}", self.round))
    }

    /// A stage of the cases that `make` gives and `is_wanted` lets through.
    fn of_cases(
        self,
        (name, label): (&'static str, &str),
        len: u64,
        make: impl Fn(&mut Rng, u64) -> Option<Case> + Sync + 'a,
        is_wanted: impl Fn(&Case) -> Result<bool> + Sync + 'a,
    ) -> SpecStage<'a> {
        let seed = self.seed_for(&format!("{name}{label}"));
        Stage::new(name, len, move |index| {
            Ok(match make(&mut Rng::new(seed, index), index) {
                Some(case)
                    if self.domain.is_legal(std::slice::from_ref(&case)) && is_wanted(&case)? =>
                {
                    Input::Case(case)
                }
                _ => Input::Skip,
            })
        })
    }

    fn quick(self) -> impl Fn(&Case) -> Result<bool> + Sync + 'a {
        move |case| self.domain.is_within_reach(case)
    }

    fn generator(
        self,
        scale: impl Fn(&mut Rng) -> Scale + Sync + 'a,
    ) -> impl Fn(&mut Rng, u64) -> Option<Case> + Sync + 'a {
        move |rng, _| {
            let scale = scale(rng);
            self.domain.spec.generate(rng, scale).ok()
        }
    }

    fn random(
        self,
        name: &'static str,
        label: &str,
        len: u64,
        scale: impl Fn(&mut Rng) -> Scale + Sync + 'a,
    ) -> SpecStage<'a> {
        self.of_cases((name, label), len, self.generator(scale), self.quick())
            .batched(self.group)
    }

    fn unchecked(
        self,
        name: &'static str,
        len: u64,
        scale: impl Fn(&mut Rng) -> Scale + Sync + 'a,
    ) -> SpecStage<'a> {
        self.of_cases((name, ""), len, self.generator(scale), move |case| {
            self.domain.seems_legal(case)
        })
        .batched(self.group)
    }

    fn near_samples(self, len: u64) -> SpecStage<'a> {
        let samples = self.domain.samples.concat();
        let make = move |rng: &mut Rng, _| rare::near(self.domain, rng, &samples);
        self.of_cases(
            ("changes to the samples", &len.to_string()),
            len,
            make,
            self.quick(),
        )
        .batched(self.group)
    }

    /// Only where each has a fresh program to itself is it said that all of a size pass.
    fn tiny(self, name: &'static str, most: usize, mode: Mode) -> SpecStage<'a> {
        let (model, cell) = (
            &self.domain.spec.model,
            Arc::new(OnceLock::<Listing>::new()),
        );
        let listed = Arc::clone(&cell);
        let make = move |_: &mut Rng, index| {
            cell.get_or_init(|| enumerate::tiny(model, most))
                .cases
                .get(index as usize)
                .cloned()
        };
        let extent = move |done: u64| {
            let is_whole = mode == Mode::Fresh && !self.domain.has_passed_over();
            let Some(listing) = listed.get().filter(|_| is_whole) else {
                return String::new();
            };
            let values = listing
                .cases
                .get(done as usize)
                .map(|next| Size::of(model, next).cells - 1);
            let length = values.map_or(String::new(), |values| {
                format!(" of up to {}", crate::units::counted(values, "value"))
            });
            match listing.reach {
                _ if values
                    .is_some_and(|values| values < Size::of(model, &listing.cases[0]).cells) =>
                {
                    String::new()
                }
                _ if listing.is_complete => format!("every input{length}"),
                Some(reach) => {
                    format!("every input{length} with each value within {reach} of its simplest")
                }
                None => String::new(),
            }
        };
        Stage {
            mode,
            extent: Box::new(extent),
            ..self.of_cases((name, ""), most as u64, make, self.quick())
        }
    }

    fn rare_answers(self, len: u64) -> SpecStage<'a> {
        let found = Arc::new(OnceLock::<Vec<Case>>::new());
        let (seed, cell) = (self.seed_for("rare"), Arc::clone(&found));
        let ready = move || {
            let cases = rare::cases(self.domain, seed)?;
            Ok(if cell.get_or_init(|| cases).is_empty() {
                Readiness::Needless
            } else {
                Readiness::WithAnswers
            })
        };
        let make = move |rng: &mut Rng, index| {
            let cases = found.get()?;
            cases
                .get(index as usize)
                .cloned()
                .or_else(|| rare::near(self.domain, rng, cases))
        };
        let stage = self.of_cases(("inputs with rare answers", ""), len, make, self.quick());
        Stage {
            ready: Box::new(ready),
            ..stage.batched(self.group)
        }
    }

    /// Between the middling and the largest, as far as the reference goes.
    fn long(self) -> SpecStage<'a> {
        let domain = self.domain;
        let make = move |rng: &mut Rng, index: u64| {
            let length = [1000, 400, 1500, 100, 5000, 30, 20_000, 15][index as usize % 8];
            let scale = Scale {
                is_full: true,
                ..Scale::up_to(length)
            }
            .with_any_values(rng);
            domain.spec.generate(rng, scale).ok()
        };
        let is_answered =
            move |case: &Case| domain.ask_reach(Ok(true), |reach| reach.can_answer(domain, case));
        self.of_cases(("long inputs", ""), 400, make, is_answered)
    }

    /// The short inputs that the other stages passed over, for the solution alone.
    fn beyond_reference(self, scale: impl Fn(&mut Rng) -> Scale + Sync + 'a) -> SpecStage<'a> {
        let (domain, name) = (self.domain, "inputs too slow for the reference");
        let ready = move || match domain.has_passed_over() {
            true => Ok(Readiness::WithoutAnswers),
            false => Ok(Readiness::Needless),
        };
        let is_beyond =
            move |case: &Case| Ok(!domain.is_within_reach(case)? && domain.seems_legal(case)?);
        let stage = self.of_cases(
            (name, ""),
            3000 * self.group,
            self.generator(scale),
            is_beyond,
        );
        Stage {
            ready: Box::new(ready),
            ..stage.batched(self.group)
        }
    }

    fn largest(self, name: &'static str) -> SpecStage<'a> {
        let (domain, seed) = (self.domain, self.seed_for(name));
        let request = Request {
            size: Some(crate::spec::Size::Largest),
            ..Request::default()
        };
        let source = move |index| {
            let cases = domain.spec.generate_file(
                &mut Rng::new(seed, index),
                request,
                index + LARGEST * self.round,
            );
            Ok(match cases {
                Ok(cases) if domain.is_legal(&cases) && domain.seems_legal(&cases[0])? => {
                    Input::File(cases)
                }
                _ => Input::Skip,
            })
        };
        let ready = move || {
            let is_answered =
                domain.ask_reach(Ok(true), |reach| reach.answers_the_largest(domain))?;
            Ok(if is_answered {
                Readiness::WithAnswers
            } else {
                Readiness::WithoutAnswers
            })
        };
        Stage {
            is_large: true,
            ready: Box::new(ready),
            ..Stage::new(name, LARGEST, source)
        }
    }
}
