//! Lines up three versions of a sequence.

use similar::{MergeResolution, TextMerge};

pub(super) enum Stretch<'a, T> {
    /// At most one side has changed it, and this is the result.
    Agreed(&'a [T]),
    Disputed {
        base: &'a [T],
        mine: &'a [T],
        theirs: &'a [T],
    },
}

/// The crate merges lines, so each item is given to it as the one line that `line` makes of it.
pub(super) fn stretches<'a, T>(
    [base, mine, theirs]: [&'a [T]; 3],
    line: impl Fn(&T) -> String,
) -> Vec<Stretch<'a, T>> {
    let [base_text, my_text, their_text] = [base, mine, theirs]
        .map(|items| String::from_iter(items.iter().map(|item| line(item) + "\n")));
    let merge = TextMerge::from_lines(&*base_text, &*my_text, &*their_text);
    let mut found = Vec::new();
    for region in merge.regions() {
        let base = &base[region.base_range()];
        let mine = &mine[region.ours_range()];
        let theirs = &theirs[region.theirs_range()];
        found.push(match region.resolution() {
            MergeResolution::Conflict => Stretch::Disputed { base, mine, theirs },
            MergeResolution::Theirs => Stretch::Agreed(theirs),
            _ => Stretch::Agreed(mine),
        });
    }
    found
}
