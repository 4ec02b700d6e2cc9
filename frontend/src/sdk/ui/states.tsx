// What a page shows when it has nothing else to show.
import snail from "icon:snail";
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import logo from "./logo.svg";

export function Loading({ children = "Loading…" }: { children?: ComponentChildren }) {
  return (
    <div class="loading" role="status">
      <img src={logo} alt="" />
      {children}
    </div>
  );
}

interface NoticeProps {
  icon: string;
  title: string;
  heading?: "h1" | "h2" | "h3";
  children?: ComponentChildren;
}

export function Notice({ icon, title, heading: Heading = "h2", children }: NoticeProps) {
  return (
    <div class="notice">
      <img src={icon} alt="" />
      <Heading>{title}</Heading>
      {children}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry(): void }) {
  return (
    <Notice icon={snail} title="That did not load">
      <p class="muted" role="alert">
        {error.message}
      </p>
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
    </Notice>
  );
}

/** If its children fail, it says so in their place, and the page around them keeps working. */
export function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((thrown) => reportError(thrown));
  return error ? <Failure error={error} retry={retry} /> : <>{children}</>;
}

/** Why something was refused. It draws nothing until there is a reason. */
export function Refusal({ children }: { children: string | null }) {
  if (!children) return null;
  return (
    <p class="alert bad" role="alert">
      {children}
    </p>
  );
}

/** Part of the app could not be fetched. Browsers remember a failed import, so only a reload mends it. */
export function MissingCode() {
  const error = new Error("You may be offline, or the site has just been updated.");
  return <Failure error={error} retry={() => location.reload()} />;
}
