import { Glyph } from "../../sdk/ui/Glyph";

interface Props {
  glyph: "pencil" | "close" | "plus";
  label: string;
  onClick(): void;
}

/** At the end of a row in a list of people. */
export function RowButton({ glyph, label, onClick }: Props) {
  return (
    <button type="button" class="button quiet round small" aria-label={label} title={label} onClick={onClick}>
      <Glyph name={glyph} />
    </button>
  );
}
