//! A reference that never prints. One empty answer may be right, but not all of them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, ensure};

#[derive(Default)]
pub(super) struct Silence {
    was_asked: AtomicBool,
    has_spoken: AtomicBool,
}

impl Silence {
    pub fn hear(&self, answer: &[u8]) {
        self.was_asked.store(true, Relaxed);
        self.has_spoken
            .fetch_or(!answer.trim_ascii().is_empty(), Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            self.has_spoken.load(Relaxed) || !self.was_asked.load(Relaxed),
            "the reference printed nothing for any input; if it writes to a file, as with freopen, give --file-io NAME"
        );
        Ok(())
    }
}
