//! The threads that share out an engine's work.

#[cfg(feature = "rayon")]
use {
    crate::base::error::Error,
    alloc::sync::Arc,
    rayon::iter::{ParallelBridge, ParallelIterator},
    std::sync::OnceLock,
};

/// The calling thread, or a pool. Clones share the pool.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    #[cfg(feature = "rayon")]
    pool: Option<Arc<Pool>>,
}

impl Threads {
    /// `wanted` threads, or one for each core if that is 0, but no more than there are `jobs`.
    ///
    /// A stated number starts at once, or is an error. With 0 the caller only wants speed, so the
    /// threads start when there is first work for them, and are done without if they cannot.
    #[cfg(feature = "rayon")]
    pub fn start(wanted: usize, jobs: usize) -> Result<Self, Error> {
        const MAX_THREADS: usize = 1024;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let count = if wanted == 0 { cores() } else { wanted }.min(jobs).min(MAX_THREADS);
        if count <= 1 {
            return Ok(Self::default());
        }
        let pool = Pool { threads: OnceLock::new(), count, process: std::process::id() };
        if wanted != 0 {
            pool.threads().ok_or(Error::Threads)?;
        }
        Ok(Self { pool: Some(Arc::new(pool)) })
    }

    pub fn count(&self) -> usize {
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            return pool.count;
        }
        1
    }

    /// Runs `work` on each job, in any order.
    pub fn for_each<T: Send>(
        &mut self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Send + Sync,
    ) {
        #[cfg(feature = "rayon")]
        if let Some(pool) = self.running_pool() {
            return pool.install(|| jobs.par_bridge().for_each(work));
        }
        jobs.for_each(work);
    }

    /// The pool, if there is one. A child of `fork` inherits the pool but none of its threads, and
    /// would wait for them for ever. So it starts a new pool, or if that fails uses none.
    #[cfg(feature = "rayon")]
    fn running_pool(&mut self) -> Option<&rayon::ThreadPool> {
        if self.pool.as_ref()?.is_inherited() {
            *self = Self::start(self.count(), self.count()).unwrap_or_default();
        }
        self.pool.as_ref()?.threads()
    }
}

#[cfg(feature = "rayon")]
struct Pool {
    /// It holds `None` if the system refused them.
    threads: OnceLock<Option<rayon::ThreadPool>>,
    count: usize,
    /// The id of the process that started the threads.
    process: u32,
}

/// A pool passes a job's panic on to the caller, and is as good as before.
#[cfg(feature = "rayon")]
impl core::panic::RefUnwindSafe for Pool {}

#[cfg(feature = "rayon")]
impl Pool {
    /// The threads, which the first call starts.
    fn threads(&self) -> Option<&rayon::ThreadPool> {
        let start = || rayon::ThreadPoolBuilder::new().num_threads(self.count).build().ok();
        self.threads.get_or_init(start).as_ref()
    }

    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }
}

#[cfg(feature = "rayon")]
impl Drop for Pool {
    fn drop(&mut self) {
        // Stopping the threads takes locks, which one of them may have held at the fork.
        if self.is_inherited() {
            core::mem::forget(self.threads.take());
        }
    }
}
