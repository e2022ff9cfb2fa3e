use super::*;
use crate::base::grid::Grid;

fn slope() -> (Tiling, Grid<f32>) {
    let lattice = Lattice::covering(200.0, 100.0, 21, false);
    (Tiling { lattice, size: 8 }, Grid::from_fn(lattice.shape, |column, _| 7.5 * column as f32))
}

#[test]
fn vertices_are_the_samples_and_partial_chunks_end_at_the_edge() {
    let (tiling, height) = slope();
    assert_eq!(tiling.chunks().count(), 3 * 2);
    let corner = Mesh::new(&height, tiling, ChunkId { column: 2, row: 1 }, 0);
    assert_eq!(
        (corner.positions[0], corner.positions[14]),
        ([160.0, 120.0, 80.0], [200.0, 150.0, 100.0])
    );
    assert!(corner.normals.iter().all(|&normal| normal == [-0.6, 0.8, 0.0]));
}

#[test]
fn every_level_spans_the_same_ground_and_faces_up() {
    let (tiling, height) = slope();
    for level in 0..=3 {
        let mesh = Mesh::new(&height, tiling, ChunkId { column: 0, row: 0 }, level);
        let area = |corners: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]);
            ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2.0
        };
        assert_eq!(mesh.indices.chunks(3).map(area).sum::<f32>(), 80.0 * 80.0);
    }
}

#[test]
fn the_window_follows_the_viewer_without_thrashing() {
    let mut window = Window::new(slope().0, Some(30.0));
    let mut loaded_at = |x: f64| {
        window.follow(Point::new(x, 0.0), Point::new(x, 0.0), 2.0);
        window.levels().keys().map(|id| id.column).collect::<Vec<_>>()
    };
    assert_eq!(loaded_at(49.0), [0]);
    assert_eq!(loaded_at(51.0), [0, 1]);
    assert_eq!(loaded_at(49.0), [0, 1]);
    assert_eq!(loaded_at(199.0), [2]);
}
