// A canvas that shows a map, with zoom and pan.

const LARGEST_CELL = 72;
// In cells. It leaves room for the step off the map.
const MARGIN = 0.85;
// In pixels: what the caption, the controls and the narration take of the window's height.
const SURROUNDINGS = 160;
const LEAST_HEIGHT = 120;

class Board {
  constructor(figure, map) {
    Object.assign(this, { figure, map, time: 0, canvas: figure.querySelector("canvas") });
    this.painter = new Painter(this.canvas, map);
    this.resize();
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    addEventListener("resize", () => this.resize());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    this.listen();
  }

  // Sets the canvas's height, which the page needs long before the map is unpacked.
  static reserve(figure) {
    const canvas = figure.querySelector("canvas");
    const [rows, cols] = [Number(figure.dataset.rows), Number(figure.dataset.cols)];
    const fitting = (room, cells) => Math.min(room / (cells + 2 * MARGIN), (room - 24) / cells);
    const width = canvas.clientWidth;
    // Unlike innerHeight, this holds still while a phone's address bar slides away.
    const windowHeight = document.documentElement.clientHeight;
    // A map that the page opens on fits without scrolling.
    const top = figure.getBoundingClientRect().top + scrollY;
    const room = Math.max(LEAST_HEIGHT, windowHeight - SURROUNDINGS - (top < windowHeight / 3 ? top : 0));
    const tallest = Math.min(room, rows > 12 ? 620 : 440);
    const size = Math.min(LARGEST_CELL, fitting(width, cols), fitting(tallest, rows));
    const needed = Math.ceil(size * rows + Math.max(24, 2 * MARGIN * size));
    const height = Math.min(tallest, Math.max(200, needed));
    return { size, width, height, apply: () => (canvas.style.height = `${height}px`) };
  }

  resize() {
    // Paper gets the picture as it stands, scaled.
    if (this.view && matchMedia("print").matches) return;
    const { size, width, height, apply } = Board.reserve(this.figure);
    if (width === this.view?.width && height === this.view?.height) return;
    apply();
    this.canvas.width = Math.round(width * devicePixelRatio);
    this.canvas.height = Math.round(height * devicePixelRatio);
    this.whole = size;
    this.zooms = size < LARGEST_CELL / 2;
    for (const part of this.figure.querySelectorAll(".zoom")) part.hidden = !this.zooms;
    this.view = { size, width, height, x: 0, y: 0 };
    this.pan(0, 0);
  }

  listen() {
    const { canvas } = this;
    let last;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId) || event.pointerId !== last.pointerId) return;
      this.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    });
    canvas.addEventListener("dblclick", (event) => this.zoom(3, event.offsetX, event.offsetY));
    // A plain wheel scrolls the page. A pinch comes with ctrlKey too.
    const wheel = (event) => {
      if (!this.zooms || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      const turn = Math.max(-50, Math.min(50, event.deltaY));
      this.zoom(Math.exp(-turn / 150), event.offsetX, event.offsetY);
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }

  // The point (x, y) stays where it is: by default the walker, if it is in view.
  zoom(factor, x, y) {
    const { view } = this;
    if (!this.zooms) return;
    if (x === undefined) {
      const walker = this.walkerPoint();
      [x, y] = walker && this.shows(walker, 0) ? walker : [view.width / 2, view.height / 2];
    }
    const size = Math.max(this.whole, Math.min(LARGEST_CELL, view.size * factor));
    const shift = 1 - size / view.size;
    view.size = size;
    this.pan((x - view.x) * shift, (y - view.y) * shift);
  }

  pan(right, down) {
    const { view, map } = this;
    const margin = Math.max(12, MARGIN * view.size);
    const bounded = (offset, room, cells) => {
      const spare = room - cells * view.size;
      return spare >= 0 ? spare / 2 : Math.max(spare - margin, Math.min(margin, offset));
    };
    view.x = bounded(view.x + right, view.width, map.cols);
    view.y = bounded(view.y + down, view.height, map.rows);
    this.canvas.classList.toggle("zoomed", view.size > this.whole);
    this.redraw();
  }

  // Shows the moment `time`, and brings the walker back into view.
  show(time) {
    this.time = time;
    const { width, height, size } = this.view;
    const point = this.walkerPoint();
    if (this.shows(point, size)) this.redraw();
    else this.pan(width / 2 - point[0], height / 2 - point[1]);
  }

  walkerPoint() {
    const { trail } = this.map;
    if (!trail) return undefined;
    const { x, y, size } = this.view;
    const at = Math.min(Math.floor(this.time), trail.steps.length);
    return [x + (trail.col[at] + 0.5) * size, y + (trail.row[at] + 0.5) * size];
  }

  shows([x, y], inset) {
    return Math.min(x, y, this.view.width - x, this.view.height - y) >= inset;
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.paint();
    });
  }

  paint() {
    this.painter.paint(this.view, this.time);
  }
}

