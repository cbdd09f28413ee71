// Classes, inheritance, template arguments and late evaluation of fields.

class Unit;
class Sized<int bytes, int width = !mul(bytes, 8), string label = "b" # width> {
  int Bytes = bytes;
  int Width = width;
  string Label = label;
  int Twice = !add(Bytes, Bytes);
}
class Named { string Name = NAME; field int Spare; }
class Both<int bytes> : Sized<bytes>, Named { let Spare = 1; }

def word : Both<4>;
def odd : Sized<3, label = "odd">, Unit { let Bytes = 5; }
assert !eq(word.Label, "b32"), "defaults see earlier arguments";
assert !eq(odd.Twice, 10), "fields see the last assignment";
assert !eq(word.Name, "word"), "NAME reaches through superclasses";

// The last superclass to give a field wins, and a class may be reached twice.
class Left : Unit { int Side = 1; }
class Right : Unit { int Side = 2; }
def middle : Left, Right;
assert !eq(middle.Side, 2), "the later superclass wins";

// Declared first, defined later, and referring to itself.
class Tree;
class Forest { list<Tree> Trees = []; }
class Tree<int weight> { int Weight = weight; Tree Parent = ?; }
def root : Tree<7> { let Parent = root; }
def wood : Forest { let Trees = [root, Tree<1>, Tree<1>]; }
assert !eq(wood.Trees[1], wood.Trees[2]), "equal arguments give one def";

class Chain<int n> : Unit { int Depth = n; Chain Next = ?; Unit Same = Next; int Below = Next.Depth; }

class Factorial<int n> { int Value = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.Value)); }
assert !eq(Factorial<10>.Value, 3628800), "classes recurse";

class Checked<int n> {
  defvar limit = 8;
  int N = n;
  assert !lt(N, limit), "too large: " # N;
}
def : Checked<100> { let N = 2; }

let Bytes = 9, Label = [{code "text"}] in {
  def outer : Sized<1>;
  let Bytes = 10 in def inner : Sized<1> { let Width = 0; }
}
assert !eq(inner.Twice, 20), "the innermost let wins";

class IsNamed<Unit unit> { bit Value = !isa<Named>(unit); }
def named_unit : Unit, Named;
assert IsNamed<named_unit>.Value, "a def of one class may be of an unrelated one too";

class Link<string next> { Unit Next = !cast<Unit>(next); bit Known = !exists<Unit>("nothing"); }
def ring : Unit, Link<"ring">;
def pending { int A; field int B = !add(A, 1); }
