//! Runs one stage, unless its result is in the cache.
//!
//! A stage is a plain function of its inputs, and its key is the hash of those inputs. A plain function
//! captures nothing, so a stage cannot read anything that its key leaves out. The exceptions are inputs that are
//! keyed by their shapes alone, so that an edit which moves nothing goes no further: `Laid::by_roads`,
//! `Laid::by_network` and `Placed::by_instances`.

use serde::{Serialize, Serializer};

use super::cache::Cache;
use super::previews::StandIns;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::{ContentKey, Keyed};
use crate::base::files::Progress;
use crate::spec::Edition;

pub(super) struct Stages<'a> {
    pub cache: &'a mut Cache,
    /// It is in every key.
    pub edition: Edition,
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn Progress,
    /// Some only while a preview is made.
    pub stand_ins: Option<StandIns<'a>>,
}

/// Something that a stage is handed, and that cannot change its result. It is left out of the key.
pub(super) struct Unkeyed<T>(pub T);

impl<T> Serialize for Unkeyed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }
}

type StageFn<Inputs, T> = fn(Inputs, &Cancel) -> Result<T, Cancelled>;

impl Stages<'_> {
    fn key(&self, name: &str, inputs: &impl Serialize) -> ContentKey {
        ContentKey::of(&(self.edition, name, inputs))
    }

    pub fn has_result(&self, name: &str, inputs: impl Serialize) -> bool {
        self.cache.holds(self.key(name, &inputs))
    }

    /// What a preview shows in place of a result that is not in the cache.
    pub fn stand_in<T>(
        &self,
        name: &str,
        inputs: impl Serialize,
        pick: impl FnOnce(&StandIns) -> Option<T>,
    ) -> Option<T> {
        self.stand_ins.as_ref().filter(|_| !self.has_result(name, inputs)).and_then(pick)
    }

    /// The result takes about `bytes` of memory. The name is shown as progress, and in the timings.
    pub fn run<Inputs: Serialize, T: Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        bytes: usize,
        inputs: Inputs,
        stage: StageFn<Inputs, T>,
    ) -> Result<Keyed<T>, Cancelled> {
        self.cancel.check()?;
        let key = self.key(name, &inputs);
        let result = self.cache.get_or_make(key, bytes, || {
            self.progress.begin(name);
            stage(inputs, self.cancel)
        })?;
        Ok(Keyed::new(key, result))
    }

    /// As [`Self::run`], for a small result whose time counts toward the stage before. Scripts read the
    /// names in the timings, so those stay as they are.
    pub fn run_unannounced<Inputs: Serialize, T: Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        inputs: Inputs,
        stage: StageFn<Inputs, T>,
    ) -> Result<Keyed<T>, Cancelled> {
        self.run_quietly(name, 0, inputs, stage)
    }

    /// The same, for a result of some size.
    pub fn run_quietly<Inputs: Serialize, T: Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        bytes: usize,
        inputs: Inputs,
        stage: StageFn<Inputs, T>,
    ) -> Result<Keyed<T>, Cancelled> {
        let Self { cache, edition, cancel, .. } = self;
        Stages { cache, edition: *edition, cancel, progress: &mut (), stand_ins: None }
            .run(name, bytes, inputs, stage)
    }
}
