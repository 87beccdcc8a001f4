import { Injectable } from '@nestjs/common';
import { DataSource, MoreThan, Raw } from 'typeorm';
import { DIMENSION_NAME } from '../definition/shape/column-shapes.js';
import { readShape } from '../definition/shape/read-shape.js';
import { TableAccess } from '../definition/table-access.js';
import { DimkeeperError } from '../model/errors.js';
import {
  type CursorPage,
  decodeCursor,
  encodeCursor,
  mapPage,
  pageOf,
  type PageRequest,
  pageSize,
} from '../model/page.js';
import type { Reach } from '../model/reach.js';
import { definitionsOf } from '../persistence/catalogue/dimension-rows.js';
import { FactEntity } from '../persistence/catalogue/fact.entity.js';
import { Database } from '../persistence/database.js';
import { showTime } from '../time/time.js';
import { quoted } from '../values/cells.js';
import { checkFact, checkFactName, type Fact } from './check-fact.js';
import { dimensionsOf } from './fact-dimensions.js';
import { FactDto } from './fact-shape.js';
import { BehindCheck } from './syncing/behind.js';

export type NamedFact = Fact & { name: string };

/** With how its table stands, where it has one. */
export type ShownFact = NamedFact & { syncedAt?: string; behind?: boolean };

/** As GraphQL takes it, which calls `behind` only where that is selected. */
export type LazyFact = Omit<ShownFact, 'behind'> & { behind?: () => Promise<boolean> };

const named = ({ name, definition }: FactEntity): NamedFact => ({ name, ...(definition as Fact) });

function lazy(stored: FactEntity, check: BehindCheck): LazyFact {
  const [fact, { synced }] = [named(stored), stored];
  return {
    ...fact,
    ...(synced && { syncedAt: showTime(synced.at) }),
    ...(fact.table && { behind: () => check.isBehind(fact, synced?.ended) }),
  };
}

async function shown({ behind, ...fact }: LazyFact): Promise<ShownFact> {
  return behind ? { ...fact, behind: await behind() } : fact;
}

const looksUpOnlyReached = (definition: string) =>
  `NOT EXISTS (SELECT FROM json_array_elements(${definition} -> 'lookups') lookup WHERE lookup ->> 'dimension' !~ :reached)`;

/** The registered fact files. */
@Injectable()
export class FactsService {
  constructor(
    private readonly catalogue: DataSource,
    private readonly database: Database,
    private readonly access: TableAccess,
  ) {}

  async put(name: string, sent: unknown, reach: Reach): Promise<{ fact: NamedFact; created: boolean }> {
    checkFactName(name);
    const shaped = readShape(FactDto, sent);
    const dimensions = shaped.lookups.map(({ dimension }) => dimension);
    for (const [i, each] of dimensions.entries()) reach.require([each], `lookups[${i}].dimension, ${quoted(each)},`);
    if (shaped.table) await this.access.require(shaped.table, 'write', reach);
    const definition = checkFact(shaped, await definitionsOf(this.database, dimensions));
    const facts = this.catalogue.getRepository(FactEntity);
    const created = !(await this.find(name, reach));
    await facts.upsert({ name, definition }, ['name']);
    return { fact: { name, ...definition }, created };
  }

  /** A fact file is within reach where all of its dimensions are. */
  async find(name: string, reach: Reach): Promise<FactEntity | undefined> {
    const found = DIMENSION_NAME.test(name) && (await this.catalogue.manager.findOneBy(FactEntity, { name }));
    if (!found) return undefined;
    reach.require(dimensionsOf(named(found)), `A dimension of the fact file ${name}`);
    return found;
  }

  async get(name: string, reach: Reach): Promise<NamedFact> {
    return named(await this.require(name, reach));
  }

  async show(name: string, reach: Reach): Promise<ShownFact> {
    return shown(await this.showLazily(name, reach));
  }

  async showLazily(name: string, reach: Reach): Promise<LazyFact> {
    return lazy(await this.require(name, reach), new BehindCheck(this.database));
  }

  async list(request: PageRequest, reach: Reach): Promise<CursorPage<ShownFact>> {
    const page = await this.listLazily(request, reach);
    const items: ShownFact[] = [];
    for (const fact of page.items) items.push(await shown(fact));
    return { ...page, items };
  }

  async listLazily({ limit, after }: PageRequest, reach: Reach): Promise<CursorPage<LazyFact>> {
    const size = pageSize(limit);
    const [last] =
      after === undefined ? [''] : decodeCursor<[string]>('facts', after, ([part]) => DIMENSION_NAME.test(part ?? ''));
    const found = await this.catalogue.manager.find(FactEntity, {
      where: { name: MoreThan(last), definition: Raw(looksUpOnlyReached, { reached: reach.expression }) },
      order: { name: 'ASC' },
      take: size + 1,
    });
    const page = pageOf(found, size, ({ name }) => encodeCursor('facts', [name]));
    const check = new BehindCheck(this.database);
    return mapPage(page, (stored) => lazy(stored, check));
  }

  async remove(name: string, reach: Reach): Promise<void> {
    await this.get(name, reach);
    await this.catalogue.manager.delete(FactEntity, { name });
  }

  private async require(name: string, reach: Reach): Promise<FactEntity> {
    const found = await this.find(name, reach);
    if (found) return found;
    throw new DimkeeperError('not_found', {
      detail: `There is no fact file named ${quoted(name)}.`,
      hint: 'List them with GET /v1/facts, or register it with PUT /v1/facts/{name}.',
    });
  }
}
