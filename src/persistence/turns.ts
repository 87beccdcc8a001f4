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

/** Lets `width` tasks run for each dimension. The others wait here, where they hold no connection and no thread. */
export class Turns {
  private readonly lines = new Map<string, { gate: LimitFunction; length: number }>();

  constructor(private readonly width = 1) {}

  async take<T>([name, ...others]: readonly string[], mostWaiting: number, task: () => Promise<T>): Promise<T> {
    if (name === undefined) return task();
    const line = this.lines.get(name) ?? { gate: pLimit(this.width), length: 0 };
    this.lines.set(name, line);
    line.length++;
    try {
      return await pass(line.gate, mostWaiting, () => this.take(others, mostWaiting, task));
    } finally {
      if (--line.length === 0) this.lines.delete(name);
    }
  }
}
