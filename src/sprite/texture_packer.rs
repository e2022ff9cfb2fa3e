//! An atlas's index in TexturePacker's "JSON (Hash)" format, which Phaser, PixiJS and the engines' importers read.

use serde_json::{Map, Value, json};

use super::{Atlas, MIDDLE, file_stem};

/// The name of the file, which lies beside `atlas.png`.
pub(crate) const TEXTURE_PACKER: &str = "atlas.texturepacker.json";

impl Atlas {
    /// A sprite's first frame has its name, and the others are `<name>/1` and so on.
    pub fn for_texture_packer(&self) -> Value {
        let mut frames = Map::new();
        let mut animations = Map::new();
        for sprite in self.index["sprites"].as_array().into_iter().flatten() {
            let [group, id] = ["group", "id"].map(|key| sprite[key].as_str().unwrap_or_default());
            let name = format!("{group}/{}", file_stem(id));
            let only = vec![json!([sprite["x"], sprite["y"]])];
            let mut names = Vec::new();
            for (number, corner) in sprite["frames"].as_array().unwrap_or(&only).iter().enumerate()
            {
                let own_name = if number == 0 { name.clone() } else { format!("{name}/{number}") };
                frames.insert(own_name.clone(), frame(sprite, corner));
                names.push(own_name);
            }
            if names.len() > 1 {
                animations.insert(name, names.into());
            }
        }
        json!({
            "frames": frames,
            "animations": animations,
            "meta": {
                "app": "landwright", "version": "1.0", "image": "atlas.png", "format": "RGBA8888",
                "size": {"w": self.sheet.width(), "h": self.sheet.height()}, "scale": "1",
            },
        })
    }
}

fn frame(sprite: &Value, corner: &Value) -> Value {
    let [width, height] = ["width", "height"].map(|key| &sprite[key]);
    let [x, y] = [0, 1].map(|axis| sprite["pivot"][axis].as_f64().unwrap_or(MIDDLE[axis]));
    let pivot = json!({"x": x, "y": y});
    json!({
        "frame": {"x": corner[0], "y": corner[1], "w": width, "h": height},
        "rotated": false,
        "trimmed": false,
        "spriteSourceSize": {"x": 0, "y": 0, "w": width, "h": height},
        "sourceSize": {"w": width, "h": height},
        // PixiJS reads `anchor`, and the others `pivot`.
        "pivot": pivot,
        "anchor": pivot,
    })
}
