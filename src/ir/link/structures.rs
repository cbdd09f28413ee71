//! Naming the structure types of the output. Those of different modules merge if they have the
//! same fields and the same name, apart from a numeric suffix.

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::UniqueNames;
use crate::ir::print::{push_name, push_struct_body};
use crate::ir::{Module, StructId};

#[derive(Default)]
pub(super) struct Structures {
    /// The name, with its sigil, and the body of each structure of the output.
    pub definitions: Vec<(String, String)>,
    /// For each input, the position of each of its structures among the definitions.
    positions: Vec<FxHashMap<StructId, usize>>,
}

#[derive(Default)]
struct Namer<'a> {
    structures: Structures,
    names: UniqueNames,
    /// The first definition with each stem and body, and the input that it came from.
    by_content: FxHashMap<(&'a str, String), (usize, usize)>,
    by_name: FxHashMap<String, usize>,
}

impl Structures {
    /// Names the structures that are `used` in each module, and those that they contain.
    pub fn new(modules: &[&Module], used: &[FxHashSet<StructId>]) -> Self {
        let mut namer = Namer::default();
        for (input, (module, used)) in modules.iter().zip(used).enumerate() {
            namer.structures.positions.push(FxHashMap::default());
            let mut used: Vec<_> = used.iter().copied().collect();
            used.sort_unstable_by_key(|&id| module.types.offset(id));
            for id in used {
                namer.name(input, module, id);
            }
        }
        namer.structures
    }

    /// The name of a structure of an input, with its sigil; `None` if the output has no use for it.
    pub fn name(&self, input: usize, id: StructId) -> Option<&str> {
        self.positions[input].get(&id).map(|&position| &*self.definitions[position].0)
    }
}

impl<'a> Namer<'a> {
    /// Returns the position of the structure's definition. The verifier has bounded the recursion.
    fn name(&mut self, input: usize, module: &'a Module, id: StructId) -> usize {
        if let Some(&position) = self.structures.positions[input].get(&id) {
            return position;
        }
        let mut body = String::new();
        push_struct_body(&mut body, &module.types, id, &mut |out, field| {
            let position = self.name(input, module, field);
            out.push_str(&self.structures.definitions[position].0);
        });
        let structure = module.types.structure(id);
        let name = structure.name.unwrap_or_default();
        let is_suffix = |suffix: &str| suffix.bytes().all(|byte| byte.is_ascii_digit());
        let stem = name
            .rsplit_once('.')
            .filter(|(_, suffix)| is_suffix(suffix))
            .map_or(name, |(stem, _)| stem);
        let definitions = &mut self.structures.definitions;
        let key = (stem, body);
        let position = match (self.by_name.get(name), self.by_content.get(&key)) {
            (Some(&position), _) if structure.opaque || definitions[position].1 == key.1 => {
                position
            }
            (Some(&position), _) if definitions[position].1 == "opaque" => {
                definitions[position].1.clone_from(&key.1);
                position
            }
            (_, Some(&(position, owner))) if owner != input => position,
            _ => {
                let unique = self.names.claim(name);
                let mut spelled = String::new();
                push_name(&mut spelled, '%', &unique);
                definitions.push((spelled, key.1.clone()));
                self.by_name.insert(unique, definitions.len() - 1);
                definitions.len() - 1
            }
        };
        self.by_content.entry(key).or_insert((position, input));
        self.structures.positions[input].insert(id, position);
        position
    }
}
