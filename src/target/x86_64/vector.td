// Vectors of 128 bits.

foreach type = Vectors in {
  def : Pat<(type (load addr:$m)), (MOVUPSrm addr:$m)>;
  def : Pat<(store type:$a, addr:$m), (MOVUPSmr addr:$m, $a)>;
  foreach from = !filter(other, Vectors, !ne(other, type)) in
    def : Pat<(type (bitcast from:$a)), (AsSse<type> $a)>;
}
