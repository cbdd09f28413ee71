//! The flags that choose a target, and how hard to optimise for it.

use unknot::compile::{OptLevel, Options};
use unknot::ir::Module;
use unknot::target::{self, Target};

use crate::Result;

#[derive(clap::Args)]
pub struct TargetArguments {
    /// How much to optimise. The levels above 0 are alike
    #[arg(short = 'O', value_name = "LEVEL", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=3))]
    level: u8,

    /// The target, in place of the module's own
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,

    /// The architecture, in place of the triple's
    #[arg(long, value_name = "NAME")]
    march: Option<String>,
}

impl TargetArguments {
    /// The default options, with the level and any target that these flags set.
    pub fn options(&self, module: &Module) -> Result<Options<'static>> {
        let levels = [OptLevel::O0, OptLevel::O1, OptLevel::O2, OptLevel::O3];
        // Left to choose, the compiler can point at the line that names a target it lacks.
        let is_chosen = self.mtriple.is_some() || self.march.is_some();
        let target = is_chosen.then(|| self.target(module)).transpose()?;
        Ok(Options { level: levels[usize::from(self.level)], target, ..Options::default() })
    }

    /// The target to compile `module` for.
    pub fn target(&self, module: &Module) -> Result<&'static dyn Target> {
        let given = self.mtriple.as_deref().filter(|triple| !triple.is_empty());
        let mut triple = given.unwrap_or(target::triple_of(module)).to_owned();
        if let Some(architecture) = &self.march {
            let end = triple.find('-').unwrap_or(triple.len());
            triple.replace_range(..end, &architecture.replace('-', "_"));
        }
        Ok(target::for_triple(&triple).map_err(|message| format!("error: {message}"))?)
    }
}
