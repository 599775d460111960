//! The part of the walk that notes calls, and what each may run. Getters, setters, `valueOf` and `require`
//! count as calls too.

use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::Walker;
use crate::figures::runners::javascript::facts::{Call, Link, Name, Native, Origin};
use crate::figures::runners::javascript::globals;
use crate::figures::runners::javascript::origins::key_of;
use crate::figures::runners::javascript::pieces::is_exports;

/// A made-up property name under which every `toString` and `valueOf` is also noted, since a conversion may
/// call either.
const CONVERSION: &str = "to primitive";

impl<'a> Walker<'_, 'a> {
    pub(super) fn call(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        let member = callee.get_inner_expression().as_member_expression();
        let (built_in, key) = (self.names.built_in(callee), member.and_then(key_of));
        if let (Some("Object" | "Reflect"), Some(key), [first, rest @ ..]) = (built_in, &key, arguments)
            && let Some(first) = first.as_expression().filter(|_| globals::changes_first_argument(key))
        {
            let value =
                self.names.arguments(rest).into_iter().map(|origin| origin.linked(Link::Either)).collect();
            let named = rest.first().and_then(|it| {
                if let Argument::StringLiteral(it) = it { Some(it.value.to_string()) } else { None }
            });
            return match named {
                Some(name) if is_exports(first, self.names.parsed) => {
                    self.assign(Name::Export(Some(name)), value)
                }
                _ if self.names.built_in(first).is_some() => {
                    self.unit.patches.push(named.unwrap_or_default())
                }
                _ => self.store(self.names.origins(first), named, value),
            };
        }
        let name = key.as_deref().or(self.names.parsed.global(callee)).unwrap_or_default();
        let mut call = Call {
            callee: self.names.origins(callee),
            receiver: member.map(|it| self.names.origins(it.object())).unwrap_or_default(),
            arguments: arguments.chunks(1).map(|argument| self.names.arguments(argument)).collect(),
            is_in_order: !arguments.iter().any(Argument::is_spread),
            native: globals::native(name, key.is_some()),
        };
        match (built_in, member) {
            // The figure calls its function only after the file has loaded.
            _ if self.names.parsed.text(callee) == "$k.entry" => call.native = Native::Nothing,
            // A listener for the page's own load runs before anyone can use the page, so it is part of loading.
            _ if name == "addEventListener"
                && matches!(arguments, [Argument::StringLiteral(event), ..] if globals::is_page_load(&event.value))
                && member.is_none_or(|it| self.is_page(it.object())) =>
            {
                call.native = Native::Reads;
            }
            (Some(owner), _) => {
                call.native = if globals::is_inert(owner) { Native::Nothing } else { Native::Reads };
            }
            (None, Some(member)) if matches!(name, "call" | "apply") => {
                let given = self.names.arguments(arguments);
                call.arguments.push(given.iter().cloned().map(Origin::part).collect());
                (call.callee, call.receiver, call.is_in_order) =
                    (self.names.origins(member.object()), given, false);
            }
            // A method is found by its name, whatever object it is on.
            (None, Some(member)) if key.is_some() && self.names.of_member(member).is_none() => {
                call.callee.retain(
                    |origin| matches!(&origin.name, Name::Property(key) if key == name && !origin.is_result),
                );
            }
            _ if callee.is_super() => {
                call.receiver =
                    std::mem::replace(&mut call.callee, vec![Origin::of(Name::Property("super".into()))]);
            }
            // Code made by `Function("…")` can change any global. A module's variables are not globals, so
            // they are safe.
            (None, None) if name == "Function" && !self.names.pieces.is_es_module => {
                self.assign(Name::Anything, Vec::new());
            }
            (None, None) if name == "require" => {
                arguments.iter().for_each(|path| self.load_unknown_file(path.span()));
            }
            _ => {}
        }
        self.body().calls.push(call);
    }

    fn is_page(&self, object: &Expression) -> bool {
        matches!(self.names.parsed.global(object), Some("window" | "document"))
    }

    /// Whether a function that is assigned to this runs while the page loads, as with `window.onload`.
    pub(super) fn is_load_handler(&self, target: &AssignmentTarget) -> bool {
        let name = match (target, target.as_member_expression()) {
            (AssignmentTarget::AssignmentTargetIdentifier(it), _)
                if self.names.parsed.symbol(it).is_none() =>
            {
                Some(it.name.as_str())
            }
            (_, Some(member)) if self.is_page(member.object()) => member.static_property_name(),
            _ => None,
        };
        name.and_then(|name| name.strip_prefix("on")).is_some_and(globals::is_page_load)
    }

    /// Notes a `require` that may or may not run.
    pub(super) fn note_load(&mut self, expression: &Expression) {
        let (pieces, span) = (self.names.pieces, expression.span());
        if let Some(request) = pieces.required(expression, self.names.parsed)
            && !pieces.loads.iter().any(|(offset, _)| (span.start..span.end).contains(offset))
        {
            self.assign(Name::Loaded(request), Vec::new());
        }
    }

    /// Notes an import whose file we have not read. If its path looks like one of the author's files, it may
    /// change anything. A package cannot reach their files.
    pub(super) fn load_unknown_file(&mut self, path: Span) {
        if ["./", "__dirname"].iter().any(|sign| self.names.parsed.text(&path).contains(sign)) {
            self.assign(Name::Anything, Vec::new());
        }
    }

    /// Using an object as a number or as text runs one of its methods.
    pub(super) fn convert(&mut self, value: &Expression<'a>) {
        let origins = self.names.origins(value);
        if !origins.is_empty() {
            self.call_accessor(CONVERSION.into(), origins, Vec::new());
        }
    }

    /// Notes a value under its property's name. A getter is noted as `get x` and a setter as `set x`, while
    /// `x` stands for what the getter returns.
    pub(super) fn method(&mut self, key: &str, is_getter: bool, is_setter: bool, value: Vec<Origin>) {
        let prefix = if is_getter {
            "get "
        } else if is_setter {
            "set "
        } else {
            ""
        };
        if matches!(key, "toString" | "valueOf") {
            self.assign(Name::Property(CONVERSION.into()), value.clone());
        }
        if is_getter {
            let results = value.iter().map(|it| Origin { is_result: true, ..it.clone() });
            self.assign(Name::Property(key.into()), results.collect());
        }
        self.assign(Name::Property(format!("{prefix}{key}")), value);
    }

    /// Reading or setting a property runs a getter or setter of that name, if any object has one.
    pub(super) fn call_accessor(&mut self, name: String, receiver: Vec<Origin>, value: Vec<Origin>) {
        let callee = vec![Origin::of(Name::Property(name))];
        self.body().calls.push(Call {
            callee,
            receiver,
            arguments: vec![value],
            is_in_order: true,
            native: Native::Nothing,
        });
    }
}
