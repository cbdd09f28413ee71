//! Merging what modules say about themselves as a whole: their flags and their target.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::loader::Loader;
use super::symbols::clash;
use crate::Node;
use crate::diagnostic::{Diagnostic, Message};
use crate::ir::metadata::{Context, Item, MetadataNode, View};
use crate::ir::{FlagBehavior, Module};

/// The named metadata that lists the flags.
pub(super) const NAME: &str = "llvm.module.flags";

/// A flag of the output.
struct Flag<'a> {
    behavior: FlagBehavior,
    node: Node<MetadataNode>,
    /// Where its value came from.
    module: &'a Module,
    view: View<'a>,
    /// How many modules have it.
    count: usize,
}

impl Flag<'_> {
    fn place(&self) -> (&Module, usize) {
        (self.module, self.view.offset())
    }

    fn name(&self) -> String {
        String::from_utf8_lossy(&self.view.item(1).string().unwrap_or_default()).into_owned()
    }

    fn set_value(&mut self, context: &mut Context, value: Item) {
        self.node = context.tuple([self.node.item(0), self.node.item(1), value]);
    }
}

/// The flags of all the modules, merged as their behaviours say.
pub(super) fn merge(
    modules: &[&Module],
    loader: &mut Loader<'_, '_>,
    warnings: &mut Vec<Message>,
) -> Result<Vec<Node<MetadataNode>>, Diagnostic> {
    let mut flags = IndexMap::<Item, Flag<'_>, FxBuildHasher>::default();
    let mut flagged_modules = 0;
    for (input, &module) in modules.iter().enumerate() {
        flagged_modules += usize::from(module.named_metadata.contains_key(NAME));
        for view in module.named_metadata(NAME) {
            let (Some(id), Some(behavior)) = (view.id(), FlagBehavior::of(view)) else { continue };
            let node = loader.node(input, id);
            let key =
                if behavior == FlagBehavior::Require { Item::from(&node) } else { node.item(1) };
            let flag = Flag { behavior, node, module, view, count: 1 };
            match flags.get_mut(&key) {
                Some(known) => combine(known, flag, loader.context, warnings)?,
                None => drop(flags.insert(key, flag)),
            }
        }
    }
    for flag in flags.values_mut() {
        // A module that lacks such a flag counts as giving 0.
        if let (FlagBehavior::Min, Some(value)) = (flag.behavior, flag.view.item(2).value())
            && flag.count < flagged_modules
        {
            let zero =
                loader.context.value(&format!("{} 0", flag.module.types().display(value.ty)));
            flag.set_value(loader.context, zero);
        }
    }
    for flag in flags.values().filter(|flag| flag.behavior == FlagBehavior::Require) {
        let Item::Node(requirement) = flag.node.item(2) else { continue };
        let message = format!("the module flag '{}' requires another value", flag.name());
        match flags.get(&requirement.item(0)) {
            Some(found) if found.node.item(2) == requirement.item(1) => {}
            Some(found) => return Err(clash(found.place(), flag.place(), message)),
            None => return Err(flag.module.error(flag.view.offset(), message)),
        }
    }
    Ok(flags.into_values().map(|flag| flag.node).collect())
}

fn combine<'a>(
    old: &mut Flag<'a>,
    new: Flag<'a>,
    context: &mut Context,
    warnings: &mut Vec<Message>,
) -> Result<(), Diagnostic> {
    use FlagBehavior::*;
    let (old_value, new_value) = (old.node.item(2), new.node.item(2));
    let differ = |what: &str| {
        clash(
            old.place(),
            new.place(),
            format!("the module flag '{}' has conflicting {what}", new.name()),
        )
    };
    let behavior = match (old.behavior, new.behavior) {
        (ours, theirs) if ours == theirs => ours,
        (Override, _) | (_, Override) => Override,
        (Warning, extreme @ (Max | Min)) | (extreme @ (Max | Min), Warning) => extreme,
        _ => return Err(differ("behaviours")),
    };
    if old_value != new_value
        && old.behavior == new.behavior
        && matches!(behavior, Error | Override)
    {
        return Err(differ("values"));
    }
    if old_value != new_value
        && behavior != Override
        && (old.behavior == Warning || new.behavior == Warning)
    {
        warnings.push(differ("values").error().clone());
    }
    let count = old.count + 1;
    let number = |flag: &Flag<'_>| flag.view.item(2).value().and_then(|value| value.as_unsigned());
    match behavior {
        Override if old.behavior != Override => *old = new,
        Max | Min => {
            let marker = if old.behavior == behavior { old.node.item(0) } else { new.node.item(0) };
            if if behavior == Max { number(&new) > number(old) } else { number(&new) < number(old) }
            {
                *old = new;
            }
            old.node = context.tuple([marker, old.node.item(1), old.node.item(2)]);
        }
        Append | AppendUnique => {
            let lists = [&old_value, &new_value].into_iter().filter_map(Item::node);
            let items = lists.flat_map(|list| list.items());
            let joined = match behavior {
                Append => context.tuple(items),
                _ => context.tuple(items.collect::<IndexSet<_, FxBuildHasher>>()),
            };
            old.set_value(context, joined.into());
        }
        _ => {}
    }
    (old.behavior, old.count) = (behavior, count);
    Ok(())
}

type Getter = fn(&Module) -> Option<&str>;

/// What a module may say about its target, and how that is spelled.
pub(super) const TARGET_PROPERTIES: [(&str, Getter); 2] = [
    ("datalayout", |module| Some(module.data_layout().text()).filter(|text| !text.is_empty())),
    ("triple", Module::triple),
];

/// A warning for each module that is for another target than the first that names one.
pub(super) fn target_warnings(modules: &[&Module]) -> Vec<Message> {
    let mut warnings = Vec::new();
    for (property, get) in TARGET_PROPERTIES {
        let mut stated =
            modules.iter().filter_map(|module| Some((module.source().name(), get(module)?)));
        let Some((first_file, first)) = stated.next() else { continue };
        warnings.extend(stated.filter(|other| other.1 != first).map(|(file, other)| Message {
            location: None,
            text: format!("{file} has the {property} '{other}', but {first_file} has '{first}'"),
        }));
    }
    warnings
}
