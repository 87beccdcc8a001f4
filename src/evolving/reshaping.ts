import { valueColumns, type Definition, type ValueColumn } from '../model/definition.js';
import { carriedAs, type FoldState, type Scope, type Seal } from '../model/log.js';
import type { Row } from '../model/rows.js';
import type { Value } from '../model/value.js';
import type { Span } from '../model/version.js';
import { conversion, type Convert } from './conversion.js';
import { attributeOrigins } from './differences.js';

/** Carries stored values over from one definition's attributes to the next one's. */
export class Reshaping {
  /** By new attribute, the place of the old one. */
  readonly origins: (number | null)[];
  /** By new value column, the place of the old one. */
  readonly columnOrigins: (number | null)[];
  /** The new names of value columns, by their old ones. */
  readonly renames = new Map<string, string>();
  private readonly converts: (Convert | null)[];
  private readonly columns: ValueColumn[];

  constructor(
    private readonly before: Definition,
    private readonly after: Definition,
  ) {
    const old = valueColumns(before);
    this.columns = valueColumns(after);
    this.origins = attributeOrigins(before, after);
    this.converts = this.origins.map((origin, i) =>
      origin === null ? null : conversion(before.attributes[origin]!, after.attributes[i]!, after),
    );
    this.columnOrigins = this.columns.map(({ index, role, name }) => {
      const origin = old.findIndex((column) => column.index === this.origins[index] && column.role === role);
      if (origin >= 0 && old[origin]!.name !== name) this.renames.set(old[origin]!.name, name);
      return origin < 0 ? null : origin;
    });
  }

  /** Whether stored rows and seals must be written again. Attributes that are only added at the end need not be. */
  get rewritesStores(): boolean {
    const moved = this.origins.some((origin, i) => origin !== (i < this.before.attributes.length ? i : null));
    return this.changesValues || moved;
  }

  /** Whether versions get other values than a cast or a null would give them. */
  get changesValues(): boolean {
    const fillsColumn = ({ index }: ValueColumn, i: number) =>
      this.columnOrigins[i] === null && this.origins[index] !== null;
    return this.converts.some((convert) => convert !== null) || this.columns.some(fillsColumn);
  }

  /** By column, how its overwritten values change. They are no longer the table's, so they need not fit a new limit. */
  get pastConverts(): Map<string, Convert> {
    const old = valueColumns(this.before);
    const converts = this.columns.flatMap(({ name, attribute }, i) => {
      const origin = old[this.columnOrigins[i] ?? -1];
      const convert = origin && conversion(origin.attribute, { type: attribute.type, name }, this.after);
      return convert ? [[name, convert] as const] : [];
    });
    return new Map(converts);
  }

  row(row: Row): Row {
    if (row.deleted) return row;
    // Format 1 did not mark partial rows, so one of its own is known only by what it omits.
    const partial = row.partial || row.values.includes(undefined);
    return { ...row, values: partial ? this.partial(row.values) : this.byAttribute(row.values), partial };
  }

  scope(scope: Scope): Scope {
    const entries = Object.entries(scope).map(([old, value]): [string, Value] => {
      const name = this.renames.get(old) ?? old;
      const attribute = this.after.attributes.findIndex((each) => each.name === name);
      return [name, this.converted(attribute, value)];
    });
    return Object.fromEntries(entries);
  }

  seal(seal: Seal): Seal {
    const carried = seal.carried && carriedAs(seal.carried, this.byAttribute.bind(this), this.partial.bind(this));
    return { ...seal, folded: this.folded(seal.folded), carried };
  }

  /** A new previous-value or current-value column is filled from the sealed versions, which are all that is left. */
  private folded(folded: FoldState): FoldState {
    const values = folded.values && this.byAttribute(folded.values);
    const previous = this.byAttribute(folded.previous).map((value) => value ?? null);
    let earlier: readonly Value[] | undefined;
    const spans = folded.spans.map((span): Span => {
      const held: Value[] = [];
      this.columns.forEach(({ role, index }, column) => {
        const origin = this.columnOrigins[column] ?? null;
        if (origin !== null) held.push(this.converted(index, span.values[origin] ?? null));
        else if (role === 'current') held.push(values?.[index] ?? null);
        else if (role === 'own' || !earlier) held.push(null);
        // An attribute's previous-value column follows its own.
        else
          held.push(
            (previous[index] = earlier[earlier[column - 1] === held[column - 1] ? column : column - 1] ?? null),
          );
      });
      return { ...span, values: (earlier = held) };
    });
    return { values, deleted: folded.deleted, previous, spans };
  }

  /** They say nothing of a new attribute. */
  private partial(values: Row['values']): Row['values'] {
    return this.byAttribute(values).map((value, i) => (this.origins[i] === null ? undefined : value));
  }

  private byAttribute<V extends Value | undefined>(values: readonly V[]): (V | Value)[] {
    return this.origins.map((origin, i) => {
      const value = origin === null ? null : (values[origin] as V);
      return typeof value === 'string' ? this.converted(i, value) : value;
    });
  }

  private converted(attribute: number, value: Value): Value {
    return value === null ? null : (this.converts[attribute]?.(value) ?? value);
  }
}
