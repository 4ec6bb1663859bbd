//! The page of `show`.

use anyhow::Result;
use minijinja::{Value, context};

use super::{render, text};
use crate::escape;
use crate::fire::grid::Grid;
use crate::fire::player::Allowance;
use crate::fire::problem::MapProblem;

/// Takes an input's maps one by one, and keeps only what the page will hold.
pub struct Gallery<'a> {
    problem: &'a MapProblem,
    allowance: Allowance,
    cases: Vec<Value>,
}

impl<'a> Gallery<'a> {
    pub fn new(problem: &'a MapProblem) -> Self {
        Self {
            problem,
            allowance: Allowance::default(),
            cases: Vec::new(),
        }
    }

    pub fn add(&mut self, map: &Grid) {
        if let Some(picture) = self.allowance.draw(self.problem, map) {
            let input = text::input(&self.problem.layout.write([map]));
            self.cases.push(context! { map => picture, input => input });
        }
    }

    pub fn page(self, input_name: &str) -> Result<String> {
        let values = context! {
            name => input_name,
            problem => escape::visible(self.problem.title.as_bytes()),
            tally => self.allowance.tally(),
            cases => self.cases,
        };
        render("show.html", values)
    }
}
