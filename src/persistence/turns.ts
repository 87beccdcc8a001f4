import pLimit, { type LimitFunction } from 'p-limit';
import { DimkeeperError } from '../model/errors.js';

/** Passes a gate, unless `most` are waiting at it already. */
export function pass<T>(gate: LimitFunction, most: number, task: () => Promise<T>): Promise<T> {
  if (gate.pendingCount < most) return gate(task);
  throw new DimkeeperError('unavailable', {
    detail: `${most.toLocaleString('en-US')} requests are waiting their turn, which is the limit (waitingWrites).`,
    hint: 'Nothing was changed. Try again shortly, or queue batches with Prefer: respond-async.',
  });
}

/** After this many tries a task joins all its lines at once, so that busy dimensions cannot keep it out for ever. */
const POLITE_TRIES = 8;

/** Lets `width` tasks run for each dimension. The others wait here, where they hold no connection and no thread. */
export class Turns {
  private readonly lines = new Map<string, { gate: LimitFunction; length: number }>();

  constructor(private readonly width = 1) {}

  /** A task of several dimensions waits for one at a time, and meanwhile keeps no turn of the others. */
  async take<T>(names: readonly string[], mostWaiting: number, task: () => Promise<T>): Promise<T> {
    const held = new Map<string, Promise<() => void>>();
    const leave = () => {
      for (const turn of held.values()) turn.then((end) => end(), ignore);
      held.clear();
    };
    try {
      for (let tries = 1, busy; (busy = names.find((name) => !held.has(name) && this.isFull(name))); tries++) {
        leave();
        if (tries > POLITE_TRIES) break;
        await held.set(busy, this.join(busy, mostWaiting)).get(busy);
      }
      for (const name of names) if (!held.has(name)) held.set(name, this.join(name, mostWaiting));
      await Promise.all(held.values());
      return await task();
    } finally {
      leave();
    }
  }

  private isFull(name: string): boolean {
    return (this.lines.get(name)?.length ?? 0) >= this.width;
  }

  /** Joins a line at once. When the turn comes, it gives the function that ends it. */
  private join(name: string, mostWaiting: number): Promise<() => void> {
    const line = this.lines.get(name) ?? { gate: pLimit(this.width), length: 0 };
    return new Promise((begin) => {
      void pass(line.gate, mostWaiting, () => new Promise<void>(begin)).then(() => {
        if (--line.length === 0) this.lines.delete(name);
      });
      line.length++;
      this.lines.set(name, line);
    });
  }
}

const ignore = () => undefined;
