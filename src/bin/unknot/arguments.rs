//! Lets flags be spelt as they are for LLVM's tools.

use std::ffi::OsString;

use clap::{Arg, ArgAction, Command};

/// Rewrites `arguments` as clap expects them for `command`: one dash for a letter, two for a word,
/// and no value after a switch.
pub fn normalise(
    command: &Command,
    arguments: impl IntoIterator<Item = OsString>,
) -> Vec<OsString> {
    let mut arguments = arguments.into_iter();
    let mut normal = Vec::from_iter(arguments.next());
    while let Some(argument) = arguments.next() {
        let Some(flag) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
            normal.push(argument);
            continue;
        };
        if flag == "-" {
            normal.extend([argument].into_iter().chain(arguments));
            break;
        }
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        match flag.split_once('=').filter(|(name, _)| has_flag(command, name, is_switch)) {
            Some((name, "1" | "true")) => normal.push(with_dashes(name)),
            Some((name, "0" | "false")) => normal.retain(|earlier| *earlier != with_dashes(name)),
            None if has_flag(command, flag, Arg::is_allow_hyphen_values_set) => {
                normal.extend([with_dashes(flag)].into_iter().chain(arguments.next()))
            }
            _ => normal.push(with_dashes(flag)),
        }
    }
    normal
}

/// Whether some subcommand has a flag called `name` that passes `test`.
fn has_flag(command: &Command, name: &str, test: fn(&Arg) -> bool) -> bool {
    let mut flags = command.get_subcommands().flat_map(Command::get_arguments);
    flags.any(|it| it.get_long() == Some(name) && test(it))
}

fn is_switch(flag: &Arg) -> bool {
    matches!(flag.get_action(), ArgAction::SetTrue)
}

fn with_dashes(flag: &str) -> OsString {
    // A letter may have its value attached, as in `O2` or `Iinclude`.
    let is_letter = match flag.as_bytes() {
        [] | [_, b'=', ..] | [b'O' | b'I' | b'D', ..] => true,
        [_, value @ ..] => value.iter().all(u8::is_ascii_digit),
    };
    format!("{}{flag}", if is_letter { "-" } else { "--" }).into()
}
