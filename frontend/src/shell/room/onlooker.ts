/** A board's props for one who can only look, as in a replay or a stream. */
export const ONLOOKER = {
  seat: null,
  pending: [],
  act: async () => ({ ok: false, code: "replay", detail: "Nothing can be played here." }) as const,
  playAgain: null,
  addBot: null,
  invite: null,
  openTable: null,
};
