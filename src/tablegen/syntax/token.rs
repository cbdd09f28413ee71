//! The kinds of token.

use crate::tablegen::store::Op;
use logos::Logos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n]+")]
#[logos(skip(r"//[^\r\n]*", allow_greedy = true))]
pub enum Token {
    #[regex("[0-9]*[a-zA-Z_][a-zA-Z0-9_]*", priority = 1)]
    Identifier,
    #[regex(r"\$[a-zA-Z_][a-zA-Z0-9_]*")]
    VarName,
    #[regex("[-+]?[0-9]+")]
    #[regex("0x[0-9a-fA-F]+")]
    Integer,
    #[regex("0b[01]+")]
    Binary,
    #[regex(r#""([^"\\\r\n]|\\[^\r\n])*""#)]
    Quoted,
    /// Matched by its opening bracket; the lexer finds the end.
    #[token("[{")]
    CodeBlock,
    #[token("/*")]
    CommentStart,
    #[regex("![a-zA-Z]+", |lexer| Op::from_name(&lexer.slice()[1..]))]
    Operator(Op),

    #[token("assert")]
    Assert,
    #[token("bit")]
    Bit,
    #[token("bits")]
    Bits,
    #[token("class")]
    Class,
    #[token("code")]
    Code,
    #[token("dag")]
    Dag,
    #[token("def")]
    Def,
    #[token("defm")]
    Defm,
    #[token("defset")]
    Defset,
    #[token("deftype")]
    Deftype,
    #[token("defvar")]
    Defvar,
    #[token("dump")]
    Dump,
    #[token("else")]
    Else,
    #[token("false")]
    False,
    #[token("field")]
    Field,
    #[token("foreach")]
    Foreach,
    #[token("if")]
    If,
    #[token("in")]
    In,
    #[token("include")]
    Include,
    #[token("int")]
    Int,
    #[token("let")]
    Let,
    #[token("list")]
    List,
    #[token("multiclass")]
    Multiclass,
    #[token("string")]
    String,
    #[token("then")]
    Then,
    #[token("true")]
    True,

    #[token(":")]
    Colon,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token("...")]
    Ellipsis,
    #[token("=")]
    Equals,
    #[token(">")]
    Greater,
    #[token("{")]
    LeftBrace,
    #[token("[")]
    LeftBracket,
    #[token("(")]
    LeftParen,
    #[token("<")]
    Less,
    #[token("-")]
    Minus,
    #[token("#")]
    Paste,
    #[token("?")]
    Question,
    #[token("}")]
    RightBrace,
    #[token("]")]
    RightBracket,
    #[token(")")]
    RightParen,
    #[token(";")]
    Semicolon,

    End,
}

impl Token {
    pub fn is_after_llvm_17(self) -> bool {
        use Op::{GetDagOpName, Initialized, Instances, ListFlatten, Match, Repr, SetDagOpName};
        matches!(
            self,
            Self::Deftype
                | Self::Dump
                | Self::Operator(
                    GetDagOpName
                        | Initialized
                        | Instances
                        | ListFlatten
                        | Match
                        | Repr
                        | SetDagOpName
                )
        )
    }

    /// How an error names a token that was expected.
    pub fn description(self) -> &'static str {
        match self {
            Self::Identifier => "a name",
            Self::VarName => "a '$name'",
            Self::Integer => "an integer",
            Self::In => "'in'",
            Self::Then => "'then'",
            Self::Colon => "':'",
            Self::Comma => "','",
            Self::Equals => "'='",
            Self::Greater => "'>'",
            Self::LeftBrace => "'{'",
            Self::LeftParen => "'('",
            Self::Less => "'<'",
            Self::RightBrace => "'}'",
            Self::RightBracket => "']'",
            Self::RightParen => "')'",
            Self::Semicolon => "';'",
            _ => "something else",
        }
    }
}
