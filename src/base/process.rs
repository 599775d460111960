//! Runs a program that a site names. Takes the command, its input and its limits, and returns what it printed.
//! Whatever the program started is stopped with it.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

/// How often we look whether a silent program has ended.
const POLL: Duration = Duration::from_millis(2);
/// How long we wait for the last output. Only a process that left the group can keep the pipes open.
const LAST_OUTPUT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy)]
pub struct Limits {
    /// How long the program may go without printing anything.
    pub silence: Duration,
    pub time: Duration,
    /// How much it may print, on both streams together.
    pub bytes: usize,
}

/// The limit at which a program was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passed {
    Silence,
    Time,
    Bytes,
}

#[derive(Default)]
pub struct Printed {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

pub struct Run {
    pub end: Result<ExitStatus, Passed>,
    pub printed: Printed,
}

/// Some bytes, and whether they came from standard error.
type Chunk = (Vec<u8>, bool);

/// Fails if the program cannot be started.
pub fn run(command: Command, input: Vec<u8>, limits: Limits) -> io::Result<Run> {
    let mut group = Group::start(command)?;
    let (sender, chunks) = mpsc::sync_channel(16);
    let (stdin, stdout, stderr) =
        (group.leader.stdin().take(), group.leader.stdout().take(), group.leader.stderr().take());
    // A program may well end without reading its input.
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    forward(stdout, false, sender.clone());
    forward(stderr, true, sender);

    let (mut printed, start, mut heard) = (Printed::default(), Instant::now(), Instant::now());
    let end = loop {
        match chunks.recv_timeout(POLL) {
            Ok(chunk) => {
                printed.add(chunk);
                heard = Instant::now();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
        }
        match group.leader.inner_mut().try_wait()? {
            Some(status) => break Ok(status),
            None if printed.size() > limits.bytes => break Err(Passed::Bytes),
            None if heard.elapsed() > limits.silence => break Err(Passed::Silence),
            None if start.elapsed() > limits.time => break Err(Passed::Time),
            None => {}
        }
    };
    drop(group);
    let deadline = Instant::now() + LAST_OUTPUT;
    while printed.size() <= limits.bytes
        && let Some(left) = deadline.checked_duration_since(Instant::now())
        && let Ok(chunk) = chunks.recv_timeout(left)
    {
        printed.add(chunk);
    }
    Ok(Run { end: if printed.size() > limits.bytes { Err(Passed::Bytes) } else { end }, printed })
}

impl Printed {
    fn add(&mut self, (bytes, is_error): Chunk) {
        if is_error { &mut self.errors } else { &mut self.output }.extend(bytes);
    }

    fn size(&self) -> usize {
        self.output.len() + self.errors.len()
    }

    /// The last lines of standard error, for the detail of a problem.
    pub fn last_errors(&self) -> Vec<String> {
        const SHOWN_LINES: usize = 20;
        let tail = String::from_utf8_lossy(&self.errors[self.errors.len().saturating_sub(8 << 10)..]);
        let text = anstream::adapter::strip_str(&tail).to_string();
        let lines: Vec<_> = text.trim_end().lines().map(|line| format!("| {line}")).collect();
        lines[lines.len().saturating_sub(SHOWN_LINES)..].to_vec()
    }
}

/// A program and all that it starts. Dropping it kills them.
struct Group {
    leader: Box<dyn ChildWrapper>,
    watchdog: Option<std::process::Child>,
}

impl Group {
    fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let leader = command.spawn()?;
        Ok(Self { watchdog: watchdog(leader.id()), leader })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // These fail if the processes have ended already.
        let _ = self.leader.start_kill();
        let _ = self.leader.inner_mut().wait();
        let _ = self.watchdog.as_mut().map(|watchdog| watchdog.kill().and_then(|()| watchdog.wait()));
    }
}

/// Ctrl-C does not reach another process group. So this shell waits on a pipe from kaisetsu, which closes however
/// kaisetsu ends, and then kills the group.
#[cfg(unix)]
fn watchdog(group: u32) -> Option<std::process::Child> {
    let mut shell = Command::new("/bin/sh");
    std::os::unix::process::CommandExt::process_group(&mut shell, 0);
    shell.args(["-c", &format!("read -r line; kill -s KILL -- -{group}")]);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

/// On Windows, Ctrl-C reaches every process of the console.
#[cfg(not(unix))]
fn watchdog(_group: u32) -> Option<std::process::Child> {
    None
}

fn forward(stream: Option<impl Read + Send + 'static>, is_error: bool, sender: SyncSender<Chunk>) {
    let Some(mut stream) = stream else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        while let Ok(length @ 1..) = stream.read(&mut buffer)
            && sender.send((buffer[..length].to_vec(), is_error)).is_ok()
        {}
    });
}
