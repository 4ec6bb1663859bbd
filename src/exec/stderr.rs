//! A program's standard error, of which only the start and the end are kept.
//!
//! It is a pipe, since a file would count against the output limit and grow without bound.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

use super::os;

/// Java and the sanitizers name an error first, and Python last. After a program's own chatter,
/// the end must hold all of a Java trace.
const START: usize = 16 << 10;
const END: usize = 64 << 10;
/// The most that one call reads, so that a flood cannot keep the launcher from its limits.
const GULP: u64 = 1 << 20;

pub struct Stderr {
    pipe: PipeReader,

    kept: Ends,
}

impl Stderr {
    pub fn new() -> io::Result<(Stderr, PipeWriter)> {
        let (pipe, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&pipe, true)?;
        let stderr = Stderr {
            pipe,

            kept: Ends::default(),
        };
        Ok((stderr, writer))
    }

    pub fn pipe(&self) -> BorrowedFd<'_> {
        self.pipe.as_fd()
    }

    /// Returns how many bytes there were.
    pub fn drain(&mut self) -> usize {
        let before = self.kept.total();
        // The pipe runs dry with an error.
        let _ = io::copy(&mut (&self.pipe).take(GULP), &mut self.kept);
        let read = self.kept.total() - before;
        if before == 0 && read > 0 {
            os::widen_pipe(&self.pipe, GULP as usize);
        }
        read
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.drain();
        self.kept.joined()
    }
}

/// What is kept of `bytes`.
pub fn ends(bytes: &[u8]) -> Vec<u8> {
    let mut kept = Ends::default();
    let _ = io::Write::write(&mut kept, bytes);
    kept.joined()
}

#[derive(Default)]
struct Ends {
    start: Vec<u8>,
    end: VecDeque<u8>,
    dropped: usize,
}

impl Ends {
    fn total(&self) -> usize {
        self.start.len() + self.dropped + self.end.len()
    }

    fn joined(mut self) -> Vec<u8> {
        if self.dropped > 0 {
            let gap = format!("\n[{} bytes left out]\n", self.dropped);
            self.start.extend(gap.bytes());
        }
        self.start.extend(self.end);
        self.start
    }
}

impl io::Write for Ends {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (first, rest) = bytes.split_at(bytes.len().min(START - self.start.len()));
        self.start.extend(first);
        self.end.extend(rest);
        let excess = self.end.len().saturating_sub(END);
        self.end.drain(..excess);
        self.dropped += excess;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn keeps_both_ends_however_the_bytes_arrive(size in 0..2 * END, piece in 1..2 * END) {
            let bytes: Vec<u8> = (0..size).map(|at| (at % 251) as u8).collect();
            let mut ends = Ends::default();
            bytes.chunks(piece).for_each(|piece| ends.write_all(piece).unwrap());
            let expected = if size <= START + END {
                bytes
            } else {
                let gap = format!("\n[{} bytes left out]\n", size - START - END);
                [&bytes[..START], gap.as_bytes(), &bytes[size - END..]].concat()
            };
            prop_assert!(ends.joined() == expected);
        }
    }
}
