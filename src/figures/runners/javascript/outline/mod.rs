//! Takes a parsed file, and returns its `Outline`. Each piece is walked once, and what it may do is written
//! down.

mod calls;
mod classes;
mod presets;
mod walk;
mod writes;

use std::collections::BTreeSet;

use oxc_ast::ast::{Declaration, Expression};
use oxc_ast_visit::VisitJs;
use oxc_semantic::SymbolId;
use oxc_span::Span;

use self::presets::presets;
use super::facts::{Body, Link, Name, Origin, Outline, Unit};
use super::origins::Names;
use super::parse::{Parsed, range};
use super::pieces::{DEFAULT, Exported, Piece, Pieces};

pub fn outline(parsed: &Parsed) -> Outline {
    let pieces = Pieces::of(parsed);
    let names = Names { parsed, pieces: &pieces, bodies: Default::default(), this: None };
    let mut walker = Walker {
        names,
        bodies: Vec::new(),
        open: Vec::new(),
        unit: Unit::default(),
        keys: Default::default(),
        shares_this: false,
        methods: BTreeSet::new(),
    };
    let mut units: Vec<_> = pieces.list.iter().map(|(span, piece)| walker.piece(*span, piece)).collect();
    for unit in units.iter_mut().filter(|unit| walker.is_exported_method(unit)) {
        unit.mentions.insert(Name::Export(None));
    }
    let scoping = parsed.scoping;
    let top = scoping
        .iter_bindings_in(scoping.root_scope_id())
        .filter(|it| !scoping.symbol_flags(*it).is_ambient());
    let top: Vec<_> = top.collect();
    let declared = top.iter().map(|symbol| scoping.symbol_name(*symbol).into()).collect();
    let redeclared = top.iter().filter(|it| !scoping.symbol_flags(**it).is_import()).filter_map(|&symbol| {
        let starts: Vec<_> =
            scoping.symbol_redeclarations(symbol).iter().map(|it| it.span.start as usize).collect();
        (!starts.is_empty()).then(|| (scoping.symbol_name(symbol).into(), starts))
    });
    Outline {
        units,
        bodies: walker.bodies,
        requests: pieces.requests.clone(),
        stars: pieces.stars.clone(),
        declared,
        redeclared: redeclared.collect(),
        presets: presets(parsed),
    }
}

struct Walker<'p, 'a> {
    names: Names<'p, 'a>,
    bodies: Vec<Body>,
    /// The bodies that the walk is inside, outermost first. The first is the unit's own.
    open: Vec<usize>,
    unit: Unit,
    /// The names of the properties that the unit reads, on any object.
    keys: BTreeSet<String>,
    /// The unit uses `this` as a whole, as in `const self = this`.
    shares_this: bool,
    /// The top-level functions that use their `this` as a whole.
    methods: BTreeSet<String>,
}

impl<'a> Walker<'_, 'a> {
    fn piece(&mut self, span: Span, piece: &Piece<'a>) -> Unit {
        self.open.clear();
        self.unit = Unit { span: range(span), body: self.enter(None), ..Unit::default() };
        match piece {
            Piece::Statement(statement) => self.visit_statement(statement),
            Piece::Declaration(declaration) => self.visit_declaration(declaration),
            Piece::Variable(_, declarator) => self.visit_variable_declarator(declarator),
            Piece::Default(declaration, name) => {
                self.visit_export_default_declaration_kind(declaration);
                let value = match declaration.as_expression() {
                    Some(expression) => self.names.origins(expression),
                    None => self.function_at(span),
                };
                self.assign(Name::Top(name.unwrap_or(DEFAULT).into()), value);
            }
            Piece::Export(name, exported) => {
                let value = match exported {
                    Exported::Own(local) => Name::Top(local.clone()),
                    Exported::Imported(request, export) => Name::Imported(*request, export.clone()),
                };
                self.mention(value.clone());
                self.assign(Name::Export(Some(name.clone())), vec![Origin::of(value)]);
            }
            Piece::EmptyExports => self.assign(Name::ExportsObject, Vec::new()),
            Piece::Property(property) => {
                self.visit_object_property(property);
                let name = property.key.static_name().map(String::from);
                self.assign(Name::Export(name), self.names.origins(&property.value));
            }
        }
        let function = match piece {
            Piece::Declaration(Declaration::FunctionDeclaration(it)) => it.name(),
            Piece::Variable(_, it) if it.init.as_ref().is_some_and(Expression::is_function) => {
                it.id.get_identifier_name()
            }
            _ => None,
        };
        // A name with a capital is a constructor's, whose `this` is a new object.
        let method = function.filter(|name| self.shares_this && !name.starts_with(char::is_uppercase));
        self.methods.extend(method.map(|name| name.to_string()));
        self.mention_exports_through_this();
        let is_link =
            matches!(piece, Piece::Export(..)) || matches!(piece, Piece::Property(it) if it.shorthand);
        let defined = self.bodies[self.unit.body].assignments.iter().find_map(|(name, _)| match name {
            Name::Top(name) if !matches!(piece, Piece::Statement(_)) => {
                Some(name.replace(DEFAULT, "default"))
            }
            Name::Export(name) => name.clone(),
            _ => None,
        });
        let is_import = matches!(piece, Piece::Variable(_, it) if it.init.as_ref().is_some_and(Expression::is_require_call));
        let is_silent = is_link || is_import || matches!(piece, Piece::EmptyExports);
        Unit {
            label: if is_silent { Some(String::new()) } else { defined },
            is_statement: matches!(piece, Piece::Statement(_) | Piece::Property(_) | Piece::EmptyExports),
            ..std::mem::take(&mut self.unit)
        }
    }

    /// Whether `library.f()` gives the unit's function all the exports as its `this`.
    fn is_exported_method(&self, unit: &Unit) -> bool {
        let Some(name) = unit.label.as_ref().filter(|name| self.methods.contains(*name)) else {
            return false;
        };
        let (mut assignments, own) =
            (self.bodies.iter().flat_map(|body| &body.assignments), Origin::of(Name::Top(name.clone())));
        assignments.any(|(target, value)| matches!(target, Name::Export(Some(_))) && value.contains(&own))
    }

    /// In `exports.f = function () { … }`, `this` is the object of exports.
    fn mention_exports_through_this(&mut self) {
        let keys = std::mem::take(&mut self.keys);
        if !std::mem::take(&mut self.shares_this) || self.names.pieces.is_es_module {
            return;
        }
        let mut assigned = self.bodies[self.unit.body].assignments.iter();
        let has_function = self.bodies.len() > self.unit.body + 1;
        if has_function && assigned.any(|(name, _)| matches!(name, Name::Export(Some(_)))) {
            self.unit.mentions.insert(Name::Export(None));
        } else if has_function {
            self.unit.mentions.extend(keys.into_iter().map(|key| Name::Export(Some(key))));
        }
    }

    fn mention(&mut self, name: Name) {
        if let Name::Top(name) = &name {
            self.body().uses.insert(name.clone());
        }
        self.unit.mentions.insert(name);
    }

    fn enter(&mut self, function: Option<Span>) -> usize {
        let index = self.bodies.len();
        self.bodies.push(Body { is_closure: self.open.len() > 1, ..Body::default() });
        self.names.bodies.extend(function.map(|span| (span, index)));
        self.open.push(index);
        index
    }

    fn current(&self) -> usize {
        self.open[self.open.len() - 1]
    }

    fn body(&mut self) -> &mut Body {
        let index = self.current();
        &mut self.bodies[index]
    }

    fn function_at(&self, span: Span) -> Vec<Origin> {
        self.names.bodies.get(&span).map(|body| Origin::of(Name::Function(*body))).into_iter().collect()
    }

    fn assign(&mut self, name: Name, value: Vec<Origin>) {
        self.body().assignments.push((name, value));
    }

    fn declare(&mut self, symbol: SymbolId, value: Vec<Origin>) {
        self.assign(self.names.of_symbol(symbol), value);
    }
}

fn fresh() -> Vec<Origin> {
    vec![Origin::of(Name::Fresh).linked(Link::Either)]
}
