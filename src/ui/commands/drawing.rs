//! Choosing and setting a tool, finishing what it has marked, and adding things at a place.

use eframe::egui::Key;

use super::menu_parts::MenuPart::{self, Group, Submenu};
use crate::base::geometry::Point;
use crate::base::words::label;
use crate::compile::World;
use crate::spec::{Brush, EntryKind, Route};
use crate::study::drawing_edits::{self, Drawn};
use crate::terrain::River;
use crate::ui::state::{Command, StudioState, ToolChoice};
use crate::yaml::Node;

/// One press of a key scales a brush by this.
const KEY_STEP: f64 = 1.2;
/// A river is meant if it is within this share of the map from the pointer.
const RIVER_REACH: f64 = 0.02;

pub(in crate::ui) struct ToolInfo {
    pub choice: ToolChoice,
    pub name: &'static str,
    key: Key,
    pub help: &'static str,
}

const fn tool(choice: ToolChoice, name: &'static str, key: Key, help: &'static str) -> ToolInfo {
    ToolInfo { choice, name, key, help }
}

/// In groups, as the tool bar shows them.
pub(in crate::ui) const TOOLS: [&[ToolInfo]; 4] = [
    &[tool(
        ToolChoice::Select,
        "Select",
        Key::Num1,
        "Click to select, and drag a marker or a handle to move it.",
    )],
    &[
        tool(ToolChoice::Sculpt(Brush::Raise), "Raise", Key::Num2, "Drag to raise the ground."),
        tool(ToolChoice::Sculpt(Brush::Lower), "Lower", Key::Num3, "Drag to lower the ground."),
        tool(ToolChoice::Sculpt(Brush::Smooth), "Smooth", Key::Num4, "Drag to smooth the ground."),
        tool(
            ToolChoice::Sculpt(Brush::Flatten),
            "Flatten",
            Key::Num5,
            "Drag to level the ground to where you began.",
        ),
    ],
    &[
        tool(ToolChoice::Paint, "Paint", Key::Num6, "Drag to paint a biome or a field."),
        tool(
            ToolChoice::Area,
            "Area",
            Key::Num7,
            "Drag round it, or click its corners and then the first again.",
        ),
        tool(
            ToolChoice::River,
            "River",
            Key::Num8,
            "Drag along it, or click its points and then the last again.",
        ),
        tool(
            ToolChoice::Road,
            "Road",
            Key::Num0,
            "Drag along it, or click its points and then the last again.",
        ),
    ],
    &[
        tool(
            ToolChoice::Measure,
            "Measure",
            Key::Num9,
            "Drag from one place to another, or click along a way.",
        ),
        tool(ToolChoice::Walk, "Reach", Key::J, "Click to see where a player can walk from there."),
        tool(ToolChoice::Sight, "Sight", Key::K, "Click to see what can be seen from there."),
    ],
];

impl ToolInfo {
    pub fn of(choice: ToolChoice) -> &'static Self {
        TOOLS
            .into_iter()
            .flatten()
            .find(|tool| tool.choice == choice)
            .expect("each tool is in the table")
    }

    pub fn command(&self, state: &StudioState) -> Command {
        let choice = self.choice;
        Command::new(self.name, move |state, _| state.toolbox.choose(choice))
            .led_by("Tool: ")
            .key(self.key)
            .on_if(state.toolbox.choice == choice)
            .possible_if(!choice.draws() || state.has_edition_2())
    }
}

pub(in crate::ui) fn scale_radius(label: &str, factor: f64) -> Command {
    Command::new(label, move |state, _| {
        if let Some(ground) = state.project.ground() {
            state.toolbox.settings.scale_radius(factor, ground.lattice());
        }
    })
}

pub(in crate::ui) fn scale_strength(label: &str, factor: f64) -> Command {
    Command::new(label, move |state, _| {
        state.toolbox.settings.scale_strength(factor, state.toolbox.choice)
    })
}

/// Writes the area, the river or the road whose points have been marked, or ends the measure.
pub(in crate::ui) fn finish_marking() -> Command {
    Command::new("Finish the area, line or measure", |state, _| {
        let toolbox = &mut state.toolbox;
        toolbox.is_complete = true;
        let (Some(tree), Some(ground)) = (&state.project.tree, state.project.ground()) else {
            return;
        };
        let drawn = match (toolbox.choice, toolbox.points.len()) {
            (ToolChoice::Area, 3..) => {
                drawing_edits::area(toolbox.settings.area, &toolbox.points, ground, tree)
            }
            (ToolChoice::River, 2..) => drawing_edits::course(
                toolbox.points.clone(),
                toolbox.settings.river_width,
                ground,
                tree,
            ),
            (ToolChoice::Road, 2..) => drawing_edits::road(
                &toolbox.points,
                toolbox.settings.road,
                toolbox.settings.finds_its_way,
                tree,
            ),
            (ToolChoice::Measure, _) => return,
            _ => return toolbox.clear(),
        };
        // Its handles are what is wanted next.
        toolbox.choose(ToolChoice::Select);
        state.draw(drawn);
    })
    .key(Key::Enter)
}

pub(in crate::ui) fn menu(state: &StudioState) -> Vec<MenuPart> {
    let toolbox = &state.toolbox;
    let group = |tools: &[ToolInfo]| Group(tools.iter().map(|tool| tool.command(state)).collect());
    let mut parts = Vec::from_iter(TOOLS.map(group));
    let brushes = [
        scale_radius("Larger brush", KEY_STEP).key(Key::CloseBracket),
        scale_radius("Smaller brush", 1.0 / KEY_STEP).key(Key::OpenBracket),
        scale_strength("Stronger brush", KEY_STEP).key(Key::Period),
        scale_strength("Weaker brush", 1.0 / KEY_STEP).key(Key::Comma),
    ];
    parts.push(Group(
        brushes.map(|command| command.possible_if(toolbox.choice.is_a_brush())).to_vec(),
    ));
    let is_marking = toolbox.is_marking();
    parts.push(Group(vec![
        finish_marking().possible_if(is_marking),
        make_a_course(state.cursor, state),
    ]));
    parts
}

fn drawing(
    label: impl Into<String>,
    draw: impl Fn(&World, &Node) -> Option<Drawn> + 'static,
) -> Command {
    Command::new(label, move |state, _| {
        if let (Some(world), Some(tree)) = (&state.project.world, &state.project.tree)
            && let Some(drawn) = draw(world, tree)
        {
            state.draw(drawn);
        }
    })
}

/// The river that is nearest to a place, if it is a natural one and near enough to be meant.
fn natural_river(at: Point, world: &World) -> Option<&River> {
    let map = world.ground.lattice();
    let rivers = &world.ground.drainage().rivers;
    let gap = |river: &River| {
        river
            .course
            .iter()
            .map(|station| map.distance(at, station.at))
            .fold(f64::INFINITY, f64::min)
    };
    let (river, gap) =
        rivers.iter().map(|river| (river, gap(river))).min_by(|a, b| a.1.total_cmp(&b.1))?;
    if river.id.is_none() && gap <= RIVER_REACH * map.longer_side() { Some(river) } else { None }
}

fn make_a_course(at: Option<Point>, state: &StudioState) -> Command {
    let has_a_river = at
        .zip(state.project.world.as_ref())
        .is_some_and(|(at, world)| natural_river(at, world).is_some());
    drawing("Make this river a course", move |world, tree| {
        Some(drawing_edits::course_along(natural_river(at?, world)?, &world.ground, tree))
    })
    .key(Key::N)
    .possible_if(has_a_river && state.has_edition_2())
}

/// What a right click on the ground offers to make there.
pub(in crate::ui) fn add_here(at: Point, state: &StudioState) -> Vec<MenuPart> {
    let Some(world) = &state.project.world else { return Vec::new() };
    let landforms = |list: EntryKind| {
        let one = |kind: &'static str| {
            drawing(label(kind), move |world, tree| {
                Some(drawing_edits::landform(kind, list, at, &world.ground, tree))
            })
        };
        ["peak", "plateau", "basin", "volcano"].map(one).to_vec()
    };
    let instance = |position: usize| {
        drawing(&world.region().patterns[position].id, move |world, _| {
            let taken = world.placed.get(position)?.instances.iter().map(|one| one.index);
            Some(drawing_edits::pinned_instance(&world.region().patterns[position], taken, at))
        })
    };
    let via = |route: &Route| {
        let route = route.clone();
        drawing(route.id.clone(), move |_, _| Some(drawing_edits::via(&route, at)))
    };
    let pattern = |template: &String| {
        let template = template.clone();
        drawing(label(&template), move |_, tree| {
            Some(drawing_edits::pinned_pattern(&template, at, tree))
        })
    };
    vec![
        Submenu(
            "Landform",
            if state.has_edition_2() { landforms(EntryKind::FinishLayer) } else { Vec::new() },
        ),
        Submenu("Landform, to be eroded", landforms(EntryKind::Layer)),
        Submenu("One more of a pattern", (0..world.placed.len()).map(instance).collect()),
        Submenu("New pinned feature", world.definition.templates.iter().map(pattern).collect()),
        Submenu(
            "A point for a route to pass",
            world.region().routes.iter().filter(|route| route.is_searched()).map(via).collect(),
        ),
        Group(vec![
            drawing("Anchor", move |_, tree| Some(drawing_edits::anchor(at, tree))),
            make_a_course(Some(at), state),
        ]),
    ]
}
