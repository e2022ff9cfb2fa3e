use clap::ValueEnum;

use super::*;
use crate::disk::Sample;
use crate::grade::Verdict;
use crate::spec::Edit;
use crate::terrain::Cover;

fn compiled(sample: Sample, resolution: Option<usize>) -> Outcome {
    let resized = resolution.map(|samples| {
        Edit::set("terrain.resolution", samples).apply_to_text("", sample.text(), &sample).unwrap()
    });
    Compiler::default().outcome(&request(resized.as_deref().unwrap_or(sample.text()), sample)).0
}

#[test]
fn the_samples_have_no_problems_and_grade_good() {
    for &sample in Sample::value_variants() {
        let outcome = compiled(sample, None);
        assert_eq!(outcome.diagnostics, [], "{sample:?}");
        let world = outcome.world.unwrap();
        assert!(world.expectations.iter().all(|tested| tested.passed), "{sample:?}");
        assert_eq!(world.grade().verdict, Verdict::Good, "{sample:?}");
        assert_eq!(
            world.ground.drainage().cover.values().contains(&Cover::Sea),
            ![Sample::Highlands, Sample::Canyon].contains(&sample)
        );
        if sample == Sample::Planet {
            let biomes = world.ground.biomes.ranked();
            assert_eq!(
                biomes
                    .iter()
                    .filter(|(biome, share)| biome.id != "volcanic" && *share > 0.005)
                    .count(),
                10,
                "{biomes:?}"
            );
        }
    }
}

#[test]
fn no_axis_of_a_sample_moves_with_the_resolution() {
    for &sample in Sample::value_variants() {
        let [coarse, fine] = [257, 1025]
            .map(|samples| compiled(sample, Some(samples)).world.unwrap().grade().clone());
        for (a, b) in coarse.axes.iter().zip(&fine.axes) {
            assert!((a.score - b.score).abs() <= 0.1, "{sample:?}: {} and {}", a.hint, b.hint);
        }
    }
}

#[test]
fn a_sample_is_the_same_place_at_every_resolution() {
    for sample in [Sample::Pictou, Sample::Highlands] {
        let [coarse, middle, fine] =
            [257, 513, 1025].map(|samples| compiled(sample, Some(samples)).world.unwrap());
        for other in [coarse, fine] {
            let lattice = middle.ground.lattice();
            let ours = middle.ground.drainage();
            let theirs = other.ground.drainage();
            let there = |index| other.ground.lattice().nearest(lattice.point_of(index));
            let share = |of: &mut dyn Iterator<Item = bool>| {
                let (held, all) = of.fold((0.0, 0.0), |(held, all), holds| {
                    (held + f64::from(u8::from(holds)), all + 1.0)
                });
                held / all
            };
            let same_side = |index| {
                (ours.cover[index] == Cover::Sea) == (theirs.cover[there(index)] == Cover::Sea)
            };
            let coast = share(&mut (0..lattice.shape.len()).map(same_side));
            assert!(coast > 0.99, "{sample:?}: the coast agrees on {coast}");

            let summit = |world: &World| world.anchors[0].clone().unwrap();
            let here = summit(&middle);
            let yonder = summit(&other);
            assert!(
                lattice.distance(here.at, yonder.at) < 0.01 * lattice.width(),
                "{sample:?}: {here:?} and {yonder:?}"
            );
            assert!(
                (here.height / yonder.height - 1.0).abs() < 0.03,
                "{sample:?}: {here:?} and {yonder:?}"
            );

            let is_main = |&index: &usize| {
                ours.cover[index] == Cover::River
                    && ours.drained[index] as usize > lattice.shape.len() / 60
            };
            let to_river = |index| {
                f64::from(theirs.cells_to(crate::spec::Water::River)[there(index)])
                    * theirs.lattice.cell
            };
            let valleys = share(
                &mut (0..lattice.shape.len())
                    .filter(is_main)
                    .map(|index| to_river(index) < 0.01 * lattice.width()),
            );
            assert!(valleys > 0.9, "{sample:?}: {valleys} of the main rivers are in place");
        }
    }
}
