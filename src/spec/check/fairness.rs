//! Checks on the keys that choose sites together, on symmetry, and on `vary`.

use super::Problems;
use crate::base::limits::CHOSEN_TOGETHER;
use crate::base::words::{grouped, suggest};
use crate::spec::model::{Landmark, Pattern, Region, Ring, Walks, Word};

impl Problems {
    /// A name that must stand for places that can be counted.
    pub(super) fn starts(&mut self, region: &Region, key: String, name: &str) {
        if !matches!(region.landmark(name, None), Some(Landmark::Anchor(_) | Landmark::Patterns(_)))
        {
            let anchors = region.anchors.iter().map(|anchor| anchor.id.as_str());
            let patterns = region.patterns.iter().flat_map(|one| [&*one.id, &*one.type_name]);
            let message = format!("no anchor, pattern or type is called `{name}`");
            self.error(key, message, suggest(name, anchors.chain(patterns)));
        }
    }

    pub(super) fn walks(&mut self, region: &Region, walks: &Walks, key: &str) {
        self.starts(region, format!("{key}.of"), &walks.of);
        self.obstacles_of(region, &walks.as_reach(), key);
    }

    pub(super) fn sharing(&mut self, region: &Region, pattern: &Pattern) {
        let key = |name: &str| format!("{}.{name}", pattern.key());
        for (name, is_given) in
            [("arrange", pattern.arrange.is_some()), ("balance", pattern.balance.is_some())]
        {
            if is_given && (pattern.is_scatter() || pattern.along.is_some()) {
                let message = format!("`{name}` chooses the sites of a number of `instances`");
                self.error(key(name), message, "remove it, or `density` and `along`");
            } else if is_given && pattern.count_range().1 > CHOSEN_TOGETHER {
                let message =
                    format!("`{name}` chooses at most {} sites", grouped(CHOSEN_TOGETHER));
                self.error(
                    key("instances"),
                    message,
                    "ask for fewer, or use `spacing` in its place",
                );
            }
        }
        if let Some(balance) = &pattern.balance {
            self.walks(region, &balance.walks, &key("balance"));
            if pattern.arrange.is_some() {
                let hint = "keep one; `spacing` and `where.near` shape a balanced pattern";
                self.error(
                    key("arrange"),
                    "`arrange` and `balance` each choose all the sites",
                    hint,
                );
            }
        }
        if let Some(name) = pattern.ring().and_then(|ring| ring.around.as_ref())
            && !Ring::means_the_centre(name)
        {
            self.starts(region, key("arrange.ring.around"), name);
        }
        if pattern.snaps() && region.board.is_none() {
            self.error(
                key("snap"),
                "there is no board to snap to",
                "add `board: {kind: hex, columns: 64}` to the region",
            );
        }
        for (name, is_given) in
            [("snap", pattern.snaps()), ("symmetric", pattern.symmetric == Some(true))]
        {
            if is_given && pattern.along.is_some() {
                self.error(
                    key(name),
                    "its line says where its instances stand",
                    format!("remove `{name}` or `along`"),
                );
            }
        }
    }

    pub(super) fn variations(&mut self, pattern: &Pattern) {
        for (name, variation) in &pattern.vary {
            let key = format!("{}.vary.{name}", pattern.key());
            let hint = "write {pick: [a, b]} or {min: 1, max: 9}";
            match (variation.pick.is_empty(), variation.min.zip(variation.max)) {
                (false, _) if variation.has_an_amount() => {
                    self.error(key, format!("`{name}` has both a list and an amount"), hint)
                }
                (true, None) => self.error(key, format!("`{name}` has nothing to draw from"), hint),
                _ => {}
            }
        }
    }

    /// The patterns must form no loop.
    pub(super) fn symmetry(&mut self, region: &Region) {
        let Some(symmetry) = region.terrain.symmetry else { return };
        for pattern in region.patterns.iter().filter(|pattern| pattern.symmetric == Some(true)) {
            let key = format!("{}.symmetric", pattern.key());
            let (least, most) = pattern.count_range();
            let sectors = symmetry.sectors();
            let is_alone = |&parent: &usize| region.symmetry_of(&region.patterns[parent]).is_none();
            if let Some(parent) = region.parents_of(pattern).into_iter().find(is_alone) {
                let message =
                    format!("its parent `{}` is not symmetric", region.patterns[parent].id);
                self.error(key, message, "make the parent symmetric too, or remove this");
            } else if pattern.per.is_none()
                && !pattern.is_scatter()
                && least.next_multiple_of(sectors) > most
            {
                let message = format!(
                    "`{}` makes {sectors} of each, and {most} does not divide by that",
                    symmetry.name()
                );
                self.error(
                    key,
                    message,
                    format!("ask for {} instances", least.next_multiple_of(sectors)),
                );
            }
        }
    }
}
