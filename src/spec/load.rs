//! From a region's text to its checked model.

use std::sync::Arc;

use serde_json::Value;

use super::check::check;
use super::inherit::{inherit, inherit_in_library};
use super::keys::REGION;
use super::library::is_library;
use super::model::{Edition, Number, Region};
use super::plantange_v1::{add_default_terrain, set_aside_profile_keys};
use super::read::{PathUse, Reader};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::FileSource;
use crate::base::limits::PATTERNS;
use crate::base::words::grouped;
use crate::yaml::{Content, Node, Span, YamlFile};

/// A region together with where each part of it was written.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub region: Arc<Region>,
    /// The file's tree, with what it inherits from libraries and presets merged in.
    pub tree: Node,
    pub paths: Vec<PathUse>,
    /// The libraries' patterns and the presets.
    pub templates: Vec<String>,
    /// Warnings and notices.
    pub remarks: Vec<Diagnostic>,
}

impl Definition {
    /// The same region, to be made with another of its attempts.
    pub fn at_attempt(self: &Arc<Self>, attempt: u32) -> Arc<Self> {
        let mut definition = self.clone();
        if attempt != self.region.attempt {
            Arc::make_mut(&mut Arc::make_mut(&mut definition).region).attempt = attempt;
        }
        definition
    }
}

/// Reads a region, whose libraries are in `files`.
pub(crate) fn load(file: &YamlFile, files: &dyn FileSource) -> Result<Definition, Vec<Diagnostic>> {
    let mut tree = file.tree()?.clone();
    if is_library(&tree) {
        let error = Diagnostic::error("this file is a library, since `meta` is missing")
            .with_hint("list it under a region's `include`, or give it `meta: {name: ...}` to make it a region");
        return Err(vec![error.at(tree.span.place())]);
    }
    let edition = edition_of(&tree)?;
    refuse_too_many_patterns(&tree)?;
    add_default_terrain(&mut tree, edition);
    let mut remarks = Vec::from_iter(set_aside_profile_keys(&mut tree));
    let mut reader = Reader { edition, ..Reader::default() };
    let templates = inherit(&mut tree, edition, files, &mut reader);
    let Some(mut region) = reader.typed::<Region>(&tree, &REGION) else {
        reader.errors.sort_by_key(|error| (error.place.file != file.path(), error.place.line));
        return Err(reader.errors);
    };
    remarks.append(&mut reader.remarks);
    remarks.extend(check(&mut region, &tree).into_iter().map(|remark| locate(&tree, remark)));
    if remarks.iter().any(Diagnostic::is_error) {
        return Err(remarks);
    }
    Ok(Definition { region: Arc::new(region), tree, paths: reader.paths, templates, remarks })
}

/// A region's or a library's tree with what it inherits, whether or not its values are valid.
pub(crate) fn merged_tree(
    file: &YamlFile,
    files: &dyn FileSource,
) -> Result<Node, Vec<Diagnostic>> {
    let mut tree = file.tree()?.clone();
    if is_library(&tree) {
        inherit_in_library(&mut tree, files, &mut Reader::default());
        return Ok(tree);
    }
    let edition = Edition::of(&tree);
    add_default_terrain(&mut tree, edition);
    inherit(&mut tree, edition, files, &mut Reader::default());
    Ok(tree)
}

/// The paths that a region names, whether or not its other values are valid.
pub(crate) fn named_paths(file: &YamlFile, files: &dyn FileSource) -> Vec<PathUse> {
    let Ok(mut tree) = file.tree().cloned() else { return Vec::new() };
    let edition = Edition::of(&tree);
    let mut reader = Reader { edition, ..Reader::default() };
    add_default_terrain(&mut tree, edition);
    inherit(&mut tree, edition, files, &mut reader);
    reader.value(&tree, &REGION);
    reader.paths
}

/// A newer file's unknown keys are not its fault, so a newer edition is the only error that is given.
fn edition_of(tree: &Node) -> Result<Edition, Vec<Diagnostic>> {
    let Some(node) = tree.get("edition") else { return Ok(Edition::default()) };
    let written = node.text().unwrap_or_default();
    // What is no number is reported later, with the file's other mistakes.
    let Ok(number) = Number::count(1, u32::MAX as usize).parse(written) else {
        return Ok(Edition::default());
    };
    Edition::try_from(number as u32).map_err(|message| {
        vec![Diagnostic::error(message).with_hint("update Landwright").at(node.span.place())]
    })
}

/// They are in many lists, so no one list's limit covers them.
fn refuse_too_many_patterns(tree: &Node) -> Result<(), Vec<Diagnostic>> {
    let anchors = tree.get("anchors").map(Node::items).unwrap_or_default();
    let owners = anchors.iter().chain([tree]);
    let mut patterns = owners.filter_map(|owner| owner.get("features")).flat_map(Node::items);
    let Some(extra) = patterns.nth(PATTERNS) else {
        return Ok(());
    };
    let error =
        Diagnostic::error(format!("a region can have at most {} patterns", grouped(PATTERNS)));
    Err(vec![error.with_hint("split it into several regions").at(extra.span.place())])
}

impl Definition {
    /// Every key with its value, whether that is written, inherited or a default, in one spelling.
    pub fn settings(&self) -> Value {
        let mut reader = Reader { edition: self.region.edition, ..Reader::default() };
        let mut settings = reader.value(&self.tree, &REGION).unwrap_or_default();
        respell_numbers(&mut settings);
        settings
    }

    /// Gives a diagnostic that names a key its place in the text.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        locate(&self.tree, diagnostic)
    }
}

/// Makes `1.0` the same value as `1`.
fn respell_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(respell_numbers),
        Value::Object(keys) => keys.values_mut().for_each(respell_numbers),
        Value::Number(number) => {
            if let Some(float) = number.as_f64().filter(|_| number.is_f64())
                && float as i64 as f64 == float
            {
                *value = (float as i64).into();
            }
        }
        _ => {}
    }
}

/// Where a key, or the nearest thing around it, is written in the region's own file.
pub(crate) fn own_place(tree: &Node, key: &str) -> Option<Place> {
    let place = nearest_span(tree, key).place();
    if place.file == tree.span.source.path { Some(place) } else { None }
}

pub(crate) fn locate(tree: &Node, diagnostic: Diagnostic) -> Diagnostic {
    if diagnostic.place.line > 0 {
        return diagnostic;
    }
    let place = nearest_span(tree, &diagnostic.key).place();
    diagnostic.at(place)
}

/// The span of a key, or of the nearest thing around it that the designer wrote.
fn nearest_span<'a>(tree: &'a Node, key: &str) -> &'a Span {
    let mut node = tree;
    let mut span = &tree.span;
    for step in key.split('.') {
        let (child, own) = match (node.entry(step), node.position(step)) {
            (Some(entry), _) if entry.node.text().is_some() => (&entry.node, &entry.node.span),
            (Some(entry), _) => (&entry.node, &entry.key_span),
            (None, Some(position)) => {
                let item = &node.items()[position];
                let is_map = matches!(item.content, Content::Map(_));
                (item, item.get("id").filter(|_| is_map).map_or(&item.span, |id| &id.span))
            }
            (None, None) => break,
        };
        node = child;
        if !own.source.path.is_empty() {
            span = own;
        }
    }
    span
}
