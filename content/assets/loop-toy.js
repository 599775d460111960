// Plays the loops in steps/. Each `<figure class="loop-toy" data-step="2">` runs that step's own file on a
// simulated display, whose rate the reader picks and which can be made to stall.
"use strict";

/** @typedef {{ play(): void, pause(): void }} Loop */
/** @typedef {(display: SimulatedDisplay, draw: (x: number, y: number) => void) => Loop} CreateLoop */

/** The part of `window` that a loop uses, with a clock that moves only when told to. */
class SimulatedDisplay {
  now = 0;
  /** @type {Map<number, FrameRequestCallback>} */
  requests = new Map();
  #lastRequest = 0;

  /** @param {FrameRequestCallback} callback */
  requestAnimationFrame(callback) {
    this.requests.set(++this.#lastRequest, callback);
    return this.#lastRequest;
  }

  /** @param {number} request */
  cancelAnimationFrame(request) {
    this.requests.delete(request);
  }

  refresh() {
    const due = [...this.requests.values()];
    this.requests.clear();
    for (const callback of due) callback(this.now);
  }
}

/** One run of a loop at one display rate, and what was measured of the ball that it draws. */
class LoopTrial {
  display = new SimulatedDisplay();
  ball = { x: 0, y: 0 };
  trail = [this.ball];
  /** Where a ball would be that moved at 120 px/s whenever the game was neither paused nor stalled. */
  pace = 0;
  /** @type {Record<string, number>} */
  readings = {};
  /** In milliseconds. */
  stallLeft = 0;
  isPaused = false;
  #unspent = 0;
  #isRising = false;
  /** @type {"start" | "frame" | "stall" | "pause"} What the next frame comes after. */
  #after = "start";

  /** @param {CreateLoop} createLoop @param {number} hz */
  constructor(createLoop, hz) {
    this.hz = hz;
    this.loop = createLoop(this.display, (x, y) => (this.ball = { x, y }));
  }

  /** @param {number} away How many milliseconds the pause lasted, if there was one. */
  play(away) {
    if (this.isPaused) this.display.now += away;
    this.isPaused = false;
    this.loop.play();
  }

  pause() {
    this.loop.pause();
    // A request that the loop did not cancel still gets its callback.
    this.display.refresh();
    this.isPaused = true;
    this.stallLeft = 0;
    this.#after = "pause";
    this.readings.loops = this.display.requests.size;
  }

  /** @param {number} milliseconds */
  advance(milliseconds) {
    const interval = 1000 / this.hz;
    for (this.#unspent += milliseconds; this.#unspent >= interval; this.#unspent -= interval) {
      this.display.now += interval;
      if (this.stallLeft > 0) {
        this.stallLeft -= interval;
        this.#after = "stall";
      } else {
        this.#frame();
      }
    }
  }

  #frame() {
    const { ball: before, readings } = this;
    this.display.refresh();
    const moved = this.ball.x - before.x;
    if (this.#after === "frame" || this.#after === "stall") this.pace += 120 / this.hz;
    if (this.#after === "frame") readings.speed = moved * this.hz;
    else readings[this.#after] = moved;
    if (this.#isRising && this.ball.y < before.y) readings.height = before.y;
    if (this.ball.y !== before.y) this.#isRising = this.ball.y > before.y;
    readings.loops = this.display.requests.size;
    this.trail = [...this.trail.filter(({ x }) => x > this.ball.x - 300), this.ball];
    this.#after = "frame";
  }
}

const LOOP_TOY_WORDS = {
  en: {
    buttons: { play: "Play", pause: "Pause", stall: "Stall for 1 s" },
    readings: { speed: "Speed", stall: "Move after a stall", pause: "Move after a pause", loops: "Loops running", height: "Bounce" },
    display: "Display",
    ledge: { unknown: "ledge", reached: "ledge: reached", missed: "ledge: missed" },
    stalled: "stalled",
    scene: "A ball bounces along, and leaves a dot for each frame. A marker below it moves at 120 px/s.",
  },
  ja: {
    buttons: { play: "再生", pause: "一時停止", stall: "1秒固める" },
    readings: { speed: "速さ", stall: "固まった直後の移動", pause: "再開直後の移動", loops: "ループの数", height: "跳ねる高さ" },
    display: "ディスプレイ",
    ledge: { unknown: "足場", reached: "足場：届いた", missed: "足場：届かない" },
    stalled: "固まっています",
    scene: "ボールが跳ねながら進み、フレームごとに点を残します。その下の目印は120px/sで進みます。",
  },
};

class LoopToy {
  static WORDS = LOOP_TOY_WORDS[document.documentElement.lang === "ja" ? "ja" : "en"];
  static WIDTH = 360;
  static GROUND = 116;
  static LEDGE = 93;
  /** @type {Record<string, string>} */
  static UNITS = { speed: " px/s", stall: " px", pause: " px", loops: "", height: " px" };

  #request = 0;
  #hasStarted = false;
  #pausedAt = 0;

  /** @param {HTMLElement} figure @param {CreateLoop} createLoop */
  constructor(figure, createLoop) {
    this.figure = figure;
    this.createLoop = createLoop;
    figure.insertAdjacentHTML("afterbegin", this.#markup());
    this.trial = this.#preview();
    this.#show();

    this.#find("[name=play]").addEventListener("click", () => this.#play());
    this.#find("[name=pause]").addEventListener("click", () => this.#pause());
    this.#find("[name=stall]").addEventListener("click", () => this.#stall());
    figure.addEventListener("change", () => this.#changeRate());
    document.addEventListener("visibilitychange", () => this.#pause());
    new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || this.#pause()).observe(figure);
  }

  get #isPlaying() {
    return this.#hasStarted && !this.trial.isPaused;
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {Element} */ (this.figure.querySelector(selector));
  }

  #markup() {
    const { step, hz = "60", readings = "" } = this.figure.dataset;
    const { WIDTH, GROUND, LEDGE, WORDS: words } = LoopToy;
    const buttons = Object.entries(words.buttons).map(([name, label]) => `<button type="button" name="${name}">${label}</button>`);
    const rates = ["30", "60", "144"].map(
      (rate) => `<label><input type="radio" name="loop-toy-${step}" value="${rate}" ${rate === hz ? "checked" : ""}>${rate} Hz</label>`,
    );
    const shown = Object.entries(words.readings).filter(([name]) => readings.split(" ").includes(name));
    const ledge = `<g class="ledge"><path d="M0 ${GROUND - LEDGE}H${WIDTH}"/><text y="${GROUND - LEDGE - 9}"></text></g>`;
    return `<svg viewBox="0 0 ${WIDTH} ${GROUND + 26}" role="img" aria-label="${words.scene}">
        <path class="ground" d="M0 ${GROUND + 6}H${WIDTH}"/>${readings.includes("height") ? ledge : ""}
        <path class="trail"/><circle class="ball" r="6"/>
        <g class="pace"><path d="M0 ${GROUND + 8}l5 9h-10z"/><text y="${GROUND + 19}">120 px/s</text></g>
        <text class="stalled" x="${WIDTH}" y="12">${words.stalled}</text>
      </svg>
      <dl>${shown.map(([name, label]) => `<div><dt>${label}</dt><dd data-reading="${name}"></dd></div>`).join("")}</dl>
      <div class="loop-toy-controls">
        <div>${buttons.join("")}</div>
        <div role="radiogroup" aria-label="${words.display}">${rates.join("")}</div>
      </div>`;
  }

  #newTrial() {
    return new LoopTrial(this.createLoop, Number(this.#find(":checked").getAttribute("value")));
  }

  /** A still picture for a reader who presses nothing: `data-preview` lists buttons, and milliseconds to wait. */
  #preview() {
    const trial = this.#newTrial();
    for (const action of (this.figure.dataset.preview ?? "").split(" ")) {
      if (action === "play") trial.play(1000);
      else if (action === "pause") trial.pause();
      else if (action === "stall") trial.stallLeft = 1000;
      else trial.advance(Number(action));
    }
    return trial;
  }

  /** A second press reaches the loop too, since that is one of the things to try. */
  #play() {
    if (!this.#hasStarted) this.trial = this.#newTrial();
    this.#hasStarted = true;
    this.trial.play(performance.now() - this.#pausedAt);
    this.#run();
  }

  #pause() {
    if (!this.#isPlaying) return;
    cancelAnimationFrame(this.#request);
    this.#pausedAt = performance.now();
    this.trial.pause();
    this.#show();
  }

  #stall() {
    if (!this.#isPlaying) this.#play();
    // The loop must have seen two frames: one to count time from, and one to draw from if it draws between steps.
    this.trial.advance(100);
    this.trial.stallLeft = 1000;
    this.#run();
  }

  #changeRate() {
    const wasPlaying = this.#isPlaying;
    this.#hasStarted = false;
    if (wasPlaying) return this.#play();
    this.trial = this.#preview();
    this.#show();
  }

  #run() {
    cancelAnimationFrame(this.#request);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
      // Nothing moves: each press shows how things stand a second later.
      this.trial.advance(this.trial.stallLeft + 1000);
      return this.#show();
    }
    let last = Infinity;
    const frame = (/** @type {number} */ now) => {
      this.#request = requestAnimationFrame(frame);
      this.trial.advance(Math.min(Math.max(now - last, 0), 100));
      last = now;
      this.#show();
    };
    this.#request = requestAnimationFrame(frame);
  }

  #show() {
    const { WIDTH, GROUND, LEDGE, UNITS, WORDS } = LoopToy;
    const { ball, trail, pace, readings, stallLeft } = this.trial;
    const across = (/** @type {number} */ x) => ((x + 10) % WIDTH).toFixed(1);
    const point = (/** @type {typeof ball} */ { x, y }) => `${across(x)} ${(GROUND - y).toFixed(1)}`;
    this.#find(".trail").setAttribute("d", trail.map((dot) => `M${point(dot)}h0`).join(""));
    this.#find(".ball").setAttribute("transform", `translate(${point(ball)})`);
    this.#find(".pace").setAttribute("transform", `translate(${across(pace)})`);
    this.#find(".pace").classList.toggle("near-edge", Number(across(pace)) > WIDTH - 80);
    const outcome = "height" in readings ? (readings.height >= LEDGE ? "reached" : "missed") : "unknown";
    this.figure.dataset.ledge = outcome;
    this.figure.querySelector(".ledge text")?.replaceChildren(WORDS.ledge[outcome]);
    this.figure.toggleAttribute("data-stalled", stallLeft > 0);
    for (const [name, unit] of Object.entries(UNITS)) {
      const cell = this.figure.querySelector(`[data-reading=${name}]`);
      const text = name in readings ? Math.round(readings[name]) + unit : "–";
      if (cell && cell.textContent !== text) cell.textContent = text;
    }
  }
}

// Every step declares the same `createLoop`. A script's `load` event comes before the next script runs, so each
// figure gets its own. Modules would be tidier, but a browser does not load them from a local file.
for (const figure of document.querySelectorAll("figure.loop-toy")) {
  const script = document.createElement("script");
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  script.src = new URL(`../steps/${figure.getAttribute("data-step")}/loop.js`, here).href;
  script.addEventListener("load", () => new LoopToy(/** @type {HTMLElement} */ (figure), Reflect.get(window, "createLoop")));
  document.head.append(script);
}
