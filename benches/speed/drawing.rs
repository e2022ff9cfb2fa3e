//! One picture of the 3D pane in its usual size. It needs a display, such as Xvfb.

use landwright::bench::time_drawing;

use crate::{Sample, landwright, milliseconds, quantile, row};

pub fn run() {
    let bare = Sample::new("pictou");
    let removed = landwright("set", bare.folder())
        .args(["features=", "routes=", "expect=", "anchors=", "viewpoints=[]"])
        .output()
        .unwrap();
    assert!(removed.status.success(), "{}", String::from_utf8_lossy(&removed.stderr));
    let vale = Sample::new("vale");
    let forest = ["features.pine.thin=", "features.pine.density=9500"];
    assert!(landwright("set", vale.folder()).args(forest).output().unwrap().status.success());

    let all = time_drawing(&[bare.folder(), vale.folder()]);
    let median =
        |position: usize| quantile(0.5, all[position].frames.iter().copied().map(milliseconds));
    row("driver", all.first().map_or("none, since there is no display", |first| &first.driver));
    for (position, times) in all.iter().enumerate() {
        let ratio = median(position) / median(0);
        row(
            &times.view,
            format!(
                "{:.0} ms, {ratio:.2} times the first; {} models",
                median(position),
                times.models
            ),
        );
    }
}
