//! Replacing a file so that it is never seen, or left, half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{DiskError, parent_of};

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    replace(path, |file| file.write_all(bytes))
        .map_err(|error| DiskError::new("write", path, &error))
}

/// Fills a new file beside the old one and renames it into place. A symlink stays a symlink, and
/// the file keeps its permissions.
pub(super) fn replace<T>(
    path: &Path,
    fill: impl FnOnce(&mut File) -> io::Result<T>,
) -> io::Result<T> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&target).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    fs::create_dir_all(parent_of(&target))?;
    // Created as any new file is, since a temporary file's own permissions are private.
    let mut draft = tempfile::Builder::new()
        .prefix(".landwright")
        .make_in(parent_of(&target), |path| File::create_new(path))?;
    let result = fill(draft.as_file_mut())?;
    permissions
        .into_iter()
        .try_for_each(|permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(result)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_save_keeps_the_symlink_and_the_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();

        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);

        assert!(
            replace(&link, |file| file
                .write_all(b"half")
                .and(Err::<(), _>(io::Error::other("full"))))
            .is_err()
        );
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
