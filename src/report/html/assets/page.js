// Brings the page to life.

async function copyInput(button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(await unpackText(button.parentElement.dataset.text));
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser refused to copy";
  }
  setTimeout(() => (button.textContent = label), 2000);
}

async function downloadInput(button) {
  const bytes = await unpackBytes(button.parentElement.dataset.text);
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement("a"), { href, download: button.dataset.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

for (const [name, action] of Object.entries({ copy: copyInput, download: downloadInput })) {
  for (const button of document.querySelectorAll(`.${name}`)) {
    button.addEventListener("click", () => action(button));
    // The focus stays where it is, so that a map's keys still work.
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }
}

startTables([...document.querySelectorAll(".suite")]);

// Printing cannot wait for a map to be unpacked, so they all are now. A canvas takes far more
// memory, and is only filled when it comes near the screen or is printed.
const figures = [...document.querySelectorAll(".player")];
const [maps, boards] = [new Map(), new Map()];

function boardOf(figure) {
  approach.unobserve(figure);
  if (!boards.has(figure)) boards.set(figure, startPlayer(figure, maps.get(figure)));
  return boards.get(figure);
}

const approach = new IntersectionObserver(
  (entries) => entries.forEach((entry) => entry.isIntersecting && boardOf(entry.target)),
  { rootMargin: "100%" },
);

// The canvases take their colours from the page, which is light on paper.
addEventListener("beforeprint", () => {
  document.documentElement.classList.add("printing");
  for (const figure of maps.keys()) boardOf(figure).paint();
});
addEventListener("afterprint", () => {
  document.documentElement.classList.remove("printing");
  for (const board of boards.values()) board.redraw();
});

// All are measured before any is changed, which takes one layout and not one each.
for (const room of figures.map(Board.reserve)) room.apply();
for (const figure of figures) {
  maps.set(figure, await unpackMap(figure.dataset));
  approach.observe(figure);
}
document.body.classList.add("unpacked");
