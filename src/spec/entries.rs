//! Lists the entries of a region's tree.

use crate::yaml::Node;

/// The key of every layer, course, field, anchor, pattern, route, biome, material and rule for those.
pub(super) fn entry_keys(tree: &Node) -> Vec<String> {
    let keys_in = |list: &str| -> Vec<String> {
        let items = tree.find(list).map_or(&[][..], Node::items);
        items.iter().filter_map(|item| Some(format!("{list}.{}", item.id()?))).collect()
    };
    let mut keys = keys_in("anchors");
    let nested: Vec<String> = keys.iter().map(|anchor| format!("{anchor}.features")).collect();
    let others = [
        "terrain.layers",
        "terrain.finish",
        "water.courses",
        "fields",
        "features",
        "routes",
        "biomes.types",
        "biomes.rules",
        "materials.types",
        "materials.rules",
    ];
    keys.extend(nested.iter().map(String::as_str).chain(others).flat_map(keys_in));
    keys
}
