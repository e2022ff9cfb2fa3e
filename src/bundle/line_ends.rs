//! Git turns LF into CRLF and back in any file that it takes for text, which changes nothing in it.

use super::hash;
use crate::base::files::extension;
use crate::raster::HEADERLESS;

/// The same text with LF alone. None for a file whose every byte counts.
fn with_lf(path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    if bytes.contains(&0) || HEADERLESS.contains(&&*extension(path)) {
        return None;
    }
    let is_kept = |&at: &usize| !bytes[at..].starts_with(b"\r\n");
    Some((0..bytes.len()).filter(is_kept).map(|at| bytes[at]).collect())
}

fn with_crlf(lf: &[u8]) -> Vec<u8> {
    lf.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

/// The hashes that a text file would have with LF and with CRLF.
pub(super) fn hashes(path: &str, bytes: &[u8]) -> Option<[String; 2]> {
    let lf = with_lf(path, bytes)?;
    Some([hash(&lf), hash(&with_crlf(&lf))])
}

/// The hash with LF of a file that has both kinds of line end, which git does not bring back.
pub(super) fn hash_if_mixed(path: &str, bytes: &[u8]) -> Option<String> {
    let lf = with_lf(path, bytes)?;
    let is_mixed = lf != bytes && with_crlf(&lf) != bytes;
    if is_mixed { Some(hash(&lf)) } else { None }
}
