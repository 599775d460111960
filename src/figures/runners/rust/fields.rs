//! Lets a figure pass and show the author's own types. Takes a file's syntax, and adds two implementations after each
//! struct and enum, where even its private fields can be named. The linker drops those that are not used.

use tree_sitter::Node;

use super::additions::Additions;
use super::syntax::{child, children, conditions, descendants, field, label, on_one_line};

/// A struct, or one variant of an enum.
struct Shape {
    conditions: String,
    name: String,
    /// `Self` or `Self::Variant`.
    path: String,
    /// The conditions and name of each. Those of a tuple are `0`, `1` and so on, which braces accept too.
    fields: Vec<(String, String)>,
}

pub fn add(root: Node, text: &str, additions: &mut Additions) {
    for item in descendants(root).into_iter().filter(|it| matches!(it.kind(), "struct_item" | "enum_item")) {
        let is_enum = item.kind() == "enum_item";
        let shapes = if is_enum { variants(item, text) } else { vec![shape(item, "Self".into(), text)] };
        if item.has_error() || shapes.is_empty() {
            continue;
        }
        for (name, body) in [("Fields", showing(&shapes, is_enum)), ("Argument", reading(&shapes, is_enum))] {
            let addition = additions.start(None);
            additions.insert(
                addition,
                item.end_byte(),
                format!(" {} {{ #[inline] {body} }}", head(item, name, text)),
            );
        }
    }
}

fn variants(item: Node, text: &str) -> Vec<Shape> {
    let all = item.child_by_field_name("body").map(children).unwrap_or_default();
    let variant = |it: Node| Shape {
        conditions: conditions(it, text),
        ..shape(it, format!("Self::{}", field(it, "name", text)), text)
    };
    all.into_iter().filter(|it| it.kind() == "enum_variant").map(variant).collect()
}

fn shape(node: Node, path: String, text: &str) -> Shape {
    let fields = match node.child_by_field_name("body") {
        Some(body) if body.kind() == "ordered_field_declaration_list" => {
            let count = body.children_by_field_name("type", &mut body.walk()).count();
            (0..count).map(|index| (String::new(), index.to_string())).collect()
        }
        body => {
            let declared = body.into_iter().flat_map(children).filter(|it| it.kind() == "field_declaration");
            declared.map(|it| (conditions(it, text), field(it, "name", text).into())).collect()
        }
    };
    Shape { conditions: String::new(), name: label(field(node, "name", text)), path, fields }
}

/// `impl<T: Ord> kaisetsu_glue::Fields for Tree<T> where …`, without the defaults that a type's parameters may have.
fn head(item: Node, of_trait: &str, text: &str) -> String {
    let mut generics = item.child_by_field_name("type_parameters").map(children).unwrap_or_default();
    generics.retain(|it| it.kind() != "attribute_item");
    let part =
        |node: Node, name| node.child_by_field_name(name).map(|it| on_one_line(it, text)).unwrap_or_default();
    let declare = |it: &Node| match it.kind() {
        "const_parameter" => format!("const {}: {}, ", part(*it, "name"), part(*it, "type")),
        _ => format!("{}{}, ", part(*it, "name"), part(*it, "bounds")),
    };
    format!(
        "#[cfg(target_arch = \"wasm32\")] {} impl<{}> kaisetsu_glue::{of_trait} for {}<{}> {}",
        conditions(item, text),
        generics.iter().map(declare).collect::<String>(),
        field(item, "name", text),
        generics.iter().map(|it| part(*it, "name") + ", ").collect::<String>(),
        child(item, "where_clause").map(|it| on_one_line(it, text)).unwrap_or_default(),
    )
}

fn showing(shapes: &[Shape], is_enum: bool) -> String {
    let arm = |shape: &Shape| {
        let Shape { conditions, name, path, .. } = shape;
        let bound = shape.each_field(|index, field| format!("{field}: ref kaisetsu_{index}"));
        let listed = shape.each_field(|index, field| format!("({}, &kaisetsu_{index})", label(field)));
        let method = if is_enum { "variant" } else { "fields" };
        format!("{conditions} {path} {{ {bound} }} => kaisetsu_json.{method}({name}, &[{listed}]), ")
    };
    let arms: String = shapes.iter().map(arm).collect();
    format!("fn show_fields(&self, kaisetsu_json: &mut kaisetsu_glue::Json) {{ match *self {{ {arms} }} }}")
}

fn reading(shapes: &[Shape], is_enum: bool) -> String {
    let arm = |shape: &Shape| {
        let (Shape { conditions, name, path, .. }, count) = (shape, shape.fields.len());
        let read = |_, field: &str| {
            format!("{field}: kaisetsu_glue::field(kaisetsu_value, {}, {count})?", label(field))
        };
        let pattern = if is_enum { format!("({name}, kaisetsu_value)") } else { "_".into() };
        format!(
            "{conditions} {pattern} => kaisetsu_glue::Read::Ok({path} {{ {} }}), ",
            shape.each_field(read)
        )
    };
    format!(
        "fn read(kaisetsu_value: &kaisetsu_glue::Value) -> kaisetsu_glue::Read<'_, Self> {{ \
         match kaisetsu_glue::variant(kaisetsu_value) {{ {} _ => kaisetsu_glue::Read::Err(kaisetsu_value) }} }}",
        shapes.iter().map(arm).collect::<String>()
    )
}

impl Shape {
    fn each_field(&self, write: impl Fn(usize, &str) -> String) -> String {
        let fields = self.fields.iter().enumerate();
        fields.map(|(index, (conditions, name))| format!("{conditions} {}, ", write(index, name))).collect()
    }
}
