//! What a runner and its launcher say to each other: one line of JSON each way for each run.
//!
//! Descriptors travel beside a request. An empty line from the runner stops the program.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd, RawFd};
use std::time::Duration;

use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};
use serde::{Deserialize, Serialize};

use super::{Command, End, Limits, Misplaced};

/// The name that a launcher is started under.
pub const LAUNCHER_NAME: &str = "firedrill-launcher";
/// The argument of a launcher that confines its programs.
pub const CONFINED: &str = "confined";
/// The argument of a launcher that trades small memory figures for speed.
pub const ROUGH_MEMORY: &str = "rough-memory";

#[derive(Serialize, Deserialize)]
pub struct Request {
    /// `None` repeats the last one, which spares both sides most of their work.
    pub command: Option<Command>,
    pub limits: Limits,
    pub watching: Watching,
    /// The numbers under which the program gets the request's descriptors.
    pub numbers: Vec<RawFd>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Watching {
    Alone,
    /// Only the runner can tell sleeping from waiting for the other side.
    InDialogue,
    /// It sleeps between inputs, and the runner watches it during each.
    Server,
}

pub type Reply = Result<Report, String>;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub end: End,
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub memory: u64,
    pub misplaced: Option<Misplaced>,
}

/// The most descriptors in a request. Their numbers are below it too.
const DESCRIPTORS: usize = 8;

pub fn send(socket: BorrowedFd, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(DESCRIPTORS))];
    let mut beside = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        beside.push(SendAncillaryMessage::ScmRights(fds));
    }
    let mut rest = &line[..];
    while !rest.is_empty() {
        let bytes = [IoSlice::new(rest)];
        let send = || net::sendmsg(socket, &bytes, &mut beside, SendFlags::empty());
        rest = &rest[rustix::io::retry_on_intr(send)?..];
        beside.clear();
    }
    Ok(())
}

/// A socket to read, and the descriptors that have come through it.
pub struct Receiver<'a> {
    pub socket: BorrowedFd<'a>,
    pub descriptors: Vec<OwnedFd>,
}

impl io::Read for Receiver<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(DESCRIPTORS))];
        let mut beside = RecvAncillaryBuffer::new(&mut space);
        let buffer = &mut [IoSliceMut::new(buffer)];
        let received = net::recvmsg(self.socket, buffer, &mut beside, RecvFlags::empty())?;
        for message in beside.drain() {
            if let RecvAncillaryMessage::ScmRights(fds) = message {
                for fd in fds {
                    // Out of the way of the numbers that they are to have.
                    let moved = rustix::io::fcntl_dupfd_cloexec(fd, DESCRIPTORS as RawFd)?;
                    self.descriptors.push(moved);
                }
            }
        }
        Ok(received.bytes)
    }
}
