//! Walks the road from the town of `vale` to its castle, and streams the chunks on the way.
//!
//! `cargo run --release --no-default-features --example walk_vale`

use std::collections::HashMap;

use landwright::Region;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = Region::sample("vale")?.compile()?;
    let whereabouts = |name: &str| -> Result<[f64; 2], Box<dyn std::error::Error>> {
        let [x, _, z] = world.find(name)?.first().ok_or(format!("there is no {name}"))?.position;
        Ok([x, z])
    };
    let road = world
        .way_by_road(whereabouts("town")?, whereabouts("castle")?, 200.0)
        .ok_or("no road joins the town to the castle")?;
    println!("It is {:.0} m to the castle.", road.length);

    let mut chunks = world.chunks(1.0)?;
    chunks.set_view(300.0, 64 << 20)?;
    // A game would hold each chunk's mesh and models here.
    let mut held = HashMap::new();
    for &[x, y, z] in road.points.iter().step_by(100) {
        let changes = chunks.move_viewer([x, y + 1.8, z])?;
        for chunk in changes.unload {
            held.remove(&(chunk.column, chunk.row));
        }
        for chunk in changes.load {
            let triangles = chunks.mesh(chunk)?.indices.len() / 3;
            held.insert((chunk.column, chunk.row), (triangles, chunks.places(chunk)?.len()));
        }
        let triangles: usize = held.values().map(|(triangles, _)| triangles).sum();
        let places: usize = held.values().map(|(_, places)| places).sum();
        println!(
            "[{x:.0}, {z:.0}] in {}: {} chunks, {triangles} triangles, {places} places",
            world.biome(x, z).unwrap_or("nothing"),
            held.len()
        );
    }
    Ok(())
}
