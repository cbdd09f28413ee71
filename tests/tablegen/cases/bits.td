// Bits: literals, ranges, conversions, and references that stay for an encoder.

class Encoded<bits<7> opcode, int extra> {
  field bits<32> Inst;
  bits<5> rd;
  bit flag;
  let Inst{6...0} = opcode;
  let Inst{11-7} = rd;
  let Inst{12} = flag;
  let Inst{16...13, 31} = {rd{0...1}, 0b10, ?};
  let Inst{23-20} = extra;
  let Inst{24} = !not(opcode{0});
}
def open : Encoded<0x33, -2>;
def fixed : Encoded<0b0010011, 5> { let rd = 17; let flag = true; }
let Inst<30...28> = 5 in def marked : Encoded<1, 0>;
assert !eq(fixed.Inst{11...7}, 17), "fields reach the encoding";

def conversions {
  bits<4> Negative = -1;
  bits<70> Wide = 0x8000000000000001;
  bits<64> Full = 18446744073709551615;
  int FromBits = Negative;
  int FromWide = Full;
  bit Low = Negative{0};
  bits<1> One = Low;
  bits<3> OfInt = 0xf5{2...0};
  bits<8> Joined = {Negative, OfInt, 0};
  bits<4> Copy = {1, 0, ?, ?};
  let Copy{1...0} = Copy{3...2};
  list<int> Numbers = [0b11, 4];
  list<bits<2>> Pairs = [1, 2];
  bits<0> None = {};
}
assert !eq(conversions.FromBits, 15), "bits are not signed";
