import { DimkeeperError } from './errors.js';

/** No dimension has a longer name, and this bounds the time that a pattern with many stars takes. */
const LONGEST_NAME = 40;

/** The dimensions that a caller may know of. */
export class Reach {
  static readonly ALL = new Reach(null);

  /** A regular expression for their names, which PostgreSQL reads alike. */
  readonly expression: string;
  private readonly matcher: RegExp;

  /** `patterns` are names, in which `*` stands for any characters. Null reaches every dimension. */
  constructor(readonly patterns: readonly string[] | null) {
    this.expression = `^(${(patterns ?? ['*']).join('|').replace(/\*+/g, '.*')})$`;
    this.matcher = new RegExp(this.expression);
  }

  has(name: string): boolean {
    return this.patterns === null || (name.length <= LONGEST_NAME && this.matcher.test(name));
  }

  /** `what` must name no dimension but one that the caller named. The refusal is the same whether or not it exists. */
  require(names: readonly string[], what: string): void {
    if (!names.every((name) => this.has(name))) throw this.refusal(what);
  }

  refusal(what: string): DimkeeperError {
    return new DimkeeperError('forbidden', {
      detail: `${what} is outside the key's dimensions, which are ${this.patterns?.join(', ')}.`,
      hint: 'Use another key, or add the dimension to this one in DIMKEEPER_API_KEYS.',
    });
  }
}
