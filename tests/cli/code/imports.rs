//! How a script's imports are found and loaded: packages, `tsconfig.json`, and names that are exported.

use super::calling;

#[test]
fn an_import_may_change_what_another_exports() {
    let site =
        calling("a.js", "import './tune.js';\nimport { o, n } from './o.js';\nconst f = () => o.a + n;");
    site.write("o.js", "export const o = { a: 1 };\nexport let n = 0;\nexport function bump() { n++; }\nexport const KEY = 'secret';");
    site.write(
        "tune.js",
        "import * as all from './o.js';\nall.o.a = 6;\nall.bump();\ndocument.title = 'secret';",
    );
    assert_eq!(site.output(), "7");
    assert!(!site.published().contains("secret"));

    site.write("a.js", "require('./tune');\nconst { o } = require('./o');\nconst f = () => o.a;");
    site.write("o.js", "exports.o = { a: 1 };\nexports.KEY = 'secret';")
        .write("tune.js", "require('./o').o.a = 7;");
    assert_eq!(site.output(), "7");
    assert!(!site.published().contains("secret"));
}

#[test]
fn a_name_that_is_not_exported_is_an_error() {
    let site = calling("a.js", "import { sevn } from './b.js';\nconst f = () => sevn ?? 1;");
    site.write("b.js", "export const seven = 7;").fails("check").says(&["a.js:1:", "did you mean `seven`"]);
}

#[test]
fn tsconfig_gives_paths_and_the_meaning_of_class_fields() {
    let text = "import { Body } from '@/body';\nclass Ball extends Body { size?: number }\nconst f = (n: number) => new Ball(n).size ?? 1;";
    for (options, output) in [
        (r#""target": "ES2020""#, "3"),
        (r#""target": "ESNext""#, "1"),
        (r#""target": "ESNext", "useDefineForClassFields": false"#, "3"),
    ] {
        let site = calling("a.ts", text);
        site.write("kaisetsu.toml", "title = 'A'\nsource_root = 'src'\n").write("src/a.ts", text);
        site.write(
            "src/lib/body.ts",
            "export class Body { constructor(size: number) { Object.assign(this, { size }); } }",
        );
        site.write("base.json", format!("{{ \"compilerOptions\": {{ {options} }} }}"));
        site.write("tsconfig.json", "\u{feff}{ // A comment\r\n\"extends\": \"./base.json\", \"compilerOptions\": { \"paths\": { \"@/*\": [\"./src/lib/*\"] }, } }");
        assert_eq!(site.output(), output, "{options}");
    }
}

#[test]
fn a_package_is_read_only_if_the_function_needs_it() {
    let site = calling(
        "a.js",
        "import { view } from 'huge';\nimport four from 'four';\nview();\nconst f = (n) => n + four;",
    );
    site.write("node_modules/huge/index.js", "this is no JavaScript")
        .write("node_modules/four/index.js", "module.exports = 4;");
    assert_eq!(site.output(), "7");
}

#[test]
fn the_browser_field_of_a_package_replaces_its_files() {
    let site = calling("a.js", "import seven from 'seven'; const f = seven;");
    site.write(
        "node_modules/seven/package.json",
        r#"{ "browser": { "fs": false, "./disk.js": false, "./n.js": "./web.js", "os": "./web.js" } }"#,
    )
    .write("node_modules/seven/disk.js", "exports.n = 1;")
    .write("node_modules/seven/n.js", "exports.n = 1;")
    .write("node_modules/seven/web.js", "exports.n = 7;")
    .write(
        "node_modules/seven/index.js",
        "import fs from 'fs'; import disk from './disk.js'; import { n } from './n.js'; import os from 'os';
        export default () => fs.n ?? disk.n ?? Math.min(n, os.n);",
    );
    assert_eq!(site.output(), "7");
}
