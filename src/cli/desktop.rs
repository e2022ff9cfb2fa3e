//! `landwright desktop`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Context, Failure, Finding, report};
use crate::disk::{DiskError, check_free_for, write_atomically};

const ENTRY: &str = include_str!("../../resources/desktop/landwright.desktop");
const ICON: &str = include_str!("../../resources/desktop/landwright.svg");

pub(super) fn run(context: &Context) -> Result<Finding, Failure> {
    let refusal = |why: &str| Failure::Other(format!("cannot add a menu entry: {why}"));
    if cfg!(any(windows, target_os = "macos")) {
        return Err(refusal("this system has no freedesktop menu"));
    }
    let data = data_folder().ok_or_else(|| refusal("there is no home folder"))?;
    // A menu seldom has the shell's PATH, so the entry names this very program.
    let program = std::env::current_exe()
        .ok()
        .and_then(|path| path.into_os_string().into_string().ok())
        .ok_or_else(|| refusal("the program's own path is unknown"))?;
    let entry = data.join("applications/landwright.desktop");
    let icon = data.join("icons/hicolor/scalable/apps/landwright.svg");
    check_free_for(&icon, ICON.as_bytes())?;
    if entry.symlink_metadata().is_ok() && !is_as_written(&entry) {
        return Err(DiskError::not_ours(&entry).into());
    }
    write_atomically(&icon, ICON.as_bytes())?;
    let text = ENTRY.replace("Exec=landwright", &format!("Exec={}", quoted(&program)));
    write_atomically(&entry, text.as_bytes())?;
    if context.json {
        report::json(&json!({"entry": entry.to_string_lossy(), "icon": icon.to_string_lossy()}))
    } else {
        report::line(&format!("Wrote {} and {}.", entry.display(), icon.display()))
    }
    Ok(Finding::Passed)
}

/// The user's data folder, as freedesktop defines it.
fn data_folder() -> Option<PathBuf> {
    if let Some(stated) = std::env::var_os("XDG_DATA_HOME")
        && Path::new(&stated).is_absolute()
    {
        return Some(stated.into());
    }
    Some(std::env::home_dir()?.join(".local/share"))
}

/// Whether an entry is the one that this command writes, for the program at any path.
fn is_as_written(entry: &Path) -> bool {
    let is_unchanged = |(own, found): (&str, &str)| {
        let is_our_command = found.starts_with("Exec=\"") && found.ends_with("\" %f");
        own == found || (own.starts_with("Exec=") && is_our_command)
    };
    let Ok(text) = std::fs::read_to_string(entry) else { return false };
    text.lines().count() == ENTRY.lines().count()
        && ENTRY.lines().zip(text.lines()).all(is_unchanged)
}

/// One argument of `Exec`, which is unescaped twice: as a value, and then as a command line.
fn quoted(argument: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' => r"\\\\".to_owned(),
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '%' => "%%".to_owned(),
        '\n' => r"\n".to_owned(),
        '\r' => r"\r".to_owned(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", argument.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_stays_one_argument() {
        assert_eq!(
            super::quoted("/my games/$5 \"off\" 100%\n"),
            r#""/my games/\\$5 \\"off\\" 100%%\n""#
        );
    }
}
