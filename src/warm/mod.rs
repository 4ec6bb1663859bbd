//! Warm runs: many inputs through one process, since starting a program costs far more than a
//! small case does.
//!
//! A driver in `drivers/` turns a program into a server, and all of them speak one protocol.
//! Standard input, output and error are files, which firedrill fills and reads. The
//! driver writes one byte to descriptor 4 when it is ready. Then, for each input, it reads `>` and
//! the program's arguments, each ended by NUL, from descriptor 3, runs the program, and writes its
//! exit code as one byte. A driver that meets anything else, such as a signal, just dies, and the
//! input is run cold.

mod pool;
mod trust;

use serde::Deserialize;

pub use pool::{Call, Pool};

/// The variable that a driver is started with.
const VARIABLE: &str = "FIREDRILL_WARM";

/// How far a run can be trusted. Each mode costs more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    /// Any way of running will do. A failure is only a hint.
    Screen,
    /// No earlier run has left anything behind, so a pass can support a claim.
    Fresh,
    /// In a process of its own, as a judge runs it.
    Cold,
    /// Cold, and with nothing else running, as a verdict on time needs.
    Alone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Driver {
    /// Is linked into a static executable, and rewinds its process.
    Rewind,
    /// Is linked into any executable, and forks it.
    Fork,
    Python,
    Java,
}

/// How a driver gets from one input to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    SameProcess,
    Fork,
}

impl Driver {
    /// The name and the text of its source file.
    pub fn source(self) -> (&'static str, &'static str) {
        match self {
            Driver::Rewind => ("rewind.c", include_str!("drivers/rewind.c")),
            Driver::Fork => ("fork.c", include_str!("drivers/fork.c")),
            Driver::Python => ("driver.py", include_str!("drivers/driver.py")),
            Driver::Java => (
                "FiredrillDriver.java",
                include_str!("drivers/FiredrillDriver.java"),
            ),
        }
    }

    /// Whether it is part of the program's own executable.
    pub fn is_linked(self) -> bool {
        matches!(self, Driver::Rewind | Driver::Fork)
    }

    /// Whether it has a quicker way to run in `mode` than a cold start.
    pub fn serves(self, mode: Mode) -> bool {
        self.way(mode).is_some()
    }

    fn way(self, mode: Mode) -> Option<Way> {
        match (mode, self) {
            (Mode::Screen | Mode::Fresh, Driver::Fork) => Some(Way::Fork),
            (Mode::Screen, _) | (Mode::Fresh, Driver::Rewind) => Some(Way::SameProcess),
            (Mode::Fresh, Driver::Python) => Some(Way::Fork),
            // A new class loader leaves the state of Java's own library as it was.
            _ => None,
        }
    }
}
