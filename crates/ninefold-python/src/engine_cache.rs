//! A thread-local cache of one engine per type: constructing a solver costs more than solving a
//! puzzle.

use std::any::Any;
use std::cell::RefCell;

thread_local! {
    static ENTRIES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Runs `task` on the cached engine of type `E`. Calls `create_engine` unless one is cached under
/// `key`.
pub fn with_cached_engine<K: PartialEq + 'static, E: 'static, T>(
    key: K,
    create_engine: impl FnOnce() -> E,
    task: impl FnOnce(&mut E) -> T,
) -> T {
    // The entry is removed while `task` runs, because a signal handler may re-enter this module.
    let cached_entry = ENTRIES.with_borrow_mut(|entries| {
        let index = entries.iter().position(|entry| entry.is::<(K, E)>())?;
        entries.swap_remove(index).downcast::<(K, E)>().ok()
    });
    let mut entry = cached_entry
        .filter(|entry| entry.0 == key)
        .unwrap_or_else(|| Box::new((key, create_engine())));
    let result = task(&mut entry.1);
    ENTRIES.with_borrow_mut(|entries| entries.push(entry));
    result
}
