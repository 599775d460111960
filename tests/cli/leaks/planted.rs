//! Plants a secret in every place that a build reads but no page shows, and searches each byte of the output.

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;

use crate::driver::Site;
use crate::seeded::seeded;

/// A part of a chapter, and the files that it reads. `§` stands for the secret, and `¶` for a text that must be published.
struct Feature {
    markdown: &'static str,
    files: &'static [(&'static str, &'static str)],
}

const FEATURES: &[Feature] = &[
    Feature {
        markdown: "```excerpt one.js symbol=shown\n- `return`: A note.\n```\n\n[`shown`] and [a link](symbol:one.js#other).",
        files: &[(
            "one.js",
            "const KEY = '§';\nfunction shown() {\n  return '¶';\n}\nfunction other() { return '§' }\n",
        )],
    },
    Feature {
        markdown: "```excerpt two.py lines=1,3\n```\n\n```excerpt two.py region=part\n```",
        files: &[("two.py", "a = '¶'\nb = '§'\nc = 1\n# ANCHOR: part §\nd = 2\n# ANCHOR_END: part\n")],
    },
    Feature {
        markdown: "```excerpt-diff context=1\nbefore old.js\nafter new.js\n```",
        files: &[("old.js", "f('§');\na();\nb();\n"), ("new.js", "f('§');\na();\nb('¶');\n")],
    },
    Feature {
        markdown: "```excerpt-diff context=0\nbefore steps/1\nafter steps/2\n```",
        files: &[
            ("steps/1/a.js", "f('§');\n"),
            ("steps/2/a.js", "f('§');\ng('¶');\n"),
            ("steps/2/.npmrc", "§"),
            ("steps/2/x.key", "§"),
        ],
    },
    Feature { markdown: "```excerpt-diff commit=HEAD~1 context=0\n```", files: &[] },
    Feature {
        markdown: "```excerpt-tree\n- `lib/`: ¶\n  - `a.js`\n```",
        files: &[("lib/a.js", "// §"), ("lib/§.js", "")],
    },
    Feature {
        markdown: "```excerpt code/main.js symbol=speed trace=run.y\n```\n\n```calc id=run\n[code]\nspeed = { file = \"code/main.js\", symbol = \"speed\" }\nunused = { file = \"code/main.js\", symbol = \"unused\" }\n[inputs]\nn = { value = 1, min = 0, max = 9, step = 1 }\n[outputs]\ny = \"speed(n)\"\n```",
        files: &[
            (
                "code/main.js",
                "import { base } from './base.js';\n// §\n\nexport function speed(n) {\n  return base() * n + '¶'.length;\n}\nexport function unused() { return '§'.length }\n",
            ),
            ("code/base.js", "export const KEY = '§';\nexport function base() { /* § */ return 2 }\n"),
        ],
    },
    Feature {
        markdown: "```calc id=data\n[data]\nbench = 'bench.csv'\nconfig = 'config.json'\n[inputs]\nwhich = { text = 'a' }\n[let]\nchosen = 'bench[which]'\nlimits = 'config.limits'\n[outputs]\nns = 'chosen.ns * limits.most + len(bench)'\n[[table]]\nrows = 'bench'\nshow = ['row.note']\n```\n\n`{calc} data.chosen.ns + data.bench['a'].ns`",
        files: &[
            ("bench.csv", "§ title\nname,ns,host,note\na,1,§,¶\nb,2,§,\n"),
            ("config.json", "{\"key\": \"§\", \"limits\": {\"most\": 2, \"token\": \"§\"}}"),
        ],
    },
    Feature {
        markdown: "```calc\n[code]\nf = { file = \"keys/main.js\", symbol = \"f\" }\n[inputs]\nn = 1\n[outputs]\ny = \"f(n)\"\n```",
        files: &[
            (
                "keys/main.js",
                "import all from './all.json';\nimport { OWN } from './own.cjs';\nexport function f(n) {\n  const { size } = OWN;\n  setTimeout(() => '§');\n  return n * size + all.shown.name.length;\n}\nconsole.log(OWN);\n",
            ),
            ("keys/all.json", "{ \"key\": \"§\", \"shown\": { \"name\": \"¶\", \"key\": \"§\" } }"),
            (
                "keys/own.cjs",
                "const OWN = { size: 2, key: '§' };\nOWN.other = '§';\nmodule.exports = { OWN, key: '§' };\n",
            ),
        ],
    },
    Feature {
        markdown: "```calc shared.toml\n```",
        files: &[
            (
                "content/shared.toml",
                "# §\ntitle = \"¶\"\n[inputs]\nsize = { file = \"server.ini\", after = \"size =\" }\n[outputs]\ny = \"size\"\n",
            ),
            ("server.ini", "password = §\nsize = 4 ; §\n"),
        ],
    },
    Feature {
        markdown: "```calc\n[data]\nruns = \"content/runs.csv\"\n[inputs]\nn = { value = 0, min = 0, max = 1, step = 1 }\n[outputs]\ny = \"runs[n].name\"\n```",
        files: &[("content/runs.csv", "name,token\n¶,§\nb,§\n")],
    },
    Feature {
        markdown: "```mermaid\nflowchart LR\n  %% §\n  A[¶] --> B\n```\n\n[unused]: https://example.org/§",
        files: &[],
    },
    Feature {
        markdown: "![¶](plot.made)",
        files: &[
            ("content/plot.made", "¶"),
            ("content/other.made", "§"),
            ("content/deploy.key", "§"),
            ("content/private/notes.md", "# §"),
            ("content/.env", "§"),
            ("content/a.md~", "§"),
            ("content/b.md.bak", "§"),
        ],
    },
    Feature {
        markdown: "¶",
        files: &[
            (
                "content/plan.md",
                "---\ndraft: true\n---\n# §\n\n![](plan.svg)\n\n```calc plan.toml\n```\n\n```excerpt plan.js\n```\n",
            ),
            ("content/ja/plan.md", "# §"),
            ("content/plan.svg", "§"),
            ("content/plan.toml", "title = \"§\""),
            ("plan.js", "§"),
        ],
    },
];

const PYTHON: Feature = Feature {
    markdown: "```excerpt py/retry.py lines=6-7 trace=py.y\n```\n\n```calc id=py\nclaims = [\"f(50).wait > 0\"]\n[code]\nf = { file = \"py/retry.py\", symbol = \"delay\" }\n[inputs]\nn = { value = 0, min = 0, max = 2, step = 1 }\n[outputs]\ny = \"f(n).name\"\n```",
    files: &[
        (
            "py/retry.py",
            "from keys import KEY  # §\n\ndef delay(n):\n    \"\"\"§\"\"\"\n    token = KEY\n    wait = 2**n\n    wait += 1\n    print(token)\n    return {'wait': wait, 'name': {2: '¶', 50: KEY}.get(n, ''), 'token': token}\n",
        ),
        ("py/keys.py", "KEY = '§'\n"),
    ],
};

const RUST: Feature = Feature {
    markdown: "```excerpt core/src/lib.rs lines=6 trace=rs.y\n```\n\n```calc id=rs\n[code]\nf = { file = \"core/src/lib.rs\", symbol = \"letter\" }\n[inputs]\nn = { value = 0, min = 0, max = 2, step = 1 }\n[outputs]\ny = \"f(n)\"\n```",
    files: &[
        (
            "core/Cargo.toml",
            "[package]\nname = \"core1\"\nversion = \"0.1.0\"\nedition = \"2021\"\ndescription = \"§\"\n",
        ),
        (
            "core/src/lib.rs",
            "//! §\npub static KEY: &str = \"§\";\npub fn letter(n: usize) -> u8 {\n    let all = \"¶\".as_bytes();\n    let byte = all[n];\n    byte + 1\n}\n#[no_mangle]\npub extern \"C\" fn §() -> *const u8 {\n    \"§\".as_ptr()\n}\n#[no_mangle]\npub static TOKEN: &[u8] = b\"§\";\n",
        ),
    ],
};

/// Each file's name and bytes, and whatever stands in it as base64, as the wasm and the calculators do.
fn everything_in(site: &Site) -> Vec<(String, Vec<u8>)> {
    let encoded = regex::Regex::new("[A-Za-z0-9+/]{16,}").unwrap();
    let mut all = Vec::new();
    for (name, bytes) in site.files("public") {
        let (name, text) = (name.display().to_string(), String::from_utf8_lossy(&bytes).into_owned());
        for run in encoded.find_iter(&text).map(|run| run.as_str()) {
            // The last bytes of a run are lost if it is cut to whole groups, so pad it instead.
            let padded = run.to_owned() + &"A".repeat(run.len().next_multiple_of(4) - run.len());
            all.push((name.clone(), BASE64_STANDARD.decode(padded).unwrap()));
        }
        all.push((name.clone(), [name.into_bytes(), bytes].concat()));
    }
    all
}

/// Builds a few sites that have `FEATURES` in any order, and `compiled` too.
fn assert_nothing_leaks(compiled: Option<&Feature>, sites: u32) {
    let features: Vec<_> = FEATURES.iter().chain(compiled).collect();
    let orders = Just(Vec::from_iter(0..features.len())).prop_shuffle();
    let config = ProptestConfig { max_shrink_iters: 0, ..seeded(sites) };
    proptest!(config, |(order in orders, word in "[a-z]{8}", is_crlf in any::<bool>())| {
        let site = Site::empty();
        let planted = |text: &str, index: usize| {
            let text = text.replace('§', &format!("secret{word}{index}x")).replace('¶', &format!("shown{word}{index}x"));
            if is_crlf { text.replace('\n', "\r\n") } else { text }
        };
        site.write("kaisetsu.toml", planted("# §\ntranslations = [\"ja\"]\nbase_url = \"https://example.org\"\nsource_pages = [\"plan.js\", \"**/.*\"]\n", 99));
        site.write(".gitignore", "*.key\n*.made\nprivate/\n").write("past.js", planted("f('§');\n", 4)).commit("Start");
        site.write("past.js", planted("f('§');\ng('¶');\n", 4)).write(".env", planted("§", 4)).commit("Step");
        let chapter: String = order.iter().map(|&index| planted(features[index].markdown, index) + "\n\n").collect();
        site.write("content/a.md", chapter).write("content/ja/a.md", "# 乙\n");
        for (index, feature) in features.iter().enumerate() {
            feature.files.iter().for_each(|(name, text)| _ = site.write(&planted(name, index), planted(text, index)));
        }
        site.commit("Chapter");
        if compiled.is_some() {
            site.passes("compile");
        }
        site.passes("build");

        let output = everything_in(&site);
        let holder = |text: String| output.iter().find(|(_, bytes)| memchr::memmem::find(bytes, text.as_bytes()).is_some());
        for index in (0..features.len()).chain([99]) {
            prop_assert_eq!(holder(format!("secret{word}{index}x")).map(|(name, _)| name), None, "secret {}", index);
            prop_assert!(index == 99 || holder(format!("shown{word}{index}x")).is_some(), "feature {} shows nothing", index);
        }
    });
}

#[test]
fn no_byte_of_the_output_holds_a_planted_secret() {
    assert_nothing_leaks(None, 3);
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn nor_with_recorded_python() {
    assert_nothing_leaks(Some(&PYTHON), 1);
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn nor_with_compiled_rust() {
    assert_nothing_leaks(Some(&RUST), 1);
}
