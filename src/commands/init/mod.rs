//! The `init` command.

mod plan;

use std::path::Path;

use super::arguments::{Init, Pin};
use super::terminal::Terminal;
use crate::base::diagnostic::{Diagnostic, for_shell};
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
        terminal.remark(&format!("\nTo publish:\n  1. In {}, set KAISETSU_GIT.", workflow.display()));
        terminal.remark("  2. On GitHub, under Settings > Pages, choose the source \"GitHub Actions\".");
        terminal.remark("  3. Commit and push.");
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
