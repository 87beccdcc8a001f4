import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { Turns } from './turns.js';

/** One dimension's reads get about half of a pool, so that those which wait for its table leave room for the others. */
@Injectable()
export class Shares {
  private readonly lookups: Turns;
  private readonly reads: Turns;

  constructor({ connections }: Settings) {
    // Under half, so that two altered tables leave room too.
    this.lookups = new Turns(Math.max(1, Math.floor((connections.lookups - 1) / 2)));
    this.reads = new Turns(Math.ceil(connections.reads / 2));
  }

  /** For work on `Database.query`. */
  short<T>(name: string, work: () => Promise<T>): Promise<T> {
    return this.lookups.take([name], Infinity, work);
  }

  /** For work on `Database.read`. */
  long<T>(names: readonly string[], work: () => Promise<T>): Promise<T> {
    return this.reads.take(names, Infinity, work);
  }
}
