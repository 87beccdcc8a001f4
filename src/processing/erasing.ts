import { carriedAs, type Erased, type Seal } from '../model/log.js';
import type { InputRow, Row } from '../model/rows.js';
import type { Value } from '../model/value.js';
import type { Rules } from './rules.js';

/** Blanks what an erasure covers. */
export class Eraser {
  private readonly attributes: boolean[];

  constructor(
    private readonly erased: Erased,
    private readonly rules: Rules,
  ) {
    this.attributes = rules.definition.attributes.map(({ name }) => erased.attributes?.includes(name) ?? true);
  }

  /** Whether the row brings anything that was erased. */
  touches({ values }: InputRow): boolean {
    return this.erased.key || values.some((value, attribute) => value != null && this.attributes[attribute]);
  }

  row(row: InputRow): InputRow {
    const key = this.erased.key ? row.key.map(() => null) : row.key;
    return { ...row, key, values: row.correction ? this.givenOf(row.values) : this.byAttribute(row.values) };
  }

  seal(seal: Seal): Seal {
    const { values, deleted, previous, spans } = seal.folded;
    const folded = {
      values: values && this.byAttribute(values),
      deleted,
      previous: this.byAttribute(previous),
      spans: spans.map((span) => ({ ...span, values: this.byColumn(span.values) })),
    };
    const carried = seal.carried && carriedAs(seal.carried, this.byAttribute.bind(this), this.givenOf.bind(this));
    return { ...seal, folded, carried };
  }

  byColumn(values: readonly Value[]): Value[] {
    return values.map((value, column) => (this.attributes[this.rules.columns[column]!.index] ? null : value));
  }

  /** A correction says nothing more of what is erased. */
  private givenOf(values: Row['values']): Row['values'] {
    return values.map((value, attribute) => (this.attributes[attribute] ? undefined : value));
  }

  private byAttribute<T>(values: readonly T[]): (T | null)[] {
    return values.map((value, attribute) => (this.attributes[attribute] ? null : value));
  }
}
