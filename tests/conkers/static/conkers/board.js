// @ts-check
// `npm run check` checks this file against the published types.
/** @import { Board, View } from "../../../../toadstool/board" */
/** @typedef {Board<View & { found: number, options: { goal: number, motto: string } }, { seat: number }>} Conkers */

/** @type {Conkers["mount"]} */
export function mount(element, { act }) {
  const heading = element.appendChild(document.createElement("h2"));
  const button = element.appendChild(document.createElement("button"));
  button.textContent = "Find a conker";
  button.onclick = () => act({ type: "find" });
  return ({ view }) => {
    heading.textContent = `${view.found} of ${view.options.goal} ${view.options.motto}`;
  };
}

/** @type {Conkers["describe"]} */
export const describe = (fact, nameOf) => `${nameOf(fact.seat)} found a conker`;

/** @type {Conkers["howToPlay"]} */
export const howToPlay = (element) => (aside) => {
  element.textContent = `Find ${aside.view.options.goal} conkers.`;
};
