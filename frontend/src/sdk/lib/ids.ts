import { useState } from "preact/hooks";

let made = 0;

/** An id for an element. Preact's own `useId` repeats itself in each mounted tree, and a page has several. */
export const useId = () => useState(() => `id-${++made}`)[0];
