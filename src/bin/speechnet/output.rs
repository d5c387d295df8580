//! Output that appears whole or not at all, and never in place of an input.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use speechnet::{Error, Result};
use tempfile::TempPath;

static PIPE_CLOSED: AtomicBool = AtomicBool::new(false);
/// The latest draft. One file is written at a time.
static DRAFT: Mutex<PathBuf> = Mutex::new(PathBuf::new());

/// Whether the program reading the output has stopped, as `head` does. That is no failure.
pub fn reader_has_left() -> bool {
    PIPE_CLOSED.load(Ordering::Relaxed)
}

/// Removes the unfinished file, for a program that is about to stop at once.
pub fn remove_draft() {
    if let Ok(draft) = DRAFT.lock() {
        let _ = fs::remove_file(&*draft);
    }
}

type Files = HashSet<PathBuf>;

/// Opens a command's outputs.
pub struct Outputs {
    inputs: LazyCell<Files, Box<dyn FnOnce() -> Files>>,
}

impl Outputs {
    /// Outputs that refuse to replace these files. Listing them can take a while, and waits until one might be.
    pub fn sparing(inputs: impl FnOnce() -> Vec<PathBuf> + 'static) -> Self {
        Self { inputs: LazyCell::new(Box::new(|| inputs().iter().flat_map(fs::canonicalize).collect())) }
    }

    /// Opens a file, or standard output for none or "-".
    pub fn open(&self, path: Option<&Path>) -> Result<Output> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Output {
                writer: BufWriter::new(Box::new(io::stdout())),
                name: "standard output".into(),
                pending: None,
            });
        };
        let name = path.display().to_string();
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_file) && self.inputs.contains(&target) {
            return Err(Error::usage(format!("{name} is an input; write the output elsewhere")));
        }
        let (file, pending) = match existing {
            // A device or a pipe cannot be replaced.
            Some(existing) if !existing.is_file() => File::create(&target).map(|file| (file, None)),
            Some(existing) if existing.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            _ => beside(&target, existing)
                .and_then(|(file, draft)| Ok((file.try_clone()?, Some(Pending { file, draft, target })))),
        }
        .map_err(|error| Error::from(error).at(&name))?;
        Ok(Output { writer: BufWriter::new(Box::new(file)), name, pending })
    }

    pub fn write(&self, path: Option<&Path>, text: &str) -> Result<()> {
        let mut output = self.open(path)?;
        output.write_all(text.as_bytes())?;
        output.finish()
    }
}

/// A new hidden file in the target's folder, with the permissions that the target has or would get.
fn beside(target: &Path, existing: Option<fs::Metadata>) -> io::Result<(File, TempPath)> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".speechnet").make_in(folder, |path| File::create_new(path))?;
    let _ = DRAFT.lock().map(|mut latest| *latest = draft.path().to_owned());
    existing.map_or(Ok(()), |existing| draft.as_file().set_permissions(existing.permissions()))?;
    Ok(draft.into_parts())
}

struct Pending {
    file: File,
    draft: TempPath,
    target: PathBuf,
}

/// A file is replaced only by [`Output::finish`]. Until then, any earlier one is intact.
pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    name: String,
    pending: Option<Pending>,
}

impl Output {
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Some(Pending { file, draft, target }) = self.pending.take() else { return Ok(()) };
        // Only when there is something to lose is it worth waiting for the disk.
        let synced = if target.exists() { file.sync_data() } else { Ok(()) };
        Ok(synced.and_then(|()| Ok(draft.persist(target)?)).map_err(|error| self.named(&error))?)
    }

    fn named(&self, error: &io::Error) -> io::Error {
        PIPE_CLOSED.fetch_or(error.kind() == io::ErrorKind::BrokenPipe, Ordering::Relaxed);
        io::Error::new(error.kind(), format!("{}: {error}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(&error))
    }
}
