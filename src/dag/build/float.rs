//! The intrinsics on floats.

use super::Builder;
use crate::dag::{Comparison, Condition, Op, Payload, Value, ValueType, Values};
use crate::ir::Intrinsic;

impl Builder<'_, '_> {
    /// Builds one whose result has leaves of these types.
    pub(super) fn float_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        types: &[ValueType],
        arguments: &[Value],
    ) -> Option<Values> {
        use Intrinsic::*;
        let (dag, ty) = (self.dag, types[0]);
        let value = match (intrinsic, arguments) {
            (FAbs, [a]) => dag.unary(Op::FAbs, a),
            (Sqrt, [a]) => dag.unary(Op::FSqrt, a),
            (CopySign, [a, b]) => dag.binary(Op::FCopySign, a, b),
            (Canonicalize, [a]) => dag.binary(Op::FMul, a, &dag.power_of_two(ty, 0)),
            (Fma | FMulAdd, _) if dag.legality.allows(Op::Fma, ty.lane()) => {
                dag.gather(Op::Fma, ty, arguments)
            }
            (FMulAdd, [a, b, c]) => dag.binary(Op::FAdd, &dag.binary(Op::FMul, a, b), c),
            (MinNum | MaxNum | MinimumNum | MaximumNum | Minimum | Maximum, [a, b]) => {
                self.extreme(intrinsic, a, b)
            }
            (FpToSiSat | FpToUiSat, [a]) => self.saturate(ty, a, intrinsic == FpToSiSat),
            (IsFpClass, [a, classes]) => self.is_of_class(a, classes.number()?),
            (ConvertToFp16, [a]) => dag.bitcast(ty, &dag.node(Op::FpRound, ValueType::F16, &[a])),
            (ConvertFromFp16, [a]) => {
                dag.node(Op::FpExtend, ty, &[&dag.bitcast(ValueType::F16, a)])
            }
            (LRound | LLRound | LRint | LLRint, [a]) => {
                let name =
                    if matches!(intrinsic, LRound | LLRound) { &"llround" } else { &"llrint" };
                dag.sext(ty, &self.math(name, ty.with_lane(ValueType::I64), &[a]))
            }
            (PowI | Ldexp, [a, power]) => {
                let int = power.ty().with_lane(dag.target.c_int());
                let mut power = power.clone();
                if power.ty().lane_bits() > int.lane_bits() {
                    // Scaling saturates long before `int` does, but a power needs every bit.
                    if intrinsic == PowI {
                        return None;
                    }
                    let most = (int.mask() >> 1) as i64;
                    power =
                        dag.with_number(Op::SMax, &dag.with_number(Op::SMin, &power, most), -most);
                }
                let power = dag.sext(int, &power);
                self.math(if intrinsic == PowI { &"powi" } else { &"ldexp" }, ty, &[a, &power])
            }
            (SinCos, [a]) => {
                return Some(Values::from([
                    self.math(&"sin", ty, &[a]),
                    self.math(&"cos", ty, &[a]),
                ]));
            }
            (Modf, [a]) => {
                let whole = self.math(&"trunc", ty, &[a]);
                let is_infinite = Comparison(
                    dag.unary(Op::FAbs, a),
                    Condition::FOeq,
                    dag.power_of_two(ty, u16::MAX.into()),
                );
                let fraction = dag.select(
                    &is_infinite,
                    &dag.constant_bits(ty, &[0]),
                    &dag.binary(Op::FSub, a, &whole),
                );
                return Some(Values::from([dag.binary(Op::FCopySign, &fraction, a), whole]));
            }
            (Frexp, [a]) if !ty.is_vector() && ty != ValueType::F16 => {
                let int = dag.target.c_int();
                let (address, name) = (dag.temporary(int.bytes()), dag.math_name("frexp", ty));
                let (fraction, chain) = dag.call_external(
                    &self.after_loads(),
                    &name,
                    ty,
                    &[a, &address],
                    Op::AnyExtend,
                );
                self.chain = chain;
                return Some(Values::from([
                    fraction?,
                    dag.sext(types[1], &self.load_leaf(&address, dag.on_stack(int))),
                ]));
            }
            _ => self.math(library_name(intrinsic)?, ty, &arguments.iter().collect::<Vec<_>>()),
        };
        Some(Values::from([value]))
    }

    fn math(&self, name: &'static &'static str, ty: ValueType, arguments: &[&Value]) -> Value {
        self.dag.node_with(Op::Math, ty, Payload::Math(name), arguments)
    }

    /// The lesser or greater of two floats, as `intrinsic` has it.
    pub(super) fn extreme(&self, intrinsic: Intrinsic, a: &Value, b: &Value) -> Value {
        use Intrinsic::*;
        let (dag, ty) = (self.dag, a.ty());
        let test = |a: &Value, condition, b: &Value| Comparison(a.clone(), condition, b.clone());
        let is_least = matches!(intrinsic, MinNum | MinimumNum | Minimum);
        let mut chosen =
            dag.select(&test(a, if is_least { Condition::FOlt } else { Condition::FOgt }, b), a, b);
        if !matches!(intrinsic, MinNum | MaxNum) {
            // Equal floats differ at most in the sign of zero.
            let [a_bits, b_bits] = [a, b].map(|float| dag.bitcast(ty.to_int(), float));
            let tie = dag.bitcast(
                ty,
                &dag.binary(if is_least { Op::Or } else { Op::And }, &a_bits, &b_bits),
            );
            chosen = dag.select(&test(a, Condition::FOeq, b), &tie, &chosen);
        }
        // So far, `b` is chosen where either is a NaN.
        let deciding = if matches!(intrinsic, Minimum | Maximum) { a } else { b };
        dag.select(&test(deciding, Condition::FUno, deciding), a, &chosen)
    }

    /// Converts to the nearest integer that `ty` holds, and a NaN to zero.
    fn saturate(&self, ty: ValueType, a: &Value, is_signed: bool) -> Value {
        let (dag, zero) = (self.dag, self.dag.constant(ty, 0));
        let limit = dag.power_of_two(a.ty(), ty.lane_bits() - u32::from(is_signed));
        let (op, least, floor) = match is_signed {
            true => (Op::FpToSi, dag.sign_bit(ty), dag.unary(Op::FNeg, &limit)),
            false => (Op::FpToUi, zero.clone(), dag.constant_bits(a.ty(), &[0])),
        };
        let cases = [
            (Condition::FOle, floor, least.clone()),
            (Condition::FOge, limit, dag.not(&least)),
            (Condition::FUno, a.clone(), zero),
        ];
        cases.into_iter().fold(dag.node(op, ty, &[a]), |other, (condition, bound, result)| {
            dag.select(&Comparison(a.clone(), condition, bound), &result, &other)
        })
    }

    /// Whether `a` is in one of `classes`. From the lowest bit they are signalling and quiet NaNs,
    /// then infinite, normal, subnormal and zero for negative floats, then the same in reverse.
    fn is_of_class(&self, a: &Value, classes: i64) -> Value {
        let (dag, int) = (self.dag, a.ty().to_int());
        let (fraction, explicit_one) = a.ty().fraction_bits();
        let bits = dag.bitcast(int, a);
        let magnitude = dag.binary(Op::And, &bits, &dag.not(&dag.sign_bit(int)));
        let infinity = dag.bitcast(int, &dag.power_of_two(a.ty(), u16::MAX.into()));
        let quiet =
            dag.binary(Op::Or, &infinity, &dag.bit(int, fraction - 1 - u32::from(explicit_one)));
        // The least magnitude of each class, and then one that none has.
        let starts = [
            dag.constant(int, 0),
            dag.constant(int, 1),
            dag.bit(int, fraction),
            infinity.clone(),
            dag.with_number(Op::Add, &infinity, 1),
            quiet,
            dag.sign_bit(int),
        ];
        let bits_by_sign = [(5, 6), (4, 7), (3, 8), (2, 9), (0, 0), (1, 1)];
        let mut any = dag.constant(int.with_lane(ValueType::I1), 0);
        for (range, (negative, positive)) in starts.windows(2).zip(bits_by_sign) {
            let (tested, start) = match (classes >> negative & 1, classes >> positive & 1) {
                (0, 0) => continue,
                (0, _) => (&bits, range[0].clone()),
                (_, 0) => (&bits, dag.binary(Op::Or, &range[0], &dag.sign_bit(int))),
                _ => (&magnitude, range[0].clone()),
            };
            let inside = Comparison(
                dag.binary(Op::Sub, tested, &start),
                Condition::Ult,
                dag.binary(Op::Sub, &range[1], &range[0]),
            );
            any = dag.binary(Op::Or, &any, &dag.flag(&inside));
        }
        any
    }
}

/// The function of the C library that takes the same arguments as `intrinsic`, and does the same.
fn library_name(intrinsic: Intrinsic) -> Option<&'static &'static str> {
    const NAMES: &[&str] = &[
        "floor",
        "ceil",
        "trunc",
        "rint",
        "nearbyint",
        "round",
        "roundeven",
        "sin",
        "cos",
        "tan",
        "asin",
        "acos",
        "atan",
        "sinh",
        "cosh",
        "tanh",
        "exp",
        "exp2",
        "exp10",
        "log",
        "log2",
        "log10",
        "pow",
        "atan2",
        "fma",
    ];
    NAMES.iter().find(|&&name| name == crate::ir::Keyword::keyword(intrinsic))
}
