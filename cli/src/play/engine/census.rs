//! The census behind the objects panel.
//!
//! It is taken of a copy, on a thread of its own. While censuses are quick, each frame waits for
//! one. A slow one is followed by a rest, and arrives too late for anything but the list.

use std::borrow::Cow;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use life::{Automaton, Census, Error, Object};

use super::frame::{DotKind, FrameContent, ObjectList, ObjectListRow};
use super::protocol::{Command, stop_if};
use crate::errors::with_hint;
use crate::play::threads;

/// More live cells take too long to highlight.
const MAX_CELLS: u64 = 1 << 21;
const QUICK: Duration = Duration::from_millis(20);
/// During play, a slow census is followed by a rest this many times as long.
const REST: u32 = 4;

pub struct BackgroundCensus {
    engine: Sender<Command>,
    /// The explorer's revision that the job and the list are of.
    revision: u64,
    job: Option<Job>,
    object_list: Option<Arc<ObjectList>>,
    /// The whole census, kept only while it is of the present state.
    census: Option<Census>,
    is_current: bool,
    was_quick: bool,
    rest_until: Instant,
}

/// Dropping it ends the thread.
struct Job {
    result: Receiver<JobResult>,
    is_current: bool,
    /// The thread has a weak reference to this, and stops when it is gone.
    _wanted: Arc<()>,
}

struct JobResult {
    object_list: ObjectList,
    census: Option<Census>,
    took: Duration,
}

impl BackgroundCensus {
    pub fn new(engine: Sender<Command>, revision: u64) -> Self {
        Self {
            engine,
            revision,
            job: None,
            object_list: None,
            census: None,
            is_current: false,
            was_quick: true,
            rest_until: Instant::now(),
        }
    }

    /// A list of an earlier generation is still worth showing, but not one of other cells.
    pub fn changed(&mut self, revision: u64) {
        if revision != self.revision {
            self.forget(revision);
        }
        (self.is_current, self.census) = (false, None);
        self.job.iter_mut().for_each(|job| job.is_current = false);
    }

    pub fn forget(&mut self, revision: u64) {
        *self = Self::new(self.engine.clone(), revision);
    }

    /// Takes in a census that has ended, and begins the next if it is time.
    pub fn update(&mut self, automaton: &Automaton, population: u128, is_paused: bool) {
        self.collect(Duration::ZERO);
        self.job.take_if(|job| is_paused && !job.is_current);
        if self.is_current || self.job.is_some() || !is_paused && Instant::now() < self.rest_until {
            return;
        }
        match self.begin(automaton, population) {
            Ok(job) => self.job = Some(job),
            Err(error) => {
                let rows = Err(error.to_string());
                self.object_list =
                    Some(Arc::new(ObjectList { generation: automaton.generation(), rows }));
            }
        }
        if self.was_quick {
            self.collect(QUICK);
        }
    }

    fn begin(&self, automaton: &Automaton, population: u128) -> Result<Job, Error> {
        if population > MAX_CELLS.into() {
            return Err(Error::TooManyCells { limit: MAX_CELLS });
        }
        let started = Instant::now();
        let (copy, engine) = (automaton.try_clone()?, self.engine.clone());
        let (sender, result) = mpsc::channel();
        let wanted = Arc::new(());
        let watch = Arc::downgrade(&wanted);
        let work = move || {
            let keep_going = || stop_if(Weak::strong_count(&watch) == 0);
            let census = copy.census_with(keep_going);
            let rows = census.as_ref().map_err(Error::clone).and_then(rows);
            let rows = rows.map_err(|error| with_hint(error).to_string());
            let object_list = ObjectList { generation: copy.generation(), rows };
            if sender
                .send(JobResult { object_list, census: census.ok(), took: started.elapsed() })
                .is_ok()
            {
                _ = engine.send(Command::Refresh);
            }
        };
        threads::spawn(Box::new(work)).map_err(|_| Error::Threads)?;
        Ok(Job { result, is_current: true, _wanted: wanted })
    }

    fn collect(&mut self, timeout: Duration) {
        let Some(job) = &self.job else { return };
        let Ok(JobResult { object_list, census, took }) = job.result.recv_timeout(timeout) else {
            return;
        };
        (self.is_current, self.was_quick) = (job.is_current, took < QUICK);
        self.census = census.filter(|_| job.is_current);
        self.object_list = Some(Arc::new(object_list));
        self.rest_until =
            Instant::now() + if self.was_quick { Duration::ZERO } else { REST * took };
        self.job = None;
    }

    /// Adds the list, and colours the objects if the census is of this very state.
    pub fn annotate(&self, frame: &mut FrameContent, chosen: Option<&str>) {
        frame.object_list.clone_from(&self.object_list);
        for object in self.census.iter().flat_map(Census::objects) {
            let kind = match chosen {
                Some(chosen) if chosen == label(object) => DotKind::Chosen,
                Some(_) => continue,
                None => object.kind().into(),
            };
            object.cells().iter().for_each(|&cell| frame.highlight(cell, kind));
        }
    }
}

fn rows(census: &Census) -> Result<Vec<ObjectListRow>, Error> {
    let (tally, mut rows) = (census.tally(), Vec::new());
    rows.try_reserve_exact(tally.len())?;
    for (object, count) in tally {
        rows.push(ObjectListRow {
            label: label(object).into_owned(),
            count,
            kind: object.kind().into(),
        });
    }
    Ok(rows)
}

fn label(object: &Object) -> Cow<'_, str> {
    match (object.name().or(object.apgcode()), object.period()) {
        (Some(name), _) => name.into(),
        (None, Some(period)) if period > 1 => format!("period {period}").into(),
        (None, _) => object.kind().to_string().into(),
    }
}
