//! Exit codes and diagnostics.

use std::io::{self, Write};

/// The process exit code. A run exits with the maximum over its records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Every puzzle was answered.
    #[default]
    Answered = 0,
    /// A puzzle had no solution, was stuck, timed out, or failed its check.
    Unanswered = 1,
    /// Unreadable input, wrong usage or an I/O error.
    Failed = 2,
}

impl Exit {
    /// Prints a fatal `error`. A broken pipe, as after `| head`, counts as success.
    pub fn report_error(error: &anyhow::Error) -> Self {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Answered;
        }
        print_diagnostic(format_args!("ninefold: {error:#}"));
        Self::Failed
    }
}

/// Writes `message` to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn print_diagnostic(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}
