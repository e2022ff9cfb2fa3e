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
    let shares = Vec::from_iter(biomes.iter().map(|biome| biome.0));
    Grade::new(
        &ReliefMeasurements::measure(&ground, true),
        BiomeShares { shares: Some(&shares), colors: Some(biomes) },
        None,
    )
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
    let readings = ReliefMeasurements::measure(&ground, false);
    let bare = Grade::new(&readings, BiomeShares::default(), None);
    let skipped: Vec<_> =
        bare.axes.iter().filter(|axis| axis.skipped).map(|axis| axis.score).collect();
    assert_eq!((bare.verdict, skipped), (Verdict::Good, vec![0.5; 3]));
    assert_eq!(bare.layer_verdict.values[4], 0b011_1000 << 16);

    let waiving = crate::spec::tests::region(
        "meta: {name: t}\nterrain: {}\ngrade: {waive: [biome_diversity, palette_richness]}",
    );
    let plain = [(1.0, Color::WHITE)];
    assert_eq!(
        Grade::new(
            &readings,
            BiomeShares { shares: Some(&[1.0]), colors: Some(&plain) },
            Some(&waiving)
        )
        .verdict,
        Verdict::Good
    );
}

#[test]
fn flat_smooth_middling_pancake_and_spiked_worlds_fail_on_their_own_axes() {
    let flat = graded(|_, _, _| 400.0, &varied());
    for axis in [Axis::RangeUsage, Axis::LocalContrast, Axis::HorizonVariation] {
        assert_crummy(&flat, axis);
    }
    assert_crummy(
        &graded(|_, x, z| if (x, z) == (99, 99) { 900.0 } else { 100.0 }, &varied()),
        Axis::RangeUsage,
    );

    let blurred = relief(HILLS).height.blurred(22.0);
    let (low, high) = blurred.extent();
    let smooth =
        graded(|_, x, z| 1.0 + 800.0 * (blurred.row(z)[x] - low) / (high - low), &varied());
    assert_crummy(&smooth, Axis::LocalContrast);
    assert!(smooth.axes[Axis::RangeUsage as usize].score >= GOOD);

    let (low, high) = relief(HILLS).extent;
    let middling = graded(
        |height, x, z| low + 0.2 * (high - low) + 0.45 * (unchanged(height, x, z) - low),
        &varied(),
    );
    assert_eq!(
        (middling.axes[Axis::SignaturePeakCount as usize].score, middling.weakest().unwrap().id),
        (0.0, Axis::SignaturePeakCount)
    );

    let mut pancake = relief(&HILLS.replace("12000", "900000"));
    (pancake.budget.min, pancake.budget.max) = pancake.extent;
    let pancake =
        Grade::new(&ReliefMeasurements::measure(&pancake, true), BiomeShares::default(), None);
    assert_crummy(&pancake, Axis::HorizonVariation);
    assert_eq!(pancake.axes.iter().filter(|axis| axis.score < CRUMMY).count(), 1);
}

#[test]
fn tiles_of_any_period_are_found_on_a_slope_too() {
    for (period, slope) in [3, 7, 16, 37, 64, 101, 127, 128]
        .into_iter()
        .flat_map(|period| [(period, 0.0), (period, 3.0)])
    {
        let tiled = graded(
            |height, x, z| unchanged(height, 50 + x % period, 50 + z % period) + slope * x as f32,
            &varied(),
        );
        assert_crummy(&tiled, Axis::SpatialNonRepetition);
        let line = &tiled.axes[Axis::SpatialNonRepetition as usize].evidence.line;
        let cells = (line[1] - line[0]).length() * 256.0 / 12_000.0;
        assert!(
            ![64, 101].contains(&period) || (cells / period as f64 - 1.0).abs() < 0.03,
            "{period}: {cells}"
        );
    }
}
