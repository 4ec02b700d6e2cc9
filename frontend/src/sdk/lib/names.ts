// The server tidies players' names. Names in a log are as they were typed, so they are tidied here.

const DIRECTIONS = /\p{Bidi_Control}/gu;
const VISIBLE =
  /(?![\p{Default_Ignorable_Code_Point}\u2800])[\p{L}\p{N}\p{P}\p{S}\p{Extended_Pictographic}]/u;
const MARKS = /[\p{M}\u200c\u200d]{3,}/gu;
const ACCENT = /(?![\p{scx=Arabic}\p{Default_Ignorable_Code_Point}])\p{sc=Inherited}/u;
const WIDE = /[\p{sc=Cuneiform}\ufdfd\u2e3a\u2e3b\ua9c4\ua9c5]/gu;
// The ranges that Unicode keeps for right-to-left scripts.
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
// As in toadstool/names.py.
const [MAX_MARKS, MAX_ACCENTS, MAX_WIDE] = [5, 2, 5];

/** Text that may quote a name, without whatever would spill out of its line or turn it round. */
export function tamed(text: string): string {
  let wide = 0;
  return text
    .replace(DIRECTIONS, "")
    .replace(/[\u2028\u2029]/g, " ")
    .replace(WIDE, (glyph) => (++wide > MAX_WIDE ? "" : glyph))
    .replace(MARKS, (run) => {
      let accents = 0;
      const marks = [...new Set(run)].filter((mark) => !ACCENT.test(mark) || ++accents <= MAX_ACCENTS);
      return marks.slice(0, MAX_MARKS).join("");
    });
}

/** It is empty if nothing of the name could be seen. */
export const tidy = (name: string) => (VISIBLE.test(name) ? tamed(name) : "");

/** Safe inside any sentence, title or label: the plain-text form of <bdi>. */
export const isolated = (name: string) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/** The first letter or emoji, and the number that tells namesakes apart. */
export function initialOf(name: string): string {
  const plain = name.replace(DIRECTIONS, "");
  const [first] = new Intl.Segmenter().segment(plain);
  return (first?.segment.toUpperCase() ?? "") + (/ \((\d\d?)\)$/.exec(plain)?.[1] ?? "");
}
