// The table of solutions by cases. One cell is selected, and the pane below tells of it.

// In pixels.
const LEAST_PANE_IN_VIEW = 120;

// N and P work wherever the focus is, on the table that was used last.
function startTables(suites) {
  const steppers = suites.map(startTable);
  let [step] = steppers;
  suites.forEach((suite, at) => suite.addEventListener("focusin", () => (step = steppers[at])));
  addEventListener("keydown", (event) => {
    const way = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (way && !isShortcut(event)) step?.(way);
  });
}

// Returns what goes to the next failure, or with -1 to the one before.
function startTable(suite) {
  const [body, pane] = [suite.querySelector("tbody"), suite.querySelector(".pane")];
  const [area, more] = [suite.querySelector(".scroll"), suite.querySelector(".more")];
  const rows = [...body.rows];
  let selected;

  async function select(cell) {
    for (const name of ["tabindex", "aria-selected"]) selected?.removeAttribute(name);
    selected = cell;
    cell.tabIndex = 0;
    cell.setAttribute("aria-selected", true);
    // This markup comes from panes.html, which has escaped the solution's text.
    const markup = await unpackText(cell.parentElement.dataset.panes);
    if (selected !== cell) return;
    const panes = Object.assign(document.createElement("template"), { innerHTML: markup });
    const { children } = panes.content;
    pane.replaceChildren(children[cell.cellIndex] ?? children[0]);
  }

  function nearest(row, col) {
    const within = (list, at) => list[Math.max(0, Math.min(list.length - 1, at))];
    return within(within(rows, row).cells, col);
  }

  function failure(way) {
    const cells = [...body.querySelectorAll("td:not(.AC, .not-run), [aria-selected]")];
    return cells.at((cells.indexOf(selected) + way) % cells.length);
  }

  // Scrolls the table, and not the page.
  function reveal(cell) {
    const [view, box] = [area.getBoundingClientRect(), cell.getBoundingClientRect()];
    // The names of the solutions and the cases stay in place, and would hide the cell.
    const left = view.left + (cell.cellIndex ? rows[0].cells[0].offsetWidth + 4 : 0);
    const top = view.top + body.offsetTop + 4;
    const beyond = (start, end, least, most) => Math.min(start - least, Math.max(0, end - most));
    area.scrollLeft += beyond(box.left, box.right, left, view.left + area.clientWidth);
    area.scrollTop += beyond(box.top, box.bottom, top, view.top + area.clientHeight);
  }

  // Many systems draw no scroll bar until something scrolls.
  function tellOfHiddenCases() {
    const [names, ...heads] = [...area.querySelector("thead tr").cells].map((it) => it.getBoundingClientRect());
    const right = area.getBoundingClientRect().left + area.clientWidth;
    const first = heads.findIndex((box) => box.left >= names.right - 1) + 1;
    const last = heads.findLastIndex((box) => box.right <= right + 1) + 1;
    more.hidden = first <= 1 && last === heads.length;
    more.textContent = `Cases ${first} to ${last} of ${heads.length}. Scroll sideways for the rest.`;
  }

  function go(cell) {
    select(cell);
    cell.focus({ preventScroll: true });
    reveal(cell);
    // On a small screen the pane would change out of sight.
    const card = body.closest(".card");
    const isLow = pane.getBoundingClientRect().top > innerHeight - LEAST_PANE_IN_VIEW;
    card.scrollIntoView({ block: isLow ? "start" : "nearest" });
  }

  body.addEventListener("click", ({ target }) => {
    const cell = target.closest("td, th");
    if (cell) go(cell);
  });
  body.addEventListener("keydown", (event) => {
    const [row, col] = [selected.parentElement.sectionRowIndex, selected.cellIndex];
    const move = {
      arrowleft: () => nearest(row, col - 1),
      arrowright: () => nearest(row, col + 1),
      arrowup: () => nearest(row - 1, col),
      arrowdown: () => nearest(row + 1, col),
      pageup: () => nearest(row - 10, col),
      pagedown: () => nearest(row + 10, col),
      home: () => nearest(row, 0),
      end: () => nearest(row, Infinity),
    }[event.key.toLowerCase()];
    if (!move || isShortcut(event)) return;
    event.preventDefault();
    go(move());
  });

  area.addEventListener("scroll", tellOfHiddenCases);
  new ResizeObserver(tellOfHiddenCases).observe(area);

  // It opens on what went wrong, or else on a fault that was meant.
  const first = body.querySelector(".fails") ?? rows.find((row) => Number(row.dataset.telling)) ?? rows[0];
  const cell = first.cells[first.dataset.telling];
  select(cell);
  reveal(cell);
  return (way) => go(failure(way));
}

