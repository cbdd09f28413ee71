// Every operator: once in a class, where it must wait, and once with values.

deftype Numbers = list<int>;
class Kind;
class Special : Kind;
def plus : Kind;
def minus : Special;
def item9 : Special;
def item10 : Special;

class Arithmetic<int a, int b, bit c> {
  Numbers Results = [!add(a, b, 1), !sub(a, b), !mul(a, b, 2), !div(a, b), !and(a, b), !or(a, b),
                     !xor(a, b, c), !shl(a, b), !sra(a, b), !srl(a, b), !not(a), !logtwo(b)];
  list<bit> Tests = [!eq(a, b), !ne(a, b), !lt(a, b), !le(a, b), !gt(a, b), !ge(a, b)];
  int Picked = !if(c, a, b);
  string Sign = !cond(!lt(a, 0): "below", !eq(a, 0): "zero", true: "above");
  int Spared = !and(c, !div(1, c));
}
def arithmetic : Arithmetic<-20, 3, 0>;
assert !eq(!interleave(arithmetic.Results[0...3], " "), "-16 -23 -120 -6"), "arithmetic";

class Text<string s, int n> {
  list<string> Results = [!strconcat(s, "-", s), s # n # unbound, !subst("a", "oo", s), !substr(s, n),
                          !substr(s, 1, n), !tolower(s), !toupper(s), !cast<string>(n), !repr(s),
                          !interleave([s, "x"], ", "), !interleave([n, 2], ""), "tab\t" "\"q\"\\"];
  Numbers Counts = [!size(s), !empty(s), !find(s, "an"), !find(s, "an", n), !find(s, "z")];
  list<bit> Tests = [!lt(s, "b"), !match(s, "^B(an)+a$"), !match(s, "[[:digit:]]"),
                     !match("d", "^\\d$"), !match("]\\", "^[]\\]+$")];
  code Body = [{ return }] # s;
}
def text : Text<"Banana", 2>;
assert !eq(text.Results[2], "Boonoonoo"), "text";

class Lists<Numbers l, int n> {
  list<Numbers> Results = [!listconcat(l, [n], l), l # [n], !listremove(l, [n]), !listsplat(n, 2),
                           !tail(l), !range(n), !range(l), !range(1, n), !range(n, -3, -2),
                           !listflatten([l, []<int>, [n]]), !foreach(x, l, !mul(x, n)),
                           !filter(x, l, !ge(x, n)), l[n, ], l[n...0], l[0, [n, 1], 2-3]];
  Numbers Singles = [!head(l), l[n], !size(l), !empty(l), !foldl(0, l, sum, x, !add(sum, x))];
}
def lists : Lists<[1, 2, 3, 4], 3>;
assert !eq(lists.Singles[4], 10), "lists";

class Dags<dag d, string name> {
  list<dag> Results = [!con(d, (? 9:$z), (plus)), !dag(minus, [1, 2], [name, ?]), !dag(minus, ?, [name]),
                       !setdagop(d, minus), !setdagopname(d, name), !setdagarg(d, "a", "new"),
                       !setdagname(d, 1, name), !foreach(x, (plus minus, (plus plus):$in), !subst(plus, minus, x))];
  Kind Operator = !getdagop<Kind>(d);
  int First = !getdagarg<int>(d, 0);
  string Mistyped = !getdagarg<string>(d, "a");
  list<string> Names = [!getdagname(d, 0), !getdagname(d, 1), !getdagopname(d)];
  int Size = !size(d);
}
def dags : Dags<(plus:$sum 1:$a, (minus $b)), "n">;
assert !eq(dags.Size, 2), "dags";

class Records<Kind kind, string name, int maybe> {
  list<bit> Tests = [!isa<Special>(kind), !exists<Special>(name), !eq(kind, plus), !initialized(maybe)];
  Kind Found = !cast<Kind>(name);
  string Spelled = !cast<string>(kind) # !repr(kind);
  list<Special> All = !instances<Special>();
  list<Kind> Matching = !instances<Kind>("us$");
}
def records : Records<minus, "plus", ?>;
assert !eq(records.All[0], item9), "instances are in natural order";
dump !strconcat("the size is ", !cast<string>(dags.Size));
