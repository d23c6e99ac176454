//! Working through a stream on several threads, with the results in order.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;
use std::{io, thread};

/// How many threads may run at once on this machine.
pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Does the jobs on `threads` threads, each with a worker of its own, and delivers the results on
/// the calling thread, in the jobs' order and as soon as they are ready.
///
/// Each thread may get `read_ahead` jobs ahead of the oldest that is unfinished. That keeps the
/// threads busy behind a hard job, and bounds the memory.
///
/// # Errors
///
/// The outer error means that a thread could not be started. The inner one is the first from
/// `deliver`, which ends the work once the jobs in hand are done.
pub fn map_in_order<Job, Output: Send, Worker: FnMut(Job) -> Output, E>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    read_ahead: usize,
    new_worker: impl Fn() -> Worker + Sync,
    deliver: impl FnMut(Output) -> Result<(), E>,
) -> io::Result<Result<(), E>> {
    if threads == NonZeroUsize::MIN {
        return Ok(jobs.map(new_worker()).try_for_each(deliver));
    }
    let jobs = Mutex::new(jobs.fuse());
    thread::scope(|scope| {
        let (queue, results) = sync_channel(threads.get().saturating_mul(read_ahead));
        for _ in 0..threads.get() {
            let (jobs, queue, new_worker) = (&jobs, queue.clone(), &new_worker);
            let take_job = move || {
                // A place in the queue is taken under the lock, which keeps the order.
                let mut jobs = jobs.lock().ok()?;
                let (job, (reply, result)) = (jobs.next()?, sync_channel(1));
                queue.send(result).ok().map(|()| (job, reply))
            };
            thread::Builder::new().spawn_scoped(scope, move || {
                let mut work = new_worker();
                while let Some((job, reply)) = take_job() {
                    let _ = reply.send(work(job));
                }
            })?;
        }
        drop(queue);
        // Leaving drops the queue, which ends the threads. The scope passes on a panic in one.
        let mut outputs = results.into_iter().map_while(|result| result.recv().ok());
        Ok(outputs.try_for_each(deliver))
    })
}
