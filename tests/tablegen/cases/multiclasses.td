// Multiclasses, loops, conditionals and sets.

class Inst<string text, int cost = 1> { string Text = text; int Cost = cost; bit Wide = 0; }
class Tagged<int tag> { int Tag = tag; string Self = NAME; }
class Alias<Inst target> { Inst Target = target; }

multiclass Forms<string op, int cost = 2> {
  def rr : Inst<op # " r, r">;
  def ri : Inst<op # " r, i", cost>;
  def Pre#NAME : Inst<NAME>;
  def : Alias<!cast<Inst>(NAME # "rr")>;
}
multiclass Widths<string op, list<int> widths> : Forms<op> {
  foreach width = widths in {
    defvar suffix = "_" # width;
    if !gt(width, 32) then {
      let Wide = 1 in def suffix : Inst<op, width>;
    } else if !eq(width, 8) then
      def suffix # b : Inst<op>;
    else
      defm suffix : Forms<op, cost = width>;
  }
  assert !not(!empty(widths)), "no widths";
}
multiclass Plain { def "" : Inst<"plain">; }

defm ADD : Widths<"add", [8, 16, 64]>;
defm : Plain;
assert ADD_64.Wide, "let applies inside a multiclass";
assert !eq(ADD_16ri.Cost, 16), "arguments pass through nested defms";

defset list<Inst> Outer = {
  let Cost = 7 in defm NOP : Plain, Tagged<3>;
  defset list<Inst> Inner = {
    foreach i = 1...2 in foreach j = {5-4, 9} in def R#i#_#j : Inst<"r", !mul(i, j)>;
  }
}
def sets { list<Inst> All = Outer; list<Inst> Some = Inner; }
assert !eq(!size(Outer), 7), "a defset holds those of the sets inside it";

foreach name = ["NOP", "absent"] in
  if !exists<Inst>(name) then def has_#name; else def lacks_#name;
foreach i = 0-2 in def : Inst<"copy " # i>;
foreach i = 0-2 in defm : Plain;
foreach none = []<int> in def never;
