//! A list as the rows of a table or the points of a plot. Their formulas know each item as `row`, and its place as
//! `index`.

use crate::formula::{Case, Failure, Fault, Formula};
use crate::prelude::*;
use crate::value::{Computed, Value};

/// The column by which a formula reads `row`. The one before it is `index`.
pub const ROW: usize = 1;

/// The rows one after another, with two columns each. A record gives a row for each field: `[key, value]`.
pub(super) fn of_list(list: &Formula, case: &Case) -> Result<Vec<Computed>, Failure> {
    let items = match case.evaluate(list, &[]).map(|list| list.value()) {
        Ok(Value::List(items)) => items,
        Ok(Value::Record(fields)) => fields
            .iter()
            .map(|(key, value)| vec![Value::Text(key.clone()), value.clone()].into())
            .collect::<Vec<_>>()
            .into(),
        Ok(Value::Nothing) | Err(Failure { fault: Fault::Pending, .. }) => return Ok(Vec::new()),
        Ok(other) => return Err(case.budget().blame(Fault::NotList, None, &other, &Value::Nothing)),
        Err(failure) => return Err(failure),
    };
    case.budget().spend(items.len())?;
    let mut rows = Vec::new();
    for (index, item) in items.iter().enumerate() {
        rows.push((index as f64).into());
        rows.push(item.clone().into());
    }
    Ok(rows)
}
