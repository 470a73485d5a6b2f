//! Cleanup before a signal terminates the process.

/// Runs `cleanup` on the first signal that would terminate the process, and then terminates it.
///
/// A signal that is ignored, as SIGHUP is under `nohup`, or that has a handler, is left unchanged.
/// So are SIGSEGV, SIGBUS, SIGILL and SIGFPE, whose handlers must not return.
#[cfg(unix)]
pub fn on_terminating_signal(cleanup: fn()) -> std::io::Result<()> {
    use signal_hook::consts::signal::*;

    let posix_signals = [
        SIGHUP, SIGINT, SIGQUIT, SIGTRAP, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGXCPU,
        SIGVTALRM, SIGPROF, SIGSYS,
    ];
    let signals = posix_signals.into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals
        .chain([SIGIO, libc::SIGPWR, libc::SIGSTKFLT])
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    let mut received_signals =
        signal_hook::iterator::Signals::new(signals.filter(|&signal| has_default_action(signal)))?;
    let wait_for_signal = move || {
        if let Some(signal) = received_signals.forever().next() {
            cleanup();
            // A shell ends its loop around this command only if the signal itself terminates it.
            _ = signal_hook::low_level::emulate_default_handler(signal);
            // signal-hook cannot re-raise the signals that are specific to Linux.
            std::process::exit(128 + signal);
        }
    };
    std::thread::Builder::new().spawn(wait_for_signal).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither std, rustix nor signal-hook can query a disposition")]
fn has_default_action(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With a null `act`, the call changes nothing and
    // writes only to `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_DFL
    }
}

/// Runs `cleanup` on Ctrl+C, and then terminates the process.
#[cfg(not(unix))]
pub fn on_terminating_signal(cleanup: fn()) -> Result<(), ctrlc::Error> {
    /// The conventional exit code after Ctrl+C.
    const INTERRUPTED_EXIT_CODE: i32 = 130;
    ctrlc::set_handler(move || {
        cleanup();
        std::process::exit(INTERRUPTED_EXIT_CODE);
    })
}
