//! Copies an entry from one file into another as it is written, with its comments.

use super::file::YamlFile;
use super::splice::Text;
use super::tree::Node;

/// `target` with the text of the member at `from` in `source`, in the place of its own member at `to`.
/// Both keys are dotted. None if the text would not mean the same there, as when it has an alias.
pub(crate) fn transplant(
    source: &YamlFile,
    from: &str,
    target: &YamlFile,
    to: &str,
) -> Option<YamlFile> {
    let (source_tree, target_tree) = (source.tree().ok()?, target.tree().ok()?);
    let (holder, position) = holder_of(source_tree, from)?;
    let (new_holder, new_position) = holder_of(target_tree, to)?;
    if new_holder.is_flow() {
        return None;
    }
    let lines = Text(source.text()).member_lines(holder, position)?;
    let splice = Text(target.text()).replace_member(new_holder, new_position, &lines)?;
    let mut text = target.text().to_owned();
    text.replace_range(splice.0, &splice.1);
    let edited = target.with_text(text);
    let is_faithful =
        edited.tree().ok()?.find(to)?.to_written() == source_tree.find(from)?.to_written();
    is_faithful.then_some(edited)
}

/// The collection that holds a key's last step, and that step's position among its written members.
fn holder_of<'a>(tree: &'a Node, key: &str) -> Option<(&'a Node, usize)> {
    let (holder, last) = key.rsplit_once('.')?;
    let holder = tree.find(holder).filter(|holder| holder.alias.is_none())?;
    if !holder.is_map() {
        return Some((holder, holder.position(last)?));
    }
    let mut written = holder.entries().iter().filter(|entry| !entry.inherited);
    Some((holder, written.position(|entry| entry.key == last)?))
}

/// The comments of a text, near enough: all that follows a `#` which starts a line or follows a space.
pub(crate) fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let start = if line.starts_with('#') { 0 } else { line.find(" #")? };
        Some(line[start..].trim())
    })
}
