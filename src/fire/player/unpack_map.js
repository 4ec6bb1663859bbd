// Reads a map back from the attributes of its player.

const NEVER = 0x7fffffff;
const [FLOOR, WALL, HAZARD, WALKER, EXIT] = [0, 1, 2, 3, 4];
const STEPS = {
  U: { down: -1, right: 0, word: "up" },
  D: { down: 1, right: 0, word: "down" },
  L: { down: 0, right: -1, word: "left" },
  R: { down: 0, right: 1, word: "right" },
};

// A layer that the page leaves out is never reached anywhere.
async function unpackMinutes(packed, rows, cols) {
  const minutes = new Int32Array(rows * cols).fill(NEVER);
  if (packed === undefined) return minutes;
  const codes = await unpackBytes(packed);
  for (let cell = 0, at = 0, last = 0; cell < minutes.length; cell++) {
    let code = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      code |= (codes[at] & 0x7f) << shift;
      more = codes[at++] >= 0x80;
    }
    if (code-- === 0) continue;
    const left = cell % cols > 0 ? minutes[cell - 1] : NEVER;
    const above = cell >= cols ? minutes[cell - cols] : NEVER;
    const guess = left !== NEVER ? left : above !== NEVER ? above : last;
    last = minutes[cell] = guess + ((code >>> 1) ^ -(code & 1));
  }
  return minutes;
}

// The walker's row and column at each minute. The last of them may be off the map.
async function unpackTrail(packed, start, cols) {
  const steps = await unpackText(packed);
  const row = new Int32Array(steps.length + 1).fill(Math.floor(start / cols));
  const col = new Int32Array(steps.length + 1).fill(start % cols);
  for (let minute = 0; minute < steps.length; minute++) {
    const step = STEPS[steps[minute]];
    row[minute + 1] = row[minute] + step.down;
    col[minute + 1] = col[minute] + step.right;
  }
  return { steps, row, col };
}

async function unpackMap(data) {
  const [rows, cols] = [Number(data.rows), Number(data.cols)];
  const cells = await unpackBytes(data.cells);
  return {
    rows,
    cols,
    cells,
    letters: data.letters,
    hazardName: data.hazardName,
    end: Number(data.end ?? 0),
    escapes: data.walker === undefined,
    hazard: await unpackMinutes(data.hazard, rows, cols),
    walker: await unpackMinutes(data.walker, rows, cols),
    cuts: await unpackMinutes(data.cuts, rows, cols),
    trail: data.trail && (await unpackTrail(data.trail, cells.indexOf(WALKER), cols)),
  };
}

