//! Replacing a file so that it is never seen, or left, half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempDir;

use super::{DiskError, parent_of};

/// The most bytes of a file's name that go into a hidden name. File systems allow about 255 in all.
const LONGEST_NAME: usize = 100;

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    replace(path, |file| file.write_all(bytes))
        .map_err(|error| DiskError::new("write", path, &error))
}

/// A hidden name beside `target`, of a length that any file system takes.
pub(super) fn hidden_name(target: &Path, ending: &str) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!(".{}.{ending}", &name[..name.floor_char_boundary(LONGEST_NAME)])
}

/// Makes the folder for `target`, clears away what a killed write of it left there, and returns how the
/// names of its drafts begin.
fn prepare(target: &Path) -> io::Result<String> {
    let prefix = hidden_name(target, "landwright-");
    fs::create_dir_all(parent_of(target))?;
    let Ok(entries) = fs::read_dir(parent_of(target)) else { return Ok(prefix) };
    for entry in entries.flatten() {
        let path = entry.path();
        if entry.file_name().to_string_lossy().starts_with(&prefix) && is_abandoned(&path) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
    Ok(prefix)
}

/// A draft that is in use is locked. Windows cannot open a folder, so a folder's lock is a file in it.
fn is_abandoned(draft: &Path) -> bool {
    let lock = if draft.is_dir() { draft.join(DraftFolder::LOCK) } else { draft.to_owned() };
    match File::open(lock) {
        Ok(lock) => lock.try_lock().is_ok(),
        Err(error) => error.kind() == io::ErrorKind::NotFound,
    }
}

/// A folder in which to make what will replace a folder. It goes when this is dropped.
pub(super) struct DraftFolder {
    // Closed first, since Windows keeps a folder that holds an open file.
    _lock: File,
    folder: TempDir,
}

impl DraftFolder {
    const LOCK: &str = "lock";

    pub fn beside(target: &Path) -> io::Result<Self> {
        let prefix = prepare(target)?;
        let folder = tempfile::Builder::new().prefix(&prefix).tempdir_in(parent_of(target))?;
        let lock = File::create_new(folder.path().join(Self::LOCK))?;
        // A file system with no locks still takes the export.
        let _ = lock.try_lock();
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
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
    // The lock shows that the draft is in use. A file system with no locks still takes the write.
    let _ = draft.as_file().try_lock();
    let result = fill(draft.as_file_mut())?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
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
    fn a_draft_folder_is_cleared_away_only_once_nothing_holds_the_lock_file_in_it() {
        let root = tempfile::tempdir().unwrap();
        let target = root.path().join("bundle");
        let DraftFolder { _lock: lock, folder } = DraftFolder::beside(&target).unwrap();
        let draft = folder.keep();
        prepare(&target).unwrap();
        assert!(draft.join(DraftFolder::LOCK).is_file());
        lock.unlock().unwrap();
        prepare(&target).unwrap();
        assert!(!draft.exists());
    }

    #[test]
    fn a_save_keeps_the_symlink_and_the_permissions() {
        let folder = tempfile::tempdir().unwrap();
        let real = folder.path().join("real");
        let link = folder.path().join("link");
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
