//! Floating-point literals, which spell narrow formats as the `double` of the same value.

use crate::ir::FloatKind;

const DOUBLE_FRACTION: u32 = 52;
const DOUBLE_BIAS: i32 = 1023;

/// The bits of the literal `text` in the format `kind`; `None` unless that holds it exactly.
pub(super) fn parse(text: &str, kind: FloatKind) -> Option<u128> {
    let Some(hex) = text.strip_prefix("0x") else {
        return narrow(text.parse::<f64>().ok()?.to_bits(), kind);
    };
    let (letter, digits) = hex.split_at_checked(1)?;
    let bits = |digits: &str| u128::from_str_radix(digits, 16).ok();
    match (letter, kind) {
        ("H", FloatKind::Half) | ("R", FloatKind::BFloat) => {
            bits(digits).filter(|bits| bits >> 16 == 0)
        }
        ("K", FloatKind::X86Fp80) if digits.len() == 20 => bits(digits),
        // These are written with the low half first.
        ("L", FloatKind::Fp128) | ("M", FloatKind::PpcFp128) if digits.len() == 32 => {
            Some(bits(digits)?.rotate_left(64))
        }
        _ => narrow(bits(hex)?.try_into().ok()?, kind),
    }
}

fn narrow(double: u64, kind: FloatKind) -> Option<u128> {
    let (exponent_bits, fraction_bits) = match kind {
        FloatKind::Double => return Some(double.into()),
        FloatKind::Float => (8, 23),
        FloatKind::Half => (5, 10),
        FloatKind::BFloat => (8, 7),
        FloatKind::X86Fp80 | FloatKind::Fp128 | FloatKind::PpcFp128 => return None,
    };
    let (infinite, bias) = ((1 << exponent_bits) - 1, (1 << (exponent_bits - 1)) - 1);
    let fraction = double & ((1 << DOUBLE_FRACTION) - 1);
    let dropped = DOUBLE_FRACTION - fraction_bits;
    let (exponent, significand, dropped) = match (double >> DOUBLE_FRACTION & 0x7ff) as i32 {
        0x7ff => (infinite, fraction, dropped),
        0 if fraction == 0 => (0, 0, 0),
        biased => match biased - DOUBLE_BIAS + bias {
            exponent if exponent >= infinite => return None,
            exponent @ 1.. => (exponent, fraction, dropped),
            below => (0, fraction | 1 << DOUBLE_FRACTION, dropped + 1 + below.unsigned_abs()),
        },
    };
    let sign_and_exponent = (double >> 63) << exponent_bits | exponent as u64;
    (significand.trailing_zeros() >= dropped)
        .then(|| (sign_and_exponent << fraction_bits | significand >> dropped).into())
}

/// The bits of the `double` that spells the `float` with these bits. NaNs keep their payload.
pub(in crate::ir) fn widen_float(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        nan if nan.is_nan() => {
            u64::from(bits >> 31) << 63
                | 0x7ff << DOUBLE_FRACTION
                | u64::from(bits & 0x7f_ffff) << 29
        }
        number => f64::from(number).to_bits(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    quickcheck::quickcheck! {
        fn every_float_survives_being_spelled_as_a_double(bits: u32, subnormal: bool) -> bool {
            let bits = if subnormal { bits & 0x807f_ffff } else { bits };
            parse(&format!("0x{:016X}", widen_float(bits)), FloatKind::Float) == Some(bits.into())
        }

        fn only_exact_doubles_are_floats(bits: u64, zeros: u8) -> bool {
            let double = f64::from_bits(bits >> (zeros % 40) << (zeros % 40));
            let exact = f64::from(double as f32) == double;
            double.is_nan() || narrow(double.to_bits(), FloatKind::Float).is_some() == exact
        }
    }

    #[test]
    fn halves_are_read_from_either_spelling() {
        assert_eq!(parse("1.0", FloatKind::Half), Some(0x3c00));
        assert_eq!(parse("0xH3C00", FloatKind::Half), Some(0x3c00));
        assert_eq!(parse("0x3E70000000000000", FloatKind::Half), Some(1));
        assert_eq!(parse("65536.0", FloatKind::Half), None);
    }
}
