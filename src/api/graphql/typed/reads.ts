import DataLoader from 'dataloader';
import type { Lookup } from '../../../history/lookup-plan.js';
import type { LookupsService } from '../../../history/lookups.service.js';
import type { ShownVersion } from '../../../history/show-version.js';
import type { VersionQuery, VersionsService } from '../../../history/versions.service.js';
import type { Dimension } from '../../../model/definition.js';
import { asksForPast, type Known } from '../../../model/known.js';
import { type CursorPage, mapPage, type PageRequest } from '../../../model/page.js';
import { addMicroseconds, type Instant } from '../../../time/time.js';
import { ValueFault } from '../../../values/cells.js';
import { keyReader, readTimeParameter } from '../../../values/request-values.js';

/** A version, the instant at which it was read, where one was asked for, and the state that it is of. */
export type Node = ShownVersion & { instant?: Instant | undefined; known: Known };

const MOST_AT_ONCE = { maxBatchSize: 50_000, cache: false };

/** One request's typed reads. Those of one level of the query are made together, in one statement. */
export class Reads {
  private readonly finders = new Map<string, DataLoader<Lookup, ShownVersion | null>>();
  private readonly historians = new Map<string, DataLoader<unknown[], CursorPage<ShownVersion>>>();
  private readonly instants = new Map<string, Promise<Instant>>();
  private readonly keyReaders = new Map<Dimension, ReturnType<typeof keyReader>>();

  constructor(
    private readonly lookups: LookupsService,
    private readonly versions: VersionsService,
  ) {}

  async list(dimension: Dimension, query: VersionQuery & PageRequest, known: Known): Promise<CursorPage<Node>> {
    const instant = await this.instantOf(dimension, query.at, known);
    return mapPage(await this.versions.list(dimension.name, query), (version) => ({ ...version, instant, known }));
  }

  /** In the past, `at` is read in the zone of then. */
  async instantOf(dimension: Dimension, at: string | null | undefined, known: Known): Promise<Instant | undefined> {
    if (at == null || !asksForPast(known)) return instantOf(dimension, at);
    const asked = JSON.stringify([dimension.name, at, known]);
    if (!this.instants.has(asked)) this.instants.set(asked, this.versions.instantAsKnown(dimension.name, at, known));
    return this.instants.get(asked);
  }

  async versionAt(
    { name }: Dimension,
    key: unknown[],
    instant: Instant | undefined,
    known: Known,
  ): Promise<Node | null> {
    const find = async (lookups: readonly Lookup[]) =>
      (await this.lookups.many(name, lookups, { whole: true, ...known })).results.map(({ version }) => version ?? null);
    const state = JSON.stringify([name, known]);
    if (!this.finders.has(state)) this.finders.set(state, new DataLoader(find, MOST_AT_ONCE));
    const version = await this.finders.get(state)!.load({ key, at: instant });
    return version && { ...version, instant, known };
  }

  /** The version that an attribute's value names. A value that is no key of that dimension names none. */
  follow(target: Dimension, value: unknown, instant: Instant | undefined, known: Known): Promise<Node | null> | null {
    if (!this.keyReaders.has(target)) this.keyReaders.set(target, keyReader(target.definition));
    const key = this.keyReaders.get(target)!([value]);
    return key === null || key instanceof ValueFault ? null : this.versionAt(target, [value], instant, known);
  }

  async history(
    { name }: Dimension,
    key: unknown[],
    page: PageRequest & { linked: boolean; retired: boolean },
    known: Known,
  ): Promise<CursorPage<Node>> {
    const window = JSON.stringify([name, page, known]);
    const read = (keys: readonly unknown[][]) => this.versions.histories(name, keys, { ...page, ...known });
    if (!this.historians.has(window)) this.historians.set(window, new DataLoader(read, MOST_AT_ONCE));
    return mapPage(await this.historians.get(window)!.load(key), (version) => ({ ...version, known }));
  }
}

function instantOf({ definition }: Dimension, at: string | null | undefined): Instant | undefined {
  return at == null ? undefined : readTimeParameter(definition, 'at', at);
}

/** When a version's references are followed: at the time asked for, else at its last moment, which may be now. */
export function referenceInstant(dimension: Dimension, { instant, validTo }: Node): Instant | undefined {
  return instant ?? (validTo === null ? undefined : addMicroseconds(instantOf(dimension, validTo)!, -1));
}
