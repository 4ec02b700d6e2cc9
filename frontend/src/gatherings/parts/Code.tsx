import { apiUrl } from "../../sdk/lib/api";
import { spaced } from "../lib/words";

export function Code({ code }: { code: string }) {
  return (
    <b class="ga-code" translate={false}>
      {spaced(code)}
    </b>
  );
}

/** The address must change with the code, without giving the code to access logs. */
export function QrCode({ id, code }: { id: string; code: string }) {
  const source = apiUrl(`gatherings/${id}/code.svg?v=${code.slice(0, 3)}`);
  return <img class="ga-qr" src={source} alt="QR code that joins this gathering" />;
}
