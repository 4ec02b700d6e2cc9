// Small choices that this browser remembers. Storage can be blocked, and then they last for the visit.

export function recall(key: string): string | null {
  try {
    return localStorage.getItem(`toadstool.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`toadstool.${key}`, value);
  } catch {
    // Nothing depends on it.
  }
}
