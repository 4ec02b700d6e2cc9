// The second click of a double click would send the form again, and drop the answer to the first.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button, input")?.type === "submit") event.preventDefault();
}, true);
