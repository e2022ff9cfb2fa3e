//! A value that is made when it is first asked for.

use std::sync::OnceLock;

#[derive(Debug)]
pub(crate) struct Later<T>(OnceLock<T>);

impl<T> Later<T> {
    /// Two threads that ask at once may both make it, and one result is kept. Waiting for the other could
    /// deadlock, since a rayon thread takes up other jobs in the middle of its own.
    #[inline]
    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> &T {
        if let Some(made) = self.0.get() {
            return made;
        }
        let made = make();
        self.0.get_or_init(|| made)
    }
}

impl<T> Default for Later<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> From<T> for Later<T> {
    fn from(made: T) -> Self {
        Self(made.into())
    }
}
