//! The capacity of the pipes that a command reads and writes. Only Linux can change it.

use std::os::fd::AsFd;

use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};

/// Holds the answers of a whole batch. It counts towards a limit for all pipes of the user.
const MIN_PIPE_CAPACITY: usize = 1 << 18;

/// If `file` is a pipe, lets the process at its other end run while a batch is solved.
pub fn enlarge_pipe(file: impl AsFd) {
    if fcntl_getpipe_size(&file).is_ok_and(|capacity| capacity < MIN_PIPE_CAPACITY) {
        _ = fcntl_setpipe_size(&file, MIN_PIPE_CAPACITY);
    }
}
