//! Whole commands, from the start of the process to its end. Each figure is the median of its runs.

use std::process::Command;

use crate::unit::shown;
use crate::{Sample, landwright, quantile, row, time};

fn median(runs: usize, mut command: impl FnMut(usize) -> Command) -> String {
    let run = |run| {
        let mut command = command(run);
        time(|| assert!(command.output().unwrap().status.success()))
    };
    shown(quantile(0.5, (0..runs).map(run)))
}

pub fn run() {
    let pictou = Sample::new("pictou");
    row("check pictou", median(9, |_| landwright("check", pictou.folder())));
    let export = |sample: &Sample, run: usize| {
        let mut export = landwright("export", sample.folder());
        export.arg("--out").arg(sample.folder().join(format!("bundle-{run}")));
        export
    };
    row("export pictou", median(5, |run| export(&pictou, run)));

    let vale = Sample::new("vale");
    row("check vale", median(5, |_| landwright("check", vale.folder())));
    let to_unreal = |run| {
        let mut export = export(&vale, run);
        export.args(["--target", "unreal:4033"]);
        export
    };
    row("export vale to Unreal at 4033²", median(3, to_unreal));
}
