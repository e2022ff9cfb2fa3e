//! Makes a fair four-player map from a seed, and prints its starts.
//!
//! `cargo run --release --no-default-features --example fair_map -- 42`

use landwright::Region;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = match std::env::args().nth(1) {
        Some(typed) => typed.parse().map_err(|_| format!("`{typed}` is not a whole number"))?,
        None => 1,
    };
    let mut region = Region::sample("skirmish")?;
    region.set_genome(seed)?;
    let world = region.compile()?;

    // The compile tries up to `meta.attempts` maps, and gives an unfair one only if all of them fail.
    if let Some(failure) = world.expectations().find_map(|expectation| expectation.failure) {
        return Err(failure.into());
    }
    println!("map {}", world.fingerprint());
    let mines = world.find("rich_gold")?;
    for start in world.find("start")? {
        let [x, _, z] = start.position;
        let tile = world.tile_at(x, z).ok_or("the region has no board")?;
        let walks = mines.iter().filter_map(|mine| {
            world.way_overland([x, z], [mine.position[0], mine.position[2]], 25.0)
        });
        let shortest = walks.map(|walk| walk.length).fold(f64::INFINITY, f64::min);
        println!(
            "{} is on tile {}, {} in {}, {shortest:.0} m on foot from rich gold",
            start.address(),
            tile.column,
            tile.row,
            tile.biome
        );
    }
    Ok(())
}
