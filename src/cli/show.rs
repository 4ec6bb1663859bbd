use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::args::ProblemArg;
use super::input::Input;
use super::publish::PageArg;
use crate::fire::picture;
use crate::fire::problem::Reader;
use crate::input::Strictness;
use crate::report::html::Gallery;
use crate::report::terminal::width;
use crate::style::{self, paint};

/// Draw maps with the fire's arrival times and the way out
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  firedrill gen --scenario decoy-exit --count 3 | firedrill show\n  firedrill show big.in --html maps.html"
)]
pub struct Args {
    /// [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    problem: ProblemArg,
    #[command(flatten)]
    page: PageArg,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let input = Input::new(self.input);
        let problem = self.problem.maps_or_usual(input.path())?;
        let maps = Reader::new(&problem.layout, input.open()?, Strictness::Lenient)
            .map(|map| map.map_err(|error| input.blame(&problem.id, error.into())));
        if self.page.html.is_some() {
            self.page.check()?;
            let mut gallery = Gallery::new(&problem);
            for map in maps {
                gallery.add(&map?);
            }
            self.page.publish(|| gallery.page(&input.name()))?;
            return Ok(Exit::Clean);
        }
        let (mut out, width) = (anstream::stdout().lock(), width());
        for (index, map) in maps.enumerate() {
            let map = map?;
            let title = paint(style::BOLD, format_args!("case {}", index + 1));
            writeln!(
                out,
                "{title}\n{}\n",
                picture::draw(&problem, &map, ["", ""], width, picture::MOST_ROWS)
            )?;
        }
        Ok(Exit::Clean)
    }
}
