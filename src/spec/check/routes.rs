//! Checks on routes, and on the patterns that follow a line.

use super::Problems;
use crate::base::words::suggest;
use crate::spec::model::{CommonLine, Facing, Landmark, Pattern, Region, Route, Word};

impl Problems {
    pub(super) fn routes(&mut self, region: &Region) {
        for route in &region.routes {
            let key = route.key();
            let id = &route.id;
            let is_a_course = region.water.courses.iter().any(|course| course.id == *id);
            if is_a_course || region.anchor_index(id).or(region.pattern_index(id)).is_some() {
                let hint =
                    "routes share one set of ids with patterns, anchors and courses; rename one";
                self.error(&key, format!("the id `{id}` is used twice"), hint);
            }
            self.kind_of_route(route);
            for (position, name) in route.connect.iter().enumerate() {
                self.place(region, format!("{key}.connect.{position}"), name);
            }
            if let Some(name) = &route.per {
                self.place(region, format!("{key}.per"), name);
            }
            for (position, avoided) in route.avoid.iter().enumerate() {
                self.landmark(region, None, format!("{key}.avoid.{position}.of"), &avoided.of);
            }
        }
    }

    /// A route is searched for, drawn, or a place's streets, and some keys suit only one of those.
    fn kind_of_route(&mut self, route: &Route) {
        let key = route.key();
        let kinds = [
            (!route.path.is_empty(), "path", "is built just as it is drawn"),
            (route.per.is_some(), "per", "makes streets inside each place"),
        ];
        let others = [
            (!route.connect.is_empty(), "connect"),
            (!route.via.is_empty(), "via"),
            (route.loops > 0.0, "loops"),
            (route.per.is_some(), "per"),
        ];
        if let Some((_, kind, meaning)) = kinds.into_iter().find(|(is_written, ..)| *is_written) {
            for (_, other) in
                others.into_iter().filter(|&(is_written, other)| is_written && other != kind)
            {
                let message = format!("a route with `{kind}` {meaning}, and takes no `{other}`");
                self.error(format!("{key}.{other}"), message, "remove one, or make two routes");
            }
        } else if route.connect.is_empty() && route.via.len() < 2 {
            let hint = "give it `connect`, a `path`, `per`, or two `via` points";
            self.error(&key, format!("`{}` does not say where it goes", route.id), hint);
        }
        if route.path.first().is_some_and(|first| route.path.iter().all(|point| point == first)) {
            self.error(
                format!("{key}.path"),
                "a path needs two points",
                "give its start, and then its end",
            );
        }
        if route.branches.is_some() && route.per.is_none() {
            self.error(format!("{key}.branches"), "`branches` goes with `per`", "remove it");
        }
    }

    fn place(&mut self, region: &Region, key: String, name: &str) {
        match region.landmark(name, None) {
            Some(Landmark::Anchor(_)) => {}
            Some(Landmark::Patterns(named)) => {
                if named.iter().all(|&pattern| region.patterns[pattern].is_scatter()) {
                    let hint = "give that pattern `instances` in the place of `density`";
                    self.error(
                        key,
                        format!("`{name}` is scatter, which a route does not go to"),
                        hint,
                    );
                }
            }
            _ => {
                let anchors = region.anchors.iter().map(|anchor| anchor.id.as_str());
                let patterns =
                    region.patterns.iter().flat_map(|other| [&*other.id, &*other.type_name]);
                let message = format!("no anchor, pattern or type is called `{name}`");
                self.error(key, message, suggest(name, anchors.chain(patterns)));
            }
        }
    }

    pub(super) fn along(&mut self, region: &Region, pattern: &Pattern) {
        let key = pattern.key();
        let Some(along) = &pattern.along else {
            if pattern.facing() == Some(Facing::Line) {
                self.error(
                    format!("{key}.facing"),
                    "there is no line to face",
                    "give the pattern `along`",
                );
            }
            return;
        };
        if region.line(&along.of).is_none() {
            let routes = region.routes.iter().map(|route| route.id.as_str());
            let courses = region.water.courses.iter().map(|course| course.id.as_str());
            let hint =
                suggest(&along.of, routes.chain(courses).chain(CommonLine::NAMES.iter().copied()));
            self.error(
                format!("{key}.along.of"),
                format!("no route, course or line is called `{}`", along.of),
                hint,
            );
        }
        if pattern.is_scatter() {
            let hint = "`along.every` says how closely they stand, and `where.near` keeps scatter by a line";
            self.error(format!("{key}.density"), "`along` takes the place of `density`", hint);
        }
    }
}
