//! What is compared between two worlds, whether compiled or stored in a bundle.

use std::collections::BTreeMap;
use std::io;

use serde_json::{Value, json};

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::bundle::{HEIGHTS, Stored, snapshot};
use crate::compile::World;
use crate::raster::{RasterError, decode_picture};

/// An anchor's id, or a pattern's id and an instance's index.
pub(super) type Name = (String, Option<u32>);

pub(crate) struct Digest {
    pub(super) fingerprint: String,
    pub(super) lattice: Lattice,
    pub(super) heights: Grid<f32>,
    /// Positions in `biome_ids`.
    pub(super) biomes: Grid<u8>,
    pub(super) biome_ids: Vec<String>,
    /// Each with its place, and whatever else can change about it.
    pub(super) things: BTreeMap<Name, (Point, String)>,
    pub(super) scores: Vec<f64>,
}

fn details(yaw: f64, scale: f64, snapshot: Option<&Value>) -> String {
    let kept = snapshot.map(|snapshot| {
        ["feature_type", "geometry", "influence", "properties"].map(|key| &snapshot[key])
    });
    // As text, which takes a tenth of the memory. The order of keys means nothing.
    let mut details = json!([yaw, scale, kept]);
    details.sort_all_objects();
    details.to_string()
}

impl Digest {
    pub fn of(world: &World) -> Self {
        let anchors = world.sites().map(|(anchor, site)| {
            ((anchor.id.clone(), None), (site.at, json!(site.radius).to_string()))
        });
        let instances = world.patterns().flat_map(|(pattern, placed)| {
            placed.instances.iter().map(move |one| {
                let snapshot = (!pattern.exports_table()).then(|| snapshot(world, pattern, one));
                (
                    (pattern.id.clone(), Some(one.index as u32)),
                    (one.at(), details(one.yaw, one.scale, snapshot.as_ref())),
                )
            })
        });
        Self {
            fingerprint: world.fingerprint(),
            lattice: world.ground.lattice(),
            heights: world.ground.relief().height.clone(),
            biomes: world.ground.biomes.index.clone(),
            biome_ids: world.region().biomes.types.iter().map(|biome| biome.id.clone()).collect(),
            things: anchors.chain(instances).collect(),
            scores: world.grade.axes.iter().map(|axis| axis.score).collect(),
        }
    }

    /// From the stored fields and features, with nothing compiled.
    pub fn read(bundle: &Stored) -> io::Result<Self> {
        let lattice = bundle.lattice();
        let manifest = &bundle.manifest;
        let anchor = |written: &Value| {
            let position = |axis: &str| written["location"]["position"][axis].as_f64();
            Some((
                (written["id"].as_str()?.to_owned(), None),
                (Point::new(position("x")?, position("z")?), written["radius"].to_string()),
            ))
        };
        let (anchors, grade): (Vec<Value>, Value) =
            (bundle.json("anchors.json")?, bundle.json("grade.json")?);
        let instances = bundle.features()?.into_iter().map(|one| {
            let snapshot = one.snapshot.and_then(|text| serde_json::from_str(&text).ok());
            (
                (manifest.patterns[one.pattern].id.clone(), Some(one.index)),
                (one.at, details(one.yaw, one.scale, snapshot.as_ref())),
            )
        });
        let open = lattice.shape.unwrapped();
        let fits = |width: u32, height: u32| {
            (width as usize, height as usize) == (open.columns, open.rows)
        };
        let misfit = || RasterError::new("it is not the size of the grid", "");
        let picture = decode_picture(&bundle.read("fields/biome.png")?, |width, height| {
            fits(width, height).then_some(()).ok_or_else(misfit)
        });
        let picture = picture
            .map_err(|error| {
                io::Error::other(format!("`fields/biome.png` is damaged: {}", error.cause))
            })?
            .into_luma8();
        Ok(Self {
            fingerprint: manifest.fingerprint.clone(),
            heights: bundle.floats(HEIGHTS)?,
            biomes: Grid::from_fn(lattice.shape, |column, row| {
                picture[(column as u32, row as u32)][0]
            }),
            biome_ids: manifest.biomes.iter().map(|biome| biome.id.clone()).collect(),
            things: anchors.iter().filter_map(anchor).chain(instances).collect(),
            scores: grade["axes"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|axis| axis["score"].as_f64())
                .collect(),
            lattice,
        })
    }
}
