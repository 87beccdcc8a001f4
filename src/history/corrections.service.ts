import { Injectable } from '@nestjs/common';
import type { Definition } from '../model/definition.js';
import type { BatchId, Correction } from '../model/log.js';
import {
  decodeCursor,
  encodeCursor,
  mapPage,
  pageOf,
  pageSize,
  type CursorPage,
  type CursorParts,
  type PageRequest,
  type Slice,
} from '../model/page.js';
import { FOR_GOOD } from '../model/rows.js';
import type { BusinessKey } from '../model/value.js';
import type { MemberId } from '../model/version.js';
import type { Sql } from '../persistence/database.js';
import { findCorrected, type CorrectedMember } from '../persistence/log/corrected.js';
import { readMembers } from '../persistence/log/read-members.js';
import type { Layout } from '../persistence/table/layout.js';
import { correctionsOf } from '../processing/corrections.js';
import { boundOf, showTime, type Instant } from '../time/time.js';
import type { JsonObject } from '../values/json.js';
import { showKey, showValue } from '../values/show-value.js';
import { Layouts } from './layouts.js';
import { LookupPlan } from './lookup-plan.js';

/** A correction as the API shows it. */
export interface ShownCorrection {
  batch: string;
  key: JsonObject;
  from: string;
  /** Null without an end, and `infinity` for good. */
  to: string | null;
  values: JsonObject;
  memberExists: boolean | null;
}

/** A correction's place in the list: its batch, its member, and its number among those that share both. */
type Place = [...CorrectedMember, number];

interface Listed {
  place: Place;
  shown: ShownCorrection;
}

const LIST = 'corrections';
const MEMBERS_AT_ONCE = 500;

@Injectable()
export class CorrectionsService {
  constructor(private readonly layouts: Layouts) {}

  /** Those that stand, oldest batch first. With a `key`, only that member's. */
  list(name: string, key: unknown, { limit, after }: PageRequest): Promise<CursorPage<ShownCorrection>> {
    const size = pageSize(limit);
    const place = after === undefined ? null : readPlace(after);
    return this.layouts.scan(name, async (sql, layout) => {
      const slice = { after: place, limit: size + 1 };
      const found = await (key === undefined ? ofAll(sql, layout, slice) : ofOne(sql, layout, key, place));
      const page = pageOf(found, size, (each) => encodeCursor(LIST, each.place.map(String)));
      return mapPage(page, ({ shown }) => shown);
    });
  }
}

function readPlace(cursor: string): Place {
  const fits = (parts: CursorParts) => parts.length === 3 && /^\d{1,15} [\da-f]{32} \d{1,9}$/.test(parts.join(' '));
  const [batch, member, number] = decodeCursor<[string, string, string]>(LIST, cursor, fits);
  return [Number(batch), member, Number(number)];
}

function comparePlaces(a: Place, b: Place): number {
  return a[0] - b[0] || (a[1] === b[1] ? a[2] - b[2] : a[1] < b[1] ? -1 : 1);
}

async function ofOne(sql: Sql, layout: Layout, key: unknown, after: Place | null): Promise<Listed[]> {
  const members = new LookupPlan(layout, [{ key }], {}).probes.flatMap(({ member }) => member ?? []);
  const all = await listedOf(sql, layout, members);
  return all.filter(({ place }) => !after || comparePlaces(place, after) > 0);
}

async function ofAll(sql: Sql, layout: Layout, { after, limit }: Slice<Place>): Promise<Listed[]> {
  const start: CorrectedMember | null = after && [after[0], after[1]];
  // The page before may have ended amid one member's corrections.
  const pairs = [...(start ? [start] : []), ...(await findCorrected(sql, layout, { after: start, limit }))];
  const found: Listed[] = [];
  for (let at = 0; at < pairs.length && found.length < limit; at += MEMBERS_AT_ONCE) {
    const some = pairs.slice(at, at + MEMBERS_AT_ONCE);
    const wanted = new Set(some.map((pair) => pair.join()));
    for (const each of await listedOf(sql, layout, [...new Set(some.map(([, member]) => member))])) {
      const [batch, member] = each.place;
      if (wanted.has([batch, member].join()) && (!after || comparePlaces(each.place, after) > 0)) found.push(each);
    }
  }
  return found;
}

async function listedOf(sql: Sql, layout: Layout, members: MemberId[]): Promise<Listed[]> {
  const { definition } = layout.dimension;
  const listed = (await readMembers(sql, layout, members)).flatMap((record) => {
    const counts = new Map<BatchId, number>();
    return correctionsOf(record).map((correction): Listed => {
      const number = counts.get(correction.batch) ?? 0;
      counts.set(correction.batch, number + 1);
      return {
        place: [correction.batch, record.member, number],
        shown: show(definition, record.key ?? [], correction),
      };
    });
  });
  return listed.sort((a, b) => comparePlaces(a.place, b.place));
}

function show(
  definition: Definition,
  key: BusinessKey,
  { batch, from, until, values, exists }: Correction,
): ShownCorrection {
  const bound = (time: Instant) => showTime(boundOf(time, definition.history));
  const given = definition.attributes.flatMap((attribute, i) => {
    const value = values[i];
    return value === undefined ? [] : [[attribute.name, showValue(attribute, value)] as const];
  });
  return {
    batch: String(batch),
    key: showKey(definition, key),
    from: bound(from),
    to: until === FOR_GOOD ? 'infinity' : until && bound(until),
    values: Object.fromEntries(given),
    memberExists: exists,
  };
}
