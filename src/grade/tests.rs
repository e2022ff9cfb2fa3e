use super::*;
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::terrain::tests::relief;

const HILLS: &str = "size: 12000, resolution: 257, sea_level: -1, erosion: {}, layers: [{id: a, kind: noise, style: ridged, amplitude: 900}]";

fn varied() -> Vec<(f32, Color)> {
    [0xcc3333, 0xcccc33, 0x33cc33, 0x33cccc, 0x3333cc].map(|rgb| (0.2, Color::hex(rgb))).to_vec()
}

/// Eroded hills that fill their budget, with their heights then changed by `change`.
fn graded(
    change: impl Fn(&Grid<f32>, usize, usize) -> f32 + Sync,
    biomes: &[(f32, Color)],
) -> Grade {
    let mut ground = relief(HILLS);
    (ground.budget.min, ground.budget.max) = ground.extent;
    ground.height =
        Grid::from_fn(ground.lattice.shape, |column, row| change(&ground.height, column, row));
    Grade::new(&ReliefReadings::measure(&ground, true), Some(biomes), &[])
}

fn unchanged(height: &Grid<f32>, column: usize, row: usize) -> f32 {
    height.row(row)[column]
}

#[track_caller]
fn assert_crummy(grade: &Grade, axis: Axis) {
    assert!(grade.axes[axis as usize].score < CRUMMY, "{:?}", grade.axes[axis as usize]);
    assert_eq!(grade.verdict, Verdict::Crummy);
}

#[test]
fn eroded_hills_are_good() {
    let grade = graded(unchanged, &varied());
    assert_eq!(grade.verdict, Verdict::Good, "{:#?}", grade.axes);
}

#[test]
fn each_dull_world_fails_on_its_own_axis() {
    let low = graded(|height, x, z| 400.0 + 0.02 * unchanged(height, x, z), &varied());
    for axis in
        [Axis::RangeUsage, Axis::LocalContrast, Axis::SignaturePeakCount, Axis::HorizonVariation]
    {
        assert_crummy(&low, axis);
    }
    let noise = |x: usize, z: usize| {
        900.0 * Genome::from_name("static").at((x * 999 + z) as u64).unit() as f32
    };
    assert_crummy(&graded(|_, x, z| noise(x, z), &varied()), Axis::LocalContrast);
    assert_crummy(
        &graded(|height, x, z| unchanged(height, x % 64, z % 64), &varied()),
        Axis::SpatialNonRepetition,
    );
    assert_crummy(&graded(unchanged, &[(1.0, Color::hex(0x33cc33))]), Axis::BiomeDiversity);
    let greens =
        [0x114411, 0x226622, 0x338833, 0x55aa55, 0x88dd88].map(|rgb| (0.2, Color::hex(rgb)));
    assert_crummy(&graded(unchanged, &greens), Axis::PaletteRichness);
    assert_crummy(&graded(|_, _, _| -50.0, &varied()), Axis::RangeUsage);
}

#[test]
fn skipped_and_waived_axes_leave_the_verdict_alone() {
    let mut ground = relief(HILLS);
    (ground.budget.min, ground.budget.max) = ground.extent;
    let readings = ReliefReadings::measure(&ground, false);
    let bare = Grade::new(&readings, None, &[]);
    let skipped: Vec<_> =
        bare.axes.iter().filter(|axis| axis.skipped).map(|axis| axis.score).collect();
    assert_eq!((bare.verdict, skipped), (Verdict::Good, vec![0.5; 3]));
    assert_eq!(bare.layer_verdict.values[4], 0b011_1000 << 16);

    let plain = [(1.0, Color::WHITE)];
    assert_eq!(
        Grade::new(&readings, Some(&plain), &[Axis::BiomeDiversity, Axis::PaletteRichness]).verdict,
        Verdict::Good
    );
}
