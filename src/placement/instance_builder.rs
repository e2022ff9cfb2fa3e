//! Gives an instance its size, and turns it the way that its pattern says.

use super::instance::{Instance, along, outline};
use super::scene::Scene;
use crate::base::geometry::{Footprint, Outline, Point};
use crate::spec::{Facing, Geometry, Water, Word};
use crate::terrain::{Cover, Ground};

/// What all of a pattern's instances are made from.
pub(super) struct InstanceBuilder<'a> {
    scene: &'a Scene,
    geometry: Geometry,
    facing: Option<Facing>,
}

impl<'a> InstanceBuilder<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, geometry: scene.pattern.geometry(), facing: scene.pattern.facing() }
    }

    /// An instance at `at`, with index 0. Its looks are drawn from `site`, not from its index, so it
    /// keeps them when it is pinned, moved or renumbered.
    pub fn build(&self, at: Point, site: Point, parent: Option<&Instance>) -> Instance {
        self.stood(self.without_height(at, site, parent))
    }

    /// With the height of the ground under it, which takes longer to find than all the rest.
    pub fn stood(&self, instance: Instance) -> Instance {
        Instance { height: self.scene.ground.standing_height(instance.at()), ..instance }
    }

    pub fn without_height(&self, at: Point, site: Point, parent: Option<&Instance>) -> Instance {
        let Self { scene, geometry, facing } = *self;
        let Scene { pattern, genome, .. } = scene;
        let lattice = scene.ground.lattice();
        let chance = genome.at(site.x.to_bits()).at(site.z.to_bits());
        let draw = |number: u64| chance.at(number).unit();
        let [size, turn, yaw, scale] = [draw(0), draw(1), draw(2), draw(3)];
        let outline = outline(geometry, size);
        let heading = match facing {
            Some(facing) => {
                let toward = self.direction(facing, at, outline, parent);
                if toward.length() > 1e-9 { toward.yaw() } else { 360.0 * turn }
            }
            None => 0.0,
        };
        let instance = Instance {
            index: 0,
            footprint: Footprint { outline, ..Footprint::point(at) },
            height: 0.0,
            yaw: 0.0,
            scale: along(pattern.scale.unwrap_or_default(), 1.0, scale),
            sample: lattice.nearest(at),
            parent: parent.map(|parent| parent.index),
            pinned: false,
        };
        instance.turned(heading + along(pattern.yaw.unwrap_or_default(), 0.0, yaw))
    }

    /// The way that an instance should face; zero if that is left to chance.
    fn direction(
        &self,
        facing: Facing,
        at: Point,
        outline: Outline,
        parent: Option<&Instance>,
    ) -> Point {
        let ground = &self.scene.ground;
        match facing {
            Facing::Random => Point::default(),
            // Its slot turns it afterwards.
            Facing::Line => Point::toward(0.0),
            Facing::Water => toward_water(at, outline, ground),
            Facing::Uphill => uphill(at, outline, ground),
            Facing::Downhill => uphill(at, outline, ground) * -1.0,
            Facing::Parent => {
                let anchor = || self.scene.anchor_site().map(|(centre, _)| centre);
                match parent.map(Instance::at).or_else(anchor) {
                    Some(target) => ground.lattice().offset(at, target),
                    None => Point::default(),
                }
            }
        }
    }
}

/// The sum of `pull` over rings about as large as the shape, so that small wiggles do not turn it.
fn resultant(at: Point, outline: Outline, ground: &Ground, pull: impl Fn(usize) -> f32) -> Point {
    const SPOKES: u32 = 16;
    /// As shares of the reach.
    const RINGS: [f64; 3] = [0.35, 0.7, 1.0];
    let lattice = ground.lattice();
    let reach = outline.outer_radius().max(3.0 * lattice.cell);
    let mut sum = Point::default();
    for number in 0..SPOKES {
        let spoke = Point::toward(360.0 * f64::from(number) / f64::from(SPOKES));
        let pull_at = |ring: &f64| pull(lattice.nearest(at + spoke * (ring * reach)));
        let along: f32 = RINGS.iter().map(pull_at).sum();
        sum = sum + spoke * f64::from(along);
    }
    sum
}

fn uphill(at: Point, outline: Outline, ground: &Ground) -> Point {
    let height = &ground.relief().height;
    let here = ground.lattice().nearest(at);
    resultant(at, outline, ground, |sample| height[sample] - height[here])
}

/// Square to the shore for an instance on it, else toward the nearest water.
fn toward_water(at: Point, outline: Outline, ground: &Ground) -> Point {
    let drainage = ground.drainage();
    let here = ground.lattice().nearest(at);
    if drainage.is_shore(here) {
        return resultant(at, outline, ground, |sample| {
            f32::from(drainage.cover[sample] == Cover::Sea)
        });
    }
    let fields = Water::ALL.iter().map(|&water| drainage.cells_to(water));
    match fields.filter(|cells| cells[here].is_finite()).min_by(|a, b| a[here].total_cmp(&b[here]))
    {
        Some(cells) => {
            let (column, row) = cells.shape().column_row(here);
            let (east, south) = cells.gradient(column, row);
            Point::new(east.into(), south.into()) * -1.0
        }
        None => Point::default(),
    }
}
