import { valueColumns, type Definition, type HistorySettings, type ValueColumn } from '../model/definition.js';
import type { Scope } from '../model/log.js';
import type { Row } from '../model/rows.js';
import type { BusinessKey, Value } from '../model/value.js';
import { boundOf, type Bound, type Instant } from '../time/time.js';

/** A definition, arranged for the engine. "Attribute" is a place in a row's values, and "column" one in a version's. */
export class Rules {
  readonly history: HistorySettings;
  readonly columns: ValueColumn[];
  /** By attribute, its own column. */
  readonly ownColumn: number[];
  /** The attributes whose change opens a version. */
  readonly versioned: number[];
  /** The attributes that reject another value. */
  readonly fixed: number[];
  /** The attributes that have a previous-value column. */
  readonly remembered: number[];
  /** The columns that hold the member's last value in every version. */
  readonly lastEverywhere: number[];
  /** The columns that hold the member's first value in every version. */
  readonly firstEverywhere: number[];
  /** The further sources that feed an attribute. */
  readonly sources: string[];
  /** A null for each attribute. */
  readonly nulls: readonly Value[];
  private readonly scopePlaces = new Map<string, { inKey: boolean; place: number }>();

  constructor(readonly definition: Definition) {
    const { attributes, businessKey, history } = definition;
    this.history = history;
    this.columns = valueColumns(definition);
    const columns = (fits: (column: ValueColumn) => boolean) =>
      this.columns.flatMap((column, place) => (!column.attribute.discontinued && fits(column) ? place : []));
    const attributesOf = (places: number[]) => places.map((place) => this.columns[place]!.index);

    this.ownColumn = this.columns.flatMap(({ role }, place) => (role === 'own' ? place : []));
    this.versioned = attributesOf(columns(({ role, attribute }) => role === 'own' && attribute.scd === 'type2'));
    this.fixed = attributesOf(columns(({ attribute }) => attribute.scd === 'fixed'));
    this.remembered = attributesOf(columns(({ role }) => role === 'previous'));
    this.lastEverywhere = columns(({ role, attribute }) => role === 'current' || attribute.scd === 'type1All');
    this.firstEverywhere = columns(({ attribute }) => attribute.scd === 'type0' || attribute.scd === 'fixed');
    this.sources = [...new Set(attributes.flatMap(({ fedBy }) => fedBy ?? []))];
    this.nulls = attributes.map(() => null);
    businessKey.forEach(({ name }, place) => this.scopePlaces.set(name, { inKey: true, place }));
    attributes.forEach(({ name }, place) => this.scopePlaces.set(name, { inKey: false, place }));
  }

  boundOf(time: Instant): Bound {
    return this.history.grain === 'timestamp' ? time : boundOf(time, this.history);
  }

  /** Whether a member's first version starts at `startOfTime`, as that of one which had a placeholder always does. */
  stretchesFirst(wasInferred: boolean): boolean {
    return wasInferred || this.history.firstVersionFrom === 'startOfTime';
  }

  /** Whether a row says anything of an attribute. A correction may speak of any. */
  speaksOf({ values, source, correction }: Row, attribute: number): boolean {
    const { discontinued, fedBy } = this.definition.attributes[attribute]!;
    return values[attribute] !== undefined && !discontinued && (correction !== undefined || fedBy === source);
  }

  /** Whether these values, by attribute, have all that a row says. */
  bearOut(values: readonly Value[], row: Row): boolean {
    return row.values.every((value, i) => value === (values[i] ?? null) || !this.speaksOf(row, i));
  }

  /** A version's values, by attribute. */
  ownValues(values: readonly Value[]): Value[] {
    return this.ownColumn.map((column) => values[column] ?? null);
  }

  /** The value of a key column or an attribute. */
  valueNamed(name: string, key: BusinessKey | null, values: readonly (Value | undefined)[]): Value {
    const { inKey, place } = this.scopePlaces.get(name)!;
    return (inKey ? key?.[place] : values[place]) ?? null;
  }

  inScope(scope: Scope | null, key: BusinessKey | null, values: readonly Value[]): boolean {
    return !scope || Object.entries(scope).every(([name, value]) => this.valueNamed(name, key, values) === value);
  }
}
