// Logging in to any admin on this host, whatever its port, replaces the CSRF cookie. A form that is already
// open would be refused, and lose what was typed in it.
addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1];
  if (field && token) field.value = token;
}, true);
