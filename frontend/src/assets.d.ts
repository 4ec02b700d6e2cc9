/// <reference types="vite/client" />

/** The URL of a Fluent emoji, by its Iconify name: `import frog from "icon:frog"`. */
declare module "icon:*" {
  const url: string;
  export default url;
}
