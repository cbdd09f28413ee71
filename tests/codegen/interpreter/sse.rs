//! What x86-64's own operators mean: each does as Intel's manual says of its instruction.

use unknot::dag::ValueType;

use super::meaning::{Datum, Number, ones};

/// The lanes that the operator called `name` gives. Those that are undefined are `None`.
pub fn apply(name: &str, ty: ValueType, operands: &[Datum]) -> Vec<Option<u128>> {
    let (width, count) = (ty.lane_bits(), ty.lanes() as usize);
    let lane = |index: usize| {
        let Some((a, last)) = operands.first().zip(operands.last()) else {
            assert_eq!(name, "AllZeros");
            return Some(0);
        };
        let (b, number) = (operands.get(1).unwrap_or(a), last.lanes[0]);
        let picked = |from: &Datum, first: usize| {
            from.lanes[first + (number as usize >> (index % 4 * 2) & 3)]
        };
        let product = |at| Some(a.lane(at)?.signed() * b.lane(at)?.signed());
        let narrowed = |at: usize| {
            let wide = if at < count { a.lane(at) } else { b.lane(at - count) };
            let (half, wide) = (width / 2, wide.map_or(0, Number::signed));
            let least = if name == "PackSigned" { -1 << (half - 1) } else { 0 };
            wide.clamp(least, least + ones(half) as i128) as u128 & ones(half)
        };
        let half_of = |bits: u128| bits >> (index as u32 % (64 / width) * width);
        Some(match name {
            "FloatAnd" => a.lanes[index] & b.lanes[index],
            "FloatOr" => a.lanes[index] | b.lanes[index],
            "FloatXor" => a.lanes[index] ^ b.lanes[index],
            "AndNot" => !a.lanes[index] & b.lanes[index],
            "FloatLesser" => {
                if a.lane(index)?.float() < b.lane(index)?.float() { a } else { b }.lanes[index]
            }
            "FloatGreater" => {
                if a.lane(index)?.float() > b.lane(index)?.float() { a } else { b }.lanes[index]
            }
            "FirstLane" if index == 0 => a.lanes[0],
            "FirstLane" => (!ty.is_float()).then_some(0)?,
            "MoveLow" => if index == 0 { b } else { a }.lanes[index],
            "UnpackLow" => operands[index % 2].lanes[index / 2],
            "UnpackHigh" => operands[index % 2].lanes[(count + index) / 2],
            "PackSigned" | "PackUnsigned" => {
                narrowed(2 * index) | narrowed(2 * index + 1) << (width / 2)
            }
            "MultiplyEven" => half_of(a.lanes[index & 2] * b.lanes[index & 2]),
            "MultiplyPairs" => {
                (product(index & !1)? + product(index | 1)?) as u128 >> (index % 2 * 16)
            }
            "SumDifferences" => half_of(
                (0..8).map(|at| a.lanes[index & 8 | at].abs_diff(b.lanes[index & 8 | at])).sum(),
            ),
            "LanesLeft" => a.lanes[index] << number.min(width.into()),
            "LanesRight" => a.lanes[index] >> number.min(width.into()),
            "LanesRightSigned" => (a.lane(index)?.signed() >> number.min(width.into())) as u128,
            "BytesLeft" => index.checked_sub(number as usize).map_or(0, |from| a.lanes[from]),
            "BytesRight" => a.lane(index + number as usize).map_or(0, |lane| lane.bits),
            "PickLongs" => picked(a, 0),
            "PickLowWords" | "PickHighWords" if (index < 4) == (name == "PickLowWords") => {
                picked(a, index & 4)
            }
            "PickLowWords" | "PickHighWords" => a.lanes[index],
            "PickFromBoth" => picked(&operands[index / 2], 0),
            _ => panic!("the interpreter does not know {name}"),
        })
    };
    (0..count).map(lane).collect()
}
