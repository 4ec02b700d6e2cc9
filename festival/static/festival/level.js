// Fills in the bots' win rates. Each request plays a few deals, so that no live game waits long behind it.
const status = document.getElementById("trial-status");
const tables = [...document.querySelectorAll("[data-trial]")].map((cell) => ({ cell, won: 0, played: 0 }));

async function play(table, batch) {
  const reply = await fetch(`${table.cell.dataset.trial}?batch=${batch}`);
  const result = await reply.json();
  if (!reply.ok) throw new Error(result.detail);
  table.won += result.won;
  table.played += result.played;
  table.cell.textContent = `${Math.round((100 * table.won) / table.played)}%`;
  return result.more;
}

if (status) {
  try {
    for (let batch = 0, more = true; more; batch++) {
      for (const table of tables) more = await play(table, batch);
    }
    status.textContent = `From ${tables[0].played} deals each, so allow 14 points either way. Easy aims at 85%, Medium at 60% and Hard at 35%.`;
  } catch (error) {
    status.textContent = `The bots could not finish. Reload the page to try again. (${error.message})`;
  }
}
