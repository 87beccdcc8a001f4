import { type Definition, type ValueColumn, valueColumns } from '../model/definition.js';
import { DimkeeperError, invalidRequest } from '../model/errors.js';
import type { Known } from '../model/known.js';
import { memberId } from '../model/member-id.js';
import type { BusinessKey } from '../model/value.js';
import type { SurrogateKey } from '../model/version.js';
import type { Layout } from '../persistence/table/layout.js';
import { type Findings, NearestSearch, type NearestVersion, type Probe } from '../persistence/table/nearest.js';
import { boundOf, type Instant } from '../time/time.js';
import { ValueFault } from '../values/cells.js';
import type { JsonObject } from '../values/json.js';
import { keyReader, timeReader } from '../values/request-values.js';
import { showKey, showValue } from '../values/show-value.js';
import { includedColumns } from './included-columns.js';
import { answeringVersion, type Fallback, lookupFailed, type LookupStatus, statusOf } from './lookup-rules.js';
import { type ShownVersion, versionShower } from './show-version.js';

/** As a caller sent it. Without `at` it asks for the current version. */
export interface Lookup {
  key: unknown;
  at?: unknown;
}

export interface LookupOptions extends Known {
  fallback?: Fallback | undefined;
  include?: string | readonly string[] | undefined;
  /** Whether to give the whole version. */
  whole?: boolean;
}

export interface LookupResult {
  status: LookupStatus;
  surrogateKey: SurrogateKey | null;
  /** Where the table has the column. */
  durableKey?: SurrogateKey | null;
  /** The business key that answered, where a merge led to another. */
  resolvedTo?: JsonObject;
  attributes?: JsonObject;
  version?: ShownVersion | null;
}

export interface LookupAnswer {
  results: LookupResult[];
  /** Where in the restatement feed to repair these keys from. */
  cursor: string;
}

export interface KeyedProbe extends Probe {
  key: BusinessKey | null;
}

const readers = new WeakMap<Layout, { key: ReturnType<typeof keyReader>; time: ReturnType<typeof timeReader> }>();

function readersOf(layout: Layout) {
  const { definition } = layout.dimension;
  if (!readers.has(layout)) readers.set(layout, { key: keyReader(definition), time: timeReader(definition) });
  return readers.get(layout)!;
}

/** Lookups that have been read against a definition: what to search for, and how to answer from what is found. */
export class LookupPlan {
  readonly probes: KeyedProbe[];
  readonly search: NearestSearch;
  private readonly definition: Definition;
  private readonly included: ValueColumn[];
  /** Lookups in a row often ask about the same time. */
  private last: { at?: unknown; time?: Instant | ValueFault | null | undefined } = {};

  /** `placeOf` names a lookup in an error, such as `lookups[3].`. */
  constructor(
    readonly layout: Layout,
    lookups: readonly Lookup[],
    private readonly options: LookupOptions,
    private readonly placeOf: (index: number) => string = () => '',
  ) {
    this.definition = layout.dimension.definition;
    const columns = includedColumns(this.definition, options.include);
    this.included = columns.map((column) => valueColumns(this.definition)[column]!);
    this.search = NearestSearch.of(layout, columns, options.whole);
    this.probes = lookups.map((lookup, index) => this.probeOf(lookup, index));
  }

  answer({ found, cursor, led }: Findings): LookupAnswer {
    const { definition, options } = this;
    const show = options.whole && versionShower(definition);
    const results = found.map((nearest, index) => {
      const status = statusOf(nearest, definition.history);
      const version = answeringVersion(nearest, options.fallback ?? 'unknown');
      if (version === 'fail')
        throw lookupFailed(definition, this.probes[index]!, status, this.placeOf(index).slice(0, -1));
      const { unknown } = definition.surrogateKeys;
      const result: LookupResult = { status, surrogateKey: version?.surrogateKey ?? unknown };
      if (definition.columns.durableKey !== null) result.durableKey = version?.durableKey ?? unknown;
      if (led[index]) result.resolvedTo = showKey(definition, led[index].key);
      if (options.include !== undefined) result.attributes = this.attributesOf(version);
      if (show) result.version = version && show(version.version!);
      return result;
    });
    return { results, cursor };
  }

  private attributesOf(version: NearestVersion | null): JsonObject {
    return Object.fromEntries(
      this.included.map(({ name, attribute }, i) => [
        name,
        showValue(attribute, (version ? version.values[i] : attribute.unknownValue) ?? null),
      ]),
    );
  }

  private probeOf({ key: sentKey, at }: Lookup, index: number): KeyedProbe {
    const read = readersOf(this.layout);
    const key = read.key(sentKey);
    if (key instanceof ValueFault)
      throw this.refusal(index, 'key', key, "Send the key as the dimension's rows have it.");
    if (at !== this.last.at) this.last = { at, time: at == null ? undefined : read.time(at) };
    const { time } = this.last;
    if (time instanceof ValueFault) {
      const hint =
        'Give `at` as 2024-03-01 or 2024-03-01T12:30:00Z. In a URL, write the plus sign of an offset as %2B.';
      throw this.refusal(index, 'at', time, hint);
    }
    // An empty time is no time at all, unlike one that is left out.
    if (key === null || time === null) return { key: null, member: null, bound: null };
    const bound = time === undefined ? null : boundOf(time, this.definition.history);
    return { key, member: memberId(this.layout.dimension.salt, key), bound };
  }

  private refusal(index: number, field: string, { message }: ValueFault, hint: string): DimkeeperError {
    return invalidRequest(`${this.placeOf(index)}${field}: ${message}`, hint);
  }
}
