//! Writes a bundle's files as streams, and remembers the hash of each for the manifest.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};
use sha2::{Digest, Sha256};

use crate::base::cancel::Cancel;
use crate::base::files::FileSink;
use crate::base::words::hex;

pub(crate) fn hash(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

/// Passes bytes on, and hashes them.
pub(crate) struct Hashing<W> {
    out: W,
    hasher: Sha256,
}

impl<W> Hashing<W> {
    pub fn new(out: W) -> Self {
        Self { out, hasher: Sha256::new() }
    }

    pub fn finish(self) -> String {
        hex(&self.hasher.finalize())
    }
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A JSON array whose items are made one at a time as it is written.
pub(super) struct Items<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Items<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub(super) struct Writer<'a> {
    pub sink: &'a mut dyn FileSink,
    pub cancel: &'a Cancel,
    pub hashes: BTreeMap<String, String>,
}

impl Writer<'_> {
    pub fn stream(
        &mut self,
        path: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.cancel.check().map_err(io::Error::other)?;
        let mut file = BufWriter::with_capacity(1 << 16, Hashing::new(self.sink.create(path)?));
        fill(&mut file)?;
        self.hashes.insert(path.to_owned(), file.into_inner()?.finish());
        Ok(())
    }

    pub fn bytes(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.stream(path, |file| file.write_all(bytes))
    }

    pub fn json(&mut self, path: &str, value: &impl Serialize) -> io::Result<()> {
        self.stream(path, |file| {
            serde_json::to_writer_pretty(&mut *file, value)?;
            writeln!(file)
        })
    }
}
