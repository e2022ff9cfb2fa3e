//! Content keys: a hash that stands for a value, so that large values are quick to compare.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

/// A hash of a value, or of everything that the value was made from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct ContentKey(u128);

impl ContentKey {
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes)[..16].iter().fold(0, |key, &byte| key << 8 | u128::from(byte)))
    }

    pub fn of(input: &(impl Serialize + ?Sized)) -> Self {
        Self::of_bytes(&serde_json::to_vec(input).expect("what is keyed is plain data"))
    }

    /// This key with one more input.
    pub fn and(self, input: &(impl Serialize + ?Sized)) -> Self {
        Self::of(&(self, input))
    }
}

/// A shared value with its content key. It compares and serialises as that key alone.
#[derive(Debug, Default)]
pub(crate) struct Keyed<T> {
    key: ContentKey,
    value: Arc<T>,
}

impl<T> Keyed<T> {
    pub fn new(key: ContentKey, value: impl Into<Arc<T>>) -> Self {
        Self { key, value: value.into() }
    }

    /// Not a method, so that it cannot hide a `key` of the value's own.
    pub fn key_of(this: &Self) -> ContentKey {
        this.key
    }

    pub fn shared(this: &Self) -> &Arc<T> {
        &this.value
    }
}

impl<T, E: Clone> Keyed<Result<Arc<T>, E>> {
    pub fn transpose(&self) -> Result<Keyed<T>, E> {
        let value = Result::clone(&self.value)?;
        Ok(Keyed { key: self.key, value })
    }
}

impl<T> Clone for Keyed<T> {
    fn clone(&self) -> Self {
        Self { key: self.key, value: self.value.clone() }
    }
}

impl<T> Deref for Keyed<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> PartialEq for Keyed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<T> Serialize for Keyed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key.serialize(serializer)
    }
}
