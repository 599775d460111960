//! The `run` or `initial` that a refusal suggests. It must work when it is pasted.

use super::{calling, site};

/// The entry with what a hint says to write.
fn with_hint(entry: &str, said: &str) -> String {
    let hint = said.lines().find(|line| line.contains("hint:")).unwrap();
    let start = hint.find("run = \"").or(hint.find("initial = [")).unwrap();
    let kept = if hint.contains("run = \"") { entry.split(',').next().unwrap() } else { entry };
    format!("{{ {kept}, {} }}", &hint[start..])
}

#[test]
fn a_hint_settles_every_variable_at_once_when_it_is_pasted() {
    let page = "<canvas></canvas><script>
const canvas = document.querySelector('canvas'), half = canvas.width / 2;
let speed = 2, bonus = 0, blocks, level;
function reset() { blocks = []; bonus = 1; canvas.focus(); }
function fast(n) { return n * speed + bonus; }
function far(n) { return n * speed + half + canvas.height + level; }
function count(n) { return blocks.length + bonus + n; }
setTimeout(() => { speed = 5; level = 3; });
setInterval(() => speed++);
reset();
</script>";
    for (entry, lines, output) in [
        (
            "symbol = 'fast'",
            &["a.html:4", "a.html:8", "a.html:9", r#"initial = ["bonus", "speed"]"#][..],
            "6",
        ),
        ("symbol = 'far'", &["half = 1;", "canvas = { height: 1 };", "level = 3;", r#"["speed"]"#], "11"),
        ("run = '(n) => { blocks = [n]; return count(n); }'", &[r#"initial = ["bonus"]"#], "4"),
        ("run = '(n) => count(n)'", &["blocks = [];"], "3"),
    ] {
        let entry = format!("file = 'a.html', {entry}");
        let said = site(&format!("{{ {entry} }}"), "f(x)").write("a.html", page).fails("check");
        said.says(lines);
        assert_eq!(site(&with_hint(&entry, &said.all), "f(x)").write("a.html", page).output(), output);
    }
    let site = site("{ file = 'a.html', symbol = 'fast', initial = ['sped'] }", "f(x)");
    site.write("a.html", page).fails("check").says(&["did you mean `speed`"]);
}

#[test]
fn a_hint_sets_up_an_empty_board_as_the_game_does() {
    let page = "<button></button><script>
const STONE = 3;
let size = 4, board = [], piece, next;
function spawn() { piece = next; }
function start() {
  board = Array(size).fill(null)
    .map(() => Array(size).fill(0));
  board[1][1] = STONE;
  next = { x: innerWidth };
  spawn();
  document.title = 'Go';
}
function f(n) { return board[piece.x][1] + board.length + n - 3; }
";
    for (ending, piece) in [
        ("start();", "start(); return"),
        ("document.querySelector('button').onclick = start;", "piece = { x: 1 };"),
    ] {
        let page = format!("{page}{ending}</script>");
        let said = calling("a.html", &page).fails("check");
        said.says(&[piece, "board[1][1] = STONE;"]);
        let entry = with_hint("file = 'a.html', symbol = 'f'", &said.all);
        assert_eq!(site(&entry, "f(x)").write("a.html", page).output(), "7");
    }
}

#[test]
fn a_hint_repeats_a_set_up_that_also_draws() {
    for script in [
        "const box = document.getElementById('box'), board = [];
function start() { for (let i = 0; i < 8; i++) board[i] = [i + 4]; draw(); }
function draw() { box.innerHTML = ''; box.append(document.createElement('p')); }
function f(n) { return board[n][0]; }
start();",
        "class Game {
  constructor() { this.lives = 4; this.draw(); }
  draw() { document.getElementById('box').textContent = this.lives; }
}
const game = new Game();
function f(n) { return game.lives + n; }",
    ] {
        let page = format!("<script>{script}</script>");
        let entry = with_hint("file = 'a.html', symbol = 'f'", &calling("a.html", &page).fails("check").all);
        assert_eq!(site(&entry, "f(x)").write("a.html", page).output(), "7");
    }
}

#[test]
fn a_hint_also_settles_what_the_call_draws_or_alerts() {
    let page = "<script>
let lives = 1;
function f(n) {
  const left = lives + n;
  alert('Ouch');
  $('#lives').text(left).fadeIn();
  document.getElementById('box').style.color = 'red';
  setTimeout(f.bind(null, left));
  return left + 3;
}
</script>";
    let entry = "file = 'a.html', symbol = 'f'";
    for page in [page.into(), page.replace("</script>", "setTimeout(() => lives++);</script>")] {
        let said = calling("a.html", &page).fails("check");
        said.says(&["$ = $ignored; alert = $ignored; document = $ignored;"]);
        assert_eq!(site(&with_hint(entry, &said.all), "f(x)").write("a.html", page).output(), "7");
    }
    let site = site("{ file = 'a.js', run = '(n) => { $ = $ignored; return f(n); }' }", "f(x)");
    site.write("a.js", "const f = (n) => n * $('#size').val();").fails("check").says(&["gives no value"]);
}
