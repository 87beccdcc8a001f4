import type { BusinessKey } from '../model/value.js';
import { cellText, type Cell } from '../values/cells.js';
import type { Field } from './field.js';
import type { SourceRecord } from './records.js';

/** How many keys are tried for one row: many at first, and few once a batch has had its share. */
const KEYS_PER_ROW = { atFirst: 2000, later: 32 };
const KEYS_PER_BATCH = 500_000;
/** A key is not looked for in more pieces than this. */
const MOST_PIECES = 4;

type Ragged = NonNullable<SourceRecord['ragged']>;

/** The members that a row may be about when its fields have slipped from under their headings. */
export class PossibleKeys {
  private tried = 0;

  /** `fields` feed the key, and `read` gives a row's key where it has a valid one. */
  constructor(
    private readonly fields: readonly Field[],
    private readonly read: (record: SourceRecord) => BusinessKey | undefined,
  ) {}

  /** Undefined where there are too many to try. */
  of(record: SourceRecord, ragged: Ragged): BusinessKey[] | undefined {
    const positions = [...new Set(this.fields.flatMap((field) => field.positions))];
    const most = this.tried < KEYS_PER_BATCH ? KEYS_PER_ROW.atFirst : KEYS_PER_ROW.later;
    const anywhere = valuesIn(ragged, 0, ragged.cells.length);
    // Failing that, as far as the missing or extra delimiters can have moved each field.
    const nearby = (position: number) => {
      const at = ragged.positions?.indexOf(position) ?? position;
      return valuesIn(ragged, at + Math.min(ragged.surplus, 0), at + Math.max(ragged.surplus, 0) + 1);
    };
    const choices = anywhere.length ** positions.length <= most ? positions.map(() => anywhere) : positions.map(nearby);
    const count = choices.reduce((product, { length }) => product * length, 1);
    if (count > most) return undefined;
    this.tried += count;

    const keys: BusinessKey[] = [];
    const trial: SourceRecord = { ...record, cells: [] };
    for (let n = 0; n < count; n++) {
      let rest = n;
      choices.forEach((values, i) => {
        trial.cells[positions[i]!] = values[rest % values.length];
        rest = Math.floor(rest / values.length);
      });
      const key = this.read(trial);
      if (key) keys.push(key);
    }
    return keys;
  }
}

/** Each of some fields, the values that a delimiter inside them would have cut into those fields, and no value. */
function valuesIn({ cells, surplus, delimiter }: Ragged, start: number, end: number): Cell[] {
  const fields = Array.from(cells.slice(Math.max(start, 0), Math.max(end, 0)), (cell) => cell ?? null);
  const values = new Set([null, ...fields]);
  const most = delimiter === undefined ? 1 : Math.min(surplus + 1, MOST_PIECES);
  for (let pieces = 2; pieces <= most; pieces++) {
    for (let at = 0; at + pieces <= fields.length; at++) {
      values.add(
        fields
          .slice(at, at + pieces)
          .map((cell) => cellText(cell ?? ''))
          .join(delimiter),
      );
    }
  }
  return [...values];
}
