// Over plain http a browser drops this site's Secure cookies, so nobody could play. The page moves itself,
// because a server behind a proxy cannot be sure how it was reached, and might redirect for ever.
if (!isSecureContext && location.protocol === "http:") {
  location.replace(document.currentScript.dataset.site + location.pathname + location.search + location.hash);
}
