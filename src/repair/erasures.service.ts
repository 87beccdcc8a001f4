import { Injectable } from '@nestjs/common';
import { listNames } from '../files/refusals.js';
import type { Definition } from '../model/definition.js';
import { DimkeeperError, invalidRequest, type Warning } from '../model/errors.js';
import { memberId } from '../model/member-id.js';
import {
  areIds,
  type CursorPage,
  decodeCursor,
  encodeCursor,
  pageOf,
  type PageRequest,
  pageSize,
} from '../model/page.js';
import type { Reach } from '../model/reach.js';
import { saveState, whileDefined } from '../persistence/catalogue/dimension-rows.js';
import {
  deleteErasure,
  type ErasureRecord,
  findErasures,
  insertErasure,
} from '../persistence/catalogue/erasure-rows.js';
import { Database, type Sql } from '../persistence/database.js';
import { readMembers } from '../persistence/log/read-members.js';
import { blankErasedKeys } from '../persistence/merges/links.js';
import { linkedMembers } from '../persistence/merges/routes.js';
import { Shares } from '../persistence/shares.js';
import { Layout } from '../persistence/table/layout.js';
import { createIndexes } from '../persistence/table/upkeep.js';
import { historiesOf } from '../persistence/table/versions.js';
import { showTime } from '../time/time.js';
import { quoted } from '../values/cells.js';
import type { JsonObject } from '../values/json.js';
import { showKey } from '../values/show-value.js';
import { Writing } from '../writing/writing.service.js';
import { enforceErasures, eraseMember } from './erase-member.js';
import { referencesToErased } from './erased-references.js';
import { keyNamed } from './key-named.js';

export interface ErasureRequest {
  key: unknown;
  eraseKey?: boolean | undefined;
  /** All of them, unless this is given. */
  attributes?: readonly string[] | undefined;
}

export interface ShownErasure {
  /** Null for a dry run. */
  id: string | null;
  /** As the table has it: null parts where the key is erased, and null where the table has no such member. */
  key: JsonObject | null;
  eraseKey: boolean;
  attributes: readonly string[];
  /** How many rows the member had. */
  versions: number;
  erasedBy: string | null;
  erasedAt: string;
  /** Only the request that erases knows the key, so later answers have none. */
  warnings: Warning[];
}

const STILL_LINKED: Warning = {
  code: 'linked_members',
  message:
    'Merges join the member with others, which keep their values. To erase those too, find them with history?linked=true.',
};

@Injectable()
export class ErasuresService {
  constructor(
    private readonly database: Database,
    private readonly writing: Writing,
    private readonly shares: Shares,
  ) {}

  /** A member that is not there yet may be erased too, so that a load cannot bring it. */
  erase(
    name: string,
    request: ErasureRequest,
    erasedBy: string | null,
    reach: Reach,
    dryRun?: boolean,
  ): Promise<ShownErasure> {
    return this.writing.run(name, { dryRun }, async (workspace) => {
      const { transaction, dimension, layout } = workspace;
      const key = keyNamed(dimension, request.key);
      const member = memberId(dimension.salt, key);
      const erased = { attributes: checkAttributes(dimension.definition, request), key: request.eraseKey ?? false };
      const record = (await readMembers(transaction, layout, [member]))[0]!;
      const edit = await eraseMember(workspace, record, erased);
      const erasure = { ...erased, member, versions: record.versions.length, erasedBy };
      const stored = await insertErasure(transaction, dimension, erasure);
      await enforceErasures(workspace, member);
      const warnings = erased.key || record.erased?.key ? await referencesToErased(workspace, key, reach) : [];
      await blankErasedKeys(transaction, layout, [member]);
      if ((await linkedMembers(transaction, layout, member)).length > 1) warnings.push(STILL_LINKED);
      // Loads take it that nothing is stored in a dimension without `hasMembers`.
      if (!dimension.hasMembers) await createIndexes(transaction, layout);
      await saveState(transaction, { ...dimension, hasMembers: true }, edit);
      const [shown] = await show(transaction, layout, [stored]);
      return { ...shown!, id: dryRun ? null : stored.id, warnings };
    });
  }

  async list(name: string, { limit, after }: PageRequest): Promise<CursorPage<ShownErasure>> {
    const size = pageSize(limit);
    const [last = null] = after === undefined ? [] : decodeCursor('erasures', after, areIds(1));
    return this.reading(name, async (layout) => {
      const found = await findErasures(this.database, layout.dimension, { after: last, limit: size + 1 });
      return pageOf(await show(this.database, layout, found), size, ({ id }) => encodeCursor('erasures', [id]));
    });
  }

  async get(name: string, id: string): Promise<ShownErasure> {
    return this.reading(
      name,
      async (layout) => (await show(this.database, layout, [await erasureNamed(this.database, layout, id)]))[0]!,
    );
  }

  private reading<T>(name: string, work: (layout: Layout) => Promise<T>): Promise<T> {
    return this.shares.short(name, () => whileDefined(this.database, name, (dimension) => work(new Layout(dimension))));
  }

  /** Later rows may give the member values again. What was erased stays erased. */
  lift(name: string, id: string): Promise<void> {
    return this.writing.run(name, {}, async (workspace) => {
      const { member } = await erasureNamed(workspace.transaction, workspace.layout, id);
      await deleteErasure(workspace.transaction, id);
      await enforceErasures(workspace, member);
    });
  }
}

function checkAttributes(definition: Definition, { attributes, eraseKey }: ErasureRequest): string[] | null {
  if (attributes === undefined) return null;
  if (attributes.length === 0 && !eraseKey)
    throw invalidRequest('`attributes` is empty.', 'Leave it out to erase them all.');
  // A previous-value or current-value column stands for its attribute, since all three hold the same values.
  const owners = attributes.map((name) => {
    const owner = definition.attributes.find((each) =>
      [each.name, each.previousColumn, each.currentColumn].includes(name),
    );
    if (owner) return owner.name;
    const known = listNames(definition.attributes.map((each) => each.name));
    throw invalidRequest(
      `\`attributes\` names ${quoted(name)}, which is not an attribute.`,
      `Use any of ${known}. For the key, set eraseKey.`,
    );
  });
  return [...new Set(owners)];
}

async function erasureNamed(sql: Sql, { dimension }: Layout, id: string): Promise<ErasureRecord> {
  const [found] = areIds(1)([id]) ? await findErasures(sql, dimension, { id }) : [];
  if (found) return found;
  throw new DimkeeperError('not_found', {
    detail: `${dimension.name} has no erasure ${quoted(id)}.`,
    hint: `List them with GET /v1/dimensions/${dimension.name}/erasures.`,
  });
}

async function show(sql: Sql, layout: Layout, erasures: ErasureRecord[]): Promise<ShownErasure[]> {
  const { definition } = layout.dimension;
  const members = [...new Set(erasures.map(({ member }) => member))];
  const histories = await historiesOf(sql, layout, members, { retired: true, after: null, limit: 1 });
  return erasures.map(({ id, member, key, attributes, versions, erasedBy, erasedAt }) => {
    const [version] = histories.get(member)!;
    return {
      id,
      key: version ? showKey(definition, version.key) : null,
      eraseKey: key,
      attributes: attributes ?? definition.attributes.map(({ name }) => name),
      versions,
      erasedBy,
      erasedAt: showTime(erasedAt),
      warnings: [],
    };
  });
}
