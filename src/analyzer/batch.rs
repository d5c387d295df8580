//! Spreads a batch over threads that live only for the call, and hands back its results in order.
//!
//! rayon's global pool is never started: a child forked after it had started would hang.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::time::Duration;

use rayon::{Scope, ThreadPoolBuilder};

use crate::cancel::{Cancel, Progress};
use crate::corpus::{Item, Loaded, Loader};
use crate::problem::Problem;
use crate::{Error, ErrorKind, Result};

const HEARTBEAT: Duration = Duration::from_millis(100);
/// How many transcripts may be in memory for each thread.
const AHEAD: usize = 8;

/// Runs `body` on the calling thread, with a scope whose jobs run on `threads` others.
fn in_pool<'scope, T>(threads: usize, body: impl FnOnce(&Scope<'scope>) -> Result<T>) -> Result<T> {
    let run = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_scoped(|thread| thread.run(), |pool| pool.in_place_scope(body));
    run.map_err(|error| Error::new(ErrorKind::Io, error).at("starting threads"))?
}

/// Does one long job in a pool, while the calling thread keeps `progress` informed.
pub(crate) fn run_one<T: Send>(
    threads: usize,
    progress: Progress,
    work: impl FnOnce(&Cancel) -> Result<T> + Send,
) -> Result<T> {
    let (cancel, (sender, receiver)) = (&Cancel::default(), mpsc::channel());
    in_pool(threads, |scope| {
        scope.spawn(move |_| drop(sender.send(Error::catching(|| work(cancel)))));
        loop {
            match receiver.recv_timeout(HEARTBEAT) {
                Ok(result) => return cancel.check().and(result),
                Err(_) if !progress(0, 1) => cancel.request(),
                Err(_) => {}
            }
        }
    })
}

/// Gives `work`'s result for each item to `sink`, in order. An item that fails becomes a problem, and the rest go on.
pub(crate) fn run<T: Send>(
    mut loader: Loader,
    threads: usize,
    progress: Progress,
    work: impl Fn(Item, &Cancel) -> Result<T> + Sync,
    mut sink: impl FnMut(T) -> Result<()>,
) -> Result<Vec<Problem>> {
    let (cancel, work, (sender, receiver)) = (&Cancel::default(), &work, mpsc::channel());
    in_pool(threads, |scope| {
        let ahead = AHEAD * threads;
        let (mut problems, mut finished) = (Vec::new(), BTreeMap::new());
        let (mut started, mut done) = (0, 0);
        let mut drive = || -> Result<()> {
            loop {
                while let Some(Loaded { source, item, is_skipped }) =
                    (started - done < ahead).then(|| loader.next()).flatten()
                {
                    let (sender, position) = (sender.clone(), started);
                    scope.spawn(move |_| {
                        let result = cancel.check().and(item).and_then(|item| Error::catching(|| work(item, cancel)));
                        drop(sender.send((position, (source, result, is_skipped))));
                    });
                    started += 1;
                }
                if done == started {
                    return Ok(());
                }
                finished.extend(receiver.recv_timeout(HEARTBEAT));
                while let Some((source, result, is_skipped)) = finished.remove(&done) {
                    done += 1;
                    match result {
                        Ok(value) => sink(value)?,
                        Err(error) => problems.push(Problem { source, error, failed: !is_skipped }),
                    }
                }
                if !progress(done, started + loader.remaining()) {
                    cancel.request();
                }
                cancel.check()?;
            }
        };
        drive().inspect_err(|_| cancel.request())?;
        Ok(problems)
    })
}
