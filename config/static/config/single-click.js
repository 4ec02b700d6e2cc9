// The second half of a double click or tap would send the form again, and drop the answer to the first.
{
  let sent = -Infinity;
  addEventListener("submit", (event) => {
    if (event.timeStamp - sent < 500) event.preventDefault();
    else if (!event.defaultPrevented) sent = event.timeStamp;
  });
}
