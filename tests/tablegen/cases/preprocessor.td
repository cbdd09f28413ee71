/* Comments /* nest */, and may come before a directive. */ #define FIRST
#ifdef FIRST // a remark
def taken;
  #ifndef SECOND
def nested;
  #else
def wrong;
  #endif
#else
#define SECOND
this is never read: "
  #ifdef FIRST
  #else
def also_wrong;
  #endif
/*
#endif
*/
#endif

def 3d { string Pasted = "a"
#define#"b"; int Signed = +5; }
assert !eq(3d.Pasted, "adefineb"), "a paste at the start of a line is no directive";
