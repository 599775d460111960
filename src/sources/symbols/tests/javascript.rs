use super::assert_outline;

#[test]
fn finds_functions_however_they_are_written() {
    let text = "\
export default async function* one() {
}
export const two = (a) =>
  a + 1;
var three = function three() {},
  four = function () {
  };
window.five = () => {};
module.exports = function six() {};
";
    let expected = [
        "Function one 1-2",
        "Function two 3-4",
        "Function three 5",
        "Function four 6-7",
        "Method window.five 8",
        "Function six 9",
    ];
    assert_outline("a.js", text, &expected);
}

#[test]
fn finds_members_of_classes() {
    let text = "\
class Clock {
  static MAX = 1000 / 20;
  #fire = () => {};
  constructor() {
    this.reset = () => {};
  }
  get now() {}
  *[Symbol.iterator]() {}
}
Clock.MIN_DT = 1;
";
    let expected = [
        "Type Clock 1-9",
        "Constant Clock.MAX 2 = 1000 / 20",
        "Method Clock.#fire 3",
        "Method Clock.constructor 4-6",
        "Method Clock.reset 5 local",
        "Method Clock.now 7",
        "Method Clock.[Symbol.iterator] 8",
        "Constant Clock.MIN_DT 10 = 1",
    ];
    assert_outline("a.js", text, &expected);
}

#[test]
fn finds_methods_of_objects_and_prototypes() {
    let text = "\
let game = { hud: { draw() {} }, 'key-up': () => {} };
Clock.prototype.tick = function tick() {};
Clock.prototype = { stop: function () {} };
Object.assign(Clock.prototype, { start() {} });
";
    let expected = [
        "Constant game 1 = { hud: { draw() {} }, 'key-up': () => {} }",
        "Method game.hud.draw 1",
        "Method game.key-up 1",
        "Method Clock.tick 2",
        "Method Clock.stop 3",
        "Method Clock.start 4",
    ];
    assert_outline("a.js", text, &expected);
}

#[test]
fn a_function_called_on_the_spot_holds_top_level_symbols() {
    for (before, after) in [
        ("(function () {", "})();"),
        ("(function () {", "}());"),
        ("(async () => {", "})();"),
        ("!function () {", "}();"),
        ("(function () {", "}).call(this);"),
        ("(function (root, make) {})(this, function () {", "});"),
    ] {
        let text = format!("{before}\nlet speed = 3;\nfunction frame() {{}}\n{after}");
        assert_outline("a.js", &text, &["Constant speed 2 = 3", "Function frame 3"]);
    }
}

#[test]
fn a_function_holds_local_functions_and_constants_but_no_variables() {
    let text = "\
function main() {
  const MAX_DT = 50, dt = 0;
  const step = () => {};
}
for (let i = 0; ; ) {}
on('load', () => { function start() {} });
";
    let expected = [
        "Function main 1-4",
        "Constant main.MAX_DT 2 = 50 local",
        "Function main.step 3 local",
        "Function start 6 local",
    ];
    assert_outline("a.js", text, &expected);
}

#[test]
fn reads_jsx() {
    let text = "const Hud = () => (\n  <p>function no() {}</p>\n);";
    assert_outline("a.jsx", text, &["Function Hud 1-3"]);
    assert_outline("a.tsx", text, &["Function Hud 1-3"]);
}

#[test]
fn reads_only_the_scripts_of_a_page() {
    let text = "\
<p>速度 function no() {}</p><!-- <script>function no() {}</script> -->
<script type='x-shader/x-vertex'>function no() {}</script>
<textarea><script>function no() {}</script></textarea>
<script>function ( {</script>
<script data-x='>' type=MODULE>
// One step.
function frame() {
  return '</p>' + `}`;
}
</script ><script src=a.js></script>
<script type='text/javascript'>const G = 9.8</script>
<script>function unclosed() {}";
    assert_outline("a.html", text, &["Function frame 6-9", "Constant G 11 = 9.8", "Function unclosed 12"]);
}

#[test]
fn finds_the_definitions_of_typescript() {
    let text = "\
export namespace time.unit {
  export type Ms = number;
}
interface Timer { start(): void }
export const enum Rate { Low = 30,
  High }
@sealed
export abstract class Clock<T> {
  @watch()
  // Seconds.
  private readonly max: number = 0.05;
  @bound
  tick(): void {}
  abstract stop(): void;
}
/** Ambient. */
export declare function wait(ms: Ms): void;
";
    let expected = [
        "Module time.unit 1-3",
        "Type time.unit.Ms 2",
        "Type Timer 4",
        "Method Timer.start 4 declaration",
        "Type Rate 5-6",
        "Constant Rate.Low 5 = 30",
        "Constant Rate.High 6",
        "Type Clock 7-15",
        "Constant Clock.max 9-11 = 0.05",
        "Method Clock.tick 12-13",
        "Method Clock.stop 14 declaration",
        "Function wait 16-17 declaration",
    ];
    assert_outline("a.ts", text, &expected);
}

#[test]
fn one_line_statements_in_a_function_keep_their_definitions() {
    let text = "function f() {
  let plain = 1, other;
  var MAX$;
  Clock.DT = 2;
  later = x => x;
  plain = class { field = 3 };
  other = 4; // Trails.
  const half = y => y / 2;
}
";
    let expected = [
        "Function f 1-9",
        "Constant f.MAX$ 3 local",
        "Constant f.Clock.DT 4 = 2 local",
        "Function f.later 5 local",
        "Type f.plain 6 local",
        "Constant f.plain.field 6 = 3 local",
        "Function f.half 8 local",
    ];
    assert_outline("a.js", text, &expected);
}
