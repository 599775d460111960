//! Finds the file that an `import` or a `require` names, as Node or a bundler would, and reads what
//! `tsconfig.json` says of a file. Paths go in and come out below `source_root`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};

use oxc_resolver::{
    FileMetadata, FileSystem, ResolveError, ResolveOptions, ResolverGeneric, TsconfigDiscovery,
};

use super::parse::Script;
use crate::base::diagnostic::shorten;
use crate::base::site_path;
use crate::base::text::Text;
use crate::sources::files::Sources;

/// The path of a module that exports nothing, as `"browser": { "fs": false }` in a `package.json` asks for.
pub const EMPTY: &str = "(empty)";

pub struct Resolver<'a> {
    sources: &'a Sources<'a>,
    root: PathBuf,
    /// One for each of: `require` in JavaScript, `import` in JavaScript, and those two in TypeScript.
    resolvers: [ResolverGeneric<Files>; 4],
}

/// Runs `work` with a resolver. That must own its file system, and ours is borrowed and may be a revision. So
/// another thread answers its questions.
pub fn with_resolver<T>(sources: &Sources, work: impl FnOnce(&Resolver) -> T) -> T {
    let top = sources.name_of("");
    let root = sources.disk.real_path(&top).unwrap_or_else(|_| sources.disk.root().join(top));
    let (questions, asked) = channel::<Question>();
    std::thread::scope(|scope| {
        scope.spawn(|| asked.into_iter().for_each(|it| drop(it.answer.send(look_up(sources, &root, &it)))));
        let first = ResolverGeneric::new_with_file_system(Files(questions), options(false, false));
        let resolvers =
            [0, 1, 2, 3].map(|kind| first.clone_with_options(options(kind & 1 != 0, kind & 2 != 0)));
        drop(first);
        work(&Resolver { sources, root: root.clone(), resolvers })
    })
}

fn options(is_import: bool, is_typescript: bool) -> ResolveOptions {
    let list = |names: &str| names.split(' ').map(String::from).collect::<Vec<_>>();
    // TypeScript imports `a.ts` by the name that it has once compiled.
    let (extensions, compiled) = match is_typescript {
        true => (".ts .tsx .js .jsx .mjs .json", [".ts .tsx .js", ".mts .mjs", ".cts .cjs"]),
        false => (".js .json .mjs .cjs .jsx .ts .tsx", [".js .ts .tsx", ".mjs .mts", ".cjs .cts"]),
    };
    ResolveOptions {
        tsconfig: Some(TsconfigDiscovery::Auto),
        condition_names: list(if is_import { "import worker browser" } else { "require worker browser" }),
        extensions: list(extensions),
        extension_alias: list(".js .mjs .cjs").into_iter().zip(compiled.map(list)).collect(),
        alias_fields: vec![list("browser")],
        main_fields: list("main module"),
        builtin_modules: true,
        symlinks: false,
        node_path: false,
        ..ResolveOptions::default()
    }
}

impl Resolver<'_> {
    /// The path of the file, or why code that needs it cannot run.
    pub fn find(&self, from: &str, request: &str, is_import: bool) -> Result<String, String> {
        let is_typescript = from.rsplit('.').next().is_some_and(|extension| extension.contains("ts"));
        let resolver = &self.resolvers[usize::from(is_import) + 2 * usize::from(is_typescript)];
        let shown = shorten(request);
        let mut found = resolver.resolve_file(self.root.join(from), request);
        // A `browser` field or an installed package may take the place of one of Node's own modules.
        if matches!(found, Err(ResolveError::Builtin { .. })) {
            let options = ResolveOptions { builtin_modules: false, ..resolver.options().clone() };
            let other = resolver.clone_with_options(options).resolve_file(self.root.join(from), request);
            if other.as_ref().err().is_none_or(ResolveError::is_ignore) {
                found = other;
            }
        }
        if found.as_ref().is_err_and(ResolveError::is_ignore) {
            return Ok(EMPTY.into());
        }
        let found = found.map_err(|error| match error {
            ResolveError::Builtin { .. } => {
                format!("the package `{shown}` is Node's own, and is not available")
            }
            ResolveError::NotFound(_) | ResolveError::ExtensionAlias(..) if request.starts_with('.') => {
                format!("there is no file `{shown}`")
            }
            ResolveError::NotFound(_) => format!("the package `{shown}` is not installed in `source_root`"),
            other => format!("`{shown}` cannot be found: {}", self.without_root(&other)),
        })?;
        // A package that is a link, as with pnpm, finds its own packages beside its real place.
        let real = self.sources.commit.is_none().then(|| dunce::canonicalize(found.path()).ok()).flatten();
        let path = real.as_deref().unwrap_or(found.path());
        match path.starts_with(&self.root).then(|| site_path::relative_name(path, &self.root)) {
            None => Err(format!("`{shown}` leads outside `source_root`")),
            Some(path) if Script::of_file(&path, "").is_none() || found.query().is_some() => {
                Err(format!("`{shown}` is not JavaScript, TypeScript or JSON"))
            }
            Some(path) => Ok(path),
        }
    }

    /// Whether TypeScript assigns a file's class fields in the constructor, and drops those with no value. That
    /// is its way unless `useDefineForClassFields` is on, as it is for a `target` from ES2022.
    pub fn assigns_fields(&self, path: &str) -> Result<bool, String> {
        let found =
            self.resolvers[0].find_tsconfig(self.root.join(path)).map_err(|it| self.without_root(&it))?;
        let Some(config) = found else { return Ok(false) };
        let options = &config.compiler_options;
        let [target, module] =
            [&options.target, &options.module].map(|it| it.as_deref().map(str::to_lowercase));
        let is_recent = match target.as_deref().and_then(|target| target.strip_prefix("es")) {
            Some(year) => year.parse::<u32>().ok().is_none_or(|year| year >= 2022),
            None => module.is_some_and(|module| module.starts_with("node")),
        };
        let is_told = options.use_define_for_class_fields.is_some() || target.is_some();
        match config.diagnostics().first() {
            Some(unread) if !is_told => Err(self.without_root(&unread.error)),
            _ => Ok(!options.use_define_for_class_fields.unwrap_or(is_recent)),
        }
    }

    fn without_root(&self, error: &ResolveError) -> String {
        error.to_string().replace(&format!("{}{}", self.root.display(), std::path::MAIN_SEPARATOR), "")
    }
}

struct Question {
    path: PathBuf,
    wants_text: bool,
    /// Whether it is a folder, and its text. `None` if it is not there.
    answer: Sender<Option<(bool, String)>>,
}

/// Settings such as `tsconfig.json` often stand above `source_root`, so those are read there too.
fn look_up(sources: &Sources, root: &Path, question: &Question) -> Option<(bool, String)> {
    if !question.path.starts_with(root) {
        let name = sources.disk.name_of(&question.path.to_string_lossy());
        let text = question.wants_text.then(|| sources.disk.text(&name).ok()).flatten();
        let is_folder = question.path.metadata().ok()?.is_dir();
        return Some((is_folder, text.map(|it| it.body.clone()).unwrap_or_default()));
    }
    let path = site_path::relative_name(&question.path, root);
    // Most names that a resolver tries are not there, and `probe` would look for a similar one.
    if sources.commit.is_none() {
        sources.disk.real_path(&sources.name_of(&path)).ok()?;
    }
    let text = question.wants_text.then(|| sources.get(&path, &Text::new("", "").place(0..0)).ok()).flatten();
    Some((path.is_empty() || sources.probe(&path)?, text.map(|it| it.text.body.clone()).unwrap_or_default()))
}

struct Files(Sender<Question>);

impl Files {
    fn ask(&self, path: &Path, wants_text: bool) -> io::Result<(bool, String)> {
        let (answer, answered) = channel();
        self.0
            .send(Question { path: path.into(), wants_text, answer })
            .map_err(|_| io::ErrorKind::NotFound)?;
        answered.recv().ok().flatten().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl FileSystem for Files {
    /// One that has no files.
    fn new() -> Self {
        Self(channel().0)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        self.ask(path, true).map(|(_, text)| text)
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.ask(path, false).map(|(is_folder, _)| FileMetadata::new(!is_folder, is_folder, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.into())
    }
}
