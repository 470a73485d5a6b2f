//! Atomic file replacement: write a temporary file, then rename it over the target.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::TempPath;

use super::signals::on_terminating_signal;

/// The longest chain of symbolic links that operating systems follow.
const MAX_SYMLINK_DEPTH: usize = 40;

/// The temporary files of this process, for the exits that run no destructor.
static TEMPORARY_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A hidden temporary file in the directory of its target. Dropping it deletes it.
pub struct AtomicFile {
    pub file: File,
    pub temporary_path: TempPath,
    pub target_path: PathBuf,
}

impl AtomicFile {
    /// Creates the temporary file for `path`, with the owner and permissions in `target_metadata`.
    pub fn new(path: &Path, target_metadata: Option<&Metadata>) -> io::Result<Self> {
        static SIGNAL_HANDLER: Once = Once::new();
        SIGNAL_HANDLER.call_once(|| _ = on_terminating_signal(remove_temporary_files));

        // The rename must not replace a symbolic link, even a dangling one.
        let link_chain = std::iter::successors(Some(std::path::absolute(path)?), |link| {
            Some(link.parent()?.join(fs::read_link(link).ok()?))
        });
        let target_path = link_chain.take(MAX_SYMLINK_DEPTH).last().unwrap_or_default();
        let mut temporary_paths = lock_temporary_paths();
        let (file, temporary_path) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .make_in(target_path.parent().unwrap_or(&target_path), |path| File::create_new(path))?
            .into_parts();
        temporary_paths.push(temporary_path.to_path_buf());
        if let Some(metadata) = target_metadata {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Changing the owner needs privileges. Changing only the group usually does not.
                _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()))
                    .or_else(|_| fchown(&file, None, Some(metadata.gid())));
            }
            file.set_permissions(metadata.permissions())?;
        }
        Ok(Self { file, temporary_path, target_path })
    }

    /// Renames the temporary file to `target_path`.
    pub fn replace_target(self) -> io::Result<()> {
        drop(self.file);
        Ok(self.temporary_path.persist(self.target_path)?)
    }
}

fn lock_temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    TEMPORARY_PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every temporary file before the process exits. The lock is leaked, so that no other
/// thread can create one afterwards.
pub fn remove_temporary_files() {
    let temporary_paths = lock_temporary_paths();
    temporary_paths.iter().for_each(|path| _ = fs::remove_file(path));
    std::mem::forget(temporary_paths);
}
