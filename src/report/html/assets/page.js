// Brings the page to life.

async function copyInput(button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(await unpackText(button.dataset.text));
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser refused to copy";
  }
  setTimeout(() => (button.textContent = label), 2000);
}

for (const button of document.querySelectorAll(".copy")) {
  button.addEventListener("click", () => copyInput(button));
}

for (const suite of document.querySelectorAll(".suite")) startTable(suite);

// A map is unpacked only when it comes near the screen.
const approach = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      approach.unobserve(target);
      startPlayer(target);
    }
  },
  { rootMargin: "100%" },
);
const figures = [...document.querySelectorAll(".player")];
// All are measured before any is changed, which takes one layout and not one each.
for (const room of figures.map(Board.reserve)) room.apply();
for (const figure of figures) approach.observe(figure);
