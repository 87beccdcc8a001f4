import { parquetSchema, type SchemaElement } from 'hyparquet';
import type { SpooledBody } from '../../model/rows.js';
import { cellText, type Cell } from '../../values/cells.js';
import { readFooter } from '../parquet/open-parquet.js';
import type { Records } from '../records.js';
import { MOST_DIGITS, parquetType, type ParquetType, timestampType } from './parquet-types.js';
import { MEDIA_TYPES } from '../media-types.js';

const TEXT = parquetType({ type: 'text' });
const BIGINT_DIGITS = 18;

/** Types that give a file's own fields back unchanged: those that it declares, or else those that its values prove. */
export async function fieldTypes(records: Records, body: SpooledBody): Promise<ParquetType[]> {
  const names = await records.allNames();
  if (body.mediaType === MEDIA_TYPES.csv || body.mediaType === MEDIA_TYPES.tsv) return names.map(() => TEXT);
  const declared = body.mediaType === MEDIA_TYPES.parquet ? await declaredTypes(body) : [];
  const open = names.flatMap((_, position) => (declared[position] ? [] : position));
  const surveys = names.map(() => new Survey());
  if (open.length > 0) {
    for await (const chunk of records.chunks()) {
      for (const { cells } of chunk) for (const position of open) surveys[position]!.add(cells[position]);
    }
  }
  return surveys.map((survey, position) => declared[position] ?? survey.type());
}

async function declaredTypes(body: SpooledBody): Promise<(ParquetType | undefined)[]> {
  return parquetSchema(await readFooter(body)).children.map(({ element, children }) =>
    children.length > 0 || element.repetition_type === 'REPEATED'
      ? parquetType({ type: 'json' })
      : declaredType(element),
  );
}

function declaredType(element: SchemaElement): ParquetType | undefined {
  const { type, logical_type: logical, converted_type: converted } = element;
  if (logical?.type === 'TIMESTAMP') return timestampType(logical.unit, logical.isAdjustedToUTC);
  const meaning = logical?.type ?? converted;
  switch (meaning) {
    case 'DECIMAL': {
      const { precision, scale } = logical?.type === 'DECIMAL' ? logical : element;
      return parquetType({ type: 'decimal', precision, scale });
    }
    case 'TIMESTAMP_MILLIS':
      return timestampType('MILLIS', true);
    case 'TIMESTAMP_MICROS':
      return parquetType({ type: 'timestamp' });
    case 'DATE':
      return parquetType({ type: 'date' });
    case 'UUID':
      return parquetType({ type: 'uuid' });
    case 'JSON':
      return parquetType({ type: 'json' });
    case 'STRING':
    case 'UTF8':
      return TEXT;
  }
  if (type === 'BOOLEAN') return parquetType({ type: 'boolean' });
  const annotations = {
    type,
    logical_type: logical?.type === 'INTEGER' ? logical : undefined,
    converted_type: converted,
  };
  const isWhole = meaning === undefined || /^U?INT(EGER|_\d+)$/.test(meaning);
  if (type === 'FLOAT' || type === 'DOUBLE' || (type === 'INT32' && isWhole))
    return { element: annotations, encode: Number };
  return type === 'INT64' && isWhole ? { element: annotations, encode: BigInt } : undefined;
}

const TIME_KINDS = {
  date: /^\d{4}-\d\d-\d\d$/,
  timestamp: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?Z$/,
  local: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?$/,
};

type Kind = 'text' | 'boolean' | 'number' | 'json' | keyof typeof TIME_KINDS;

function kindOf(cell: NonNullable<Cell>): Kind {
  if (typeof cell !== 'object') return typeof cell === 'boolean' ? 'boolean' : 'text';
  if (cell.kind === 'number' || cell.kind === 'json') return cell.kind;
  const kinds = cell.kind === 'time' ? (Object.keys(TIME_KINDS) as (keyof typeof TIME_KINDS)[]) : [];
  return kinds.find((kind) => TIME_KINDS[kind].test(cell.text)) ?? 'text';
}

/** What all of one field's values have in common. Values of several kinds are text. */
class Survey {
  private kind: Kind | undefined;
  private wholeDigits = 0;
  private scale = 0;
  private allDoubles = true;

  add(cell: Cell | undefined): void {
    if (cell == null || this.kind === 'text') return;
    const kind = kindOf(cell);
    this.kind = (this.kind ?? kind) === kind ? kind : 'text';
    if (kind !== 'number') return;
    const text = cellText(cell);
    const [, whole, fraction = ''] = /^-?(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
    this.wholeDigits = Math.max(this.wholeDigits, whole?.length ?? Infinity);
    this.scale = Math.max(this.scale, fraction.length);
    this.allDoubles &&= String(Number(text)) === text;
  }

  type(): ParquetType {
    const { kind = 'text', wholeDigits, scale } = this;
    if (kind === 'local') return timestampType('MICROS', false);
    if (kind !== 'number') return parquetType({ type: kind });
    if (scale === 0 && wholeDigits <= BIGINT_DIGITS) return parquetType({ type: 'bigint' });
    if (wholeDigits + scale <= MOST_DIGITS) return parquetType({ type: 'decimal', precision: MOST_DIGITS, scale });
    return this.allDoubles ? parquetType({ type: 'float' }) : TEXT;
  }
}
