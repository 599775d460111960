//! The `init` command.

mod plan;

use std::path::Path;

use super::arguments::{Init, Pin};
use super::terminal::Terminal;
use crate::base::diagnostic::{Diagnostic, for_shell, print};
use crate::commands::write;
pub use plan::NewSite;

pub fn init(arguments: &Init, terminal: &Terminal) -> bool {
    let site = match create(arguments) {
        Ok(site) => site,
        Err(problem) => return terminal.conclude(&[problem], &arguments.dir, false),
    };
    if !site.is_only_workflow {
        let pin =
            Pin { dir: arguments.dir.clone(), accept: Vec::new(), review: false, book: Default::default() };
        if !super::pin::pin(&pin, &Terminal { is_quiet: true }) {
            return false;
        }
        describe(&site, &arguments.dir, terminal);
    }
    if let Some(workflow) = &site.workflow {
        let flag = if site.has_preprocessors { " --preprocess" } else { "" };
        let pin =
            format!("Run `kaisetsu pin{flag}`, since the workflow fails on an excerpt that has no pin.");
        let steps = [
            Some(format!("In {}, set KAISETSU_GIT.", workflow.display())),
            site.has_preprocessors
                .then(|| "Add a step there that installs the preprocessors of book.toml.".into()),
            site.is_only_workflow.then(|| print::for_folder(&pin, &arguments.dir.to_string_lossy())),
            (!site.only_guards)
                .then(|| "On GitHub, under Settings > Pages, choose the source \"GitHub Actions\".".into()),
            Some("Commit all that, with kaisetsu.lock, and push.".into()),
        ];
        terminal.remark(match site.only_guards {
            true => "\nThis site has no pages to publish, so the workflow only checks. To start it:",
            false => "\nTo publish:",
        });
        steps
            .iter()
            .flatten()
            .zip(1..)
            .for_each(|(step, number)| terminal.remark(&format!("  {number}. {step}")));
    }
    true
}

fn create(arguments: &Init) -> Result<NewSite, Diagnostic> {
    let folder = write::real_path(&arguments.dir).map_err(|error| {
        Diagnostic::error("init-refused", format!("cannot use `{}`: {error}", arguments.dir.display()))
    })?;
    let site = plan::plan(folder, arguments.github_pages)?;
    write::create_site(&site.folder, &site.files).map(|()| site)
}

fn describe(site: &NewSite, dir: &Path, terminal: &Terminal) {
    terminal.status("Created", &format!("a site in {}", site.folder.display()));
    terminal.remark(&match &site.repository {
        Some(top) => format!("It can quote any file of {}, and .gitignore has public/.", top.display()),
        None => {
            "It can quote any file in that folder. For others, set `source_root` in kaisetsu.toml.".into()
        }
    });
    terminal.remark("\nNext:");
    if dir != Path::new(".") {
        terminal.remark(&format!("  cd {}", for_shell(&dir.to_string_lossy())));
    }
    terminal.remark("  kaisetsu serve --open    Preview it while you edit content/index.md");
    terminal.remark("  kaisetsu build           Write it to public/, and pin the code that it quotes");
}
