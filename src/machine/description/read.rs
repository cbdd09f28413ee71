//! Reads a description from TableGen records.

use super::{
    Description, Instruction, Opcode, OperandInfo, PhysReg, Register, RegisterClass, Role, Syntax,
};
use crate::diagnostic::{Diagnostic, Source};
use crate::pattern::{self, Patterns, Table};
use crate::tablegen::{Dag, Evaluator, FromValue, Record, Records};

/// The files that every target includes.
const SHARED_FILES: [(&str, &str); 3] = [
    ("pattern/prelude.td", pattern::PRELUDE),
    ("machine/machine.td", include_str!("../machine.td")),
    ("dag/operators.td", include_str!("../../dag/operators.td")),
];

impl Description {
    /// Evaluates a target's `main` file, which starts with `include "dag/operators.td"`, and
    /// compiles its patterns on the thread's heap. `evaluator` finds its other includes.
    pub fn load(evaluator: Evaluator, main: Source) -> Result<Self, Diagnostic> {
        let shared = SHARED_FILES.iter().map(|&(name, text)| Source::new(name, text));
        let records = shared.fold(evaluator, Evaluator::file).evaluate(main)?;
        let patterns = Patterns::new(&records)?;
        if let Some(warning) = patterns.warnings().first() {
            return Err(Diagnostic::new(warning.location.clone(), warning.text.clone()));
        }
        let table = patterns.table()?;
        check_selectable(&table)?;
        let mut description = Self {
            spill_bytes: [1; PhysReg::BANKS],
            registers: Vec::new(),
            classes: Vec::new(),
            instructions: Vec::new(),
            table: Table::default(),
        };
        for name in &table.registers {
            description.read_register(def(&records, name))?;
        }
        for class in &table.register_classes {
            let members = class.members.iter().map(|id| &description.registers[id.index()]);
            description.classes.push(read_class(def(&records, &class.name), members.collect())?);
        }
        description.table = table;
        for (index, entry) in description.table.instructions.iter().enumerate() {
            let record = def(&records, &entry.name);
            if Opcode::SHARED.get(index).is_some_and(|&shared| shared != entry.name) {
                return Err(record.error("instructions must follow those of `machine.td`"));
            }
            let instruction = InstructionReader::new(&description, record).read()?;
            description.instructions.push(instruction);
        }
        Ok(description)
    }

    fn read_register(&mut self, record: Record) -> Result<(), Diagnostic> {
        let reg = phys_reg(record)?;
        self.spill_bytes[usize::from(reg.bank())] = record.def("Bank")?.get("SpillBytes")?;
        let spelling = record.string("AsmName")?.to_owned();
        self.registers.push(Register { reg, spelling, dwarf_number: record.get("DwarfNumber")? });
        Ok(())
    }
}

fn def<'a>(records: &'a Records, name: &str) -> Record<'a> {
    records.def(name).expect("the table names defs of the records that it was made from")
}

fn phys_reg(record: Record) -> Result<PhysReg, Diagnostic> {
    let (bank, encoding): (u8, u8) = (record.def("Bank")?.get("Index")?, record.get("Encoding")?);
    if usize::from(bank) >= PhysReg::BANKS || encoding >= PhysReg::PER_BANK {
        return Err(record.error("a target has at most 3 banks, of at most 64 registers each"));
    }
    Ok(PhysReg::new(bank, encoding))
}

fn read_class(record: Record, members: Vec<&Register>) -> Result<RegisterClass, Diagnostic> {
    if members.windows(2).any(|pair| pair[0].reg.bank() != pair[1].reg.bank()) {
        return Err(record.error("the members of a class must be in one bank"));
    }
    let given: Vec<&str> = record.get("Spellings")?;
    let mut spellings = Vec::new();
    for member in &members {
        let encoding = usize::from(member.reg.encoding());
        spellings.resize(spellings.len().max(encoding + 1), String::new());
        spellings[encoding] = given.get(encoding).copied().unwrap_or(&member.spelling).to_owned();
    }
    let bits = record.defs("RegTypes")?.first().map_or(Ok(0), |ty| ty.get("Size"))?;
    Ok(RegisterClass {
        members: members.iter().map(|member| member.reg).collect(),
        bits,
        spellings,
    })
}

struct InstructionReader<'a> {
    description: &'a Description,
    record: Record<'a>,
    operands: Vec<OperandInfo>,
    /// The position of each named operand, or of its first part.
    names: Vec<(&'a str, u8)>,
    is_variadic: bool,
}

impl<'a> InstructionReader<'a> {
    fn new(description: &'a Description, record: Record<'a>) -> Self {
        Self { description, record, operands: Vec::new(), names: Vec::new(), is_variadic: false }
    }

    fn read(mut self) -> Result<Instruction, Diagnostic> {
        let record = self.record;
        self.read_list(record.dag("OutOperandList")?, Role::Def)?;
        let results = self.operands.len() as u8;
        self.read_list(record.dag("InOperandList")?, Role::Use)?;

        let temporaries: Vec<Record> = self.optional("Temporaries")?;
        let clobbers: Vec<Record> = self.optional("Clobbers")?;
        for &class in &temporaries {
            self.push(class, Role::EarlyDef)?;
        }
        for name in self.optional::<Vec<&str>>("EarlyResults")? {
            let position = self.position(name)?;
            self.operands[usize::from(position)].role = Role::EarlyDef;
        }
        self.read_ties()?;

        let encoded: Vec<&str> = self.optional("EncodingOperands")?;
        Ok(Instruction {
            results,
            temporaries: temporaries.len() as u8,
            is_variadic: self.is_variadic,
            is_commutable: self.optional("isCommutable")?,
            clobbers: clobbers.into_iter().map(phys_reg).collect::<Result<_, _>>()?,
            syntax: self.read_syntax()?,
            encoding_values: self.optional("EncodingValues")?,
            encoding_operands: encoded.iter().map(|name| self.find(name)).collect(),
            operands: self.operands,
        })
    }

    /// A field of `MachineInstruction`, which the prelude's own instructions lack.
    fn optional<T: FromValue<'a> + Default>(&self, field: &str) -> Result<T, Diagnostic> {
        self.record.field(field).map_or(Ok(T::default()), |_| self.record.get(field))
    }

    fn read_list(&mut self, list: Dag<'a>, role: Role) -> Result<(), Diagnostic> {
        for argument in list.args() {
            let kind = argument.value.as_def();
            let kind = kind.ok_or_else(|| self.record.error("an operand must name a def"))?;
            self.names.extend(argument.name.map(|name| (name, self.operands.len() as u8)));
            if kind.name() == "variable_ops" {
                self.is_variadic = true;
            } else {
                self.push(kind, role)?;
            }
        }
        Ok(())
    }

    fn push(&mut self, kind: Record<'a>, role: Role) -> Result<(), Diagnostic> {
        let first = self.operands.len();
        let parts = kind.dag("MIOperandInfo").ok().filter(|parts| !parts.is_empty());
        if let Some(parts) = parts {
            for part in parts.args().filter_map(|part| part.value.as_def()) {
                self.push(part, role)?;
            }
        } else {
            let Description { table, classes, .. } = self.description;
            let class = table.register_classes.iter().position(|class| class.name == kind.name());
            let members = class.map_or(&[][..], |class| &classes[class].members);
            self.operands.push(OperandInfo {
                class: class.map(|class| class as u16),
                bank: members.first().map(|member| member.bank()),
                fixed: members.first().copied().filter(|_| members.len() == 1),
                role,
                style: String::new(),
            });
        }
        if kind.is_a("MachineOperand") {
            self.operands[first].style = kind.string("Style")?.to_owned();
        }
        Ok(())
    }

    /// Reads constraints such as `$a = $dst`.
    fn read_ties(&mut self) -> Result<(), Diagnostic> {
        for tie in self.record.string("Constraints")?.split_terminator(',') {
            let sides = tie.split_once('=');
            let (a, b) = sides.ok_or_else(|| self.record.error("expected `$operand = $result`"))?;
            let [a, b] = [a, b].map(|name| self.position(name.trim().trim_start_matches('$')));
            let (a, b) = (a?, b?);
            self.operands[usize::from(a.min(b))].role = Role::TiedDef(a.max(b));
        }
        Ok(())
    }

    fn read_syntax(&self) -> Result<Vec<Syntax>, Diagnostic> {
        let mut pieces = self.record.string("AsmString")?.split('$');
        let text = |text: &str| (!text.is_empty()).then(|| Syntax::Text(text.to_owned()));
        let mut syntax = Vec::from_iter(pieces.next().and_then(text));
        for piece in pieces {
            let braced = piece.strip_prefix('{').and_then(|inner| inner.split_once('}'));
            let end = piece.find(|c: char| !c.is_alphanumeric() && c != '_');
            let (name, rest) = braced.unwrap_or(piece.split_at(end.unwrap_or(piece.len())));
            syntax.push(Syntax::Operand(self.position(name)?));
            syntax.extend(text(rest));
        }
        Ok(syntax)
    }

    fn find(&self, name: &str) -> Option<u8> {
        self.names.iter().find(|(known, _)| *known == name).map(|&(_, position)| position)
    }

    fn position(&self, name: &str) -> Result<u8, Diagnostic> {
        let missing = || self.record.error(format!("`{}` has no operand `${name}`", self.record));
        self.find(name).ok_or_else(missing)
    }
}

/// Refuses the parts of the pattern language that the selector would pass over.
fn check_selectable(table: &Table) -> Result<(), Diagnostic> {
    let refuse = |message| Err(Diagnostic::new(None, message));
    if let Some(feature) = table.features.first() {
        return refuse(format!(
            "the selector has no features or hardware modes, such as `{}`",
            feature.name
        ));
    }
    let is_plain = |rule: &&pattern::table::Rule| {
        rule.register_inputs.is_empty()
            && rule.register_results.is_empty()
            && rule.result_order.is_empty()
    };
    table.rules.iter().find(|rule| !is_plain(rule)).map_or(Ok(()), |rule| {
        refuse(format!(
            "{}:{}: the selector cannot name a register or reorder results in a pattern; use a class of one register",
            table.files[rule.file.index()], rule.line
        ))
    })
}
