import fc from 'fast-check';

/** Seeded choices. */
export class Dice {
  constructor(seed) {
    this.seed = seed * 1_000_003;
  }

  draw(arbitrary) {
    return fc.sample(arbitrary, { seed: this.seed++, numRuns: 1, unbiased: true })[0];
  }

  below(limit) {
    return this.draw(fc.nat(limit - 1));
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Each name as often as `counts` says, in a random order. */
  shuffled(counts) {
    const cards = Object.entries(counts).flatMap(([name, count]) => Array(count).fill(name));
    return [...cards].map(() => cards.splice(this.below(cards.length), 1)[0]);
  }
}
