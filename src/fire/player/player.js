// The controls of one map: its clock, its buttons and its keys.

// Minutes each second.
const SPEEDS = [1, 2, 5, 20, 100, 1000, 10000, 100000];
const USUAL_SECONDS = 15;
const PAN_STEP = 80;
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  PageDown: "leapBack",
  PageUp: "leapForward",
  Home: "start",
  End: "end",
  " ": "play",
  "+": "zoomIn",
  "=": "zoomIn",
  "-": "zoomOut",
  0: "fit",
};
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

// The browser's own keys are left to it.
const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

class Clock {
  constructor(figure, map, board) {
    Object.assign(this, { figure, board, end: map.end, narrate: narrator(map) });
    this.slider = figure.querySelector("input");
    this.speed = figure.querySelector("select");
    this.narration = figure.querySelector(".narration");
    const usual = SPEEDS.find((speed) => speed > 1 && speed * USUAL_SECONDS >= map.end);
    for (const speed of SPEEDS.filter((speed) => speed <= Math.max(5, map.end))) {
      this.speed.add(new Option(`${thousands(speed)} min/s`, speed));
    }
    this.speed.value = usual ?? SPEEDS.at(-1);
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.seek(0);
  }

  show(time) {
    this.time = Math.max(0, Math.min(this.end, time));
    this.board.show(this.time);
    if (Math.floor(this.time) === this.minute) return;
    this.minute = this.slider.value = Math.floor(this.time);
    const [count, words] = this.narration.children;
    count.textContent = `Minute ${thousands(this.minute)} of ${thousands(this.end)}.`;
    words.textContent = this.narrate(this.minute);
  }

  seek(minute) {
    this.setPlaying(false);
    this.show(minute);
  }

  setPlaying(playing) {
    cancelAnimationFrame(this.frame);
    this.playing = playing;
    this.figure.querySelector("[data-action=play]").setAttribute("aria-pressed", playing);
    // A screen reader could not keep up with every minute.
    this.narration.setAttribute("aria-live", playing ? "off" : "polite");
  }

  toggle() {
    if (this.playing) return this.seek(this.minute);
    if (this.minute === this.end) this.show(0);
    this.setPlaying(true);
    let before;
    const tick = (now) => {
      const time = this.time + ((now - (before ?? now)) / 1000) * this.speed.value;
      before = now;
      if (time >= this.end) return this.seek(this.end);
      this.show(time);
      this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }

  actions() {
    const by = (minutes) => () => this.seek(this.minute + minutes);
    const leap = Math.ceil(this.end / 10);
    return {
      back: by(-1),
      forward: by(1),
      leapBack: by(-leap),
      leapForward: by(leap),
      start: () => this.seek(0),
      end: () => this.seek(this.end),
      play: () => this.toggle(),
    };
  }
}

function startPlayer(figure, map) {
  const board = new Board(figure, map);
  const actions = {
    zoomIn: () => board.zoom(2),
    zoomOut: () => board.zoom(1 / 2),
    fit: () => board.zoom(0),
    ...(map.trail && new Clock(figure, map, board).actions()),
  };
  for (const button of figure.querySelectorAll("button")) {
    button.addEventListener("click", actions[button.dataset.action]);
  }
  // A button or the list of speeds would keep Space and the arrows to itself. Someone who came to
  // one by the keyboard wants that, and someone who clicked it does not.
  let isPointing = false;
  const focusMap = () => isPointing && board.canvas.focus({ preventScroll: true });
  figure.addEventListener("pointerdown", () => (isPointing = true));
  figure.addEventListener("click", ({ target }) => target.matches("select") || focusMap());
  figure.addEventListener("change", focusMap);
  figure.addEventListener("keydown", (event) => {
    const { key, target } = event;
    isPointing = false;
    const isTaken = target.matches("select") || (key === " " && target.matches("button"));
    if (isTaken || isShortcut(event)) return;
    if (event.shiftKey && key in PANS) board.pan(...PANS[key].map((way) => way * PAN_STEP));
    else if (KEYS[key] in actions) actions[KEYS[key]]();
    else return;
    event.preventDefault();
  });
  figure.classList.add("ready");
  return board;
}

