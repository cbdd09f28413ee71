//! Running commands, with a time limit and failures that say how to repeat them.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::{Failed, Result};

/// Long enough for the slowest reference tool on a busy machine.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// How many lines of each stream a failure shows.
const EXCERPT_LINES: usize = 30;

/// What a finished command did.
#[derive(Debug)]
pub struct Outcome {
    /// The command, as a shell would take it.
    pub command: String,
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    /// Standard output, as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    /// Fails unless the command exited with `code`.
    pub fn expect_code(self, code: i32) -> Result<Self> {
        if self.status.code() == Some(code) {
            Ok(self)
        } else {
            Err(self.failure(&format!("expected exit status {code}")))
        }
    }

    /// A failure that shows `complaint`, the command, and the start of what it printed.
    pub fn failure(&self, complaint: &str) -> Failed {
        let mut message = format!("{complaint}\n$ {}\n{}", self.command, self.status);
        for (name, text) in [("stdout", &self.text()), ("stderr", &self.stderr)] {
            for line in text.lines().take(EXCERPT_LINES) {
                message += &format!("\n{name}: {line:.300}");
            }
        }
        message.into()
    }
}

/// Ways to run a [`Command`] and capture what it prints.
pub trait Run {
    /// Runs the command on `input`. Fails only if it cannot start or outlasts `limit`.
    fn outcome_with(&mut self, input: &[u8], limit: Duration) -> Result<Outcome>;

    /// Runs the command, whatever its exit status.
    fn outcome(&mut self) -> Result<Outcome> {
        self.outcome_with(&[], TIME_LIMIT)
    }

    /// Runs the command, which must succeed.
    fn run(&mut self) -> Result<Outcome> {
        self.outcome()?.expect_code(0)
    }

    /// Runs the command with `input` as its standard input. It must succeed.
    fn run_on(&mut self, input: impl AsRef<[u8]>) -> Result<Outcome> {
        self.outcome_with(input.as_ref(), TIME_LIMIT)?.expect_code(0)
    }
}

impl Run for Command {
    fn outcome_with(&mut self, input: &[u8], limit: Duration) -> Result<Outcome> {
        let command = shell_line(self);
        self.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = self.spawn().map_err(|error| format!("{error}\n$ {command}"))?;
        let deadline = Instant::now() + limit;

        let (mut stdin, input) = (child.stdin.take().expect("it is piped"), input.to_vec());
        // A command may exit without reading its input.
        thread::spawn(move || stdin.write_all(&input).ok());
        let stdout = read_in_background(child.stdout.take().expect("it is piped"));
        let stderr = read_in_background(child.stderr.take().expect("it is piped"));

        let finish = |stream: Receiver<_>| {
            stream.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
        };
        let Some((stdout, stderr)) = finish(stdout).zip(finish(stderr)) else {
            child.kill()?;
            child.wait()?;
            return Err(format!("still running after {limit:?}\n$ {command}").into());
        };
        let stderr = String::from_utf8_lossy(&stderr).into_owned();
        Ok(Outcome { command, status: child.wait()?, stdout, stderr })
    }
}

fn read_in_background(mut stream: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).expect("a pipe can be read");
        sender.send(bytes).ok()
    });
    receiver
}

/// `command` as a line to paste into a shell.
pub fn shell_line(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(quote).collect::<Vec<_>>().join(" ");
    match command.get_current_dir() {
        Some(dir) => format!("cd {} && {line}", quote(dir.as_os_str())),
        None => line,
    }
}

fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "+,-./:=_".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
