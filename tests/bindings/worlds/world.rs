//! Prints what every other language's program must print. It is built in a crate of its own.

use std::ops::ControlFlow;

use landwright::{Error, Region};

fn milli(value: impl Into<f64>) -> i64 {
    (value.into() * 1000.0).floor() as i64
}

fn main() -> Result<(), Error> {
    let mut region = Region::sample("skirmish")?;
    region.set_genome(7)?;
    region.add_file("more.yml", std::fs::read("more.yml").unwrap());
    region.set("include", "[more.yml]")?;
    region.set("features.food.use", "haunted")?;
    region.set("routes", "[{id: lane, connect: [start]}]")?;
    let world = region.compile()?;
    println!("{}", world.fingerprint());
    let passed = world.expectations().filter(|tested| tested.passed).count();
    println!("{} {passed} {}", world.name(), world.places().count());

    let starts = world.find("start")?;
    let [x, y, z] = starts[0].position;
    let there = [starts[1].position[0], starts[1].position[2]];
    println!("{} {} {}", starts[0].address(), milli(y), milli(world.height(x, z).unwrap()));
    let mill = world.find("food")?[0];
    println!("{} {}", mill.parent().unwrap().address(), mill.properties());
    println!(
        "{} {} {} {}",
        world.biome(x, z).unwrap(),
        world.material(x, z).unwrap(),
        world.cost(x, z).unwrap(),
        milli(world.normal(x, z).unwrap()[2])
    );
    println!(
        "{} {} {}",
        milli(world.field("slope")?.at(x, z).unwrap()),
        world.trait_field("mood")?.text_at(mill.position[0], mill.position[2]).unwrap(),
        milli(world.heights([x, z], 2.0, [3, 2])?[5])
    );
    println!(
        "{} {} {}",
        world.near(x, z, 500.0).len(),
        milli(world.way_by_road([x, z], there, 99.0).unwrap().length),
        milli(world.way_overland([x, z], there, 25.0).unwrap().length)
    );
    let board = world.board().unwrap();
    println!("{} {} {}", board.rows, board.tiles.len(), world.tile_at(x, z).unwrap().column);
    let sum: u32 = world.sprite("units/scout", 16)?.into_iter().map(u32::from).sum();
    println!("{sum} {} {}", world.grade().verdict, world.grade().axes[1].name);

    let mut chunks = world.chunks(2.0)?;
    chunks.set_view(300.0, 1 << 24)?;
    let load = chunks.move_viewer([x, y, z])?.load;
    let mesh = chunks.mesh(load[0])?;
    let places = chunks.places(load[0])?.len();
    println!("{} {} {} {places}", load.len(), mesh.indices.len(), milli(mesh.positions[1][1]));

    let bare = Region::from_heights(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], 3, 10.0)?.compile()?;
    println!("{}", milli(bare.size()[0]));
    let bad = Region::from_text("meta: {name: bad}\nterain: {}")?.compile();
    let Err(Error::Invalid(diagnostics)) = bad else { panic!("it compiled") };
    println!("{} {}", diagnostics[0].line, diagnostics[0].message);

    assert_eq!(world.height(-1.0, 0.0), None);
    assert!(matches!(Region::open("gone.yml"), Err(Error::Unreadable(_))));
    assert_eq!(region.compile_with(1, |_| ControlFlow::Break(())).unwrap_err(), Error::Cancelled);
    Ok(())
}
