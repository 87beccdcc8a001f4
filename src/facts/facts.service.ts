import { Injectable } from '@nestjs/common';
import { DataSource, MoreThan } from 'typeorm';
import { DIMENSION_NAME } from '../definition/shape/column-shapes.js';
import { readShape } from '../definition/shape/read-shape.js';
import { DimkeeperError } from '../model/errors.js';
import { decodeCursor, encodeCursor, pageOf, pageSize, type CursorPage, type PageRequest } from '../model/page.js';
import { definitionsOf } from '../persistence/catalogue/dimension-rows.js';
import { FactEntity } from '../persistence/catalogue/fact.entity.js';
import { Database } from '../persistence/database.js';
import { quoted } from '../values/cells.js';
import { checkFact, checkFactName, type Fact } from './check-fact.js';
import { FactDto } from './fact-shape.js';

export type NamedFact = Fact & { name: string };

const shown = ({ name, definition }: FactEntity): NamedFact => ({ name, ...(definition as Fact) });

/** The registered fact files. */
@Injectable()
export class FactsService {
  constructor(
    private readonly catalogue: DataSource,
    private readonly database: Database,
  ) {}

  async put(name: string, sent: unknown): Promise<{ fact: NamedFact; created: boolean }> {
    checkFactName(name);
    const shaped = readShape(FactDto, sent);
    const dimensions = shaped.lookups.map(({ dimension }) => dimension);
    const definition = checkFact(shaped, await definitionsOf(this.database, dimensions));
    const facts = this.catalogue.getRepository(FactEntity);
    const created = !(await facts.existsBy({ name }));
    await facts.upsert({ name, definition }, ['name']);
    return { fact: { name, ...definition }, created };
  }

  async get(name: string): Promise<NamedFact> {
    const found = DIMENSION_NAME.test(name) && (await this.catalogue.manager.findOneBy(FactEntity, { name }));
    if (found) return shown(found);
    throw new DimkeeperError('not_found', {
      detail: `There is no fact file named ${quoted(name)}.`,
      hint: 'List them with GET /v1/facts, or register it with PUT /v1/facts/{name}.',
    });
  }

  async list({ limit, after }: PageRequest): Promise<CursorPage<NamedFact>> {
    const size = pageSize(limit);
    const [last] =
      after === undefined ? [''] : decodeCursor<[string]>('facts', after, ([part]) => DIMENSION_NAME.test(part ?? ''));
    const found = await this.catalogue.manager.find(FactEntity, {
      where: { name: MoreThan(last) },
      order: { name: 'ASC' },
      take: size + 1,
    });
    return pageOf(found.map(shown), size, ({ name }) => encodeCursor('facts', [name]));
  }

  async remove(name: string): Promise<void> {
    await this.get(name);
    await this.catalogue.manager.delete(FactEntity, { name });
  }
}
