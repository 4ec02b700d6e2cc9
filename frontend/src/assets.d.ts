/// <reference types="vite/client" />

/** The URL of a Fluent emoji, by its Iconify name: `import frog from "icon:frog"`. */
declare module "icon:*" {
  const url: string;
  export default url;
}

/** In src/export.tsx, the board that this build of it holds. */
declare module "bundled-board" {
  export const mount: import("./sdk/contract").Board["mount"];
}
