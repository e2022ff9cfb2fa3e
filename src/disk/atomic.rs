//! Replacing a file so that it is never seen, or left, half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{DiskError, parent_of};

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    replace(path, |file| file.write_all(bytes))
        .map_err(|error| DiskError::new("write", path, &error))
}

/// Makes the folder for `target`, clears away what a killed write of it left there, and returns how the
/// names of its drafts begin. A draft that is in use is locked.
pub(super) fn prepare(target: &Path) -> io::Result<String> {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!(".{}.landwright-", &name[..name.floor_char_boundary(100)]);
    fs::create_dir_all(parent_of(target))?;
    let drafts = fs::read_dir(parent_of(target))
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(&prefix));
    for path in drafts
        .map(|entry| entry.path())
        .filter(|path| File::open(path).is_ok_and(|draft| draft.try_lock().is_ok()))
    {
        let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    }
    Ok(prefix)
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
    let prefix = prepare(&target)?;
    // Created as any new file is, since a temporary file's own permissions are private.
    let mut draft = tempfile::Builder::new()
        .prefix(&prefix)
        .make_in(parent_of(&target), |path| File::create_new(path))?;
    let _ = draft.as_file().try_lock();
    let result = fill(draft.as_file_mut())?;
    permissions
        .into_iter()
        .try_for_each(|permissions| draft.as_file().set_permissions(permissions))?;
    draft.as_file().sync_all()?;
    let _ = draft.as_file().unlock();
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
