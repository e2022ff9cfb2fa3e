use std::collections::BTreeSet;

use super::*;
use crate::base::genome::Genome;
use crate::base::grid::Grid;

/// Heights from a function of the position.
struct Formula(Lattice, fn(Point) -> f32);

impl Heightfield for Formula {
    fn lattice(&self) -> Lattice {
        self.0
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        self.1(self.0.point(column, row))
    }
}

fn rough(at: Point) -> f32 {
    Genome::from_name("rough").at(at.x.to_bits()).at(at.z.to_bits()).between(-50.0, 50.0) as f32
}

/// 20 by 10 cells of 10 m, in chunks of 8.
fn small(formula: fn(Point) -> f32) -> (Tiling, Formula) {
    let lattice = Lattice::covering(200.0, 100.0, 21, false);
    (Tiling { lattice, size: 8 }, Formula(lattice, formula))
}

fn standing_at(x: f64, z: f64) -> Viewer {
    Viewer { focus: Point::new(x, z), eye: Point::new(x, z), altitude: 2.0 }
}

#[test]
fn vertices_are_the_samples_and_partial_chunks_end_at_the_edge() {
    let (tiling, field) = small(rough);
    let mut seen = BTreeSet::new();
    for id in tiling.around(Point::default(), f64::INFINITY) {
        let mesh = Mesh::new(&field, tiling, id, 0);
        assert_eq!(
            (tiling.mesh_size(id, 0), tiling.mesh_bytes(id, 0)),
            (
                (mesh.positions.len(), mesh.indices.len()),
                12 * (mesh.positions.capacity() + mesh.normals.capacity())
                    + 4 * mesh.indices.capacity()
            )
        );
        let [(west, east), (north, south)] = tiling.samples(id);
        for &[x, y, z] in &mesh.positions[..(east - west + 1) * (south - north + 1)] {
            assert_eq!(y, rough(Point::new(x.into(), z.into())));
            seen.insert((x as u32, z as u32));
        }
    }
    assert_eq!((tiling.counts(), seen.len(), seen.last()), ([3, 2], 21 * 11, Some(&(200, 100))));
}

#[test]
fn a_known_slope_has_exact_normals_up_to_its_edges() {
    let (tiling, field) = small(|at| 0.75 * at.x as f32);
    let meshes =
        tiling.around(Point::default(), f64::INFINITY).map(|id| Mesh::new(&field, tiling, id, 1));
    assert!(meshes.flat_map(|mesh| mesh.normals).all(|normal| normal == [-0.6, 0.8, 0.0]));
    assert_eq!(field.normal_at(Point::new(200.0, 33.0)), Some([-0.6, 0.8, 0.0]));
}

#[test]
fn heights_are_bilinear_between_samples_and_none_outside() {
    let field = Sampled {
        heights: Grid::from_values(
            crate::base::grid::Shape::flat(2, 2),
            vec![0.0, 10.0, 20.0, 70.0],
        ),
        cell: 4.0,
    };
    let at = |x, z| field.height_at(Point::new(x, z));
    assert_eq!([at(2.0, 0.0), at(1.0, 2.0), at(4.0, 4.0)], [Some(5.0), Some(17.5), Some(70.0)]);
    assert_eq!([at(-0.01, 0.0), at(0.0, 4.01), at(f64::NAN, 0.0)], [None; 3]);
    assert_eq!(Resampled(&field, Lattice::covering(4.0, 4.0, 5, false)).sample(1, 2), 17.5);
}

/// The lowest and the highest that a mesh's upright triangles reach, where x is 80 m and at this z.
fn wall_at(mesh: &Mesh, z: f32) -> (f32, f32) {
    let triangles = mesh
        .indices
        .chunks(3)
        .map(|corners| [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]));
    let edges = triangles
        .filter(|corners| corners.iter().all(|at| at[0] == 80.0))
        .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    let crossings = edges
        .filter(|(a, b)| (a[2] < z) != (b[2] < z))
        .map(|(a, b)| a[1] + (b[1] - a[1]) * (z - a[2]) / (b[2] - a[2]));
    crossings.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), y| (low.min(y), high.max(y)))
}

#[test]
fn the_edge_between_any_two_levels_is_closed_and_lit_alike() {
    let (tiling, field) = small(rough);
    for (row, ours, theirs) in
        (0..2).flat_map(|row| (0..4).flat_map(move |a| (0..4).map(move |b| (row, a, b))))
    {
        let [west, east] = [(0, ours), (1, theirs)]
            .map(|(column, level)| Mesh::new(&field, tiling, ChunkId { column, row }, level));
        let [north, south] = <[usize; 2]>::from(tiling.samples(ChunkId { column: 0, row })[1])
            .map(|row| (row as f64 * tiling.lattice.cell) as u8);
        for z in (north..south).map(|metres| f32::from(metres) + 0.5) {
            let (a, b) = (wall_at(&west, z), wall_at(&east, z));
            assert!(
                a.0 <= b.1 + 1e-4 && b.0 <= a.1 + 1e-4,
                "levels {ours} and {theirs} part at {z}"
            );
        }
        let shared = |at: &[f32; 3]| east.positions.iter().position(|other| other == at);
        let pairs = west
            .positions
            .iter()
            .zip(&west.normals)
            .filter(|(at, _)| at[1] == rough(Point::new(at[0].into(), at[2].into())));
        let alike: Vec<bool> =
            pairs.filter_map(|(at, normal)| Some(*normal == east.normals[shared(at)?])).collect();
        assert!(alike.len() >= 2 && !alike.contains(&false));
    }
}

#[test]
fn every_level_spans_the_same_ground_and_faces_up() {
    let (tiling, field) = small(rough);
    for level in 0..=3 {
        let mesh = Mesh::new(&field, tiling, ChunkId { column: 0, row: 0 }, level);
        let area = |corners: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]);
            ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0
        };
        assert_eq!(mesh.indices.chunks(3).map(area).sum::<f32>(), 80.0 * 80.0);
    }
}

#[test]
fn a_flight_holds_the_right_chunks_and_dithering_changes_nothing() {
    let tiling = Tiling { lattice: Lattice::covering(2000.0, 2000.0, 2001, false), size: 64 };
    for bytes in [usize::MAX, 6 << 20, 15_000] {
        let mut window = Window::new(tiling, Reach { view_distance: 500.0, bytes });
        let mut held = std::collections::BTreeMap::new();
        let mut unloads = 0;
        for x in (0..2000).step_by(16).map(f64::from) {
            let changes = window.follow(standing_at(x, 0.4 * x));
            unloads += changes.unload.iter().filter_map(|(id, _)| held.remove(id)).count();
            held.extend(changes.load);
            assert!(
                held.iter().map(|(&id, &level)| tiling.mesh_bytes(id, level)).sum::<usize>()
                    <= bytes
            );
            for id in tiling.around(Point::default(), f64::INFINITY) {
                let distance = tiling.distance(id, Point::new(x, 0.4 * x));
                let sure = if bytes > 15_000 { 500.0 } else { 50.0 };
                assert!(
                    if held.contains_key(&id) { distance <= 575.0 } else { distance > sure },
                    "{id:?} at {distance}"
                );
            }
            let mut copy = window.clone();
            let mut dither = || [1.0, -1.0].map(|step| copy.follow(standing_at(x + step, 0.4 * x)));
            dither();
            dither();
            assert_eq!(
                dither(),
                [(); 2].map(|()| in_range::Changes::default()),
                "at {x} under {bytes}"
            );
        }
        assert!(unloads > 100);
    }
}

#[test]
fn squares_cover_the_map_once_and_are_finest_by_the_eye() {
    let tree = Quadtree { map: Lattice::covering(40_960.0, 30_000.0, 4097, false), size: 64 };
    for (most, eye) in [
        (1, Point::new(0.0, 0.0)),
        (120, Point::new(900.0, 29_000.0)),
        (400, Point::new(20_000.0, 11_111.0)),
    ] {
        let gap = |quad: Quad| {
            let [from, to] = tree.corners(quad);
            (Point::new(eye.x.clamp(from.x, to.x), eye.z.clamp(from.z, to.z)) - eye).length()
        };
        let quads = tree.cover(most, |quad| Some(8.0 * tree.side(quad) / (gap(quad) + 2.0)));
        let area = |&quad: &Quad| {
            let [from, to] = tree.corners(quad);
            (to.x - from.x) * (to.z - from.z)
        };
        assert!(quads.len() <= most && quads.len() + 3 >= most);
        assert_eq!(quads.iter().map(area).sum::<f64>(), 40_960.0 * 30_000.0);
        assert!(most == 1 || quads.iter().all(|&quad| gap(quad) > 0.0 || tree.side(quad) == 20.0));
    }
}
