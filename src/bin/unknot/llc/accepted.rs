//! The flags of llc that change nothing here.
//!
//! Each takes only the values that the code satisfies anyway, so none is silently disobeyed.

use unknot::target::satisfies_feature;

#[derive(clap::Args)]
#[command(next_help_heading = "Accepted for llc's sake")]
pub struct AcceptedArguments {
    /// The code is for the target's baseline, whatever the processor
    #[arg(long, value_name = "NAME")]
    mcpu: Option<String>,

    /// The code uses no further features, and cannot do without the baseline's
    #[arg(long, value_name = "+A,-B", value_delimiter = ',', value_parser = check_feature)]
    #[arg(allow_hyphen_values = true)]
    mattr: Vec<String>,

    /// The only code model
    #[arg(long, value_name = "MODEL", value_parser = ["small"])]
    code_model: Option<String>,

    /// The only way of passing floating-point values
    #[arg(long, value_name = "ABI", value_parser = ["default", "hard"])]
    float_abi: Option<String>,

    /// The only ABI of RISC-V
    #[arg(long, value_name = "ABI", value_parser = ["lp64d"])]
    target_abi: Option<String>,

    /// The only syntax of x86-64 assembly
    #[arg(long, value_name = "SYNTAX", value_parser = ["att"])]
    x86_asm_syntax: Option<String>,

    /// The only language of input
    #[arg(short = 'x', value_name = "LANGUAGE", value_parser = ["ir"])]
    language: Option<String>,

    /// The assembly has no more comments either way
    #[arg(long)]
    asm_verbose: bool,

    /// There is one selector
    #[arg(long)]
    fast_isel: bool,

    /// There is one selector
    #[arg(long)]
    global_isel: bool,

    /// The input is always verified
    #[arg(long)]
    disable_verify: bool,

    /// Every pointer is opaque
    #[arg(long)]
    opaque_pointers: bool,
}

fn check_feature(text: &str) -> Result<String, &'static str> {
    satisfies_feature(text).then(|| text.into()).ok_or("the code cannot satisfy this feature")
}
