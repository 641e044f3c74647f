//! Runs a student's program once, and stops it with all that it has started.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command};

use web_time::{Duration, Instant};

use crate::cli::deferred_signal::DeferredSignal;
use crate::grade::Ran;
use crate::limits::{self, Halt, Limit};
use crate::source::Diagnostic;
use crate::source::text::number;

/// For one graph, unless `--time-limit` is given.
pub const PATIENCE: Duration = Duration::from_secs(10);
const MOST_OUTPUT_MIB: u64 = 16;
/// The submission's path reaches the shell in this variable, and so never as code.
const VARIABLE: &str = "GOAPSCOPE_SUBMISSION";

pub struct Program<'a> {
    pub command: &'a str,
    /// What `{}` stands for.
    pub submission: Option<&'a Path>,
    pub patience: Option<Duration>,
    /// The program is in a process group of its own, which Ctrl-C does not reach.
    pub signal: &'a DeferredSignal,
}

impl Program<'_> {
    pub fn run(&self, input: &str) -> Result<Ran, Halt> {
        let ran = self
            .try_run(input)
            .map_err(|cause| Diagnostic::error(format!("cannot run the program: {cause}")))?;
        if self.signal.has_arrived() { Err(Limit::Cancelled.into()) } else { ran }
    }

    /// Files, unlike pipes, block neither side, and leave nothing to wait for.
    fn try_run(&self, input: &str) -> io::Result<Result<Ran, Halt>> {
        let (mut stdin, stdout, stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        writeln!(stdin, "{input}")?;
        stdin.rewind()?;
        let mut command = self.shell();
        command.envs(self.submission.map(|path| (VARIABLE, path)));
        let command = command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (mut child, started) = (Running(command.spawn()?), Instant::now());
        let status = loop {
            let (status, waited) = (child.0.try_wait()?, started.elapsed());
            if (stdout.metadata()?.len() + stderr.metadata()?.len()) >> 20 >= MOST_OUTPUT_MIB {
                return Ok(Ok(Ran::Stopped(format!("printed over {MOST_OUTPUT_MIB} MiB"))));
            } else if let Some(status) = status {
                break status;
            } else if limits::poll().is_err()
                || self.signal.has_arrived()
                || self.patience.is_some_and(|it| waited > it)
            {
                let seconds = number((waited.as_secs_f64() * 10.0).round() / 10.0);
                return Ok(Ok(Ran::Stopped(format!("gave no answer in {seconds} s"))));
            }
            std::thread::sleep(Duration::from_millis(1));
        };
        drop(child);
        let errors = text_of(stderr)?;
        Ok(match status.code() {
            Some(0) => Ok(Ran::Printed(text_of(stdout)?)),
            // The shell's codes for a command that it cannot find or run.
            Some(126 | 127 | 9009) => {
                let message = format!(
                    "cannot run the program: {}",
                    errors.lines().last().unwrap_or(self.command)
                );
                Err(Diagnostic::error(message)
                    .with_help("give the whole command, as in `--program \"python3 astar.py\"`")
                    .into())
            }
            Some(code) => Ok(Ran::Crashed(format!("failed with exit code {code}"), errors)),
            None => Ok(Ran::Crashed(format!("crashed ({status})"), errors)),
        })
    }

    #[cfg(unix)]
    fn shell(&self) -> Command {
        use std::os::unix::process::CommandExt;
        let mut command = Command::new("sh");
        command.arg("-c").arg(self.script()).process_group(0);
        command
    }

    #[cfg(windows)]
    fn shell(&self) -> Command {
        use std::os::windows::process::CommandExt;
        let mut command = Command::new("cmd");
        command.raw_arg(format!("/S /C \"{}\"", self.script()));
        command
    }

    /// The command with the variable for each `{}`, quoted to suit the quotes that are open there.
    fn script(&self) -> String {
        if self.submission.is_none() {
            return self.command.into();
        }
        let variable =
            if cfg!(windows) { format!("%{VARIABLE}%") } else { format!("${{{VARIABLE}}}") };
        let (mut script, mut quote, mut parts) =
            (String::new(), None, self.command.split("{}").peekable());
        while let Some(part) = parts.next() {
            script += part;
            let mut characters = part.chars();
            while let Some(c) = characters.next() {
                match (c, quote) {
                    ('\\', None | Some('"')) if cfg!(unix) => _ = characters.next(),
                    ('\'', None) if cfg!(unix) => quote = Some(c),
                    ('"', None) => quote = Some(c),
                    _ => _ = quote.take_if(|open| *open == c),
                }
            }
            script += &match quote {
                _ if parts.peek().is_none() => break,
                None => format!("\"{variable}\""),
                Some('"') => variable.clone(),
                Some(_) => format!("'\"{variable}\"'"),
            };
        }
        script
    }
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(0))?;
    file.take(MOST_OUTPUT_MIB << 20).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        #[allow(unsafe_code, reason = "the standard library cannot signal a process group")]
        // SAFETY: `kill` takes no pointer.
        unsafe {
            libc::kill(-(self.0.id() as i32), libc::SIGKILL);
        }
        #[cfg(windows)]
        if matches!(self.0.try_wait(), Ok(None)) {
            _ = Command::new("taskkill")
                .args(["/F", "/T", "/PID", &self.0.id().to_string()])
                .output();
            _ = self.0.kill();
        }
        _ = self.0.wait();
    }
}
