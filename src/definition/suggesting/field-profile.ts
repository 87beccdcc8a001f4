import { isBlank } from '../../files/header.js';
import type { ColumnType, ValueType } from '../../model/definition.js';
import type { FileOptions } from '../../model/rows.js';
import { cellText, plainSpelling, ValueFault, type Cell } from '../../values/cells.js';
import { isNullWord, withoutFormula } from '../../values/export-habits.js';
import { valueReader, type ValueReader } from '../../values/read-value.js';

/** Narrowest first. Any field fits `text`. */
const CANDIDATES: ColumnType[] = ['boolean', 'integer', 'bigint', 'decimal', 'date', 'timestamp', 'uuid', 'json'];

/** A number that would lose a leading zero or a plus sign, or that has gaps, is a code such as a phone number. */
const CODE = /^\s*(?:\+|-?0\d|\d+ \d{1,2}\b|\d+ \d{4})/;
const WORDS_FOR_FLAGS = /^\s*(?:true|false|yes|no)\s*$/i;

/** The types that all of a field's values fit. */
export class FieldProfile {
  empty = 0;
  filled = 0;
  /** What a load would call ambiguous unless the file settles it. */
  readonly doubts = new Set<string>();
  private fitting: { type: ColumnType; read: ValueReader }[];

  constructor(
    private readonly options: FileOptions,
    semicolons: boolean,
  ) {
    const spelling = { ...plainSpelling('UTC', options), semicolons, textIsJson: true };
    this.fitting = CANDIDATES.map((type) => ({ type, read: valueReader({ type }, spelling) }));
  }

  get type(): ValueType['type'] {
    return (this.filled > 0 && this.fitting[0]?.type) || 'text';
  }

  add(cell: Cell | undefined): void {
    if (
      cell == null ||
      isBlank(cell) ||
      this.meansNull(cellText(cell).trim()) ||
      (typeof cell === 'object' && cell.kind === 'error')
    ) {
      this.empty++;
      return;
    }
    this.filled++;
    if (this.fitting.every((candidate) => this.fits(candidate, cell))) return;
    this.fitting = this.fitting.filter((candidate) => this.fits(candidate, cell));
  }

  private meansNull(text: string): boolean {
    return isNullWord(text) || (this.options.nullValues?.includes(text) ?? false);
  }

  private fits({ type, read }: FieldProfile['fitting'][number], cell: NonNullable<Cell>): boolean {
    const text = cellText(cell);
    if (typeof cell === 'object' && cell.kind === 'formatted') return false;
    if ((type === 'integer' || type === 'bigint') && /\p{Sc}/u.test(text)) return false;
    if (withoutFormula(text) !== text) return false;
    if (type === 'boolean') return WORDS_FOR_FLAGS.test(text);
    if (type === 'json' && !/^\s*[[{]/.test(text)) return false;
    if ((type === 'integer' || type === 'bigint' || type === 'decimal') && CODE.test(text)) return false;
    if ((type === 'date' || type === 'timestamp') && /^\d+$/.test(text)) return false;
    if (type === 'uuid' && !text.includes('-')) return false;
    const value = read(cell);
    if (!(value instanceof ValueFault)) return true;
    // A two-digit year is never settled, and a doubtful number may have decimals.
    const settles =
      value.code === 'ambiguous_date' ? /\d{4}/.test(text) : value.code === 'ambiguous_number' && type === 'decimal';
    if (settles) this.doubts.add(value.code);
    return settles;
  }
}
