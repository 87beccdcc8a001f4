import type { ColumnType } from '../../model/definition.js';

const NUMBERS: ColumnType[] = ['integer', 'bigint', 'decimal'];

/** A name's last word says what it holds: `phone_2` is a code, and `phone_calls` is not. */
const CODE_NAME =
  /(?:(?:^|_)(?:id|key|no|nr|num|number|ref|account|zip|postal|plz|cep|tel|mobile|cell|fax|ssn|pin|sku|ean|upc|gtin|isbn|iban|cik|fips|naics|sic)|code|phone)(?:_?\d+|_home|_work)?$/;
const MONEY_NAME =
  /(?:price|(?:^|_)(?:cost|amount|amt|fee|rate|total|balance|salary|wage|pay|revenue|discount|tax|msrp|credit_limit))s?(?:_|\d|$)/;
const COUNT_NAME = /(?:^|_)(?:count|qty|quantity|year|days|rank|level|tier)$/;

/** The type for a column whose values so far fit `fitting`, such that later files fit too. `name` is in snake case. */
export function columnType(name: string, fitting: ColumnType, isKey: boolean): ColumnType {
  if (!NUMBERS.includes(fitting)) return fitting;
  // The next file may have `007`, `A12` or `9.99`.
  if (isKey || CODE_NAME.test(name)) return 'text';
  return MONEY_NAME.test(name) && !COUNT_NAME.test(name) ? 'decimal' : fitting;
}
