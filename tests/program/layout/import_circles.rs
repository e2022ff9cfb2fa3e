//! No folder of the source imports, however indirectly, from something beside it that imports from it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::files_in;

/// In these, single files and the module's own `mod.rs` may not be in a circle either.
const STRICT: [&str; 3] = ["ui", "terrain", "paint"];

/// A module or an item, from the root of the crate.
type ItemPath = Vec<String>;

/// The code of each module, without comments and tests.
struct Source(BTreeMap<ItemPath, String>);

/// The paths of a `use` tree, such as `a::{b, c::d}`, and what follows the tree.
fn expand<'a>(prefix: &[String], tree: &'a str, found: &mut Vec<ItemPath>) -> &'a str {
    let tree = tree.trim_start();
    if let Some(mut rest) = tree.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = expand(prefix, rest, found);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let end = tree.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (name, rest) = tree.split_at(end.unwrap_or(tree.len()));
    let mut path = prefix.to_vec();
    match name {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" | "" => {}
        _ => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => expand(&path, rest, found),
        None => {
            found.push(path);
            rest
        }
    }
}

impl Source {
    fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut modules = BTreeMap::new();
        for (path, text) in files {
            let Some(name) = path.strip_suffix(".rs").filter(|_| !path.contains("tests")) else {
                continue;
            };
            let module = name.trim_end_matches("/mod").split('/').map(str::to_owned).collect();
            let code = text.split("\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            modules.insert(module, code.join("\n"));
        }
        Self(modules)
    }

    /// What a module names outside itself and, with `use`, below itself. Re-exports are listed apart.
    fn names(&self, module: &[String]) -> (Vec<ItemPath>, Vec<ItemPath>) {
        let mut used = Vec::new();
        let mut exported = Vec::new();
        for statement in self.0[module].split_inclusive(';').map(str::trim_start) {
            let is_public = statement.starts_with("pub");
            match statement.split_once("use ").filter(|(before, _)| !before.contains(['{', '='])) {
                Some((_, tree)) if is_public => _ = expand(module, tree, &mut exported),
                Some((_, tree)) => _ = expand(module, tree, &mut used),
                None => {
                    let mut rest = statement;
                    while let Some(at) =
                        ["crate::", "super::"].iter().filter_map(|start| rest.find(start)).min()
                    {
                        rest = expand(module, &rest[at..], &mut used);
                    }
                }
            }
        }
        (used, exported)
    }

    /// Follows re-exports, to the module in which an item is written.
    fn home_of(&self, item: &[String]) -> ItemPath {
        let depth = (0..=item.len()).rfind(|&depth| self.0.contains_key(&item[..depth]));
        let (module, rest) = item.split_at(depth.unwrap_or(0));
        let Some(name) = rest.first().filter(|_| !module.is_empty()) else {
            return module.to_vec();
        };
        let (used, exported) = self.names(module);
        match exported.iter().chain(&used).find(|path| path.last() == Some(name) && *path != item) {
            Some(origin) => self.home_of(origin),
            None => module.to_vec(),
        }
    }

    fn is_folder(&self, module: &[String]) -> bool {
        self.0.keys().any(|other| other.len() > module.len() && other.starts_with(module))
    }

    /// For each thing in a folder, the others there that it imports from.
    fn imports_within(&self, folder: &[String]) -> BTreeMap<ItemPath, BTreeSet<ItemPath>> {
        let part_of = |module: &[String]| module[..module.len().min(folder.len() + 1)].to_vec();
        let mut imports: BTreeMap<ItemPath, BTreeSet<ItemPath>> = BTreeMap::new();
        for module in self.0.keys().filter(|module| module.starts_with(folder)) {
            for item in self.names(module).0 {
                let home = self.home_of(&item);
                if home.starts_with(folder) && part_of(&home) != part_of(module) {
                    imports.entry(part_of(module)).or_default().insert(part_of(&home));
                }
            }
        }
        imports
    }

    /// Each as `a -> b -> a`.
    fn circles(&self) -> BTreeSet<String> {
        let mut circles = BTreeSet::new();
        for folder in self.0.keys().filter(|module| self.is_folder(module)) {
            let is_strict = STRICT.contains(&&*folder.join("/"));
            let mut imports = self.imports_within(folder);
            if !is_strict {
                imports.remove(folder);
            }
            for start in imports.keys().filter(|part| is_strict || self.is_folder(part)) {
                if let Some(circle) = way_back(start, &imports) {
                    circles.insert(
                        Vec::from_iter(circle.iter().map(|part| part.join("/"))).join(" -> "),
                    );
                }
            }
        }
        circles
    }
}

/// The shortest chain of imports from `start` to itself.
fn way_back<'a>(
    start: &'a ItemPath,
    imports: &'a BTreeMap<ItemPath, BTreeSet<ItemPath>>,
) -> Option<Vec<&'a ItemPath>> {
    let mut seen = BTreeSet::new();
    let mut chains = std::collections::VecDeque::from([vec![start]]);
    while let Some(chain) = chains.pop_front() {
        for next in imports.get(chain[chain.len() - 1]).into_iter().flatten() {
            let longer = [&chain[..], &[next]].concat();
            if next == start {
                return Some(longer);
            }
            if seen.insert(next) {
                chains.push_back(longer);
            }
        }
    }
    None
}

#[test]
fn no_folder_is_in_a_circle_of_imports() {
    let files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let source = Source::new(
        files.into_iter().map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())),
    );
    assert!(source.imports_within(&["ui".to_owned()]).len() > 8);
    let circles = source.circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circles = |back: &str| {
        let files = [
            ("ui/mod.rs", "mod maps;\nmod state;\npub(crate) use maps::Map;"),
            ("ui/maps/mod.rs", "mod legend;"),
            ("ui/maps/legend.rs", "use crate::ui::state::Selection;"),
            ("ui/state/mod.rs", "mod selection;\npub use selection::Selection;"),
            ("ui/state/selection.rs", back),
        ];
        Source::new(files.map(|(path, text)| (path.to_owned(), text.to_owned()))).circles()
    };
    assert!(circles("// See crate::ui::maps.\nuse crate::base::Point;").is_empty());
    for back in [
        "use crate::ui::maps::Map;",
        "use crate::{base::Point, ui::{\n    maps::{self},\n}};",
        "use super::super::maps;",
        "use crate::ui::Map;",
        "fn draw() { crate::ui::maps::legend::show(); }",
    ] {
        assert!(circles(back).contains("ui/maps -> ui/state -> ui/maps"), "{back}");
    }
}
