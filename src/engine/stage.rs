//! One stage of a search: numbered inputs, and how they are to be run.

use anyhow::Result;

use super::target::Mode;

/// The length of a stage that has no end of its own.
pub const ENDLESS: u64 = u64::MAX / 4;

/// What an index stands for.
pub enum Input<C> {
    /// Nothing: it is passed over.
    Skip,
    /// A case that may share a file with others.
    Case(C),
    /// The cases of one whole file. A stage of these has a `group` of 1, and no `batches`.
    File(Vec<C>),
}

impl<C> Input<C> {
    pub fn into_cases(self) -> Vec<C> {
        match self {
            Self::Skip => Vec::new(),
            Self::Case(case) => vec![case],
            Self::File(cases) => cases,
        }
    }

    /// Passes over a lone case that `is_wanted` refuses.
    pub fn filter(self, is_wanted: impl FnOnce(&C) -> bool) -> Self {
        match &self {
            Self::Case(case) if !is_wanted(case) => Self::Skip,
            _ => self,
        }
    }
}

impl<C> From<Option<C>> for Input<C> {
    fn from(case: Option<C>) -> Self {
        case.map_or(Self::Skip, Self::Case)
    }
}

/// The same index gives the same input on every call.
pub type Source<'a, C> = dyn Fn(u64) -> Result<Input<C>> + Sync + 'a;

/// Makes a case again with other sizes, which shrinks a large one in a few runs. It gets the index,
/// the case, and a test of whether a candidate still fails.
pub type Resize<'a, C> = dyn Fn(u64, C, &mut dyn FnMut(C) -> Result<bool>) -> Result<()> + 'a;

pub struct Stage<'a, C> {
    pub name: &'static str,
    pub len: u64,
    pub source: Box<Source<'a, C>>,
    pub share: Share,
    /// The indices in one legal file, from a multiple of this.
    pub group: u64,
    /// Whether a file may hold more than a group, to screen many cases at once.
    pub batches: bool,
    /// [`Mode::Fresh`] where `extent` claims that inputs pass.
    pub mode: Mode,
    pub is_sanitized: bool,
    /// These are the statement's samples, and a finding says so if one fails.
    pub is_samples: bool,
    /// Its runs are long. It is left out once the user's time is up, and if the reference can't keep
    /// up, it goes on without answers.
    pub is_large: bool,
    /// Asked as the stage begins, for what depends on the stages before it.
    pub ready: Box<dyn Fn() -> Result<Readiness> + 'a>,
    pub resize: Option<Box<Resize<'a, C>>>,
    /// Says in words what its first so many inputs were.
    pub extent: Box<dyn Fn(u64) -> String + 'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    WithAnswers,
    /// Only crashes and limits count.
    WithoutAnswers,
    /// The stage has nothing to add, so it is not missed.
    Needless,
}

/// A stage's part of the budget.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub time_percent: u32,
    pub cases_percent: u64,
    /// The inputs that a search with no budget runs, however busy the machine is.
    pub floor: u64,
}

impl<'a, C> Stage<'a, C> {
    /// A stage of one input to a run, with the whole budget.
    pub fn new(
        name: &'static str,
        len: u64,
        source: impl Fn(u64) -> Result<Input<C>> + Sync + 'a,
    ) -> Self {
        Self {
            name,
            len,
            source: Box::new(source),
            share: Share {
                time_percent: 100,
                cases_percent: 100,
                floor: 1,
            },
            group: 1,
            batches: false,
            mode: Mode::Screen,
            is_sanitized: false,
            is_samples: false,
            is_large: false,
            ready: Box::new(|| Ok(Readiness::WithAnswers)),
            resize: None,
            extent: Box::new(|_| String::new()),
        }
    }

    /// Every one of the statement's `samples` is run.
    pub fn of_samples(samples: Vec<Vec<C>>) -> Self
    where
        C: Clone + Sync + 'a,
    {
        let len = samples.len() as u64;
        let source = move |index| Ok(Input::File(samples[index as usize].clone()));
        Self {
            is_samples: true,
            share: Share {
                time_percent: 5,
                cases_percent: 100,
                floor: len,
            },
            ..Self::new("samples", len, source)
        }
    }

    /// Screens many cases in one run, of which `group` make a legal file.
    #[must_use]
    pub fn batched(self, group: u64) -> Self {
        Self {
            group,
            batches: true,
            ..self
        }
    }
}
