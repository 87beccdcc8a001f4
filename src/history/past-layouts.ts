import type { Known, Past } from '../model/known.js';
import { Layout } from '../persistence/table/layout.js';
import { PastLayout } from '../persistence/table/past-layout.js';

const MOST_KEPT = 64;
/** The past does not change, but a restore may put another in its place. */
const KEPT_MILLIS = 2000;

/** Keeps the past states that were lately asked for, so that a lookup in one is a single statement that others can share. */
export class PastLayouts {
  private readonly kept = new WeakMap<Layout, Map<string, { past: PastLayout; until: number }>>();

  async of(layout: Layout, known: Known, find: () => Promise<Past & { isFixed: boolean }>): Promise<PastLayout> {
    let states = this.kept.get(layout);
    if (!states) this.kept.set(layout, (states = new Map<string, { past: PastLayout; until: number }>()));
    const asked = JSON.stringify([known.knownAfter, known.knownAt, known.batchOf]);
    const state = states.get(asked);
    if (state && state.until > performance.now()) return state.past;
    const found = await find();
    const past = new PastLayout(layout.dimension, found);
    states.delete(asked);
    if (found.isFixed) states.set(asked, { past, until: performance.now() + KEPT_MILLIS });
    if (states.size > MOST_KEPT) states.delete(states.keys().next().value!);
    return past;
  }
}
