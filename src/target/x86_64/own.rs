//! The operators that only this target has. The `.td` files say what they do.

crate::target::operators! {
    FLOAT_AND = "FloatAnd",
    FLOAT_OR = "FloatOr",
    FLOAT_XOR = "FloatXor",
    FLOAT_LESSER = "FloatLesser",
    FLOAT_GREATER = "FloatGreater",
    FRAME_POINTER = "FramePointer",
    TLS_CALL = "TlsCall",
    FLDS = "Flds",
    FLDL = "Fldl",
    FLDT = "Fldt",
    FILDLL = "Fildll",
    FSTPS = "Fstps",
    FSTPL = "Fstpl",
    FSTPT = "Fstpt",
    FADDP = "Faddp",
    FMULP = "Fmulp",
    FSUBP = "Fsubp",
    FDIVP = "Fdivp",
    FROOT = "Froot",
    FCOMPARE = "Fcompare",
}
