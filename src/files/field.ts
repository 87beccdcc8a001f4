import type { Cell } from '../values/cells.js';
import { fittingFields, rivalFields } from './headings.js';
import type { Records, SourceRecord } from './records.js';

/** One field that a definition names, wherever the file has it. */
export class Field {
  /** Where it may be, exact matches first. Rows that name their own fields may spell it in several ways. */
  positions: number[] = [];
  private namesSeen = 0;

  /** `sources` are all the fields that are read, since a heading that is exactly one of them fits no other. */
  constructor(
    readonly source: string,
    private readonly records: Records,
    private readonly sources: ReadonlySet<string>,
  ) {
    this.locate();
  }

  /** Catches up with the names that the file has shown so far. */
  locate(): void {
    const { names, namedByRow } = this.records;
    if (names.length === this.namesSeen) return;
    this.namesSeen = names.length;
    const fitting = fittingFields(names, this.source, this.sources);
    const exact = fitting.filter((position) => names[position] === this.source);
    this.positions = namedByRow ? [...new Set([...exact, ...fitting])] : exact.length > 0 ? exact : fitting;
    if (!namedByRow && this.positions.length > 1) throw rivalFields(names, this.positions, this.source);
  }

  /** Undefined where the row omits it. */
  cellOf({ cells }: SourceRecord): Cell | undefined {
    const { positions } = this;
    if (positions.length < 2) return positions.length === 0 ? undefined : cells[positions[0]!];
    const [first, ...others] = positions.filter((position) => cells[position] !== undefined);
    if (first === undefined) return undefined;
    const { names } = this.records;
    if (others.length > 0 && names[first] !== this.source) throw rivalFields(names, [first, ...others], this.source);
    return cells[first];
  }
}
