//! Results by the hash of what they were made from.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::content::ContentKey;

/// Beyond this, results that the last compile did not use are dropped, oldest first.
const BUDGET: usize = 384 << 20;
/// The least that a result is charged, which bounds their number.
const OVERHEAD: usize = 32 << 10;

#[derive(Clone)]
struct Held {
    result: Arc<dyn Any + Send + Sync>,
    bytes: usize,
    last_used: u64,
    /// The last compile that made a world used it.
    is_current: bool,
}

#[derive(Clone, Default)]
pub(super) struct Cache {
    held: BTreeMap<ContentKey, Held>,
    compiles: u64,
    /// How many results have had to be made.
    pub misses: u64,
}

impl Cache {
    pub fn get_or_make<T: Send + Sync + 'static, E>(
        &mut self,
        key: ContentKey,
        bytes: usize,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let found = self.held.get(&key).and_then(|held| held.result.clone().downcast().ok());
        self.misses += u64::from(found.is_none());
        let result = found.map_or_else(|| make().map(Arc::new), Ok)?;
        let is_current = self.held.get(&key).is_some_and(|held| held.is_current);
        let bytes = bytes + OVERHEAD;
        let held = Held { result: result.clone(), bytes, last_used: self.compiles, is_current };
        self.held.insert(key, held);
        Ok(result)
    }

    pub fn holds(&self, key: ContentKey) -> bool {
        self.held.contains_key(&key)
    }

    /// Only what the compile under way has used.
    pub fn in_use(&self) -> Self {
        let used = self.held.iter().filter(|(_, held)| held.last_used == self.compiles);
        Self {
            held: used
                .map(|(&key, held)| (key, Held { is_current: true, ..held.clone() }))
                .collect(),
            compiles: self.compiles + 1,
            misses: 0,
        }
    }

    /// Ends a compile. What it used is kept whatever its size, since the next edit will need it.
    /// One that ended early did not reach every stage, so what the last world used is kept as well.
    pub fn trim(&mut self, made_a_world: bool) {
        if made_a_world {
            for held in self.held.values_mut() {
                held.is_current = held.last_used == self.compiles;
            }
        }
        let mut by_age: Vec<_> =
            self.held.iter().map(|(&key, held)| (held.last_used, key, held.bytes)).collect();
        by_age.sort_unstable();
        let mut total = 0;
        for (last_used, key, bytes) in by_age.into_iter().rev() {
            total += bytes;
            if total > BUDGET && last_used < self.compiles && !self.held[&key].is_current {
                self.held.remove(&key);
            }
        }
        self.compiles += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_results_make_way_and_the_latest_stay() {
        let mut cache = Cache::default();
        let mut was_made = |input: u32| {
            let mut made = false;
            let make = || Ok::<_, ()>(std::mem::replace(&mut made, true));
            cache.get_or_make(ContentKey::default().and(&input), BUDGET / 3, make).unwrap();
            cache.trim(true);
            made
        };
        assert_eq!([1, 2, 1, 3, 1, 2].map(&mut was_made), [true, true, false, true, false, true]);
    }

    #[test]
    fn a_compile_that_ends_early_keeps_the_stages_that_it_did_not_reach() {
        let mut cache = Cache::default();
        let key = |input: u32| ContentKey::default().and(&input);
        let mut compile = |inputs: &[u32], made_a_world: bool| {
            for &input in inputs {
                cache.get_or_make(key(input), BUDGET, || Ok::<_, ()>(input)).unwrap();
            }
            cache.trim(made_a_world);
            Vec::from_iter((1..=5).filter(|&input| cache.holds(key(input))))
        };
        assert_eq!(compile(&[1, 2, 3], true), [1, 2, 3]);
        assert_eq!(compile(&[1, 4], false), [1, 2, 3, 4]);
        assert_eq!(compile(&[], false), [1, 2, 3]);
        assert_eq!(compile(&[1, 5], true), [1, 5]);
    }
}
