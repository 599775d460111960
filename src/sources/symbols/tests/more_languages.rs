//! Java, C#, Ruby, PHP, Lua and GDScript.

use super::assert_outline;
use crate::sources::symbols::{find, outline};

#[test]
fn java() {
    let text = "package a;
/** A clock. */
class Clock {
  // Per second.
  static final int RATE = 60, MOST = 5;
  Clock() {}
  @Override
  public void run() {
    int step = 1;
    go(\"}\");
  }
  enum Mode { FAST, SLOW }
  interface Tick { void tick(); }
}";
    let expected = [
        "Type Clock 2-14",
        "Constant Clock.RATE 4-5 = 60",
        "Constant Clock.MOST 5 = 5",
        "Method Clock.Clock 6",
        "Method Clock.run 7-11",
        "Type Clock.Mode 12",
        "Constant Clock.Mode.FAST 12",
        "Constant Clock.Mode.SLOW 12",
        "Type Clock.Tick 13",
        "Method Clock.Tick.tick 13 declaration",
    ];
    assert_outline("Clock.java", text, &expected);
}

#[test]
fn c_sharp() {
    let text = "namespace Game.Time;
#region Clock
/// <summary>A clock.</summary>
[Serializable]
public class Clock<T> {
  // Per second.
  const int Rate = 60;
  public float Step => 0.5f;
  public int Now { get { var a = 1; return a; } }
  ~Clock() {}
  public static bool operator <(Clock<T> a, Clock<T> b) => true;
  void Tick() {
    int Inner() => 1;
  }
}
#endregion";
    let expected = [
        "Module Game.Time 1-16",
        "Type Game.Time.Clock 3-15",
        "Constant Game.Time.Clock.Rate 6-7 = 60",
        "Constant Game.Time.Clock.Step 8 = 0.5f",
        "Method Game.Time.Clock.Now 9",
        "Method Game.Time.Clock.~Clock 10",
        "Method Game.Time.Clock.operator< 11",
        "Method Game.Time.Clock.Tick 12-14",
        "Function Game.Time.Clock.Tick.Inner 13 local",
    ];
    assert_outline("Clock.cs", text, &expected);
}

#[test]
fn ruby() {
    let text = "# frozen_string_literal: true
class Game::Clock
  RATE = 60
  HELP = <<~TEXT
    end
  TEXT
  attr_reader :now
  # Steps.
  private def tick!(x)
    if x
    end
  end
  def <<(other) = 1
  def now=(time); end
  def self.start; end
end";
    let expected = [
        "Type Game.Clock 2-16",
        "Constant Game.Clock.RATE 3 = 60",
        "Constant Game.Clock.HELP 4-6 = <<~TEXT",
        "Method Game.Clock.now 7 declaration",
        "Method Game.Clock.tick! 8-12",
        "Method Game.Clock.<< 13",
        "Method Game.Clock.now= 14",
        "Method Game.Clock.start 15",
    ];
    assert_outline("clock.rb", text, &expected);
}

#[test]
fn php() {
    let text = "<?php
namespace Game\\Time;
define('MOST', 5);
/** A clock. */
#[Entity]
class Clock {
  const RATE = 60;
  private int $now = 0;
  public function tick() {
    $step = 1;
  }
}";
    let expected = [
        "Module Game.Time 2-12",
        "Constant Game.Time.MOST 3 = 5",
        "Type Game.Time.Clock 4-12",
        "Constant Game.Time.Clock.RATE 7 = 60",
        "Constant Game.Time.Clock.now 8 = 0",
        "Method Game.Time.Clock.tick 9-11",
    ];
    assert_outline("Clock.php", text, &expected);
}

#[test]
fn lua() {
    let text = "-- Per second.
local RATE <const> = 60
local Clock = { most = 5, [RATE] = 1 }
--- Steps.
function Clock:tick()
  local step = 1
end
Clock.stop = function() end
local function start() end";
    let expected = [
        "Constant RATE 1-2 = 60",
        "Constant Clock 3 = { most = 5, [RATE] = 1 }",
        "Constant Clock.most 3 = 5",
        "Method Clock.tick 4-7",
        "Method Clock.stop 8",
        "Function start 9",
    ];
    assert_outline("clock.lua", text, &expected);
}

#[test]
fn gdscript() {
    let text = "class_name Player
extends Node
const RATE := 60
## Pixels a second.
@export
var speed = 400.0
func _init():
\tpass

# Jumps.
@rpc
func jump():
\tvar a = 1
\t# Done.

class Inner:
\tfunc go(): pass
";
    let expected = [
        "Type Player 1-17",
        "Constant Player.RATE 3 = 60",
        "Constant Player.speed 4-6 = 400.0",
        "Method Player._init 7-8",
        "Method Player.jump 10-13",
        "Type Player.Inner 16-17",
        "Method Player.Inner.go 17",
    ];
    assert_outline("player.gd", text, &expected);
}

#[test]
fn code_that_is_commented_out_in_the_margin_ends_no_gdscript_function() {
    let text =
        "class A:\n\tfunc go():\n\t\ta()\n#\t\tb()\n\t\tif c:\n\t\t\td()\n# Stops.\nfunc stop():\n\tpass\n";
    assert_outline("a.gd", text, &["Type A 1-6", "Method A.go 2-6", "Function stop 7-9"]);
}

#[test]
fn a_name_may_be_written_as_its_language_writes_it() {
    for (path, text, query, name) in [
        ("a.rb", "class Player\n def go; end\nend", "Player#go", "Player.go"),
        ("a.rb", "class A\n def <=>(b); end\nend", "A#<=>", "A.<=>"),
        ("a.lua", "function A:go() end", "A:go", "A.go"),
        ("a.php", "<?php namespace N; class A { public $b; }", "\\N\\A::$b", "N.A.b"),
        ("a.cs", "namespace N { class A { A() {} } }", "A", "N.A"),
        ("a.cs", "namespace N { class A { A() {} } }", "A.A", "N.A.A"),
    ] {
        let symbols = outline(path, text);
        assert_eq!(find(path, symbols.as_deref(), query).map(|it| &*it.name).ok(), Some(name), "{query}");
    }
}

#[test]
fn c_sharp_has_the_symbols_of_every_branch() {
    let text = "#if A
public class C
#else
internal class C
#endif
{
#if A
  #if B
  void One() {}
  #else
  const int Two = 2;
  #endif
#elif B
  /// 三
  void Three() {}
#else
  class Four {
  #if B
    void Five() {}
  #else
    void Six() {}
  #endif
  }
#endif
  string Text = @\"
#if A
#else
void Seven() {}
#endif
\";
}";
    let outline = super::outline("a.cs", text).unwrap();
    let found: Vec<_> = outline.iter().map(|symbol| format!("{} {}", symbol.name, symbol.lines)).collect();
    let expected = [
        "C 2-31",
        "C.One 9",
        "C.Two 11",
        "C.Three 14-15",
        "C.Four 17-23",
        "C.Four.Five 19",
        "C.Four.Six 21",
        "C.Text 25-30",
    ];
    assert_eq!(found, expected);
}
