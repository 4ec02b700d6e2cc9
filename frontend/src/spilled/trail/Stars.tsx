import star from "icon:star";
import "./stars.css";

export const MOST_STARS = 3;

export function Stars({ count }: { count: number }) {
  return (
    <span class="sp-stars" role="img" aria-label={`${count} of ${MOST_STARS} stars`}>
      {Array.from({ length: MOST_STARS }, (_, index) => (
        <img key={index} src={star} alt="" data-earned={index < count || undefined} />
      ))}
    </span>
  );
}
