// Draws the chosen card under each of a puzzle's drop-downs.
const faces = JSON.parse(document.getElementById("faces").textContent);

function draw(slot) {
  const cards = faces[slot.dataset.slot];
  const kind = slot.querySelector("select").value;
  const holder = slot.querySelector(".slot-card");
  holder.hidden = !Object.hasOwn(cards, kind);
  if (holder.hidden) return;
  const mushrooms = slot.querySelector("input")?.valueAsNumber || undefined;
  holder.dataset.card = JSON.stringify({ ...cards[kind], mushrooms });
}

for (const slot of document.querySelectorAll("[data-slot]")) {
  slot.addEventListener("input", () => draw(slot));
  window.addEventListener("pageshow", () => draw(slot));
}
