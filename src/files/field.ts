import type { Cell } from '../values/cells.js';
import { fittingFields, rivalFields } from './headings.js';
import { memberOf } from './nested-fields.js';
import type { Records, SourceRecord } from './records.js';

/** One field that a definition names, wherever the file has it. */
export class Field {
  /** The fields that it reads: its own, and those that it reaches into. */
  positions: number[] = [];
  /** Where it may be, exact matches first. Rows that name their own fields may spell it in several ways. */
  private own: number[] = [];
  /** For `address.city`, the field `address`. */
  private parent: Field | undefined;
  private readonly member: string;
  private readonly seen = { parent: false, member: false };
  private namesSeen = 0;

  /** `sources` are all the fields that are read, since a heading that is exactly one of them fits no other. */
  constructor(
    readonly source: string,
    private readonly records: Records,
    private readonly sources: ReadonlySet<string>,
  ) {
    this.member = source.slice(source.lastIndexOf('.') + 1);
    this.locate();
  }

  /** Catches up with the names that the file has shown so far. */
  locate(): void {
    const { names, namedByRow } = this.records;
    if (names.length === this.namesSeen) return;
    this.namesSeen = names.length;
    const fitting = fittingFields(names, this.source, this.sources);
    const exact = fitting.filter((position) => names[position] === this.source);
    this.own = namedByRow ? [...new Set([...exact, ...fitting])] : exact.length > 0 ? exact : fitting;
    if (!namedByRow && this.own.length > 1) throw rivalFields(names, this.own, this.source);
    const path = this.source.slice(0, -this.member.length - 1);
    if (path && this.member && (namedByRow || this.own.length === 0)) {
      (this.parent ??= new Field(path, this.records, this.sources)).locate();
    }
    this.positions = [...this.own, ...(this.parent?.positions ?? [])];
  }

  /** Whether rows so far have had what it reaches into, and never the member that it names. */
  get reachesNothing(): boolean {
    return this.own.length === 0 && !this.seen.member && (this.seen.parent || (this.parent?.reachesNothing ?? false));
  }

  /** Undefined where the row omits it. */
  cellOf(record: SourceRecord): Cell | undefined {
    const own = this.ownCell(record);
    if (own !== undefined || !this.parent) return own;
    const parent = this.parent.cellOf(record);
    if (parent == null) return parent;
    const cell = memberOf(parent, this.member, this.records.namedByRow);
    this.seen[cell === undefined ? 'parent' : 'member'] = true;
    return cell;
  }

  private ownCell({ cells }: SourceRecord): Cell | undefined {
    const positions = this.own;
    if (positions.length < 2) return positions.length === 0 ? undefined : cells[positions[0]!];
    const [first, ...others] = positions.filter((position) => cells[position] !== undefined);
    if (first === undefined) return undefined;
    const { names } = this.records;
    if (others.length > 0 && names[first] !== this.source) throw rivalFields(names, [first, ...others], this.source);
    return cells[first];
  }
}
