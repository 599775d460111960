//! Excerpts of Jupyter notebooks.

use serde_json::json;

use crate::driver::Site;

pub fn notebook(cells: &[&str], run_count: u32) -> String {
    let code = |text: &&str| {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        json!({ "cell_type": "code", "execution_count": run_count, "outputs": [{ "text": "private" }], "source": lines })
    };
    let prose = json!({ "cell_type": "markdown", "source": "def slope is defined below" });
    let cells: Vec<_> = [prose].into_iter().chain(cells.iter().map(code)).collect();
    format!("{:#}", json!({ "cells": cells, "nbformat": 4 }))
}

const SLOPE: &str = "def slope(a, b):\n    return (b - a) / 2";

fn quoting(selector: &str) -> Site {
    let site = Site::with_chapter(&format!("# A\n\n```excerpt n.ipynb {selector}\n```\n"));
    site.write("n.ipynb", notebook(&["%matplotlib inline\n!pip install x", "", SLOPE, "slope(1, 2)"], 1));
    site
}

#[test]
fn a_notebook_is_quoted_as_the_code_of_its_cells() {
    for selector in ["symbol=slope", "block=\"def slope\"", "lines=4-5"] {
        assert_eq!(quoting(selector).built().code(), SLOPE);
    }
    let site = quoting("");
    site.write("kaisetsu.toml", "title = 'Case'\nrepository = 'https://github.com/o/r'\n");
    let page = site.built();
    assert_eq!(page.code(), format!("%matplotlib inline\n!pip install x\n\n{SLOPE}\n\nslope(1, 2)"));
    page.lacks("private").lacks("n.ipynb#L");
}

#[test]
fn only_a_change_to_the_code_stops_the_build() {
    let site = quoting("symbol=slope");
    site.passes("pin");
    site.write("n.ipynb", notebook(&["import math", SLOPE], 7).replace('\n', "\r\n"))
        .passes("check --strict");
    site.replace("n.ipynb", "/ 2", "/ 3").fails("check").says(&["excerpt-changed"]);
    site.replace("n.ipynb", "\"cells\"", "<<<<<<< cells").fails("check").says(&["not a notebook", "line 2"]);
}
