import type { components } from "../wire";

/** The types of the API, generated from its schema, by name: `Wire["Room"]`. */
export type Wire = components["schemas"];
