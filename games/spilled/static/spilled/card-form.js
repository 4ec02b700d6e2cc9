// Keeps a card's preview and its traits' drop-downs in step with the form. The server knows the rules.
const panel = document.querySelector("[data-preview]");
const form = panel.closest("form");
const card = document.getElementById("preview-card");
const offline = document.getElementById("preview-offline");

// Correcting one drop-down can rule out another's value, but a trait has only three that depend on others.
const MAX_CORRECTIONS = 3;
let latest = 0;

async function refresh(corrections = MAX_CORRECTIONS) {
  const mine = ++latest;
  const preview = await fetchPreview();
  if (mine !== latest) return;
  offline.hidden = preview !== null;
  if (!preview) return;

  const rows = [...form.querySelectorAll("[data-trait]")];
  const corrected = rows.map((row, index) => steer(row, preview.traits[index]));
  if (corrected.includes(true) && corrections > 0) return refresh(corrections - 1);
  card.dataset.card = JSON.stringify(preview.card);
  rows.forEach((row, index) => caption(row, preview.traits[index]));
}

async function fetchPreview() {
  try {
    const body = new URLSearchParams(new FormData(form));
    const response = await fetch(panel.dataset.preview, { method: "POST", body });
    return await response.json();
  } catch {
    return null;
  }
}

/** Shows only the fields and choices that apply. True if a choice had to be replaced. */
function steer(row, guide) {
  if (!guide) return false;
  let corrected = false;
  for (const field of row.querySelectorAll("[data-field]")) {
    field.hidden = !guide.fields.includes(field.dataset.field);
    const allowed = guide.choices[field.dataset.field];
    if (!allowed) continue;
    const select = field.querySelector("select");
    if (!allowed.includes(select.value)) {
      select.value = allowed[0];
      corrected = true;
    }
    for (const option of select.options) {
      option.hidden = option.disabled = !allowed.includes(option.value);
    }
  }
  return corrected;
}

function caption(row, guide) {
  const sentence = row.querySelector(".trait-text");
  sentence.textContent = guide?.problem || guide?.text || "";
  sentence.classList.toggle("trait-problem", Boolean(guide?.problem));
}

form.addEventListener("input", () => refresh());
// Coming back from the impact page, the browser restores the fields only after scripts have run.
window.addEventListener("pageshow", () => refresh());
