//! Runs `git`. Takes the name of a commit or another object, and returns its content.
//!
//! Names reach git on the standard input of `git cat-file`, where none can be taken for an option. Nothing
//! here changes the repository or reaches the network.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::sync::Mutex;

pub struct Git {
    folder: PathBuf,
    /// The path from the top of the repository to `folder`, without a final `/`.
    pub prefix: String,
    pub is_shallow: bool,
    /// Where the repository keeps `HEAD`, and where its branches and tags. They differ in a worktree.
    pub state_folders: [PathBuf; 2],
    reader: Mutex<Option<Reader>>,
}

pub struct Object {
    pub hash: String,
    /// `None` if it is larger than the limit that was asked for.
    pub content: Option<Vec<u8>>,
}

/// One commit in the list that `history` returns.
#[derive(Clone)]
pub struct Listed {
    pub hash: String,
    pub subject: String,
}

struct Reader {
    child: Child,
    output: BufReader<std::process::ChildStdout>,
}

impl Git {
    /// The repository that holds `folder`. The caller adds the place to a problem.
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        let asked =
            ["rev-parse", "--is-shallow-repository", "--git-dir", "--git-common-dir", "--show-prefix"];
        let message = format!("git cannot read a repository at `{}`", folder.display());
        let hint = "build in a clone of the repository, not in an archive of it, and set `source_root` to a folder inside that";
        let answer = run(folder, &asked, Diagnostic::error("repository-missing", message).hint(hint))?;
        let mut lines = answer.lines();
        let mut next = || lines.next().unwrap_or_default();
        let (is_shallow, state_folders) = (next() == "true", [folder.join(next()), folder.join(next())]);
        let prefix = next().trim_end_matches('/').into();
        Ok(Self { folder: folder.into(), prefix, is_shallow, state_folders, reader: Mutex::default() })
    }

    /// `None` if git knows no object of that name, or several.
    pub fn object(&self, name: &str, limit: u64) -> Option<Object> {
        let mut reader = self.reader.lock();
        if name.contains(char::is_control) {
            return None;
        }
        let mut running = reader.take().or_else(|| Reader::start(&self.folder).ok())?;
        // Git exits on some names, such as `@{upstream}` without one. The reader is then dropped, and the
        // next call starts another.
        let object = running.read(name, limit).ok()?;
        *reader = Some(running);
        object
    }

    /// The commits that lead to `tip`, newest first. Both `tip` and `since` are hashes.
    pub fn history(
        &self,
        tip: &str,
        since: Option<&str>,
        is_first_parent: bool,
    ) -> Result<Vec<Listed>, Diagnostic> {
        let range = since.map_or(tip.into(), |since| format!("{since}..{tip}"));
        let walk = if is_first_parent { "--first-parent" } else { "--topo-order" };
        let asked = ["rev-list", walk, "--encoding=UTF-8", "--format=%x00%H %s", &range, "--"];
        let failure = Diagnostic::error("repository-missing", "git cannot list the history");
        let answer = run(&self.folder, &asked, failure)?;
        let commits = answer.lines().filter_map(|line| line.strip_prefix('\0')?.split_once(' '));
        Ok(commits.map(|(hash, subject)| Listed { hash: hash.into(), subject: subject.into() }).collect())
    }

    pub fn subject(&self, hash: &str) -> Option<String> {
        let answer = ask(&self.folder, &["rev-list", "-1", "--encoding=UTF-8", "--format=%s", hash, "--"])?;
        answer.lines().nth(1).map(String::from)
    }

    /// The names of all branches and tags, for suggestions.
    pub fn names(&self) -> Vec<String> {
        let asked = ["for-each-ref", "--format=%(refname:short)", "refs/tags", "refs/heads"];
        ask(&self.folder, &asked).unwrap_or_default().lines().map(String::from).collect()
    }
}

impl Reader {
    fn start(folder: &Path) -> io::Result<Self> {
        let mut command = command(folder, &["cat-file", "--batch"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let output =
            BufReader::with_capacity(64 << 10, child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { child, output })
    }

    /// The answer is `HASH KIND SIZE`, the content and a line break; or the name and why there is none.
    fn read(&mut self, name: &str, limit: u64) -> io::Result<Option<Object>> {
        let input = self.child.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        input.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        if self.output.read_line(&mut header)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let fields: Vec<_> = header.split_ascii_whitespace().collect();
        let ([hash, _, _], Some(size)) = (&fields[..], fields.last().and_then(|it| it.parse::<u64>().ok()))
        else {
            return Ok(None);
        };
        let mut content = (size <= limit).then(|| vec![0; size as usize]);
        content.iter_mut().try_for_each(|content| self.output.read_exact(content))?;
        let unread = if content.is_some() { 1 } else { size + 1 };
        io::copy(&mut self.output.by_ref().take(unread), &mut io::sink())?;
        Ok(Some(Object { hash: (*hash).into(), content }))
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// What git printed, if it succeeded.
pub fn ask(folder: &Path, arguments: &[&str]) -> Option<String> {
    let output = command(folder, arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The files that git tracks, relative to the folder. Empty without git or a repository.
pub fn tracked(folder: &Path) -> Vec<String> {
    // Without this setting, git would start a program that the repository names.
    let listed = ask(folder, &["-c", "core.fsmonitor=false", "ls-files", "-z"]).unwrap_or_default();
    listed.split_terminator('\0').map(String::from).collect()
}

/// The top of the working tree that holds a folder.
pub fn top(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|above| above.join(".git").exists())
}

/// What git printed, or else `failure` with what it complained of.
fn run(folder: &Path, arguments: &[&str], failure: Diagnostic) -> Result<String, Diagnostic> {
    let output = command(folder, arguments).output().map_err(|error| {
        Diagnostic::error("git-missing", format!("a revision is read with git, which cannot be run: {error}"))
            .hint("install git, or keep the steps as folders, which needs none")
    })?;
    if !output.status.success() {
        return Err(failure.detail(String::from_utf8_lossy(&output.stderr).lines().map(shorten)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // A partial clone would fetch what it lacks. Older versions of git obey only the second of these.
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    // In a hook, git sets these to the repository that runs the hook.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.current_dir(folder).args(arguments);
    command
}
