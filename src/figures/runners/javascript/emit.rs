//! Writes the JavaScript that runs for one file. Takes the text of its kept units, and returns that with the
//! guard's edits, and without types or comments.

use std::collections::BTreeMap;

use kaisetsu_calc::trace::Outline;
use oxc_allocator::Allocator;
use oxc_ast::ast::Statement;
use oxc_ast_visit::VisitJs;
use oxc_codegen::{Codegen, CodegenOptions, CommentOptions};
use oxc_semantic::SemanticBuilder;
use oxc_span::{GetSpan, SourceType};
use oxc_transformer::{TransformOptions, Transformer};
use serde::{Deserialize, Serialize};

use super::guard::{Guard, Setting};
use super::parse::{Dialect, Parsed, Script, SyntaxError, parse_in, with_stack_for};

/// The kept units of one file. It holds all that the result depends on, so it is also the key in the cache.
#[derive(Hash)]
pub struct Slice {
    pub script: Script,
    /// By the offset at which a unit starts in the text, its index in the program.
    pub units: BTreeMap<usize, usize>,
    pub assigns_fields: bool,
    pub setting: Setting,
}

#[derive(Serialize, Deserialize)]
pub struct Emitted {
    pub code: String,
    pub outline: Outline,
}

impl Slice {
    /// Adds code on lines of its own. `lines` gives their numbers in the source.
    pub fn add(&mut self, unit: Option<usize>, code: &str, lines: impl Iterator<Item = usize>) {
        let text = &mut self.script.text;
        text.push('\n');
        self.units.extend(unit.map(|unit| (text.len(), unit)));
        let starts = [0].into_iter().chain(code.match_indices('\n').map(|(at, _)| at + 1));
        self.setting.lines.extend(starts.map(|start| text.len() + start).zip(lines));
        text.push_str(code);
    }
}

pub fn emit(slice: &Slice) -> Result<Emitted, SyntaxError> {
    let (body, outline) = slice.script.parse(|parsed| guarded(slice, parsed))?;
    let is_typescript = slice.script.dialect != Dialect::JavaScript;
    let kind = if is_typescript { SourceType::ts().with_script(true) } else { SourceType::script() };
    Ok(Emitted { code: compact(&body, kind, slice.assigns_fields)? + ";", outline })
}

fn guarded<'a>(slice: &Slice, parsed: &Parsed<'a>) -> (String, Outline) {
    let mut guard = Guard::new(&slice.setting, parsed);
    for statement in parsed.program.body.iter().filter(|it| !matches!(it, Statement::EmptyStatement(_))) {
        let span = statement.span();
        let unit = slice.units.get(&(span.start as usize));
        guard.is_entry = unit.is_none();
        let Some(unit) = unit.filter(|_| !matches!(statement, Statement::FunctionDeclaration(_))) else {
            guard.visit_top_level(statement);
            continue;
        };
        let is_shown = match statement {
            Statement::VariableDeclaration(list) => list.declarations[0]
                .init
                .as_ref()
                .is_some_and(|it| !it.is_function() && !it.is_require_call()),
            _ => !statement.is_declaration(),
        };
        let [before, after] = if is_shown {
            guard.open_top_level(span, |outer| outer.visit_statement(statement))
        } else {
            Default::default()
        };
        guard.edits.insert(span.start, format!("$k.unit({unit});{};{before}", guard.step(span)));
        guard.visit_top_level(statement);
        let declared = match statement {
            Statement::VariableDeclaration(list) => guard.declared(list.kind, &list.declarations[0]),
            _ => String::new(),
        };
        guard.edits.insert(span.end, format!(";{declared}{after}"));
        guard.probes.frame = None;
    }
    let text = parsed.program.source_text;
    (guard.edits.apply(text, oxc_span::Span::new(0, text.len() as u32)), guard.probes.outline)
}

/// The same program in plain JavaScript, with no comments or spare space.
fn compact(text: &str, kind: SourceType, assigns_fields: bool) -> Result<String, SyntaxError> {
    with_stack_for(text, || {
        let allocator = Allocator::default();
        let mut program = parse_in(&allocator, text, kind)?;
        if kind.is_typescript() {
            let scoping = SemanticBuilder::new().with_enum_eval(true).build(&program).semantic.into_scoping();
            let mut options = TransformOptions::default();
            options.assumptions.set_public_class_fields = assigns_fields;
            options.typescript.remove_class_fields_without_initializer = assigns_fields;
            let transformer = Transformer::new(&allocator, "code.ts".as_ref(), &options);
            if let Some(error) =
                transformer.build_with_scoping(scoping, &mut program).diagnostics.errors().next()
            {
                return Err(SyntaxError { message: error.message.to_string(), offset: 0 });
            }
        }
        let options = CodegenOptions { comments: CommentOptions::disabled(), ..CodegenOptions::minify() };
        Ok(Codegen::new().with_options(options).build(&program).code)
    })
}
