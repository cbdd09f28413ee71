//! Shuffles. SSE2 has no general one, so this searches for a short sequence of those that it has.
//!
//! Each way picks a last instruction, and works out the simpler shuffles that its inputs must be.
//! The search tries every way for the last few instructions, and for the rest the first that fits.

use super::own;
use super::plan::{Mask, Pick, Plan, meet_all};
use crate::dag::vector::KnownBits;
use crate::dag::{Dag, Op, Value, ValueType as T};

/// How many instructions from the end every way is tried for.
const SEARCH_DEPTH: u32 = 2;

/// The instructions that it takes to move a word by way of a general register.
const INSERT_COST: u32 = 2;

pub(super) fn lower(dag: &Dag, node: &Value) -> Option<Value> {
    let (ty, lanes) = (node.ty(), dag.shuffled_lanes(node)?);
    let sources = [node.operand(0), node.operand(1)];
    let constants = sources.each_ref().map(Value::constant_lanes);
    let pick = |index: u8| {
        let Some((source, at)) = &lanes[usize::from(index)] else { return Pick::Any };
        let source = usize::from(*source != sources[0]);
        match &constants[source] {
            Some(numbers) if numbers[*at as usize] == 0 => Pick::Zero,
            Some(numbers) if numbers[usize::from(index)] == numbers[*at as usize] => {
                Pick::From(source as u8, index)
            }
            _ => Pick::From(source as u8, *at as u8),
        }
    };
    let mask = Mask::new(ty.lane().bytes() as u8, pick);
    let known = sources.each_ref().map(|source| dag.known_bits(source));
    let plan = Search { known, depth: SEARCH_DEPTH }.plan(&mask);

    let inserts_into = |start: &Value| {
        let moves = |(index, lane): &(u32, &Option<_>)| {
            lane.as_ref().is_some_and(|it| *it != (start.clone(), *index))
        };
        (0..).zip(&lanes).filter(moves).count() as u32
    };
    let start = sources.iter().min_by_key(|start| inserts_into(start))?;
    Some(match ty == T::V8I16 && INSERT_COST * inserts_into(start) < plan.cost() {
        true => dag.shuffle_by_inserts(node, start),
        false => plan.emit(dag, ty, &sources),
    })
}

#[derive(Clone, Copy)]
struct Search {
    /// Of each source.
    known: [KnownBits; 2],
    depth: u32,
}

type Way = fn(Search, &Mask) -> Option<Plan>;

impl Search {
    fn plan(self, mask: &Mask) -> Plan {
        const WAYS: [Way; 10] = [
            Search::longs,
            Search::words_within_halves,
            Search::words_in_pairs,
            Search::packed,
            Search::unpacked_first,
            Search::shifted,
            Search::cleared,
            Search::by_source,
            Search::by_distance,
            Search::unpacked_last,
        ];
        if let Some(plan) = mask.at_hand().or_else(|| one_instruction(mask)) {
            return plan;
        }
        let inner = Self { depth: self.depth.saturating_sub(1), ..self };
        let mut best: Option<Plan> = None;
        for plan in WAYS.iter().filter_map(|way| way(inner, mask)) {
            if self.depth == 0 || plan.cost() == 1 {
                return plan;
            }
            best = best.filter(|best| best.cost() <= plan.cost()).or(Some(plan));
        }
        best.expect("lanes that move by one distance can be shifted or cleared")
    }

    /// Lanes of 32 bits, by `shufps`.
    fn longs(self, mask: &Mask) -> Option<Plan> {
        let lanes = mask.lanes(4)?;
        let from = |pick: &Pick| pick.moved(|_| 0);
        let kinds = distinct::<2>(lanes[..4].iter().map(from))?;
        let of_kind =
            |kind| distinct::<2>(lanes[..4].iter().copied().filter(|it| from(it) == kind));
        let position = |pick: Pick| pick.position().unwrap_or(0);
        if let (Some(first), Some(second)) = (of_kind(kinds[0]), of_kind(kinds[1])) {
            let gathered = [first[0], first[1], second[0], second[1]];
            let both = kinds[0].whole().pick_from_both(kinds[1].whole(), gathered.map(position));
            return Some(both.reorder(own::PICK_LONGS, 4, order(&lanes, &gathered)));
        }
        // One lane is unlike the other three, so its half is put together first.
        let [(low, first), (high, second)] = [0, 2].map(|start| {
            let (a, b) = (lanes[start], lanes[start + 1]);
            match from(&a).meet(from(&b)) {
                Some(source) => (source.whole(), [a, b].map(position)),
                None => (a.whole().pick_from_both(b.whole(), [a, a, b, b].map(position)), [0, 2]),
            }
        });
        Some(low.pick_from_both(high, [first[0], first[1], second[0], second[1]]))
    }

    /// Words, where each half needs those of only two 32-bit lanes: those go there first.
    fn words_within_halves(self, mask: &Mask) -> Option<Plan> {
        let words = mask.lanes(2).filter(|_| mask.lanes(4).is_none())?;
        let place = |half: &[Pick]| {
            let mut longs = distinct::<2>(half.iter().map(|word| word.moved(|at| at / 2)))?;
            let is_odd = |long: Pick| long.position().map(|at| at % 2 == 1);
            let is_in_place = half[2..].iter().all(|word| word.moved(|at| at / 2) != longs[0]);
            if is_odd(longs[0]) == Some(true)
                && is_odd(longs[1]) != Some(true)
                && !(is_in_place && longs[1] != Pick::Any)
            {
                longs.reverse();
            }
            let held =
                [0, 1, 2, 3].map(|at| longs[usize::from(at / 2)].moved(|long| 2 * long + at % 2));
            Some((longs, order(half, &held)))
        };
        let ((low, low_order), (high, high_order)) = (place(&words[..4])?, place(&words[4..8])?);
        let longs = Mask::new(4, |at| [low, high].as_flattened()[usize::from(at)]);
        let plan = self.plan(&longs).reorder(own::PICK_LOW_WORDS, 2, low_order);
        Some(plan.reorder(own::PICK_HIGH_WORDS, 2, high_order))
    }

    /// Words of one source, where each half of it gives at most two pairs: those are made first.
    fn words_in_pairs(self, mask: &Mask) -> Option<Plan> {
        let words = mask.lanes(2).filter(|_| mask.lanes(4).is_none())?;
        let source = meet_all(words.map(|word| word.moved(|_| 0)))?;
        let mut made = [Pick::Any; 8];
        let mut longs = [0, 1, 2, 3];
        for (long, pair) in longs.iter_mut().zip(words.chunks(2)) {
            let half = meet_all(pair.iter().map(|word| word.moved(|at| at / 4)))?;
            let Some(half) = half.position() else { continue };
            let fits = |&slot: &u8| {
                let both = |at: usize| made[2 * usize::from(slot) + at].meet(pair[at]);
                Some((slot, [both(0)?, both(1)?]))
            };
            let (slot, both) = [2 * half, 2 * half + 1].iter().find_map(fits)?;
            made[2 * usize::from(slot)..][..2].copy_from_slice(&both);
            *long = slot;
        }
        let within = |start: usize| {
            [0, 1, 2, 3]
                .map(|at| made[start + usize::from(at)].position().map_or(at, |from| from % 4))
        };
        let plan = source.whole().reorder(own::PICK_LOW_WORDS, 2, within(0));
        Some(plan.reorder(own::PICK_HIGH_WORDS, 2, within(4)).reorder(own::PICK_LONGS, 4, longs))
    }

    /// Each half as the low or the high parts of lanes twice as wide, narrowed by saturation.
    fn packed(self, mask: &Mask) -> Option<Plan> {
        let (width @ ..=2, lanes) = mask.widest() else { return None };
        let (count, bits) = (usize::from(8 / width), i64::from(8 * width));
        let halves = [&lanes[..count], &lanes[count..2 * count]];
        // Whether the high parts beside these lanes are known to be `fill`.
        let beside = |half: &[Pick], fill: fn(KnownBits) -> u128| {
            half.iter().all(|&lane| match lane {
                Pick::From(source, at) => {
                    let missing =
                        !fill(self.known[usize::from(source)]) >> (i64::from(at | 1) * bits);
                    at % 2 == 0 && i64::from(missing.trailing_zeros()) >= bits
                }
                _ => true,
            })
        };
        let is_signed = width == 2 || halves.iter().all(|half| beside(half, |known| known.repeats));
        let prepare = |half: &[Pick]| {
            let part =
                meet_all(half.iter().filter_map(|it| Some(Pick::From(0, it.position()? % 2))))?;
            let wide =
                self.plan(&Mask::new(2 * width, |at| half[usize::from(at)].moved(|from| from / 2)));
            Some(match (part.position(), is_signed) {
                (Some(1), true) => wide.with_byte(own::LANES_RIGHT_SIGNED, 4, bits),
                (Some(1), false) => wide.with_byte(own::LANES_RIGHT, 2, bits),
                (_, true) if beside(half, |known| known.repeats) => wide,
                (_, false) if beside(half, |known| known.zeros) => wide,
                (_, true) => wide.with_byte(own::LANES_LEFT, 4, bits).with_byte(
                    own::LANES_RIGHT_SIGNED,
                    4,
                    bits,
                ),
                (_, false) => wide.binary(Op::And, 2, Plan::Constant(0x5555)),
            })
        };
        let op = if is_signed { own::PACK_SIGNED } else { own::PACK_UNSIGNED };
        Some(prepare(halves[0])?.binary(op, 2 * width, prepare(halves[1])?))
    }

    /// Pairs of lanes that one interleaving makes, put in order afterwards.
    fn unpacked_first(self, mask: &Mask) -> Option<Plan> {
        let (width @ ..=2, lanes) = mask.widest() else { return None };
        let count = 8 / width;
        let source =
            |parity| meet_all(lanes.iter().skip(parity).step_by(2).map(|it| it.moved(|_| 0)));
        let positions = |pair: &[Pick]| {
            meet_all(pair.iter().filter_map(|it| Some(Pick::From(0, it.position()?))))
        };
        let pairs: Vec<_> = lanes.chunks(2).map(positions).collect::<Option<_>>()?;
        let half = meet_all(pairs.iter().map(|pair| pair.moved(|at| at / count)))?;
        let op = if half.position()? == 0 { own::UNPACK_LOW } else { own::UNPACK_HIGH };
        let unpacked = source(0)?.whole().binary(op, width, source(1)?.whole());
        // A pair that is only a zero may be any pair, since all have that zero.
        let wide = Mask::new(2 * width, |at| {
            match (pairs[usize::from(at)], &lanes[2 * usize::from(at)..][..2]) {
                (Pick::Any, pair) if pair.contains(&Pick::Zero) => Pick::From(0, at),
                (pair, _) => pair.moved(|from| from % count),
            }
        });
        Some(Self { known: Default::default(), ..self }.plan(&wide).applied_to(&unpacked))
    }

    /// Lanes that all go from the low to the high part of wider ones, or all the other way.
    fn shifted(self, mask: &Mask) -> Option<Plan> {
        let (width @ ..=2, lanes) = mask.widest() else { return None };
        [(1, own::LANES_LEFT), (0, own::LANES_RIGHT)].into_iter().find_map(|(part, op)| {
            let fits = |(at, lane): (u8, &Pick)| {
                lane.position().is_none_or(|from| at % 2 == part && from % 2 != part)
            };
            (0..).zip(&lanes).all(fits).then(|| {
                let wide = Mask::new(2 * width, |at| {
                    lanes[usize::from(2 * at + part)].moved(|from| from / 2)
                });
                self.plan(&wide).with_byte(op, 2 * width, (8 * width).into())
            })
        })
    }

    /// The zeros last. Outside the search, only where that leaves lanes which move as wider wholes.
    fn cleared(self, mask: &Mask) -> Option<Plan> {
        let rest = mask.without_zeros();
        let helps = self.depth > 0 || rest.widest().0 > mask.widest().0 || rest.widest().0 == 4;
        (rest != *mask && helps).then(|| clear(self.plan(&rest), mask))
    }

    fn by_source(self, mask: &Mask) -> Option<Plan> {
        self.in_two_parts(mask, |_, source, _| source == 0)
    }

    /// Apart, the lanes that keep their place in wider ones and the rest; or else the even and odd.
    fn by_distance(self, mask: &Mask) -> Option<Plan> {
        let (width @ ..=2, _) = mask.widest() else { return None };
        self.in_two_parts(mask, |to, _, from| to / width % 2 == from / width % 2)
            .or_else(|| self.in_two_parts(mask, |to, _, _| to / width % 2 == 0))
    }

    /// The bytes for whose position, source and position there `is_first` holds, or else the others.
    fn in_two_parts(self, mask: &Mask, is_first: impl Fn(u8, u8, u8) -> bool) -> Option<Plan> {
        let [first, second] = [true, false].map(|wanted| {
            Mask::new(1, |to| match mask.byte(to) {
                Pick::From(source, from) if is_first(to, source, from) != wanted => Pick::Zero,
                byte => byte,
            })
        });
        (first != *mask && second != *mask)
            .then(|| self.plan(&first).binary(Op::Or, 8, self.plan(&second)))
    }

    /// The even and the odd lanes apart, or else the two halves.
    fn unpacked_last(self, mask: &Mask) -> Option<Plan> {
        let is_high = mask.0.iter().all(|byte| byte.position().is_none_or(|at| at >= 8));
        let plans = [mask.widest().0, 8].map(|width| {
            let (op, [even, odd]) = before_unpacking(mask, width, is_high);
            (even != *mask && odd != *mask)
                .then(|| self.plan(&even).binary(op, width, self.plan(&odd)))
        });
        plans.into_iter().flatten().min_by_key(Plan::cost)
    }
}

/// The different picks among `picks` apart from `Any`, if there are at most `N`; and then `Any`.
fn distinct<const N: usize>(picks: impl IntoIterator<Item = Pick>) -> Option<[Pick; N]> {
    let mut found = [Pick::Any; N];
    for pick in picks.into_iter().filter(|&pick| pick != Pick::Any) {
        *found.iter_mut().find(|known| known.meet(pick).is_some())? = pick;
    }
    Some(found)
}

/// Where in `held` each of the first four of `wanted` is; its own place, if that will do.
fn order(wanted: &[Pick], held: &[Pick; 4]) -> [u8; 4] {
    [0, 1, 2, 3].map(|at| match wanted[at] {
        pick if pick == Pick::Any || pick == held[at] => at as u8,
        pick => held.iter().position(|it| *it == pick).expect("each one is held") as u8,
    })
}

/// `plan`, with zeros where `mask` has them.
fn clear(plan: Plan, mask: &Mask) -> Plan {
    let kept = mask.0.iter().rfold(0, |high, byte| high << 1 | u16::from(*byte != Pick::Zero));
    plan.binary(Op::And, 8, Plan::Constant(kept))
}

/// The operator that interleaves the low or high lanes of `width` bytes, and the inputs from which
/// it makes `mask`.
fn before_unpacking(mask: &Mask, width: u8, is_high: bool) -> (Op, [Mask; 2]) {
    let input = |parity| {
        Mask::new(1, |at| match (at >= 8) == is_high {
            true => mask.byte((at % 8 / width * 2 + parity) * width + at % width),
            false => Pick::Any,
        })
    };
    (if is_high { own::UNPACK_HIGH } else { own::UNPACK_LOW }, [input(0), input(1)])
}

fn one_instruction(mask: &Mask) -> Option<Plan> {
    let reordered = || {
        let lanes = mask.lanes(4)?;
        let source = meet_all(lanes.map(|lane| lane.moved(|_| 0)))?;
        let held = [0, 1, 2, 3].map(|at| source.moved(|_| at));
        Some(source.whole().reorder(own::PICK_LONGS, 4, order(&lanes, &held)))
    };
    let unpacked = |(width, is_high)| {
        let (op, [even, odd]) = before_unpacking(mask, width, is_high);
        Some(even.at_hand()?.binary(op, width, odd.at_hand()?))
    };
    let cleared = || {
        let rest = mask.without_zeros();
        Some(clear(rest.at_hand()?, mask))
    };
    let from_both = || {
        let lanes = mask.lanes(4)?;
        let source = |half: &[Pick]| Some(meet_all(half.iter().map(|it| it.moved(|_| 0)))?.whole());
        let order = [0, 1, 2, 3].map(|at| lanes[at].position().unwrap_or(0));
        Some(source(&lanes[..2])?.pick_from_both(source(&lanes[2..4])?, order))
    };
    let low_moved = || {
        let part =
            |is_low| Mask::new(1, |at| if (at < 4) == is_low { mask.byte(at) } else { Pick::Any });
        Some(part(false).at_hand()?.binary(own::MOVE_LOW, 4, part(true).at_hand()?))
    };
    reordered()
        .or_else(|| [2, 4, 8, 16].into_iter().find_map(|width| one_shift(mask, width)))
        .or_else(cleared)
        .or_else(|| {
            [8, 4, 2, 1].into_iter().flat_map(|it| [(it, false), (it, true)]).find_map(unpacked)
        })
        .or_else(from_both)
        .or_else(low_moved)
}

/// A shift by whole bytes within lanes of `width` bytes.
fn one_shift(mask: &Mask, width: u8) -> Option<Plan> {
    let (to, first) = (0_i8..).zip(mask.0).find(|(_, byte)| byte.position().is_some())?;
    let distance = Some(to - first.position()? as i8).filter(|&distance| distance != 0)?;
    let gives = |at: i8| match (0..width as i8).contains(&(at % width as i8 - distance)) {
        true => first.moved(|_| (at - distance) as u8),
        false => Pick::Zero,
    };
    (0..).zip(mask.0).all(|(at, byte)| byte.meet(gives(at)).is_some()).then(|| {
        let bytes = i64::from(distance.unsigned_abs());
        match (width, distance > 0) {
            (16, true) => first.whole().with_byte(own::BYTES_LEFT, 1, bytes),
            (16, false) => first.whole().with_byte(own::BYTES_RIGHT, 1, bytes),
            (_, true) => first.whole().with_byte(own::LANES_LEFT, width, 8 * bytes),
            (_, false) => first.whole().with_byte(own::LANES_RIGHT, width, 8 * bytes),
        }
    })
}
