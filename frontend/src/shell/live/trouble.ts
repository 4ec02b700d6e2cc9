const CODES = ["not_installed", "rules_changed", "game_fault"] as const;

/** Why the server will not open a room whose log is whole. */
export interface Trouble {
  code: (typeof CODES)[number];
  detail: string;
}

export const isTrouble = <T extends { code: string }>(refusal: T): refusal is T & Trouble =>
  CODES.some((code) => code === refusal.code);
