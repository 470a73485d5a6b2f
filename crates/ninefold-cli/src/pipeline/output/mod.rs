//! Standard output, or a file that is replaced atomically once its new content is complete.

mod atomic_file;
mod content_cursor;
mod file_type;
mod in_place;
mod signals;

use std::fs::{self, File};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use ninefold::format::{Format, Options};
use same_file::Handle;

use self::atomic_file::AtomicFile;
pub use self::atomic_file::remove_temporary_files;
use self::file_type::has_gzip_extension;
pub use self::file_type::{FileType, get_extension};
use self::in_place::InPlaceCheck;
use crate::exit::{Exit, print_diagnostic};

/// Paths of open file descriptors. The files behind them are appended to, never replaced.
const DESCRIPTOR_PATHS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];

/// The destination of a command's results.
pub struct Output {
    name: String,
    sink: Sink,
    is_terminal: bool,
    /// Set if the target file is also an input.
    in_place_check: Option<InPlaceCheck>,
    ignores_broken_pipe: bool,
    footer: &'static str,
    /// Set if the target file is named `.gz`.
    gzip_encoder: Option<GzEncoder<Vec<u8>>>,
}

enum Sink {
    Stdout(Box<dyn Write + Send>),
    /// A device or a pipe.
    Stream(File),
    File(AtomicFile),
}

impl Output {
    /// Opens `path` for content of `file_type`, or standard output if `path` is `None` or `-`.
    pub fn open(path: Option<&Path>, file_type: FileType) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            #[cfg(target_os = "linux")]
            super::pipe_capacity::enlarge_pipe(io::stdout());
            let is_terminal = io::stdout().is_terminal();
            let stdout: Box<dyn Write + Send> =
                if is_terminal { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
            return Ok(Self { is_terminal, ..Self::new("standard output", Sink::Stdout(stdout)) });
        };
        file_type.validate_path(path)?;
        let sink = Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        let is_gzip = matches!(sink, Sink::File(_)) && has_gzip_extension(path);
        let gzip_encoder = is_gzip.then(|| GzEncoder::new(Vec::new(), Compression::fast()));
        Ok(Self { gzip_encoder, ..Self::new(path.display(), sink) })
    }

    fn new(name: impl ToString, sink: Sink) -> Self {
        Self {
            name: name.to_string(),
            sink,
            is_terminal: false,
            in_place_check: None,
            ignores_broken_pipe: false,
            footer: "",
            gzip_encoder: None,
        }
    }

    /// Writes `bytes` as the whole output.
    pub fn write_and_commit(mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.write_bytes(bytes)?;
        self.commit_output(Exit::Answered)
    }

    /// Protects `inputs`, which are read with `read_options`: appending to one fails now, and
    /// replacing one fails at the end if it would lose data.
    pub fn protect_inputs(
        &mut self,
        inputs: &[impl AsRef<Path>],
        read_options: Options,
    ) -> anyhow::Result<()> {
        let handle = match &self.sink {
            Sink::File(file) => {
                if is_input_file(&file.target_path, inputs) {
                    self.in_place_check
                        .get_or_insert(InPlaceCheck { read_options, has_equivalents: false });
                }
                return Ok(());
            }
            Sink::Stdout(_) => Handle::stdout(),
            Sink::Stream(file) => file.try_clone().and_then(Handle::from_file),
        };
        // After `>>` the output would be read again, until the disk is full.
        ensure!(
            !handle.is_ok_and(|handle| is_input_handle(&handle, inputs)),
            "{} is also an input: to replace a file, use -o",
            self.name
        );
        Ok(())
    }

    /// Declares that, if every record succeeds, the output has an equivalent of each input puzzle.
    pub fn declare_equivalent_puzzles(&mut self) {
        if let Some(check) = &mut self.in_place_check {
            check.has_equivalents = true;
        }
    }

    /// Continues after the reader closes the pipe, so that a second output file is still written.
    pub fn ignore_broken_pipe(&mut self) {
        self.ignores_broken_pipe = true;
    }

    /// Writes the header of `format` now, and its footer at the end.
    pub fn begin_format(&mut self, format: Option<Format>) -> anyhow::Result<()> {
        if let Some(format) = format {
            self.write_bytes(format.get_header().as_bytes())?;
            self.footer = format.get_footer();
        }
        Ok(())
    }

    /// If true, ANSI colour codes may be written: `anstream` strips them where colour is disabled.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Writes `bytes` unbuffered, so that a process that waits for them receives them.
    pub(super) fn write_bytes(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let result = match &mut self.sink {
            Sink::Stdout(stdout) => stdout.write_all(bytes).and_then(|()| stdout.flush()),
            Sink::Stream(file) => file.write_all(bytes),
            Sink::File(AtomicFile { file, .. }) => match &mut self.gzip_encoder {
                Some(encoder) => encoder
                    .write_all(bytes)
                    .and_then(|()| file.write_all(encoder.get_mut().drain(..).as_slice())),
                None => file.write_all(bytes),
            },
        };
        match result {
            Err(error) if self.ignores_broken_pipe && error.kind() == ErrorKind::BrokenPipe => {
                Ok(())
            }
            result => result.with_context(|| format!("cannot write {}", self.name)),
        }
    }

    /// Writes the footer and replaces the target file. `exit` is the worst result of any record.
    pub(super) fn commit_output(mut self, exit: Exit) -> anyhow::Result<()> {
        self.write_bytes(self.footer.as_bytes())?;
        if let Some(encoder) = self.gzip_encoder.take() {
            self.write_bytes(&encoder.finish()?)?;
        }
        let Sink::File(file) = self.sink else { return Ok(()) };
        let format_context = || format!("cannot write {}", self.name);
        if let Some(check) = self.in_place_check {
            // An input cannot be regenerated, and some file systems report a full disk only on
            // sync.
            file.file.sync_data().with_context(format_context)?;
            let loss = check.find_data_loss(&file.target_path, &file.temporary_path, exit);
            if let Some(loss) = loss.with_context(format_context)? {
                bail!(
                    "{} was not replaced: it is also an input, and would lose {loss}; \
                     give -o another file name",
                    self.name
                );
            }
        }
        file.replace_target().with_context(format_context)
    }

    /// Ends an incomplete output, and leaves the target file unchanged.
    pub(super) fn discard_output(mut self) {
        if matches!(self.sink, Sink::File(_)) {
            let name = &self.name;
            print_diagnostic(format_args!(
                "ninefold: {name} was not written, because of the errors above"
            ));
        }
        _ = self.write_bytes(self.footer.as_bytes());
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let metadata = match fs::metadata(path) {
            Ok(metadata) => metadata,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::Error::other("the path names a directory: add a file name"));
            }
            Err(_) => return AtomicFile::new(path, None).map(Self::File),
        };
        // This also rejects a read-only file.
        let file = File::options().append(true).open(path)?;
        if !metadata.is_file() || DESCRIPTOR_PATHS.iter().any(|prefix| path.starts_with(prefix)) {
            return Ok(Self::Stream(file));
        }
        AtomicFile::new(path, Some(&metadata)).map(Self::File)
    }
}

/// Whether `path` is the same regular file as one of `inputs`. `-` or an empty list is standard
/// input.
pub fn is_input_file(path: &Path, inputs: &[impl AsRef<Path>]) -> bool {
    open_regular_file(path).is_some_and(|handle| is_input_handle(&handle, inputs))
}

fn is_input_handle(handle: &Handle, inputs: &[impl AsRef<Path>]) -> bool {
    let open_input =
        |input: &Path| if input == "-" { Handle::stdin().ok() } else { open_regular_file(input) };
    let inputs = inputs.iter().map(AsRef::as_ref).chain(inputs.is_empty().then_some("-".as_ref()));
    handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file())
        && inputs.filter_map(open_input).any(|input| input == *handle)
}

fn open_regular_file(path: &Path) -> Option<Handle> {
    // Opening a named pipe would block until its other end is opened.
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}
