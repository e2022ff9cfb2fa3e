//! A compiled world as a game holds it, and what is known of it as a whole.

use std::fmt;
use std::sync::Arc;

use rayon::ThreadPool;

use super::{Board, Diagnostic, Error, Grade};
use crate::base::later::Later;
use crate::base::lattice::Lattice;
use crate::base::shapes::ShapeIndex;
use crate::compile::{self, Outcome};
use crate::sprite::SpriteSet;

/// A compiled region. It never changes, its clones share it, and any number of threads may use it at once.
///
/// A question about a position off the map gives `None`. A wrapped world has no east or west edge.
#[derive(Clone)]
pub struct World(pub(super) Arc<Contents>);

pub(super) struct Contents {
    pub compiled: Arc<compile::World>,
    pub is_bare: bool,
    /// None where the work may use every core.
    threads: Option<ThreadPool>,
    diagnostics: Vec<Diagnostic>,
    fingerprint: Later<String>,
    pub grade: Later<Grade>,
    pub board: Later<Option<Board>>,
    pub sprites: Later<Result<SpriteSet, Error>>,
    /// The centres of the places, in their order.
    pub centres: Later<ShapeIndex>,
}

/// One entry of the region's `expect` list, as tested on a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expectation<'a> {
    /// What is expected, in words.
    pub text: &'a str,
    /// The figure that was found. It is infinite where a start has none.
    pub actual: f64,
    /// Whether it holds.
    pub passed: bool,
    /// If it does not, why, with each start's figure where it compares them.
    pub failure: Option<&'a str>,
}

impl World {
    pub(super) fn new(
        outcome: Outcome,
        is_bare: bool,
        threads: Option<ThreadPool>,
    ) -> Result<Self, Error> {
        let Some(compiled) = outcome.world else {
            return Err(Error::invalid(&outcome.diagnostics));
        };
        Ok(Self(Arc::new(Contents {
            compiled,
            is_bare,
            threads,
            diagnostics: outcome.diagnostics.iter().map(Diagnostic::new).collect(),
            fingerprint: Later::default(),
            grade: Later::default(),
            board: Later::default(),
            sprites: Later::default(),
            centres: Later::default(),
        })))
    }

    pub(crate) fn compiled(&self) -> &compile::World {
        &self.0.compiled
    }

    pub(super) fn map(&self) -> Lattice {
        self.compiled().ground.lattice()
    }

    /// Keeps parallel work to the threads that the compile was given.
    pub(super) fn on_its_threads<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0.threads {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// The region's `meta.name`.
    pub fn name(&self) -> &str {
        &self.compiled().region().meta.name
    }

    /// The hash that `landwright check` prints. Two players who have the same one have the same world.
    pub fn fingerprint(&self) -> &str {
        self.0.fingerprint.get_or_make(|| self.on_its_threads(|| self.compiled().fingerprint()))
    }

    /// The metres from west to east, and from north to south.
    pub fn size(&self) -> [f64; 2] {
        [self.map().width(), self.map().depth()]
    }

    /// The warnings and notices of its compile.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    /// Those that are enabled, in the order of the file.
    pub fn expectations(&self) -> impl Iterator<Item = Expectation<'_>> {
        self.compiled().expectations.iter().map(|tested| Expectation {
            text: &tested.expectation,
            actual: tested.actual,
            passed: tested.passed,
            failure: tested.failure.as_ref().map(|failure| failure.message.as_str()),
        })
    }

    /// Whether every expectation holds.
    pub fn passes(&self) -> bool {
        self.compiled().passes()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("World").field(&self.name()).finish()
    }
}
