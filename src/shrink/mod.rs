//! Making a failing input smaller. Nothing here starts a process: an [`Oracle`] does the trying.

pub mod text;

/// Says which candidate still fails.
pub trait Oracle<T> {
    /// The first of `candidates` that is valid and fails in the same way as the original.
    ///
    /// Once its budget is spent an oracle answers `None` at once, which ends the shrinking.
    fn first_failing(&mut self, candidates: impl Iterator<Item = T>) -> Option<T>;
}

/// A plain predicate is an oracle, which is how the shrinkers are tested.
#[cfg(test)]
impl<T, F: FnMut(&T) -> bool> Oracle<T> for F {
    fn first_failing(&mut self, mut candidates: impl Iterator<Item = T>) -> Option<T> {
        candidates.find(self)
    }
}
