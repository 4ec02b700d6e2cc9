import { CodeBox } from "./CodeBox";

/** The ways into a gathering, for the home page. */
export function Doorstep() {
  return (
    <div class="ga-doorstep">
      <CodeBox />
      <a href="/gather">Host a class or a party</a>
    </div>
  );
}
