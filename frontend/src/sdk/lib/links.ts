// Chat apps escape a link, change its case, and stick punctuation and tracking on it.

const ROOM = /^\/+rooms\/([0-9a-f]{24})(\/replay|\/stream)?/;
const INVITES = [
  /invite[^0-9a-z]*([0-9a-f]{24})/,
  /#([0-9a-f]{24})/,
  // Even half a code is an invitation, whose holder should hear why it fails.
  /[#?&]invite=([0-9a-z]+)/,
];

/** The link to a room that was sent, given what arrived. Any other address is left as it is. */
export function mended(address: URL): URL {
  const link = unescaped(address.pathname + address.search + address.hash);
  const [path, , subpage] = ROOM.exec(link) ?? [];
  if (!path) return address;
  const invite = subpage ? undefined : INVITES.map((shape) => shape.exec(link)?.[1]).find(Boolean);
  const rest = invite ? `#invite=${invite}` : address.search + address.hash;
  return new URL(path.replace(/^\/+/, "/") + rest, address);
}

/** In lower case, with no escape however deep, and none of the spaces that wrapping a line leaves. */
function unescaped(link: string): string {
  const plainer = link
    .toLowerCase()
    .replace(/%([0-9a-f]{2})/g, (_, byte) => String.fromCharCode(parseInt(byte, 16)))
    .replaceAll("&amp;", "&")
    .replace(/&(#\w+|[a-z]+);|[^!-~]/g, "");
  return plainer === link ? link : unescaped(plainer);
}
