//! The limits that `ulimit` put on firedrill itself, which must never pass for a program's fault.

use anyhow::{Result, bail};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::language::MIB;
use crate::exec::{End, Limits};

/// Lifts what may be lifted, for firedrill and all that it starts. Each build in use holds a file
/// open, and a class can hand in more than the usual 1,024.
pub fn raise_soft_limits() {
    for resource in [Resource::Nofile, Resource::As, Resource::Data] {
        let maximum = getrlimit(resource).maximum;
        let current = maximum;
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
}

/// The most stack that a program is ever given.
pub const MAX_STACK: u64 = 2048 * MIB;

/// The limit on the stack, if it is less than `wanted`.
pub fn stack_below(wanted: u64) -> Option<u64> {
    below(Resource::Stack, wanted.min(MAX_STACK))
}

fn below(resource: Resource, wanted: u64) -> Option<u64> {
    getrlimit(resource).maximum.filter(|&most| most < wanted)
}

/// The limit on the address space, in words, if there is one.
pub fn address_limit() -> Option<String> {
    let limits = [
        (Resource::As, "the address space (ulimit -v"),
        (Resource::Data, "the data segment (ulimit -d"),
    ];
    limits.into_iter().find_map(|(resource, name)| {
        let bytes = getrlimit(resource).maximum?;
        Some(format!(
            "this machine's hard limit on {name} {})",
            bytes >> 10
        ))
    })
}

/// The end of a sentence about a tool that failed. It is empty if there is no such limit.
pub fn under_address_limit() -> String {
    address_limit().map_or(String::new(), |limit| format!(" under {limit}"))
}

/// What is known of a run that failed.
pub struct Failure<'a> {
    pub end: End,
    pub limits: Limits,
    /// The stack that it should have had, if a lack of it may be the cause.
    pub wanted_stack: Option<u64>,
    /// Whether it named a fault of its own, which a lack of memory does not explain.
    pub explained: &'a dyn Fn() -> bool,
}

/// An error if one of the machine's limits, being tighter than the problem's, may be the cause.
pub fn rule_out(failure: &Failure) -> Result<()> {
    let Failure { end, limits, .. } = *failure;
    let crashed = matches!(end, End::Exited(_) | End::Signaled(_));
    let limit = if let Some(bytes) = failure.wanted_stack.and_then(stack_below) {
        format!(
            "this machine's hard limit on the stack (ulimit -s {})",
            bytes >> 10
        )
    } else if end == End::Signaled(libc::SIGKILL)
        && let Some(seconds) = below(Resource::Cpu, limits.time.as_secs() + 1)
    {
        format!("this machine's hard limit on CPU time (ulimit -t {seconds})")
    } else if let Some(bytes) = below(Resource::Fsize, limits.output)
        && (end == End::OutputLimit || !(failure.explained)())
    {
        format!(
            "this machine's hard limit on a file's size (ulimit -f {})",
            bytes >> 10
        )
    } else if crashed
        && let Some(limit) = address_limit()
        && !(failure.explained)()
    {
        limit
    } else {
        return Ok(());
    };
    bail!(
        "it failed ({end}), and {limit} may be the cause; run firedrill in a shell without that limit"
    )
}
