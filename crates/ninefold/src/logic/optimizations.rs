//! A test-only switch that turns the optimized searches into their reference implementations.

/// Whether to skip work that cannot change a result. Always true outside unit tests.
#[cfg(not(test))]
pub const fn are_optimizations_enabled() -> bool {
    true
}

#[cfg(test)]
thread_local!(static OPTIMIZATIONS_ENABLED: std::cell::Cell<bool> = const { std::cell::Cell::new(true) });

#[cfg(test)]
pub fn are_optimizations_enabled() -> bool {
    OPTIMIZATIONS_ENABLED.get()
}

/// Runs `operation` with every assumption fully propagated, and every technique searched on the
/// whole board.
#[cfg(test)]
pub fn run_without_optimizations<T>(operation: impl FnOnce() -> T) -> T {
    OPTIMIZATIONS_ENABLED.set(false);
    let result = operation();
    OPTIMIZATIONS_ENABLED.set(true);
    result
}
