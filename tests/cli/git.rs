//! Real git on a test's site.

use std::process::Command;

use crate::driver::Site;

impl Site {
    /// Runs a git command that may fail, as a merge does at a conflict. Returns whether it passed, and what
    /// it printed.
    pub fn try_git(&self, arguments: &str) -> (bool, String) {
        self.run_git(&shlex::split(arguments).unwrap())
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) -> &Self {
        let (has_passed, said) = self.try_git(arguments);
        assert!(has_passed, "git {arguments}: {said}");
        self
    }

    /// Commits everything, in a new repository if there is none.
    #[track_caller]
    pub fn commit(&self, subject: &str) -> &Self {
        if !self.has(".git") {
            self.git("init -qb main");
        }
        self.git("add -A").git(&format!("commit -q --allow-empty -m '{subject}'"))
    }

    fn run_git(&self, arguments: &[String]) -> (bool, String) {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "gc.auto=0",
            "-c",
            "maintenance.auto=false",
        ]);
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        let output = git.args(arguments).current_dir(self.path("")).output().expect("the tests need git");
        (
            output.status.success(),
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().into(),
        )
    }
}
