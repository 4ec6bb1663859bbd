use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};

use super::Exit;
use super::args::ProblemArg;
use crate::fire::generate::{self, Generator};
use crate::fire::problem::MapProblem;
use crate::problem::NO_MAPS;
use crate::problem::Problem;
use crate::rng::{self, Rng};
use crate::spec::{Request, Size, Spec};
use crate::units::counted;

/// Text is written once there is this much of it.
const CHUNK: usize = 1 << 16;

/// Print one generated input file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  firedrill gen --rows 5 --cols 8 --walls 30% --fire 5% --seed 7
  firedrill gen -p soj1754 --scenario spiral-chase --rows 1000 --cols 1000 > big.in
  firedrill gen -p problem.spec --where 'n = 200000' > big.in")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Cases in the file [default: 1]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// Which of a spec's inputs [default: small or boundary, but as long as --where asks]
    #[arg(long, value_name = "SIZE")]
    size: Option<Size>,
    /// [default: drawn, and printed on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    maps: generate::Request,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let seed = self.seed.map_or_else(rng::draw_seed, Ok)?;
        match self.problem.or_usual(None)? {
            Problem::Maps(problem) => self.maps(&problem, seed)?,
            Problem::Spec(spec) => self.by_spec(&spec, seed)?,
        }
        Ok(Exit::Clean)
    }

    fn tell(&self, remark: Option<String>, seed: u64) {
        let drawn = self.seed.is_none().then(|| format!("seed {seed}"));
        for remark in remark.into_iter().chain(drawn) {
            writeln!(io::stderr(), "{remark}").ok();
        }
    }

    fn by_spec(&self, spec: &Spec, seed: u64) -> Result<()> {
        ensure!(self.maps.is_open(), NO_MAPS);
        let request = Request {
            size: self.size,
            cases: self.count.map(usize::from),
            ..Request::default()
        };
        let cases = spec.generate_file(&mut Rng::new(seed, 0), request, seed)?;
        self.tell(None, seed);
        Ok(spec.print(&cases, &mut io::stdout().lock())?)
    }

    fn maps(&self, problem: &MapProblem, seed: u64) -> Result<()> {
        ensure!(
            self.size.is_none(),
            "--size is for a spec; maps take --rows and --cols"
        );
        let count = self.count.map_or(1, usize::from);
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
        let generator = Generator::new(problem, &self.maps)?;
        self.tell(generator.remark(), seed);

        let mut out = io::stdout().lock();
        let mut text = layout.framing.opening(count).into_bytes();
        for index in 0..count {
            layout.write_case(&generator.map(seed, index as u64)?, &mut text);
            if text.len() >= CHUNK {
                out.write_all(&text)?;
                text.clear();
            }
        }
        text.extend(layout.framing.closing().bytes());
        Ok(out.write_all(&text)?)
    }
}
