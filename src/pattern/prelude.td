// The classes that tree patterns are written with. Their names and fields are those that LLVM's
// descriptions use, so that one reader serves both.

#ifndef UNKNOT_PATTERN_PRELUDE
#define UNKNOT_PATTERN_PRELUDE

//-- Value types -----------------------------------------------------------------------------------

class ValueType<int width> {
  string LLVMName = NAME; // As printed in patterns.
  int Size = width;
  bit isInteger = false;
  bit isFP = false;
  bit isVector = false;
  int nElem = 1;
  ValueType ElementType = ?;
}

class VectorType<int lanes, ValueType lane> : ValueType<!mul(lanes, lane.Size)> {
  let isInteger = lane.isInteger;
  let isFP = lane.isFP;
  let isVector = true;
  let nElem = lanes;
  let ElementType = lane;
}

// The type of what is not a value: a block, a condition code, a type used as an operand.
let LLVMName = "Other" in
def OtherVT : ValueType<0>;

let isInteger = true in
foreach width = [1, 8, 16, 32, 64, 128] in
  def i#width : ValueType<width>;

let isFP = true in
foreach width = [16, 32, 64, 80, 128] in
  def f#width : ValueType<width>;

def v16i8 : VectorType<16, i8>;
def v8i16 : VectorType<8, i16>;
def v4i32 : VectorType<4, i32>;
def v2i64 : VectorType<2, i64>;
def v4f32 : VectorType<4, f32>;
def v2f64 : VectorType<2, f64>;

// The type of an address. `def : PointerType<i64>;` makes it another name for i64.
def iPTR : ValueType<0>;

class PointerType<ValueType type> {
  ValueType Type = type;
}

//-- Registers and operands ------------------------------------------------------------------------

// Heads of plain lists.
def ins;
def outs;
def ops;

class Register<string spelling> {
  string AsmName = spelling;
}

// `(sequence "X%u", 0, 7)` is the registers X0 to X7.
def sequence;

class DAGOperand;

// `members` is a union, `(ops A, B, OtherClass)` or `(add ...)`, or a difference, `(sub Class, A)`.
// Patterns may give a value any type that some register class holds.
class RegisterClass<list<ValueType> types, dag members> : DAGOperand {
  list<ValueType> RegTypes = types;
  dag MemberList = members;
}

// An operand that is not a register.
class Operand<ValueType type> : DAGOperand {
  ValueType Type = type;
  // Its parts, if it is made of several, as an address is.
  dag MIOperandInfo = (ops);
}

// An operand that patterns may leave out.
class OperandWithDefaultOps<ValueType type, dag defaults> : Operand<type> {
  dag DefaultOps = defaults;
}

// An operand whose type comes from the pattern around it.
class unknown_class;
def unknown : unknown_class;

// Ends an operand list that may go on.
def variable_ops;

//-- Instructions ----------------------------------------------------------------------------------

// A feature of the processor, which a rule may require.
class Predicate<string condition> {
  string CondString = condition;
}

// What decides whether, and how early, a rule is tried.
class Ranked {
  list<Predicate> Predicates = [];
  // Added to the size of the tree. Larger trees are tried first.
  int AddedComplexity = 0;
}

class Instruction : Ranked {
  dag OutOperandList = (outs);
  dag InOperandList = (ins);
  string AsmString = "";
  // What it computes: `[(set Class:$dst, tree)]`, or `[tree]` if that has no result.
  list<dag> Pattern = [];
  // Registers written and read besides the operands. In a pattern, the first of `Defs` is one more
  // result of the instruction, if its register classes give it exactly one type.
  list<Register> Defs = [];
  list<Register> Uses = [];
  // Operands that share a register: "$src = $dst".
  string Constraints = "";
  // Of two rules that are otherwise equal, that with the smaller result is tried first.
  int CodeSize = 0;
  // Where unset, these come from the first pattern that selects this instruction alone.
  bit mayLoad = ?;
  bit mayStore = ?;
  bit hasSideEffects = ?;
}

let OutOperandList = (outs unknown:$dst), mayLoad = false, mayStore = false,
    hasSideEffects = false in {
  // A value that may be anything.
  def IMPLICIT_DEF : Instruction;

  // `(COPY_TO_REGCLASS value, Class)` is the same bits in a register of another class.
  let InOperandList = (ins unknown:$src, unknown:$class) in
  def COPY_TO_REGCLASS : Instruction;
}

//-- Type constraints ------------------------------------------------------------------------------

// Constraints number an operator's results first, then its operands. The chain is not counted.
class SDTypeConstraint<int subject> {
  int OperandNum = subject;
}

class SDTCisInt<int subject> : SDTypeConstraint<subject>; // Vectors of integers too.
class SDTCisFP<int subject> : SDTypeConstraint<subject>;
class SDTCisVec<int subject> : SDTypeConstraint<subject>;
class SDTCisPtrTy<int subject> : SDTypeConstraint<subject>;

class TypeIs<int subject, ValueType type> : SDTypeConstraint<subject> {
  ValueType VT = type;
}
class SDTCisVT<int subject, ValueType type> : TypeIs<subject, type>;
class SDTCVecEltisVT<int vector, ValueType lane> : TypeIs<vector, lane>;

class TypeLike<int subject, int other> : SDTypeConstraint<subject> {
  int OtherOperandNum = other;
}
class SDTCisSameAs<int subject, int other> : TypeLike<subject, other>;
class SDTCisSameSizeAs<int subject, int other> : TypeLike<subject, other>;
class SDTCisSameNumEltsAs<int subject, int other> : TypeLike<subject, other>;
// `subject` is itself a type, as i8 is in `(sext_inreg $x, i8)`.
class SDTCisVTSmallerThanOp<int subject, int other> : TypeLike<subject, other>;

class SDTCisOpSmallerThanOp<int small, int big> : SDTypeConstraint<small> {
  int BigOperandNum = big;
}

class TypeWithin<int part, int vector> : SDTypeConstraint<part> {
  int OtherOpNum = vector;
}
class SDTCisEltOfVec<int lane, int vector> : TypeWithin<lane, vector>;
class SDTCisSubVecOfVec<int part, int vector> : TypeWithin<part, vector>;

// A negative `operands` allows any number. A pattern then matches a node that has at least those
// that it names.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

//-- Operators -------------------------------------------------------------------------------------

class SDNodeProperty;
def SDNPCommutative : SDNodeProperty;
def SDNPAssociative : SDNodeProperty;
def SDNPHasChain : SDNodeProperty;
def SDNPMayLoad : SDNodeProperty;
def SDNPMayStore : SDNodeProperty;
def SDNPSideEffect : SDNodeProperty;

// Whatever can head a tree that is matched.
class SDPatternOperator;

class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  list<SDNodeProperty> Properties = properties;
}

def imm : SDNode<"Constant", SDTypeProfile<1, 0, [SDTCisInt<0>]>>;
def fpimm : SDNode<"ConstantFP", SDTypeProfile<1, 0, [SDTCisFP<0>]>>;
def bb : SDNode<"BasicBlock", SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>>;

// `(set Class:$dst, tree)` names the results of an instruction's pattern.
def set;
// `(implicit Register)` says that an instruction's pattern also writes a register.
def implicit;
// `node:$name` is a parameter of a fragment.
def node;
// A pattern that mentions this is left out, which lets a multiclass make its pattern optional.
def null_frag : SDPatternOperator;

// A leaf that matches one comparison.
class CondCode;

//-- Fragments and rules ---------------------------------------------------------------------------

// The `code` arguments below are opaque text that the selector gives a meaning to.

// Computes an operand of the result from a matched leaf.
class SDNodeXForm<SDNode leaf, code function> {
  SDNode Opcode = leaf;
  code XFormFunction = function;
}
def NOOP_SDNodeXForm : SDNodeXForm<imm, "">;

// Stands for any of `trees`, where `predicate` holds of the node at its root.
class PatFrags<dag parameters, list<dag> trees, code predicate = "",
               SDNodeXForm transform = NOOP_SDNodeXForm> : SDPatternOperator {
  dag Operands = parameters;
  list<dag> Fragments = trees;
  code PredicateCode = predicate;
  code ImmediateCode = "";
  SDNodeXForm OperandTransform = transform;
}

class PatFrag<dag parameters, dag tree, code predicate = "",
              SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrags<parameters, [tree], predicate, transform>;

class PatLeaf<dag tree, code predicate = "", SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrag<(ops), tree, predicate, transform>;

// A constant of type `type` whose value passes `test`.
class ImmLeaf<ValueType type, code test, SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatLeaf<(type imm), "", transform> {
  let ImmediateCode = test;
}

// A fragment of instructions, for the results of rules.
class OutPatFrag<dag parameters, dag tree> : PatFrag<parameters, tree>;

// A leaf that `function` takes apart into `outputs` operands. To match a whole tree it must list
// the operators that can head one. It counts as `complexity`, or by default 3 for each output.
class ComplexPattern<ValueType type, int outputs, string function, list<SDNode> roots = [],
                     list<SDNodeProperty> properties = [], int complexity = -1> {
  ValueType Ty = type;
  int NumOperands = outputs;
  string SelectFunc = function;
  list<SDNode> RootNodes = roots;
  list<SDNodeProperty> Properties = properties;
  int Complexity = complexity;
}

class Pattern<dag source, list<dag> results> : Ranked {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
}

// Selects the instructions `result` for the tree `source`.
class Pat<dag source, dag result> : Pattern<source, [result]>;

#endif
