// A page that was opened at localhost must not hand that address to other people.

const THIS_COMPUTER = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

const hints = () => document.querySelector<HTMLMetaElement>('meta[name="share"]');

/** Whether nobody on another device could follow this link. */
export const isLocal = (link: string) => THIS_COMPUTER.test(new URL(link).hostname);

/** The whole address of one of the site's pages, as other people should be given it. */
export function shareUrl(path: string): string {
  return ((isLocal(location.origin) && hints()?.content) || location.origin) + path;
}

/** The command that would serve this site to the local network, if the server has said. */
export const commandForNetwork = () => hints()?.dataset.command;
