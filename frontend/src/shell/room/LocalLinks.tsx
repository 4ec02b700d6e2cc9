import { commandForNetwork, isLocal, shareUrl } from "../../sdk/lib/sharing";

/** Warns of a link that nobody else could follow, and says how to get one that they could. */
export function LocalLinks({ link = shareUrl("/") }: { link?: string }) {
  if (!isLocal(link)) return null;
  const command = commandForNetwork();
  return (
    <p class="alert info small local-links">
      These links work only on this computer. To let in phones on your network,{" "}
      {command ? (
        <>
          stop the server and run <code translate={false}>{command}</code>
        </>
      ) : (
        "open this page at the computer’s network address."
      )}
    </p>
  );
}
