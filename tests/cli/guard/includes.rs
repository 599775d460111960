//! Links and the includes of other tools: what each selects, and how `pin` rewrites it.

use super::{add_line_on_top, guarding};

#[test]
fn numbers_and_paths_follow_the_code_in_each_tools_own_spelling() {
    let url = "https://github.com/o/r/blob/main";
    // Each form has the path and the first and last line of `delay`.
    for (name, form, path, moved) in [
        ("docs/a.md", "See [it](PATH#LA-LB).", "../app.py", "../lib/the%20app.py"),
        (
            "a.md",
            "See [`x.py:A-B`](PATH#LA-LB), [line B](PATH#LB) and [L9](PATH#LA).",
            "app.py",
            "lib/the%20app.py",
        ),
        ("a.md", ":::tip\n\n    ```py file=PATH#LB\n    ```\n:::", "./app.py", "./lib/the\\ app.py"),
        ("a.md", "See [it][x].\n\n[x]: PATH#LAC2-LBC9 \"Title\"", "./app.py", "./lib/the%20app.py"),
        ("docs/a.md", "| <a href=\"PATH?plain=1#LA-B\">it</a> |", "/app.py", "/lib/the%20app.py"),
        ("a.md", &format!("- <{url}/PATH#LA-LB>, {url}/PATH#LB."), "app.py", "lib/the%20app.py"),
        ("a.rst", &format!("See `it <{url}/PATH#LA-LB>`_."), "app.py", "lib/the%20app.py"),
        ("docs/a.md", "=== \"T\"\n\n    ```py\n    --8<-- \"PATH:A:B\"\n    ```", "app.py", "lib/the app.py"),
        ("docs/a.md", "```\n-8<-\n; gone.py\nPATH:A:A,B:B\n-8<-\n```", "app.py", "lib/the app.py"),
        ("docs/a.md", "--8<-- 'PATH:A'", "app.py", "lib/the app.py"),
        ("docs/a.rst", "#. .. literalinclude:: PATH\n      :lines: A, B\n", "../app.py", "../lib/the app.py"),
        (
            "docs/a.rst",
            ".. note::\n\n   .. literalinclude::\n      PATH\n      :lines: A-B",
            "/../app.py",
            "/../lib/the app.py",
        ),
        (
            "docs/a.md",
            ":::{note}\n```{literalinclude} PATH\n:lines: A-B\n```\n:::",
            "../app.py",
            "../lib/the app.py",
        ),
        (
            "docs/a.md",
            ":::{literalinclude} PATH\n---\nlines: \"A-B\"\n---\n:::",
            "../app.py",
            "../lib/the app.py",
        ),
        ("a.md", "```{eval-rst}\n.. literalinclude:: PATH\n   :lines: A-\n```", "app.py", "lib/the app.py"),
        (
            "docs/a.mdx",
            ":::tip\n```py title=\"T\" file=PATH#LA-LB\n```\n:::",
            "../app.py",
            "../lib/the\\ app.py",
        ),
        ("docs/a.md", "- ```py file=PATH#LA-\n  ```", "<rootDir>/app.py", "<rootDir>/lib/the\\ app.py"),
    ] {
        let spelled = |path: &str, first: usize| {
            let numbered =
                |it: &str| it.replace('A', &first.to_string()).replace('B', &(first + 1).to_string());
            form.split("PATH").map(numbered).collect::<Vec<_>>().join(path).replace('\n', "\r\n")
        };
        let site = guarding(name, &spelled(path, 3));
        site.write("docs/conf.py", "").passes("pin").says(&["new"]);
        add_line_on_top(&site, "app.py");
        site.fails("check").says(&["excerpt-moved"]);
        site.passes("pin");
        assert_eq!(site.read(name), spelled(path, 4));
        site.write("lib/the app.py", site.read("app.py")).remove("app.py").passes("pin");
        assert_eq!(site.read(name), spelled(moved, 4));
        site.passes("check --strict --locked");
        site.replace("lib/the app.py", "2**n", "3**n").fails("pin").says(&["excerpt-changed"]);
    }
}

#[test]
fn what_cannot_go_out_of_date_or_is_no_quote_is_left_alone() {
    let markdown = "[a](https://github.com/o/r/blob/v1.0/gone.py#L1) [b](https://github.com/o/other/blob/main/app.py#L99)\n\
        `[c](gone.py#L1)` [d](#L1) <!-- [e](gone.py#L1) -->\n\n```js file=name.js\ncode();\n[f](gone.py#L1)\n```\n\n\
        ;--8<-- \"gone.py\"\n\n--8<-- \"a.md\"\n\n<!-- --8<-- [start:x] -->\n";
    guarding("a.md", markdown).passes("check --strict --locked").says(&["0 quotes"]);
    let include = "\n\n   .. literalinclude:: gone.py\n\n";
    let rst =
        format!("Write::{include}.. code-block:: rst{include}.. Not yet{include}.. include:: gone.rst\n");
    guarding("a.rst", &rst).passes("check --strict --locked").says(&["0 quotes"]);
}

#[test]
fn each_selection_pins_the_lines_that_its_tool_shows() {
    let code = "# --8<-- [start:all]\nclass A:\n    # About f.\n    @cached\n    def f(self):\n        # --8<-- [start:in]\n        \
        one()\n        # --8<-- [end:in]\n        two()\n        # Trailing.\n# --8<-- [end:all]\nlast()\n";
    let sphinx = |options: &str| {
        ("a.rst", format!(".. literalinclude:: app.py\n   {}\n", options.replace('|', "\n   ")))
    };
    let mkdocs = |selection: &str| ("a.md", format!("--8<-- \"app.py{selection}\"\n"));
    for ((name, text), lines) in [
        (mkdocs(":all"), "2-5,7,9-10"),
        (mkdocs(":in"), "7"),
        (mkdocs("::2"), "1-2"),
        (mkdocs(":11:99"), "11-12"),
        (mkdocs(":-3:-2"), "11-12"),
        (sphinx(":pyobject: A.f"), "4-9"),
        (sphinx(":pyobject: A.f|:lines: 2,4"), "5,7"),
        (sphinx(":start-after: [start:|:end-before: [end:"), "2-7"),
        (sphinx(":start-at: def f|:end-at: def"), "5"),
        (sphinx(":start-at: one()|:end-before: ()"), "7-8"),
    ] {
        let site = guarding(name, &text);
        let said = site.write("app.py", code).passes("check --json");
        let problems: serde_json::Value = serde_json::from_str(&said.stdout).unwrap();
        assert_eq!(problems[0]["source_lines"], lines, "{text}");
        site.passes("pin");
        site.passes("check --strict --locked");
    }
}

#[test]
fn lines_that_count_from_an_object_are_renumbered_within_it() {
    let site = guarding("a.rst", ".. literalinclude:: app.py\n   :pyobject: main\n   :lines: 2\n");
    site.passes("pin");
    add_line_on_top(&site, "app.py");
    site.passes("check --strict --locked");
    site.replace("app.py", "    run(", "    prepare()\n    run(").fails("check").says(&["excerpt-moved"]);
    site.passes("pin");
    assert!(site.read("a.rst").ends_with(":lines: 3\n"));
}

#[test]
fn a_snippets_path_starts_at_the_base_path_of_mkdocs() {
    for setting in [
        "\n      base_path: examples # Ours.\n",
        "\n      check_paths: true\n      base_path:\n      - missing\n      - examples\n  - toc\n",
        " { base_path: [\"missing\", 'examples'] }\n",
        "\n      base_path: !relative $config_dir/examples\n",
    ] {
        let site = guarding("web/docs/a.md", "```py\n--8<-- \"app.py\"\n```\n");
        let yaml = format!("x: !!python/name:a.b\nmarkdown_extensions:\n  - pymdownx.snippets:{setting}");
        site.write("web/mkdocs.yml", yaml).write("web/examples/app.py", "a()\nb()\nc()\n").passes("pin");
        assert!(site.read("kaisetsu.lock").contains("web/examples/app.py"), "{setting}");
        site.write("lib/app.py", "a()\nb()\nc()\n")
            .remove("web/examples/app.py")
            .fails("pin")
            .says(&["cannot reach"]);
    }
}

#[test]
fn a_file_that_docusaurus_imports_as_text_is_pinned_whole() {
    let site = guarding("web/docs/a.mdx", "import app from '!!raw-loader!@site/../app.py';\n");
    site.write("web/docusaurus.config.ts", "").passes("pin").says(&["1 new"]);
    site.replace("app.py", "2**n", "3**n").fails("check").says(&["excerpt-changed"]);
}

#[test]
fn a_range_that_runs_backwards_and_so_shows_nothing_is_an_error() {
    guarding("a.md", "```py file=./app.py#L4-L2\n```\n").fails("pin").says(&["4-2 runs backwards"]);
}

#[test]
fn two_links_on_a_line_are_accepted_one_by_one() {
    let site = guarding("a.md", "See [this](app.py#L4) and [that](app.py#L7).\n");
    site.passes("pin");
    site.replace("app.py", "2**n", "3**n").replace("app.py", "os.environ", "os.name");
    site.fails("pin --accept=a.md:1").says(&["1 accepted", "--accept=a.md:1.2@"]);
    site.passes("pin --accept=a.md:1.2");
}
