//! What a game waits for when it calls the library.

use std::hint::black_box;

use landwright::{Chunk, Region, World};

use crate::{quantile, row, time};

const SEEDS: u64 = 21;
/// Positions along each side of the map that are asked about.
const SIDE: usize = 500;

pub fn run() {
    let times = Vec::from_iter((0..SEEDS).map(|seed| {
        time(|| {
            let mut region = Region::sample("skirmish").unwrap();
            region.set_genome(seed).unwrap();
            region.compile().unwrap()
        })
    }));
    let [median, slowest] = [0.5, 1.0].map(|share| quantile(share, times.clone()));
    row("a fair skirmish world", format!("{median:.0} ms, and at most {slowest:.0} ms"));

    let world = Region::sample("vale").unwrap().compile().unwrap();
    let millions_a_second = |count: usize, milliseconds: f64| {
        format!("{:.2} million a second", count as f64 / milliseconds / 1e3)
    };
    for threads in [1, 2] {
        let taken = time(|| {
            std::thread::scope(|scope| {
                for _ in 0..threads {
                    scope.spawn(|| ask_all_over(&world));
                }
            })
        });
        let name = format!("heights of vale, one at a time, {threads} asking");
        row(&name, millions_a_second(threads * SIDE * SIDE, taken));
    }
    let taken = time(|| world.heights([1000.0, 1000.0], 1.0, [2048, 2048]).unwrap());
    row("heights of vale, 2048² at once", millions_a_second(2048 * 2048, taken));

    let chunks = world.chunks(1.0).unwrap();
    let mesh = |column| time(|| chunks.mesh(Chunk { column, row: 40, level: 0 }).unwrap());
    row("a mesh of 64 m at 1 m", format!("{:.1} ms", quantile(0.5, (10..55).map(mesh))));
}

fn ask_all_over(world: &World) {
    let [width, depth] = world.size().map(|side| side / SIDE as f64);
    for number in 0..SIDE * SIDE {
        black_box(world.height((number % SIDE) as f64 * width, (number / SIDE) as f64 * depth));
    }
}
