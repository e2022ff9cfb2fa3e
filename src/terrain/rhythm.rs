//! Where along a river its bends fall.
//!
//! If they were counted from one end, a change anywhere would move them all. So they are counted from posts,
//! where the river crosses the lines of a fixed lattice, and each reach between two holds a whole number of turns.

use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::math::{floor, lerp, smoothstep};

/// The lattice's lines are at least this many wavelengths apart, and less than twice that.
const LINES_APART: f64 = 3.0;
/// A crossing that follows another within this many wavelengths is no post.
const SHORTEST_REACH: f64 = 0.8;

#[derive(Clone, Copy)]
struct Post {
    /// Wavelengths from the source.
    along: f64,
    genome: Genome,
}

pub(super) struct Rhythm {
    /// For each point of the line, the wavelengths from its source.
    along: Vec<f64>,
    /// The first and the last lie beyond the line's ends.
    posts: Vec<Post>,
}

/// A place in one reach.
pub(super) struct Beat {
    /// Since the post above. A turn is one bend to each side.
    turns: f64,
    all_turns: f64,
    posts: [Genome; 2],
}

/// How far through a step it leaves its square of the lattice, and the square that it ends in.
fn crossing([from, to]: [Point; 2], side: f64) -> Option<(f64, [isize; 2])> {
    let leaves_at = |from: f64, to: f64| {
        let [first, second] = [from, to].map(|metres| floor(metres / side));
        (first != second).then(|| (first.max(second) as f64 * side - from) / (to - from))
    };
    let shares = [leaves_at(from.x, to.x), leaves_at(from.z, to.z)];
    let share = shares.into_iter().flatten().reduce(f64::min)?;
    Some((share.clamp(0.0, 1.0), [to.x, to.z].map(|metres| floor(metres / side))))
}

impl Rhythm {
    /// `wavelengths` has the metres of one turn at each point of the line.
    pub fn new(line: &[Point], wavelengths: &[f64], genome: Genome) -> Self {
        let mut along = vec![0.0];
        let mut posts = Vec::new();
        let mut last_crossing = f64::NEG_INFINITY;
        for (ends, &wavelength) in line.windows(2).zip(wavelengths) {
            let before = along[along.len() - 1];
            let step = (ends[1] - ends[0]).length() / wavelength;
            along.push(before + step);
            let side = libm::exp2(libm::log2(LINES_APART * wavelength).ceil());
            let Some((share, [column, row])) = crossing([ends[0], ends[1]], side) else { continue };
            let along = before + share * step;
            if along - last_crossing >= SHORTEST_REACH {
                posts.push(Post { along, genome: genome.at(column as u64).at(row as u64) });
            }
            last_crossing = along;
        }

        let total = along[along.len() - 1];
        if posts.is_empty() {
            // A short stream is counted from its mouth, and takes its chances from a place near that.
            let mouth = line[line.len() - 1] * (1.0 / wavelengths[0]);
            let genome = genome.at(floor(mouth.x) as u64).at(floor(mouth.z) as u64);
            posts.push(Post { along: total, genome });
        }
        let beyond = |post: Post, turns: f64| Post {
            along: post.along + turns,
            genome: post.genome.derive("end"),
        };
        let [first, last] = [posts[0], posts[posts.len() - 1]];
        posts.insert(0, beyond(first, -first.along.floor() - 1.0));
        posts.push(beyond(last, (total - last.along).floor() + 1.0));
        Self { along, posts }
    }

    /// At one of the line's points.
    pub fn at(&self, position: usize) -> Beat {
        let along = self.along[position];
        let next =
            self.posts.partition_point(|post| post.along <= along).clamp(1, self.posts.len() - 1);
        let [above, below] = [self.posts[next - 1], self.posts[next]];
        let length = below.along - above.along;
        let all_turns = length.round().max(1.0);
        let turns = all_turns * (along - above.along) / length;
        Beat { turns, all_turns, posts: [above.genome, below.genome] }
    }
}

impl Beat {
    /// The same turns, a little early or late, so that no two bends are of one length.
    pub fn phase(&self) -> f64 {
        self.turns + 0.18 * self.wander(0, 1.7)
    }

    /// A number from -1 to 1 that changes smoothly along the river, and is new about `rate` times in a turn.
    /// Each `channel` is another such number.
    pub fn wander(&self, channel: u64, rate: f64) -> f64 {
        let steps = (rate * self.all_turns).round().max(1.0);
        let along = steps * self.turns / self.all_turns;
        let whole = along as u64;
        let value = |step: u64| {
            let (post, step) = if step < steps as u64 { (0, step) } else { (1, 0) };
            self.posts[post].at(channel).at(step).between(-1.0, 1.0) as f32
        };
        let share = smoothstep(0.0, 1.0, (along - whole as f64) as f32);
        lerp(value(whole), value(whole + 1), share).into()
    }
}
