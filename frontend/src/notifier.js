// Phones show a notification only through a service worker. This one handles no request, and its scope
// (the static folder) holds no page, so it can never serve an old app.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("notificationclick", (click) => {
  click.notification.close();
  click.waitUntil(show(click.notification.data));
});

async function show(address) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // A tab may be known by the address that it first loaded, so each is asked whether it is the one.
  const answers = await Promise.all(tabs.map((tab) => isAt(tab, address)));
  const tab = tabs[answers.indexOf(true)];
  await (tab ? tab.focus() : self.clients.openWindow(address));
}

function isAt(tab, address) {
  return new Promise((answer) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => answer(data === address);
    tab.postMessage("where", [port2]);
    setTimeout(answer, 300, tab.url === address);
  });
}
