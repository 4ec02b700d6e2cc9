// Gives each write an Idempotency-Key. One that got no answer keeps its key, so that when the player presses
// again, the server gives the first reply instead of doing the work twice.

class Writes {
  /** How many have begun or ended. A read that saw this change may have been overtaken by one. */
  activity = 0;
  private readonly running = new Set<Promise<unknown>>();
  /** Only the latest write can be repeated: after "lock" and "unlock", another "lock" is a new request. */
  private unanswered: { request: string; key: string } | null = null;

  /** Whether the server may have done something that this page has not heard of. */
  get inDoubt(): boolean {
    return this.unanswered !== null;
  }

  async run<T>(
    request: string,
    wentUnanswered: (error: unknown) => boolean,
    send: (key: string) => Promise<T>,
  ): Promise<T> {
    const key = this.unanswered?.request === request ? this.unanswered.key : randomKey();
    this.unanswered = null;
    this.activity += 1;
    const sending = send(key);
    this.running.add(sending);
    try {
      return await sending;
    } catch (error) {
      if (wentUnanswered(error)) this.unanswered = { request, key };
      throw error;
    } finally {
      this.running.delete(sending);
      this.activity += 1;
    }
  }

  /** For when the player has changed: the same request is then somebody else's. */
  forget(): void {
    this.unanswered = null;
  }

  async settled(): Promise<void> {
    await Promise.allSettled(this.running);
  }
}

export const writes = new Writes();

// crypto.randomUUID is missing over plain http.
function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
