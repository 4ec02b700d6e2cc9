const THIS_COMPUTER = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];

/** Warns of a link that nobody else could follow. */
export function LocalLinks({ link }: { link: string }) {
  if (!THIS_COMPUTER.includes(new URL(link).hostname)) return null;
  return (
    <p class="alert info small">
      These links work only on this computer. For friends on your network, serve with{" "}
      <code>--host 0.0.0.0</code> and open the address that it prints.
    </p>
  );
}
