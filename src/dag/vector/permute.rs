//! Gathering a vector from the lanes of others.

use smallvec::SmallVec;

use crate::dag::{Dag, Op, Value, ValueType, Values};

/// A vector and the position of one of its lanes; or `None` for any value.
pub type Lane = Option<(Value, u32)>;

/// Where each lane of a vector comes from.
pub type Lanes = SmallVec<Lane, 16>;

/// The vectors that `lanes` come from, in order of first use.
pub(in crate::dag) fn sources(lanes: &[Lane]) -> Values {
    let mut sources = Values::new();
    for (source, _) in lanes.iter().flatten() {
        if !sources.contains(source) {
            sources.push(source.clone());
        }
    }
    sources
}

/// The same, or `None` if the lane is undefined.
fn defined(lane: &Lane) -> Lane {
    lane.clone().filter(|(source, index)| match source.op() {
        Op::BuildVector => !source.operand(*index as usize).is_undefined(),
        op => op != Op::Undef,
    })
}

/// Whether building `vector` again with its lanes elsewhere costs no more than moving them.
fn is_cheap_to_build(vector: &Value) -> bool {
    let variables =
        || vector.operands().filter(|it| !it.is_undefined() && it.constant_lane().is_none());
    vector.op() == Op::BuildVector && variables().nth(1).is_none()
}

impl Dag<'_> {
    /// Where each lane of `node` comes from, if it is a shuffle.
    pub fn shuffled_lanes(&self, node: &Value) -> Option<Lanes> {
        let (mask, count) = (self.mask(node)?, node.operand_type(0).lanes());
        let lane = |from: u32| (node.operand((from / count) as usize), from % count);
        Some(mask.iter().map(|from| defined(&from.map(lane))).collect())
    }

    /// The vector of type `ty` that has `lanes`, and any values after them. They come from vectors
    /// of one type, which is `ty` if there are more than two. Shuffles of shuffles become one.
    pub fn permute(&self, ty: ValueType, lanes: &[Lane]) -> Value {
        let mut lanes: Lanes = lanes.iter().map(defined).collect();
        for source in sources(&lanes) {
            let inner =
                self.shuffled_lanes(&source).filter(|_| source.operand_type(0) == source.ty());
            let Some(inner) = inner else { continue };
            let look_through = |lane: &Lane| match lane {
                Some((from, index)) if *from == source => inner[*index as usize].clone(),
                other => other.clone(),
            };
            let deeper: Lanes = lanes.iter().map(look_through).collect();
            if sources(&deeper).len() <= 2 {
                lanes = deeper;
            }
        }
        self.permute_as_given(ty, &lanes)
    }

    fn permute_as_given(&self, ty: ValueType, lanes: &[Lane]) -> Value {
        let lane = |position: u32| lanes.get(position as usize).and_then(Option::as_ref);
        let stays = |position| lane(position).is_none_or(|(_, from)| *from == position);
        match &sources(lanes)[..] {
            [] => self.undef(ty),
            [only] if only.ty() == ty && (0..ty.lanes()).all(stays) => only.clone(),
            sources if sources.iter().all(is_cheap_to_build) => self.build_vector(ty, |position| {
                lane(position)
                    .map_or_else(|| self.undef(ty.lane()), |(from, at)| from.operand(*at as usize))
            }),
            [first, rest @ ..] if rest.len() < 2 => {
                let index =
                    |(from, at): &(Value, u32)| at + u32::from(from != first) * first.ty().lanes();
                let mask: SmallVec<_, 16> = (0..ty.lanes()).map(|at| lane(at).map(index)).collect();
                let second = rest.first().cloned().unwrap_or_else(|| self.undef(first.ty()));
                self.shuffle(first, &second, &mask)
            }
            sources => {
                let (some, others) = sources.split_at(sources.len().next_power_of_two() / 2);
                let mut lanes: Lanes = lanes.into();
                self.pack_together(ty, some, &mut lanes);
                self.pack_together(ty, others, &mut lanes);
                self.permute_as_given(ty, &lanes)
            }
        }
    }

    /// Moves those of `lanes` that come from `sources` to the start of one vector.
    fn pack_together(&self, ty: ValueType, sources: &[Value], lanes: &mut [Lane]) {
        if sources.len() > 1 {
            let is_wanted =
                |lane: &Lane| lane.as_ref().is_some_and(|(from, _)| sources.contains(from));
            let wanted: Lanes = lanes.iter().filter(|lane| is_wanted(lane)).cloned().collect();
            let packed = self.permute_as_given(ty, &wanted);
            for (index, lane) in (0..).zip(lanes.iter_mut().filter(|lane| is_wanted(lane))) {
                *lane = Some((packed.clone(), index));
            }
        }
    }

    /// The lane that every lane of `vector` repeats, if that is plain to see.
    pub fn repeated_lane(&self, vector: &Value) -> Lane {
        let lanes: Lanes = match vector.op() {
            Op::BuildVector => {
                let first = |lane: Value| vector.operands().position(|other| other == lane);
                let place = |lane| defined(&Some((vector.clone(), first(lane)? as u32)));
                vector.operands().map(place).collect()
            }
            _ => self.shuffled_lanes(vector)?,
        };
        let first = lanes.iter().flatten().next()?;
        lanes.iter().flatten().all(|lane| lane == first).then(|| first.clone())
    }
}
