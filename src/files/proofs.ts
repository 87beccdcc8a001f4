import type { Cell } from '../values/cells.js';
import { provenDateOrder, provenDecimalMark } from '../values/read-value.js';
import type { Field } from './field.js';
import type { Records } from './records.js';

const PROVERS = { dateOrder: provenDateOrder, decimalMark: provenDecimalMark } as const;
type Question = keyof typeof PROVERS;
type Answer<Q extends Question> = ReturnType<(typeof PROVERS)[Q]> | 'both';

interface Inquiry {
  field: Field;
  prove: (cell: Cell, yearsFrom?: number) => string | undefined;
  proven: Set<string>;
  state: 'unasked' | 'asked' | 'settled';
}

/** A point that this many rows agree on is believed, which spares most files a second pass. */
const ENOUGH_ROWS = 10_000;

/** What a field's other values prove of a date such as `01/03/2024`, or of a number such as `1,234`. */
export class Proofs {
  private readonly inquiries: Inquiry[] = [];

  constructor(
    private readonly records: Records,
    private readonly yearsFrom: number | undefined,
  ) {}

  /** Gives what the values prove, which may be `both`. Until `settle` has run, it only notes that it was asked. */
  about<Q extends Question>(field: Field, question: Q): () => Answer<Q> {
    const inquiry: Inquiry = { field, prove: PROVERS[question], proven: new Set(), state: 'unasked' };
    this.inquiries.push(inquiry);
    let answer: string | undefined;
    return () => {
      if (inquiry.state === 'unasked') inquiry.state = 'asked';
      else if (inquiry.state === 'settled' && inquiry.proven.size > 0)
        answer ??= inquiry.proven.size > 1 ? 'both' : [...inquiry.proven][0];
      return answer as Answer<Q>;
    };
  }

  /** Answers what was asked, in one pass over the file. False where nothing was. */
  async settle(): Promise<boolean> {
    const asked = this.inquiries.filter(({ state }) => state === 'asked');
    if (asked.length === 0) return false;
    for await (const chunk of this.records.chunks()) {
      for (const { field, prove, proven } of asked) {
        field.locate();
        for (const record of chunk) {
          const proof = record.fault ? undefined : prove(field.cellOf(record) ?? null, this.yearsFrom);
          if (proof) proven.add(proof);
        }
      }
      const enough = chunk.at(-1)!.row >= ENOUGH_ROWS;
      if (asked.every(({ proven }) => proven.size > 1 || (enough && proven.has('.')))) break;
    }
    for (const inquiry of asked) inquiry.state = 'settled';
    return true;
  }
}
