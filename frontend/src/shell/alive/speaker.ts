/** Of one browser's tabs in a room, only the one that was used last makes a sound. */
export class Speaker {
  private readonly id = Math.random();
  /** When each of the others was last used. */
  private readonly others = new Map<number, number>();
  private readonly channel: BroadcastChannel;
  private used = 0;

  constructor(room: string) {
    this.channel = new BroadcastChannel(`toadstool.speaker.${room}`);
    this.channel.onmessage = ({ data: { id, used } }) => {
      if (used === null) return void this.others.delete(id);
      if (!this.others.has(id)) this.tell(this.used);
      this.others.set(id, used);
    };
    this.tell(this.used);
  }

  get chosen(): boolean {
    return [...this.others].every(([id, used]) => used < this.used || (used === this.used && id < this.id));
  }

  claim(): void {
    this.tell((this.used = Date.now()));
  }

  /** Until the next `claim`. */
  resign(): void {
    this.tell(null);
  }

  close(): void {
    this.resign();
    this.channel.close();
  }

  private tell(used: number | null): void {
    this.channel.postMessage({ id: this.id, used });
  }
}
