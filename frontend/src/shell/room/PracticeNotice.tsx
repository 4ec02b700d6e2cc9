import { useState } from "preact/hooks";
import "./practice.css";

export function PracticeNotice() {
  const [read, setRead] = useState(false);
  if (read) return null;
  return (
    <div class="alert info small practice-notice">
      <p role="status">
        <b>This is practice.</b> You have met this deal before, so a win here will not be a clean one.
      </p>
      <button type="button" class="button quiet small" onClick={() => setRead(true)}>
        Got it
      </button>
    </div>
  );
}
