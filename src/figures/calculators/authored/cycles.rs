//! Finds values that need one another, such as `a = "b"` and `b = "a"`. Takes a calculator's sheet of
//! formulas, and reports each cycle.

use kaisetsu_calc::formula::{Formula, Sheet};

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::figures::calculators::entry::Entry;
use crate::figures::calculators::reader::Reader;

/// `definitions` has the TOML entry of each of `sheet.values`. The first of those has the slot `first_slot`.
pub fn check(reader: &Reader, sheet: &Sheet, first_slot: usize, definitions: &[&Entry]) {
    // The simulation is one more node, after the values.
    let run = sheet.values.len();
    let needs_of = |formulas: Vec<&Formula>| {
        let mut needs = Vec::new();
        for formula in formulas {
            formula.walk(&mut |part| {
                needs.extend(match part {
                    Formula::Slot(slot) | Formula::WhatIf(slot, _) => slot.checked_sub(first_slot),
                    Formula::OverRun(..) => Some(run),
                    _ => None,
                });
                true
            });
        }
        needs.sort_unstable();
        needs.dedup();
        needs
    };
    let mut needs: Vec<_> = sheet.values.iter().map(|value| needs_of(vec![value])).collect();
    needs.extend(sheet.simulation.iter().map(|simulation| needs_of(simulation.formulas().collect())));

    for ring in rings(&needs) {
        let name =
            |node: &usize| definitions.get(*node).map_or("[simulation]".into(), |entry| shorten(&entry.key));
        let members: Vec<_> = ring.iter().chain(ring.first()).map(name).collect();
        let place = match (ring.iter().find_map(|node| definitions.get(*node)), &sheet.simulation) {
            (Some(entry), _) => entry.key_place.clone(),
            (None, simulation) => reader.marked(simulation.as_ref().map_or(0, |simulation| simulation.mark)),
        };
        let hint = if ring.contains(&run) {
            "a simulation cannot use its own result; keep a running value in its `state`"
        } else {
            "make one of them an input; for a value that builds on its last, use a [simulation]"
        };
        let message = format!("these need one another in a cycle: {}", members.join(" → "));
        reader.report(Diagnostic::error("calc-cycle", message).at(&place).hint(hint));
    }
}

/// Some cycles of the graph, no two of which share a node. There is at least one if the graph has any.
fn rings(needs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    fn visit(
        node: usize,
        needs: &[Vec<usize>],
        seen: &mut [bool],
        path: &mut Vec<usize>,
        rings: &mut Vec<Vec<usize>>,
    ) {
        if let Some(start) = path.iter().position(|member| *member == node) {
            if !rings.iter().flatten().any(|member| path[start..].contains(member)) {
                rings.push(path[start..].to_vec());
            }
        } else if !std::mem::replace(&mut seen[node], true) {
            path.push(node);
            needs[node].iter().for_each(|next| visit(*next, needs, seen, path, rings));
            path.pop();
        }
    }
    let (mut seen, mut rings) = (vec![false; needs.len()], Vec::new());
    (0..needs.len()).for_each(|node| visit(node, needs, &mut seen, &mut Vec::new(), &mut rings));
    rings
}
