//! The bang operators: what operands each takes, and the type of its result.

use super::scope::ScopeKind;
use super::types::list_of;
use super::{Parser, Token};
use crate::tablegen::error::{Result, bail};
use crate::tablegen::store::{Op, Store, Sym, Ty, Val, Vals};

/// What an operand may be.
#[derive(Clone, Copy)]
enum Operand {
    Anything,
    /// A value that converts to this type.
    Like(Ty),
    /// A value of this type, or `?`.
    Optional(Ty),
    List,
    OptionalList,
    /// What has a size.
    Collection,
    /// What picks an argument of a dag.
    Key,
    Ordered,
    Comparable,
    /// A list of what can be written as text.
    Words,
}

impl Operand {
    fn admits(self, store: &Store, val: Val) -> bool {
        let Some(ty) = store.type_of(val) else {
            return matches!(self, Self::Anything | Self::Optional(_) | Self::OptionalList);
        };
        let is_ordered = |ty| ty == Ty::STRING || store.is_convertible(ty, Ty::INT);
        match self {
            Self::Anything => true,
            Self::Like(wanted) => store.is_convertible(ty, wanted),
            Self::Optional(wanted) => ty == wanted,
            Self::List | Self::OptionalList => ty.element().is_some(),
            Self::Collection => ty.element().is_some() || ty == Ty::STRING || ty == Ty::DAG,
            Self::Key => ty == Ty::INT || ty == Ty::STRING,
            Self::Ordered => is_ordered(ty),
            Self::Comparable => is_ordered(ty) || ty.is_record(),
            Self::Words => ty.element().is_some_and(is_ordered),
        }
    }

    fn description(self, store: &Store) -> String {
        match self {
            Self::Like(Ty::RECORD) => "a def".into(),
            Self::Like(ty) | Self::Optional(ty) => {
                format!("a value of type '{}'", store.show_type(ty))
            }
            Self::Anything => "a value".into(),
            Self::List | Self::OptionalList => "a list".into(),
            Self::Collection => "a string, list or dag".into(),
            Self::Key => "an index or a name".into(),
            Self::Ordered => "a number or a string".into(),
            Self::Comparable => "a number, a string or a def".into(),
            Self::Words => "a list of strings or numbers".into(),
        }
    }
}

/// The operands of an operator that needs no special treatment, and the type of its result.
/// That is `None` if it is written in angle brackets, or follows from the first operand.
fn signature(op: Op) -> (&'static [Operand], Option<Ty>) {
    use Operand::*;
    const NUMBER: Operand = Like(Ty::INT);
    const STRING: Operand = Like(Ty::STRING);
    const DAG: Operand = Like(Ty::DAG);
    const TEXT: Operand = Optional(Ty::STRING);
    const POSITION: Operand = Optional(Ty::INT);
    const NAMES: Operand = Optional(Ty::STRING.list());
    let (int, bit, string, dag) = (Some(Ty::INT), Some(Ty::BIT), Some(Ty::STRING), Some(Ty::DAG));
    match op {
        Op::Add | Op::Sub | Op::Mul | Op::Div | Op::And | Op::Or | Op::Xor => {
            (&[NUMBER, NUMBER], int)
        }
        Op::Shl | Op::Sra | Op::Srl => (&[NUMBER, NUMBER], int),
        Op::Not | Op::LogTwo | Op::Initialized => (&[Anything], int),
        Op::Eq | Op::Ne => (&[Comparable, Comparable], bit),
        Op::Lt | Op::Le | Op::Gt | Op::Ge => (&[Ordered, Ordered], bit),
        Op::Size | Op::Empty => (&[Collection], int),

        Op::StrConcat => (&[STRING, STRING], string),
        Op::Interleave => (&[Words, STRING], string),
        Op::Substr => (&[TEXT, POSITION, POSITION], string),
        Op::Find => (&[TEXT, TEXT, POSITION], int),
        Op::ToLower | Op::ToUpper | Op::Repr => (&[Anything], string),
        Op::Match => (&[STRING, STRING], bit),

        Op::Head | Op::Tail | Op::ListFlatten => (&[List], None),
        Op::ListSplat => (&[Anything, POSITION], None),

        Op::Con => (&[DAG, DAG], dag),
        Op::MakeDag => (&[Anything, OptionalList, NAMES], dag),
        Op::GetDagOp => (&[DAG], None),
        Op::GetDagOpName => (&[DAG], string),
        Op::GetDagArg => (&[DAG, Key], None),
        Op::GetDagName => (&[DAG, NUMBER], string),
        Op::SetDagOp => (&[DAG, Like(Ty::RECORD)], dag),
        Op::SetDagOpName => (&[DAG, STRING], dag),
        Op::SetDagArg => (&[DAG, Key, Anything], dag),
        Op::SetDagName => (&[DAG, Key, TEXT], dag),

        Op::Exists | Op::Instances => (&[STRING], None),
        _ => (&[Anything], None),
    }
}

/// Whether `op` takes any number of operands from two up, grouped from the right.
fn is_associative(op: Op) -> bool {
    use Op::*;
    matches!(op, Add | Mul | And | Or | Xor | StrConcat | ListConcat | Con)
}

impl Parser<'_> {
    /// Parses what follows the name of an operator.
    pub(super) fn operator(&mut self, op: Op, hint: Option<Ty>) -> Result<Val> {
        let written = self.operator_type(op)?;
        self.expect(Token::LeftParen)?;
        let mut operands = Vals::new();
        let ty = match op {
            Op::If | Op::Subst => self.choice(op, hint, &mut operands),
            Op::Cond => self.cond(hint, &mut operands),
            Op::ListConcat | Op::ListRemove => self.lists(op, hint, &mut operands),
            Op::Range => self.range(&mut operands),
            Op::Foreach | Op::Filter => self.mapping(op, hint, &mut operands),
            Op::Foldl => self.foldl(&mut operands),
            _ => self
                .plain_operands(op, &mut operands)
                .and_then(|()| self.result_type(op, written, &operands)),
        }?;
        self.expect(Token::RightParen)?;
        if is_associative(op) {
            self.chain(op, ty, &operands)
        } else {
            self.build(op, ty, &operands)
        }
    }

    /// Applies an associative operator to one operand or more.
    fn chain(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Result<Val> {
        // Known operands are joined by halves, so that long results are not copied once for each.
        let unknown =
            operands.iter().rposition(|operand| operand.is_open()).map_or(0, |last| last + 1);
        let (pending, known) = operands.split_at(unknown.min(operands.len() - 1));
        let last = match known.split_at(known.len() / 2) {
            ([], only) => only[0],
            (left, right) => {
                let halves = [self.chain(op, ty, left)?, self.chain(op, ty, right)?];
                self.build(op, ty, &halves)?
            }
        };
        pending.iter().try_rfold(last, |right, &left| self.build(op, ty, &[left, right]))
    }

    /// The type in angle brackets, for the operators that have one.
    fn operator_type(&mut self, op: Op) -> Result<Option<Ty>> {
        match op {
            Op::GetDagOp if self.next.token != Token::Less => return Ok(Some(Ty::RECORD)),
            Op::Cast | Op::IsA | Op::Exists | Op::Instances | Op::GetDagOp | Op::GetDagArg => {}
            _ => return Ok(None),
        }
        self.expect(Token::Less)?;
        if self.next.token == Token::Code {
            return Err(self.expected("'string'"));
        }
        let ty = self.parse_type()?;
        if matches!(op, Op::GetDagOp | Op::Instances) && !ty.is_record() {
            bail!("the type of !{} must be a class", op.name());
        }
        self.expect(Token::Greater).map(|_| Some(ty))
    }

    fn operand(&mut self, wanted: Operand, hint: Option<Ty>) -> Result<Val> {
        let loc = self.next.loc;
        let (val, store) = (self.value(hint)?, &self.engine.store);
        if !wanted.admits(store, val) {
            return Err(self.mismatch(&wanted.description(store), val).at(loc));
        }
        Ok(val)
    }

    /// A value and the comma after it.
    fn leading(&mut self, wanted: Operand, hint: Option<Ty>) -> Result<Val> {
        let val = self.operand(wanted, hint)?;
        self.expect(Token::Comma).map(|_| val)
    }

    fn plain_operands(&mut self, op: Op, operands: &mut Vals) -> Result<()> {
        let Some((&last, leading)) = signature(op).0.split_last() else { return Ok(()) };
        for &wanted in leading {
            operands.push(self.operand(wanted, None)?);
            if operands.len() < leading.len() || self.next.token != Token::RightParen {
                self.expect(Token::Comma)?;
            }
        }
        operands.push(match (op, self.next.token) {
            (Op::Substr, Token::RightParen) => self.store().int(i64::MAX),
            (Op::Find, Token::RightParen) => self.store().int(0),
            (Op::Instances, Token::RightParen) => self.store().string(".*"),
            _ => self.operand(last, None)?,
        });
        while is_associative(op) && self.accept(Token::Comma)? {
            operands.push(self.operand(last, None)?);
        }
        Ok(())
    }

    /// Makes the checks that involve several operands, and gives the type of the node.
    fn result_type(&mut self, op: Op, written: Option<Ty>, operands: &[Val]) -> Result<Ty> {
        let first = operands[0];
        match op {
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
                self.widen(self.engine.store.type_of(first), operands[1])?;
            }
            Op::MakeDag if operands[1..] == [Val::UNSET; 2] => bail!("!dag needs values or names"),
            Op::Instances if let Some(class) = written => return list_of(class),
            _ => {}
        }
        if let Some(ty) = written.or(signature(op).1) {
            return Ok(ty);
        }
        let ty = self.type_of(first)?;
        let element = match self.engine.store.as_list(first) {
            Some([]) if matches!(op, Op::Head | Op::Tail) => {
                bail!("!{} of an empty list", op.name())
            }
            Some(&[head, ..]) if op != Op::ListFlatten => self.engine.store.type_of(head),
            _ => None,
        };
        match (op, element.or(ty.element())) {
            (Op::Head, Some(element)) => Ok(element),
            (Op::Tail, Some(element)) => list_of(element),
            (Op::ListFlatten, Some(inner)) => {
                Ok(if inner.element().is_some() { inner } else { ty })
            }
            _ => list_of(ty),
        }
    }

    /// `!if` and `!subst`, whose results are like their later operands.
    fn choice(&mut self, op: Op, hint: Option<Ty>, operands: &mut Vals) -> Result<Ty> {
        operands.push(self.leading(Operand::Anything, None)?);
        operands.push(self.leading(Operand::Anything, hint)?);
        operands.push(self.value(hint)?);
        let earlier = self.store().type_of(operands[1]).filter(|_| op == Op::If);
        self.widen(earlier, operands[2])?.map_or_else(|| self.type_of(Val::UNSET), Ok)
    }

    fn cond(&mut self, hint: Option<Ty>, operands: &mut Vals) -> Result<Ty> {
        let mut ty = None;
        loop {
            operands.push(self.value(None)?);
            self.expect(Token::Colon)?;
            let (loc, value) = (self.next.loc, self.value(hint)?);
            ty = self.widen(ty, value).map_err(|error| error.at(loc))?;
            operands.push(value);
            if !self.accept(Token::Comma)? || self.next.token == Token::RightParen {
                return ty.map_or_else(|| self.type_of(Val::UNSET), Ok);
            }
        }
    }

    /// `!listconcat` and `!listremove`.
    fn lists(&mut self, op: Op, hint: Option<Ty>, operands: &mut Vals) -> Result<Ty> {
        let mut ty = hint.filter(|hint| hint.element().is_some());
        loop {
            let (loc, list) = (self.next.loc, self.operand(Operand::List, ty)?);
            ty = self.widen(ty, list).map_err(|error| error.at(loc))?;
            operands.push(list);
            if operands.len() == 1 {
                self.expect(Token::Comma)?;
            } else if !is_associative(op) || !self.accept(Token::Comma)? {
                return ty.map_or_else(|| self.type_of(list), Ok);
            }
        }
    }

    /// `!range(list)`, `!range(end)`, or `!range(start, end)` with or without a step.
    fn range(&mut self, operands: &mut Vals) -> Result<Ty> {
        let (zero, one) = (self.store().int(0), self.store().int(1));
        let first = self.value(None)?;
        let ty = self.type_of(first)?;
        if ty.element().is_some() {
            operands.extend([zero, self.build(Op::Size, Ty::INT, &[first])?, one]);
        } else if ty != Ty::INT {
            return Err(self.mismatch("an int or a list", first));
        } else if self.accept(Token::Comma)? {
            let int = Operand::Optional(Ty::INT);
            let end = self.operand(int, None)?;
            operands.extend([
                first,
                end,
                if self.accept(Token::Comma)? { self.operand(int, None)? } else { one },
            ]);
        } else {
            operands.extend([zero, first, one]);
        }
        Ok(Ty::INT.list())
    }

    /// `!foreach` and `!filter`.
    fn mapping(&mut self, op: Op, hint: Option<Ty>, operands: &mut Vals) -> Result<Ty> {
        let name = self.operator_variable()?;
        self.expect(Token::Comma)?;
        let (loc, input) = (self.next.loc, self.leading(Operand::Anything, None)?);
        let ty = self.type_of(input)?;
        let Some(element) = ty.element().or((op == Op::Foreach && ty == Ty::DAG).then_some(ty))
        else {
            return Err(self.mismatch("a list", input).at(loc));
        };
        let variable = self.loop_variable(name, element);
        let body = self.scoped(ScopeKind::Operator, &[variable], |parser| {
            parser.value(hint.and_then(Ty::element))
        })?;
        operands.extend([variable, input, body]);
        if op == Op::Filter || ty == Ty::DAG { Ok(ty) } else { list_of(self.type_of(body)?) }
    }

    fn foldl(&mut self, operands: &mut Vals) -> Result<Ty> {
        let (start, list) =
            (self.leading(Operand::Anything, None)?, self.leading(Operand::List, None)?);
        let (ty, list_type) = (self.type_of(start)?, self.type_of(list)?);
        operands.extend([start, list]);
        for ty in [Some(ty), list_type.element()].into_iter().flatten() {
            let name = self.operator_variable()?;
            operands.push(self.loop_variable(name, ty));
            self.expect(Token::Comma)?;
        }
        let loc = self.next.loc;
        let body = self.scoped(ScopeKind::Operator, &operands[2..], |parser| parser.value(None))?;
        if self.type_of(body)? != ty {
            let wanted = format!("the type of the start, '{}'", self.engine.store.show_type(ty));
            return Err(self.mismatch(&wanted, body).at(loc));
        }
        operands.push(body);
        Ok(ty)
    }

    pub(super) fn loop_variable(&mut self, name: Sym, ty: Ty) -> Val {
        self.store().variable(Op::LoopVar, name, ty)
    }
}
