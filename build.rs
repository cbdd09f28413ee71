//! Evaluates each target's `.td` files with the crate's own TableGen and pattern code, and stores
//! the description, and constants that name its parts, for `src/target` to include.

// These modules name things as they do inside the crate, and only some of what they have is used.
#![allow(dead_code, unused_imports)]

#[cfg(feature = "backend")]
extern crate self as unknot;
#[cfg(feature = "backend")]
pub use unknot_heap::*;

#[cfg(feature = "backend")]
#[path = "src/machine/description/mod.rs"]
mod description;
#[cfg(feature = "backend")]
#[path = "src/diagnostic.rs"]
mod diagnostic;
#[cfg(feature = "backend")]
#[path = "src/pattern/mod.rs"]
mod pattern;
#[cfg(feature = "backend")]
#[path = "src/tablegen/mod.rs"]
mod tablegen;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "backend")]
    if let Err(error) = targets::describe_all() {
        eprintln!("{error}");
        std::process::exit(1);
    }
}

#[cfg(feature = "backend")]
mod targets {
    use std::error::Error;
    use std::fmt::Write;
    use std::fs;
    use std::path::{Path, PathBuf};

    use crate::description::Description;
    use crate::diagnostic::Source;
    use crate::tablegen::Evaluator;

    const TARGETS: &str = "src/target";

    pub fn describe_all() -> Result<(), Box<dyn Error>> {
        println!("cargo::rerun-if-changed={TARGETS}");
        for folder in fs::read_dir(TARGETS)? {
            let folder = folder?;
            if folder.file_type()?.is_dir() {
                describe(&folder.path(), &folder.file_name().to_string_lossy())?;
            }
        }
        Ok(())
    }

    fn describe(folder: &Path, target: &str) -> Result<(), Box<dyn Error>> {
        let main = format!("{target}/{target}.td");
        let mut names = Vec::new();
        for file in fs::read_dir(folder)? {
            names.push(format!("{target}/{}", file?.file_name().to_string_lossy()));
        }
        names.retain(|name| name.ends_with(".td"));
        names.sort_by_key(|name| (*name != main, name.clone()));
        if names.first() != Some(&main) {
            return Err(format!("{TARGETS}/{main} is missing").into());
        }
        let read = |name: &String| {
            fs::read_to_string(Path::new(TARGETS).join(name)).map(|text| Source::new(name, text))
        };
        let includes = names[1..].iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let description = Description::load(
            includes.into_iter().fold(Evaluator::new(), Evaluator::file),
            read(&main)?,
        )?;

        let mut code = String::from("pub const SOURCES: &[(&str, &str)] = &[\n");
        for name in &names {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{TARGETS}/{name}\")");
            writeln!(code, "    ({name:?}, include_str!({path})),")?;
        }
        writeln!(code, "];")?;
        for (index, instruction) in description.table.instructions.iter().enumerate() {
            writeln!(code, "pub const {}: Opcode = Opcode::new({index});", instruction.name)?;
        }
        for (name, register) in description.table.registers.iter().zip(&description.registers) {
            let (bank, encoding) = (register.reg.bank(), register.reg.encoding());
            writeln!(code, "pub const {name}: PhysReg = PhysReg::new({bank}, {encoding});")?;
        }
        let out = PathBuf::from(std::env::var("OUT_DIR")?).join(target);
        fs::write(out.with_extension("rs"), code)?;
        Ok(fs::write(out.with_extension("bin"), postcard::to_vec(&description)?)?)
    }
}
