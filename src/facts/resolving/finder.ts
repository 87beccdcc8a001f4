import type { KeyedProbe } from '../../history/lookup-plan.js';
import { valueColumns } from '../../model/definition.js';
import { memberId } from '../../model/member-id.js';
import type { BusinessKey, Value } from '../../model/value.js';
import type { Sql } from '../../persistence/database.js';
import type { Layout } from '../../persistence/table/layout.js';
import { findNearest, type NearestVersion } from '../../persistence/table/nearest.js';
import {
  countVersions,
  DELETED,
  INFERRED,
  packedKey,
  packedVersions,
  type Packing,
} from '../../persistence/table/packed-versions.js';
import { pairAt, secondsOf } from '../../time/calendar.js';
import { YEAR_2000, type Bound } from '../../time/time.js';
import { storedValueReader } from '../../values/stored-value.js';
import type { IndexAccount } from './index-budget.js';
import { VersionIndex } from './version-index.js';

/** A null key finds nothing, and a null bound asks for the current version. */
export interface Question {
  key: BusinessKey | null;
  bound: Bound | null;
}

/** Below this many facts, asking the database for each is quick enough. */
const FEW_FACTS = 20_000;
/** Asking for one fact costs about as much as reading this many versions in bulk. */
const VERSIONS_PER_FACT = 5;
const NO_VALUES: readonly Value[] = [];

/** Finds the versions for one lookup of a fact file: in memory where that pays, and the rest in the database. */
export class Finder {
  private index: VersionIndex | undefined;
  private readonly readers: ((text: string) => Value)[];

  constructor(
    private readonly sql: Sql,
    private readonly layout: Layout,
    private readonly packing: Packing,
  ) {
    const all = valueColumns(layout.dimension.definition);
    this.readers = packing.columns.map((column) => storedValueReader(all[column]!.attribute));
  }

  async prepareFor(facts: number, account: IndexAccount): Promise<void> {
    if (facts < FEW_FACTS) return;
    const most = Math.ceil(facts * VERSIONS_PER_FACT);
    const versions = await countVersions(this.sql, this.layout, most);
    if (versions >= most) return;
    this.index = new VersionIndex();
    await this.index.fill(packedVersions(this.sql, this.layout, this.packing), versions, account);
  }

  async find(questions: readonly Question[]): Promise<(NearestVersion | null)[]> {
    const found = this.recall(questions);
    const open: number[] = [];
    for (let i = 0; i < questions.length; i++) if (!found[i] && questions[i]!.key) open.push(i);
    if (open.length === 0) return found;
    const probes = open.map((i) => this.probeOf(questions[i]!));
    const findings = await findNearest(this.sql, this.layout, probes, this.packing.columns);
    open.forEach((place, i) => (found[place] = findings.found[i] ?? null));
    return found;
  }

  probeOf({ key, bound }: Question): KeyedProbe {
    return { key, bound, member: key && memberId(this.layout.dimension.salt, key) };
  }

  release(): void {
    this.index?.release();
  }

  private recall(questions: readonly Question[]): (NearestVersion | null)[] {
    if (!this.index || questions.length === 0) return questions.map(() => null);
    const times = new Float64Array(questions.length);
    const keys = questions.map(({ key, bound }, i) => {
      times[i] = key ? (bound === null ? 0 : microsecondsOf(bound)) : NaN;
      return key ? packedKey(key) : '';
    });
    return this.index.find(keys, times).map((answer) => this.versionOf(answer));
  }

  private versionOf(answer: string): NearestVersion | null {
    if (!answer) return null;
    const marks = answer.charCodeAt(0) - 48;
    const extrasAt = this.packing.durableKey || this.readers.length > 0 ? answer.indexOf('[') : answer.length;
    const extras = extrasAt < answer.length ? (JSON.parse(answer.slice(extrasAt)) as Value[]) : undefined;
    const durableKey = this.packing.durableKey ? (extras!.shift() ?? null) : null;
    return {
      lies: 'covers',
      surrogateKey: answer.slice(1, extrasAt),
      durableKey,
      deleted: (marks & DELETED) !== 0,
      inferred: (marks & INFERRED) !== 0,
      values: extras?.map((text, i) => (text === null ? null : this.readers[i]!(text))) ?? NO_VALUES,
    };
  }
}

function microsecondsOf(bound: Bound): number {
  const fraction = bound.length > 10 ? pairAt(bound, 20) * 1e4 + pairAt(bound, 22) * 100 + pairAt(bound, 24) : 0;
  return (secondsOf(bound) - YEAR_2000) * 1e6 + fraction;
}
