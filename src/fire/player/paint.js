// Draws the part of a map that is in view, as it stands at one moment.

// In pixels. Smaller cells are plain patches of colour.
const TILE_SIZE = 15;
const NUMBERS_SIZE = 26;
// More steps than this in view are too slow to stroke, and are coloured cell by cell.
const MOST_STROKED = 20000;
// More sources of the hazard than this show without a ring round each.
const MOST_RINGS = 40;
// The colours of a cell. The first five are in the order of the cells' codes.
const GROUNDS = ["floor", "wall", "heat-2", "reached", "exit", "other", "heat-0", "heat-1", "heat-2", "heat-3"];
const [REACHED, OTHER, HOTTEST, COOLEST] = [3, 5, 6, 9];

class Painter {
  constructor(canvas, map) {
    this.pen = canvas.getContext("2d");
    this.map = map;
    this.patches = document.createElement("canvas").getContext("2d");
    this.cooling = 1 + (map.end >> 4);
    this.untouched = new Uint8Array(256).map((_, code) => Math.min(code, OTHER));
    if (map.trail) this.untouched[WALKER] = FLOOR;
    this.isOnTrail = new Uint8Array(map.cells.length);
    map.trail?.row.forEach((row, minute) => {
      const col = map.trail.col[minute];
      if (col >= 0 && col < map.cols) this.isOnTrail[row * map.cols + col] = 1;
    });
  }

  // `view` has the size of a cell, the place of the map's corner, and the canvas's size.
  paint(view, time) {
    const { pen, map } = this;
    const { size, x, y, width, height } = view;
    const style = getComputedStyle(pen.canvas);
    const known = {};
    this.theme = (name) => (known[name] ??= style.getPropertyValue(`--${name}`).trim());
    this.size = size;
    const seen = {
      top: Math.max(0, Math.floor(-y / size)),
      left: Math.max(0, Math.floor(-x / size)),
      bottom: Math.min(map.rows, Math.ceil((height - y) / size)),
      right: Math.min(map.cols, Math.ceil((width - x) / size)),
    };
    const density = pen.canvas.width / width;
    pen.reset();
    this.fontHeight = undefined;
    pen.setTransform(density, 0, 0, density, x * density, y * density);
    Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });

    const minute = Math.floor(time);
    const area = (seen.bottom - seen.top) * (seen.right - seen.left);
    const stroked = map.trail && Math.min(area, map.trail.steps.length) <= MOST_STROKED;
    const each = (draw) => {
      for (let row = seen.top; row < seen.bottom; row++) {
        for (let col = seen.left; col < seen.right; col++) {
          draw.call(this, row * map.cols + col, col * size, row * size, minute);
        }
      }
    };
    if (size >= TILE_SIZE) each(this.tile);
    else this.patchwork(seen, minute, map.trail && !stroked);
    if (size < 3) this.rings();
    if (stroked) this.trail(seen, minute);
    if (size >= TILE_SIZE) each(this.marks);
    if (map.trail) this.walker(time);
  }

  // An index into GROUNDS. The newest of the hazard is the brightest.
  // The minutes are tested first: they change seldom along a row, so the branches are well guessed.
  ground(cell, minute) {
    const { cells, hazard, walker } = this.map;
    if (hazard[cell] <= minute && cells[cell] !== WALL) {
      return Math.min(COOLEST, HOTTEST + Math.floor((minute - hazard[cell]) / this.cooling));
    }
    return walker[cell] <= minute ? REACHED : this.untouched[cells[cell]];
  }

  patchwork({ top, left, bottom, right }, minute, withTrail) {
    const { pen, patches, map, size } = this;
    const [width, height] = [right - left, bottom - top];
    if (this.image?.width !== width || this.image?.height !== height) {
      Object.assign(patches.canvas, { width, height });
      this.image = patches.createImageData(width, height);
    }
    const pixel = (name) => {
      const channels = `${this.theme(name)}ff`.match(/\w\w/g).map((hex) => parseInt(hex, 16));
      return new Uint32Array(Uint8Array.from(channels).buffer)[0];
    };
    const [palette, walked, cut] = [GROUNDS.map(pixel), pixel("walker"), pixel("ink")];
    if (size < 3) palette[WALL] = pixel("wall-afar");
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let row = top, at = 0; row < bottom; row++) {
      for (let cell = row * map.cols + left, end = cell + width; cell < end; cell++) {
        pixels[at++] = map.cuts[cell] <= minute ? cut : palette[this.ground(cell, minute)];
      }
    }
    for (let at = 0; withTrail && at <= Math.min(minute, map.trail.steps.length); at++) {
      const row = map.trail.row[at];
      const col = map.trail.col[at];
      if (row < top || row >= bottom || col < left || col >= right) continue;
      pixels[(row - top) * width + col - left] = walked;
    }
    patches.putImageData(this.image, 0, 0);
    pen.imageSmoothingEnabled = size * devicePixelRatio < 2;
    pen.drawImage(patches.canvas, left * size, top * size, width * size, height * size);
  }

  // A source that is smaller than a pixel would not be seen.
  rings() {
    const { pen, map, size } = this;
    const rings = new Path2D();
    for (let cell = -1, count = 0; (cell = map.cells.indexOf(HAZARD, cell + 1)) >= 0; ) {
      if (++count > MOST_RINGS) return;
      const [x, y] = [((cell % map.cols) + 0.5) * size, (Math.floor(cell / map.cols) + 0.5) * size];
      rings.moveTo(x + 5, y);
      rings.arc(x, y, 5, 0, 2 * Math.PI);
    }
    Object.assign(pen, { lineWidth: 2.5, strokeStyle: this.theme("arrival") }).stroke(rings);
  }

  tile(cell, x, y, minute) {
    const { pen, size } = this;
    const gap = Math.max(0.5, size * 0.03);
    pen.fillStyle = this.theme(GROUNDS[this.ground(cell, minute)]);
    pen.beginPath();
    pen.roundRect(x + gap, y + gap, size - 2 * gap, size - 2 * gap, size * 0.13);
    pen.fill();
  }

  // Every state has a letter or a sign too, so that colour never tells it alone.
  marks(cell, x, y, minute) {
    const { map, size } = this;
    const [kind, arrival, reached] = [map.cells[cell], map.hazard[cell], map.walker[cell]];
    const taken = arrival <= minute;
    const ink = (usual) => (kind === WALL ? "wall-ink" : taken ? "heat-ink" : usual);
    const middle = (text, colour, scale) =>
      this.write(text, x + size / 2, y + size * 0.53, "center", size * scale, colour);
    if (map.cuts[cell] !== NEVER) this.cross(x, y, ink("ink"), map.cuts[cell] <= minute);
    else if (taken && this.isOnTrail[cell] && kind !== EXIT) {
      this.write(map.letters[HAZARD], x + size * 0.11, y + size * 0.8, "left", size * 0.26, ink());
    } else if (taken && kind !== EXIT) middle(map.letters[HAZARD], ink(), arrival ? 0.34 : 0.48);
    else if (kind !== FLOOR && !(kind === WALKER && map.trail)) {
      middle(map.letters[kind], ink("ink"), kind === WALL ? 0.34 : 0.48);
    }
    if (size < NUMBERS_SIZE) return;
    const corner = (number, across, down, align, colour) => {
      const height = Math.min(Math.max(9, size * 0.22), (size * 1.3) / String(number).length);
      if (number === NEVER || height < 8) return;
      // A long number crosses the trail, which must give way.
      const halo = number > 99 && this.isOnTrail[cell] && GROUNDS[this.ground(cell, minute)];
      this.write(number, x + size * across, y + size * down, align, height, ink(colour), halo);
    };
    corner(arrival, 0.11, 0.23, "left", "arrival");
    corner(reached, 0.89, 0.8, "right", "walker");
  }

  write(text, x, y, textAlign, height, colour, halo) {
    const { pen } = this;
    // Setting a font is slow.
    if (height !== this.fontHeight) pen.font = `700 ${height.toFixed(1)}px ${this.theme("mono")}`;
    this.fontHeight = height;
    Object.assign(pen, { textAlign, fillStyle: this.theme(colour) });
    if (halo) Object.assign(pen, { lineWidth: 4, strokeStyle: this.theme(halo) }).strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  cross(x, y, colour, hasHappened) {
    const { pen, size } = this;
    const [near, far] = [size * 0.36, size * 0.64];
    pen.save();
    pen.globalAlpha = hasHappened ? 1 : 0.5;
    pen.lineWidth = size * (hasHappened ? 0.09 : 0.04);
    pen.strokeStyle = this.theme(colour);
    pen.translate(x, y);
    pen.stroke(new Path2D(`M${near} ${near}L${far} ${far}M${near} ${far}L${far} ${near}`));
    pen.restore();
  }

  // Solid where the walker has been, and dotted where it is yet to go.
  trail({ top, left, bottom, right }, minute) {
    const { pen, size } = this;
    const { row, col, steps } = this.map.trail;
    const [behind, ahead] = [new Path2D(), new Path2D()];
    for (let at = 0, joined = -1; at < steps.length; at++) {
      if (row[at] < top - 1 || row[at] > bottom || col[at] < left - 1 || col[at] > right) continue;
      const path = at < minute ? behind : ahead;
      if (at !== joined || at === minute) path.moveTo((col[at] + 0.5) * size, (row[at] + 0.5) * size);
      path.lineTo((col[at + 1] + 0.5) * size, (row[at + 1] + 0.5) * size);
      joined = at + 1;
    }
    const width = Math.max(2.5, size * 0.11);
    const stroke = (path, colour, lineWidth) =>
      Object.assign(pen, { lineWidth, strokeStyle: this.theme(colour) }).stroke(path);
    stroke(behind, "card", width * 1.7);
    stroke(behind, "walker", width);
    pen.setLineDash([0, Math.max(5, size / 4)]);
    stroke(ahead, "walker", width);
    pen.setLineDash([]);
  }

  walker(time) {
    const { pen, size, map } = this;
    const { row, col, steps } = map.trail;
    const at = Math.min(time, steps.length);
    const along = (places) => {
      const [from, to] = [places[Math.floor(at)], places[Math.ceil(at)]];
      return (from + (to - from) * (at % 1) + 0.5) * size;
    };
    const radius = Math.max(8, size * 0.28);
    pen.beginPath();
    pen.arc(along(col), along(row), radius, 0, 2 * Math.PI);
    pen.fillStyle = this.theme("walker");
    pen.fill();
    Object.assign(pen, { lineWidth: radius / 6, strokeStyle: this.theme("card") }).stroke();
    const letter = map.letters[WALKER];
    this.write(letter, along(col), along(row) + radius * 0.08, "center", radius * 1.2, "card");
  }
}

