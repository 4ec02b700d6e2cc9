/** What the site calls itself. The server writes it into every page. */
export const siteName =
  document.querySelector<HTMLMetaElement>('meta[property="og:site_name"]')?.content || "Toadstool";
