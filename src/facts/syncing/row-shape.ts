import { Readable } from 'node:stream';
import type { Records } from '../../files/records.js';
import { postgresCell } from '../../files/table-cells.js';
import type { FactTableRow, Rewrite } from '../../persistence/user-tables/fact-table.js';
import { type Cell, cellText } from '../../values/cells.js';
import { addedBy, type Fact } from '../check-fact.js';
import type { FactRow } from '../resolving/lookup-step.js';
import type { FactColumns } from './fact-columns.js';

/** The fields of a `FactTableRow` before its columns. */
const ADDRESS = 2;

/** Turns a table's rows into fact rows, and those into what to write back. */
export class RowShape {
  /** For a `FileReader`. It has no rows to go through again, so a doubtful spelling is settled by the definition alone. */
  readonly records: Records;
  private readonly makers: ((text: string) => Cell)[];
  /** For each output: its place among the new fields, and whether it is a surrogate key. */
  private readonly written: { place: number; isKey: boolean }[];
  private count = 0;

  constructor({ lookups }: Fact, inputs: FactColumns['inputs'], outputs: FactColumns['outputs']) {
    const names = [...inputs.keys()];
    this.records = {
      ...{ names, namedByRow: false, pointMayGroup: false },
      allNames: () => Promise.resolve(names),
      chunks: () => Readable.from([]),
      warnings: () => [],
    };
    this.makers = [...inputs.values()].map(({ type }) => postgresCell(type));
    const added = lookups.flatMap(addedBy);
    this.written = [...outputs.keys()].map((field) => ({
      place: added.indexOf(field),
      isKey: lookups.some(({ as }) => as === field),
    }));
  }

  readonly factRow = (row: FactTableRow): FactRow => {
    const cells = this.makers.map((make, i) => {
      const text = row[ADDRESS + i] ?? null;
      return text === null ? null : make(text);
    });
    const record = { row: ++this.count, line: undefined, cells };
    return { record, added: [], hasUnknown: false, isUnmatched: false, ctid: row[1] };
  };

  /** Leaves out the rows that plainly hold their values already. The database judges those that are spelt otherwise. */
  rewrites(page: readonly FactTableRow[], keyed: readonly FactRow[]): Rewrite[] {
    const first = ADDRESS + this.makers.length;
    const rewrites: Rewrite[] = [];
    page.forEach((row, i) => {
      const { added, isUnmatched } = keyed[i]!;
      const values = this.written.map(({ place }) => (added[place] == null ? null : cellText(added[place])));
      if (values.every((value, k) => value === row[first + k])) return;
      const fillsKey = this.written.some(({ isKey }, k) => isKey && row[first + k] === null && values[k] !== null);
      rewrites.push({ part: row[0], ctid: row[1], values, fillsKey, isUnmatched });
    });
    return rewrites;
  }
}
