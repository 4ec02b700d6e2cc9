// @ts-check
/** @import { Front, Mount } from "../../../../toadstool/board" */

/** @type {(text: string) => Mount<unknown>} */
const says = (text) => (element) => () => {
  element.textContent = text;
};

/** @type {Front["variants"]} */
export const variants = {
  pile: {
    caption: (summary) => `${summary.found} found`,
    thumbnail: says("A pile of conkers"),
  },
  sprint: {
    options: { goal: 2 },
    optionsForm(element) {
      const button = element.appendChild(document.createElement("button"));
      return ({ options, onChange }) => {
        button.textContent = `Fewer than ${options.goal}`;
        button.onclick = () => onChange({ goal: Number(options.goal) - 1 });
      };
    },
  },
};

export const record = says("No conker has been lost.");

export const pages = { lore: says("Conkers fall in autumn.") };
