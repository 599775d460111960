//! Groups tabs. Takes a fence's node and its `tab="Rust"`, and adds the nodes that put it in one group with
//! its neighbours.

use super::{Node, RawFence};
use crate::base::diagnostic::{Diagnostic, Report};

/// What the fence's `tab` option says, if it has one.
pub fn label(fence: &RawFence, report: &Report) -> Option<String> {
    let option = fence.all_options().ok()?.into_iter().find(|option| option.has_key("tab"))?;
    let label = option.value.value.trim();
    if label.is_empty() {
        let problem = Diagnostic::notice("option-invalid", "this tab has no label, so it is shown as no tab");
        report.add(problem.at(&option.value.place).hint("name it: `tab=\"Rust\"`"));
    }
    (!label.is_empty()).then(|| label.into())
}

/// Adds a tab. It joins the group directly before it, unless that already has its label.
pub fn push(nodes: &mut Vec<Node>, label: String, content: Node) {
    let mut joins = matches!(nodes.last(), Some(Node::TabEnd { .. }));
    for node in nodes.iter().rev() {
        match node {
            _ if !joins => break,
            Node::TabStart { label: taken, .. } if *taken == label => joins = false,
            Node::TabStart { is_first: true, .. } => break,
            _ => {}
        }
    }
    if let Some(Node::TabEnd { is_last }) = nodes.last_mut() {
        *is_last = !joins;
    }
    nodes.extend([Node::TabStart { label, is_first: !joins }, content, Node::TabEnd { is_last: true }]);
}
