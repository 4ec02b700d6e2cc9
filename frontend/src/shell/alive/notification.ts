import { notifying } from "./settings";

const STATIC = "/static/toadstool";

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** Only with HTTPS or on localhost. iOS suspends a hidden page, which then never learns whose move it is. */
export const canNotify = "serviceWorker" in navigator && "Notification" in window && !isIos;

export const mayNotify = () => canNotify && notifying.value && Notification.permission === "granted";

if (canNotify) {
  // When a notification is pressed, src/notifier.js looks for its tab.
  navigator.serviceWorker.onmessage = ({ ports }) => ports[0]?.postMessage(location.href);
}

/** Says that it is the player's move in this room. Returns a function that withdraws the notification. */
export function notify(room: string, game: string): () => void {
  const shown = activeWorker().then(async (registration) => {
    await registration.showNotification("Your move", {
      body: `The table is waiting for you in ${game}.`,
      tag: room,
      icon: `${STATIC}/pictures/icon-192.png`,
      badge: `${STATIC}/pictures/badge.png`,
      data: location.href,
    });
    return registration;
  });
  return async () => {
    for (const notification of await (await shown).getNotifications({ tag: room })) notification.close();
  };
}

// `serviceWorker.ready` never comes, as this worker controls no page.
async function activeWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(`${STATIC}/notifier.js`);
  const coming = registration.installing ?? registration.waiting;
  while (coming && !registration.active && coming.state !== "redundant") {
    await new Promise((changed) => coming.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}
