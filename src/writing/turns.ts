import { Injectable } from '@nestjs/common';

/** Lets so many tasks run at once, and the others in the order in which they came. */
export class Gate {
  private running = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly width: number) {}

  get idle(): boolean {
    return this.running === 0;
  }

  async pass<T>(task: () => Promise<T>): Promise<T> {
    if (this.running < this.width) this.running++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.running--;
    }
  }
}

/** A dimension's writers wait here rather than on its lock, where each would hold a connection. */
@Injectable()
export class Turns {
  private readonly gates = new Map<string, Gate>();

  async take<T>(dimension: string, task: () => Promise<T>): Promise<T> {
    const gate = this.gates.get(dimension) ?? new Gate(1);
    this.gates.set(dimension, gate);
    try {
      return await gate.pass(task);
    } finally {
      if (gate.idle && this.gates.get(dimension) === gate) this.gates.delete(dimension);
    }
  }
}
