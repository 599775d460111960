//! Python functions.

use super::{figure, retry, showing};
use crate::driver::Site;

fn calling(code: &str) -> Site {
    let site = showing("file = 'm.py', symbol = 'f', timeout = 2", "f(x)");
    site.write("m.py", code);
    site
}

/// What was recorded for the argument 3: its `answer`, or its `trace`.
fn at_3(site: &Site, word: &str) -> String {
    site.passes("compile");
    let recorded = site.recorded();
    let line = recorded.lines().find(|line| line.starts_with(&format!("{word}\t[3]\t"))).expect(&recorded);
    line.rsplit('\t').next().unwrap().into()
}

#[test]
fn a_missing_python_is_named_with_its_setting() {
    let site = retry();
    site.write("kaisetsu.toml", "python = 'no-such-python'\n")
        .fails("compile")
        .says(&["no-such-python", "python = "]);
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_recording_is_the_stored_one_but_for_the_version_of_python() {
    let lines = |text: &str| {
        text.lines()
            .filter(|it| !it.starts_with("with") && !it.starts_with("end"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let site = retry();
    site.passes("compile");
    assert_eq!(lines(&site.recorded()), lines(include_str!("../../stored/recording-1.txt")));
    assert!(site.recorded().contains("with\tPython 3.") && !site.has("__pycache__"));
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn each_call_starts_afresh_and_leaves_nothing_behind() {
    let body = "import os, random\nrandom.seed(1)\nSEEN = []\n\
                def f(n):\n    SEEN.append(n)\n    print(99)\n    os.write(1, b'98\\n')\n    \
                os.makedirs('out/a')\n    with open('log.txt', 'a') as log:\n        log.write('!')\n    \
                return [SEEN, open('log.txt').read(), random.random() == random.Random(1).random()]\n";
    let with_a_thread = "import threading, time\nthreading.Thread(target=time.sleep, args=[99]).start()\n";
    for start in ["", with_a_thread] {
        let site = calling(&format!("{start}{body}"));
        assert_eq!(at_3(site.write("log.txt", "old"), "answer"), r#"[[3],"old!",true]"#);
        assert_eq!((site.read("log.txt").as_str(), site.has("out")), ("old", false));
    }
    for state in [
        "def f(n, seen=[]):\n    seen += [n]\n    return len(seen)",
        "K = 0\ndef g():\n    global K\n    K += 1\ndef f(n):\n    g()\n    return K",
        "T = ([],)\ndef f(n):\n    return [T[0].append(n) or len(T[0]) for _ in 'a'][0]",
        "def f(n):\n    f.__dict__[str(n)] = 1\n    return len(f.__dict__)",
        "import itertools\nC = itertools.count(1)\ndef f(n):\n    return next(C)",
    ] {
        assert_eq!(at_3(&calling(state), "answer"), "1", "{state}");
    }
    let site = calling("import os\ndef f(n):\n    os.remove('m.py')\n");
    site.fails("compile").says(&["may not change `m.py`", "m.py:3:"]);
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn results_become_values() {
    let code = "import dataclasses, datetime, decimal, enum\n\
                @dataclasses.dataclass\nclass P:\n    x: int\n    _hidden: int = 0\n\
                class E(enum.Enum):\n    A = 1\n\
                def f(n):\n    yield from [None, 2**64 - 1, 2**70, float('inf'), b'a', {'b', 'a'}, {1: '日'}, P(n), E.A, \
                decimal.Decimal('0.5'), datetime.date(2000, 1, n + 1)]\n";
    let expected = r#"[null,18446744073709551615,"1180591620717411303424",{"$number":"Infinity"},[97],["a","b"],{"$record":[["1","日"]]},{"x":3},"A",0.5,"2000-01-04"]"#;
    assert_eq!(at_3(&calling(code), "answer"), expected);

    let inputs =
        "n = { value = 2, min = 0, max = 2, step = 1 }\nr = { value = 2, min = 1, max = 2, step = 0.5 }";
    let site = figure(
        "file = 'm.py', run = 'lambda *a: repr(a)'",
        &format!("{inputs}\n[outputs]\ny = 'f(n, r, 7)'"),
    );
    site.write("m.py", "").passes("compile");
    assert_eq!(site.output(), "(2, 2.0, 7)");
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_package_is_imported_whole_and_only_the_project_makes_it_stale() {
    let site = showing("file = 'src/shop/cart.py', run = 'lambda n: _Cart(n).total()'", "f(x)");
    let cart = "import sys\nsys.path.append('.venv/lib/site-packages')\nimport tax\nfrom . import types\n\
                class _Cart:\n    def __init__(self, n):\n        self.n = n\n    def total(self):\n        \
                return self.n * types.PRICE + tax.RATE + (int(open('値.txt').read()) if self.n == 7 else 0)\n";
    site.write("src/shop/__init__.py", "")
        .write("src/shop/cart.py", cart)
        .write("src/shop/types.py", "PRICE = 10\n");
    site.write(".venv/lib/site-packages/tax.py", "RATE = 1\n").write("値.txt", "5").write("other.py", "");
    site.write(".venv/lib/site-packages/tax-1.2.dist-info/RECORD", "");
    assert_eq!(at_3(&site, "answer"), "31");
    assert!(site.recorded().contains("with\ttax 1.2\n"));
    site.remove(".venv/lib/site-packages/tax.py").write("other.py", "A = 1\n").passes("check");
    for file in ["src/shop/__init__.py", "src/shop/types.py", "値.txt"] {
        let before = site.read(file);
        site.write(file, before.clone() + "\n").fails("check").says(&["code-stale", file]);
        site.write(file, before);
    }
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_file_that_the_code_would_find_makes_it_stale() {
    for (expression, file, cause) in [
        ("len(list(pathlib.Path('data').glob('*.txt')))", "data/b.txt", "`data/`"),
        ("len(os.listdir())", "b.txt", "`./`"),
        ("sum(len(files) for _, _, files in os.walk('data'))", "data/deep/b.txt", "`data/deep/`"),
        ("os.path.exists('data/b.txt')", "data/b.txt", "`data/b.txt`"),
    ] {
        let site = calling(&format!("import os, pathlib\ndef f(n):\n    return {expression}\n"));
        site.write("data/a.txt", "").write("data/deep/a.txt", "").passes("compile");
        site.passes("build");
        site.write("content/other.md", "# Other\n").passes("check");
        site.write(file, "").fails("check").says(&["code-stale", cause]);
    }
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_database_is_changed_only_in_a_copy() {
    let count = "    db.execute('create table if not exists t (n)')\n    db.execute('insert into t values (1)')\n    \
                 db.commit()\n    return db.execute('select count(*) from t').fetchone()[0]\n";
    let site = calling(&format!("import sqlite3\ndef f(n):\n    db = sqlite3.connect('a.db')\n{count}"));
    assert_eq!(at_3(site.write("a.db", ""), "answer"), "1");
    // One connection for all calls is state that no fork undoes.
    site.write("m.py", format!("import sqlite3\ndb = sqlite3.connect('a.db')\ndef f(n):\n{count}"));
    site.fails("compile").says(&["two different answers"]);
    assert_eq!(site.read("a.db"), "");
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_killed_compile_keeps_the_old_recording() {
    let (site, signal) = (calling("def f(n):\n    return n\n"), Site::empty());
    site.passes("compile");
    let (before, started) = (site.recorded(), signal.path("started"));
    let hanging = format!(
        "import time\ndef f(n):\n    if n == 5:\n        open({started:?}, 'w')\n        time.sleep(9)\n"
    );
    let mut compile = site.write("m.py", hanging).command("compile --quiet").spawn().unwrap();
    while !started.exists() && compile.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    compile.kill().unwrap();
    assert!(!compile.wait().unwrap().success() && started.exists());
    assert_eq!(site.recorded(), before);
    assert_eq!(at_3(site.write("m.py", "def f(n):\n    return 2 * n\n"), "answer"), "6");
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_notebook_runs_and_is_stale_only_with_its_code() {
    use crate::notebooks::notebook;
    let (site, cells) = (
        showing("file = 'n.ipynb', symbol = 'f'", "f(x)"),
        ["%time A = 1\nA = 2", "def f(n):\n    return A * n"],
    );
    assert_eq!(at_3(site.write("n.ipynb", notebook(&cells, 1)), "answer"), "6");
    site.write("n.ipynb", notebook(&cells, 2)).passes("check");
    site.replace("n.ipynb", "A = 2", "A = 3").fails("check").says(&["code-stale"]);
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_failure_is_shown_at_its_line() {
    for (code, parts) in [
        ("def f(n):\n    return 1 / (n - 3)\n", ["`f(3)` fails: ZeroDivisionError", "m.py:2:"]),
        ("def f(n):\n    while n == 5: pass\n", ["`f(5)` does not finish within 2 s", "m.py:2:"]),
        ("import no_such\ndef f(n):\n    pass\n", ["No module named 'no_such'", "m.py:1:"]),
        ("import os\ndef f(n):\n    os._exit(0)\n", ["`f(0)` ends the Python process", "a.md:5:"]),
        ("import random\ndef f(n):\n    return n < 7 or random.random()\n", ["`f(7)` gives two", "seed"]),
    ] {
        calling(code).fails("compile").says(&parts);
    }
}

#[test]
#[ignore = "needs Python; `.ci/recorded` runs it"]
fn a_trace_has_a_step_for_each_run_of_a_statement() {
    let traced = |code: &str, selector: &str| {
        let site = calling(code);
        at_3(site.append(&format!("\n```excerpt m.py {selector} trace=c.y\n```\n")), "trace").replace('"', "")
    };
    let recursion = "def f(n):\n    if n < 3:\n        return [k for k in range(n)]\n    return f(\n        n - 1\n    )\n";
    assert_eq!(
        traced(recursion, "symbol=f"),
        "[[call,f,1],{n:3},2,[test,false,3,<,3],4,[call,f,1],{n:2},2,[test,true,2,<,3],3,[return,[0,1]],[return,[0,1]]]"
    );
    let generator = "def f(n):\n    for i in [n]:\n        yield i\n";
    assert_eq!(
        traced(generator, "symbol=f"),
        "[[call,f,1],{n:3},2,{i:3},3,[return,3],[call,f,1],{n:3},[seen,{i:3}],2,[return]]"
    );
    let secret =
        "KEY = 'private'\ndef f(n):\n    token = 'private'\n    size = len(token + KEY)\n    return token\n";
    assert_eq!(traced(secret, "lines=4"), "[[call,f,2],{},3,4,{size:14},5,[return]]");
}
