// Says what happens in each minute.

const thousands = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;

// Gives a function from a minute to its sentences.
function narrator(map) {
  const tally = (minutes) => {
    const counts = new Int32Array(map.end + 1);
    for (let cell = 0; cell < minutes.length; cell++) {
      if (minutes[cell] <= map.end) counts[minutes[cell]]++;
    }
    return counts;
  };
  const [spread, reached, cut] = [map.hazard, map.walker, map.cuts].map(tally);
  const { steps, row, col } = map.trail;
  const place = (row, col) => `row ${row + 1}, column ${col + 1}`;

  const walker = (minute) => {
    const at = Math.min(minute, steps.length);
    const [here, way] = [place(row[at], col[at]), STEPS[steps[at - 1]]?.word];
    const isOut = map.escapes && minute === map.end;
    if (minute === 0) return `The walker starts at ${here}${isOut ? ", and is out at once" : ""}.`;
    if (minute > steps.length) return "The walker can reach no new cell.";
    if (!map.escapes) return `The walker can reach ${counted(reached[minute], "new cell")}, such as ${here}.`;
    const isOnMap = row[at] >= 0 && row[at] < map.rows && col[at] >= 0 && col[at] < map.cols;
    return `The walker steps ${way} ${isOnMap ? `to ${here}` : "off the map"}${isOut ? ", and is out" : ""}.`;
  };

  const hazard = (minute) => {
    if (spread[minute] === 0) return "";
    const verb = minute === 0 ? "starts on" : "spreads to";
    return `The ${map.hazardName} ${verb} ${counted(spread[minute], "cell")}.`;
  };

  const cuts = (minute) => {
    if (cut[minute] === 0) return "";
    const cell = map.cuts.indexOf(minute);
    const others = cut[minute] > 1 ? ` and ${counted(cut[minute] - 1, "other cell")}` : "";
    const first = place(Math.floor(cell / map.cols), cell % map.cols);
    return `The walker is cut off from ${first}${others}.`;
  };

  return (minute) => [walker, hazard, cuts].map((say) => say(minute)).filter(Boolean).join(" ");
}

