//! Creates the [`Reader`] of an open file, with the access that lets workers read ahead.

use std::fs::File;
use std::io;

use ninefold::format::{Options, Reader};

pub fn create_stdin_reader(options: Options) -> Reader<'static> {
    // A duplicate bypasses the buffer of `Stdin`, which `poll` cannot see.
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned() {
        return create_file_reader(descriptor.into(), options);
    }
    Reader::new(io::stdin(), options)
}

/// On Windows, `is_file` is also true for a named pipe, so every file is read sequentially.
#[cfg(not(unix))]
pub fn create_file_reader(file: File, options: Options) -> Reader<'static> {
    Reader::new(file, options)
}

#[cfg(unix)]
pub fn create_file_reader(mut file: File, options: Options) -> Reader<'static> {
    use std::io::{Seek, SeekFrom};
    use std::os::unix::fs::FileExt;

    // Standard input shares its offset with the parent process, which expects it to be consumed.
    if file.metadata().is_ok_and(|metadata| metadata.is_file())
        && let Ok(start) = file.stream_position()
        && file.seek(SeekFrom::End(0)).is_ok()
    {
        let read_at = move |buffer: &mut [u8], offset| file.read_at(buffer, start + offset);
        return Reader::from_random_access(read_at, options);
    }
    create_stream_reader(file, options)
}

#[cfg(unix)]
fn create_stream_reader(file: File, options: Options) -> Reader<'static> {
    use std::sync::Arc;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    #[cfg(target_os = "linux")]
    super::pipe_capacity::enlarge_pipe(&file);
    let file = Arc::new(file);
    let source = Arc::clone(&file);
    let is_ready = move || {
        let mut requests = [PollFd::new(&*file, PollFlags::IN)];
        poll(&mut requests, Some(&Timespec::default())).is_ok()
            && requests[0].revents().contains(PollFlags::IN)
    };
    Reader::from_pollable(source, is_ready, options)
}
