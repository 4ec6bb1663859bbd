use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};

use super::Exit;
use super::args::{MapArgs, ProblemArg};
use crate::fire::generate::Generator;
use crate::rng;
use crate::units::counted;

/// Text is written once there is this much of it.
const CHUNK: usize = 1 << 16;

/// Print one input file of generated maps
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill gen --rows 5 --cols 8 --walls 30% --fire 5% --seed 7
  firedrill gen -p soj1754 --scenario spiral-chase --rows 1000 --cols 1000 > big.in")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Cases in the file
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// [default: drawn, and printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    maps: MapArgs,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let (problem, count) = (self.problem.or_usual(None)?, self.count.get());
        let (layout, most) = (
            &problem.layout,
            problem.layout.max_cases.unwrap_or(usize::MAX),
        );
        ensure!(
            count <= most,
            "a file of {} holds at most {}, not {count}",
            problem.id,
            counted(most, "case")
        );
        let generator = Generator::new(&problem, &self.maps.request())?;
        let seed = self.seed.map_or_else(rng::draw_seed, Ok)?;
        let drawn = self.seed.is_none().then(|| format!("seed {seed}"));
        for remark in generator.remark().into_iter().chain(drawn) {
            writeln!(io::stderr(), "{remark}").ok();
        }

        let mut out = io::stdout().lock();
        let mut text = layout.opening(count).into_bytes();
        for index in 0..count {
            layout.write_case(&generator.map(seed, index as u64)?, &mut text);
            if text.len() >= CHUNK {
                out.write_all(&text)?;
                text.clear();
            }
        }
        text.extend(layout.closing().bytes());
        out.write_all(&text)?;
        Ok(Exit::Clean)
    }
}
