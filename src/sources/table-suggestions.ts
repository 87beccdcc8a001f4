import { Injectable } from '@nestjs/common';
import { Limits } from '../config/limits.js';
import { KEY_ROWS, suggestDefinition, type Suggestion } from '../definition/suggesting/suggest.js';
import type { ColumnType, ValueType } from '../model/definition.js';
import { Reach } from '../model/reach.js';
import type { TablePlace } from '../model/table-place.js';
import type { OpenTable, SourceColumn } from './open-table.js';
import { Sources } from './sources.service.js';
import { tableLines } from './table-lines.js';

const TYPES: Record<string, ColumnType> = {
  int2: 'integer',
  int4: 'integer',
  int8: 'bigint',
  numeric: 'decimal',
  float4: 'float',
  float8: 'float',
  bool: 'boolean',
  date: 'date',
  timestamp: 'timestamp',
  timestamptz: 'timestamp',
  uuid: 'uuid',
  json: 'json',
  jsonb: 'json',
};

function valueTypeOf({ type, declaredType }: SourceColumn): ValueType {
  const [, precision, scale] = (type === 'numeric' && /\((\d+),(\d+)\)/.exec(declaredType)?.map(Number)) || [];
  const hasDigits = precision !== undefined && scale !== undefined && scale <= precision;
  return { type: Object.hasOwn(TYPES, type) ? TYPES[type]! : 'text', ...(hasDigits && { precision, scale }) };
}

@Injectable()
export class TableSuggestions {
  constructor(
    private readonly sources: Sources,
    private readonly limits: Limits,
  ) {}

  /** The types are the table's, and so is the key, unless `key` names one. Its first rows show whether that repeats. */
  suggest(place: TablePlace, key: string[], reach: Reach): Promise<Suggestion> {
    const { limits } = this;
    let types: ValueType[] = [];
    async function* sample(table: OpenTable) {
      types = table.columns.map(valueTypeOf);
      if (key.length === 0) key = await table.primaryKey();
      yield* tableLines(table, { columns: table.columns, limit: Math.min(KEY_ROWS, limits.rows) }, limits);
    }
    return this.sources.spooled(place, reach, sample, async (body) => {
      const { definition, ...rest } = await suggestDefinition(body, key, {}, limits, types);
      return { definition: { ...definition, source: { table: place } }, ...rest };
    });
  }
}
