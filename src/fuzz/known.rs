//! What the findings so far say about a program, and so which maps are still worth running.

use anyhow::Result;

use crate::fire::diagnose::Diagnosis;
use crate::fire::grid::Grid;

#[derive(Default)]
pub struct Known {
    was_diagnosed: bool,
    diagnosis: Option<Diagnosis>,
    /// The causes of the diagnosis that have a finding.
    pub reported: Vec<usize>,
    /// The program can't count to this minute.
    pub too_deep: Option<u32>,
    /// Its answers depend on earlier cases, so each case needs an input of its own.
    pub keeps_state: bool,
    /// It has a fault whose failures can't be told from those of others, so the search must end.
    pub is_stuck: bool,
}

impl Known {
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.as_ref()
    }

    pub fn diagnose_once(
        &mut self,
        diagnose: impl FnOnce() -> Result<Option<Diagnosis>>,
    ) -> Result<()> {
        if !std::mem::replace(&mut self.was_diagnosed, true) {
            self.diagnosis = diagnose()?;
        }
        Ok(())
    }

    /// Whether a diagnosed cause, reported or not, could show on `map`.
    pub fn touches(&self, map: &Grid) -> bool {
        self.diagnosis()
            .is_some_and(|diagnosis| diagnosis.touches(map))
    }

    /// Whether `map` could only show a fault again that has a finding.
    pub fn covers(&self, map: &Grid) -> bool {
        let Some(diagnosis) = self.diagnosis() else {
            return false;
        };
        // A counterexample is not always the shallowest, so leave a wide berth.
        let is_deep = |depth: u32| {
            map.area() > depth as usize / 2 && diagnosis.solved(map).depth() >= depth / 2
        };
        self.reported
            .iter()
            .any(|&cause| diagnosis.exposes(cause, map))
            || self.too_deep.is_some_and(is_deep)
    }
}
