import type { SchemaElement } from 'hyparquet-writer';
import type { ValueType } from '../../model/definition.js';
import { DAY_SECONDS } from '../../time/calendar.js';

/** How a column is stored. */
export interface ParquetType {
  element: Omit<SchemaElement, 'name'>;
  /** From a cell's text, as the API shows it. Undefined where the type cannot hold it. */
  encode: (text: string) => string | number | bigint | boolean | undefined;
}

type TimeUnit = 'MILLIS' | 'MICROS' | 'NANOS';

/** Readers refuse a longer decimal, or round it to a double. */
export const MOST_DIGITS = 38;
const UNIT_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const PLAIN_NUMBER = /^(-?\d+)(?:\.(\d+))?$/;
const TIME = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?Z?$/;

const same = (text: string) => text;

const TYPES = {
  text: { element: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } }, encode: same },
  json: { element: { type: 'BYTE_ARRAY', converted_type: 'JSON', logical_type: { type: 'JSON' } }, encode: same },
  uuid: { element: { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, logical_type: { type: 'UUID' } }, encode: same },
  integer: { element: { type: 'INT32' }, encode: Number },
  bigint: { element: { type: 'INT64' }, encode: BigInt },
  float: { element: { type: 'DOUBLE' }, encode: Number },
  boolean: { element: { type: 'BOOLEAN' }, encode: (text) => text === 'true' },
  date: {
    element: { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } },
    encode: (text) => (/^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) / (DAY_SECONDS * 1000) : undefined),
  },
  timestamp: timestampType('MICROS', true),
} satisfies Record<string, ParquetType>;

/** A decimal that may have more digits than readers take is text, which loses none. */
export function parquetType({ type, precision, scale = 0 }: ValueType): ParquetType {
  if (type !== 'decimal') return TYPES[type];
  return precision === undefined || precision > MOST_DIGITS ? TYPES.text : decimalType(precision, scale);
}

function decimalType(precision: number, scale: number): ParquetType {
  const storage: ParquetType['element'] =
    precision > 18 ? { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 } : { type: precision > 9 ? 'INT64' : 'INT32' };
  return {
    element: {
      ...storage,
      converted_type: 'DECIMAL',
      precision,
      scale,
      logical_type: { type: 'DECIMAL', precision, scale },
    },
    encode(text) {
      const [, whole, fraction = ''] = PLAIN_NUMBER.exec(text) ?? [];
      return whole === undefined || fraction.length > scale ? undefined : BigInt(whole + fraction.padEnd(scale, '0'));
    },
  };
}

export function timestampType(unit: TimeUnit, isAdjustedToUTC: boolean): ParquetType {
  const digits = UNIT_DIGITS[unit];
  const perSecond = 10n ** BigInt(digits);
  return {
    element: {
      type: 'INT64',
      logical_type: { type: 'TIMESTAMP', unit, isAdjustedToUTC },
      ...(isAdjustedToUTC && unit !== 'NANOS' && { converted_type: `TIMESTAMP_${unit}` as const }),
    },
    encode(text) {
      const [, seconds, fraction = ''] = TIME.exec(text) ?? [];
      if (seconds === undefined || fraction.length > digits) return undefined;
      return BigInt(Date.parse(`${seconds}Z`) / 1000) * perSecond + BigInt(fraction.padEnd(digits, '0'));
    },
  };
}
