// MongoDB's extended JSON, in its strict, relaxed and canonical modes.
import { isJsonObject, jsonNumber, type Json, type JsonObject } from '../../values/json.js';

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const UUID_SUBTYPE = /^0?4$/;

const number = (text: Json) => (typeof text === 'string' && NUMBER.test(text) ? jsonNumber(text) : text);

function date(value: Json): Json {
  const millis = plainValue(value);
  return (typeof millis === 'number' && new Date(millis).toJSON()) || millis;
}

function binary(value: Json, { $type }: JsonObject): Json {
  const { base64 = null, subType } = isJsonObject(value) ? value : { base64: value, subType: $type };
  if (typeof base64 !== 'string' || typeof subType !== 'string' || !UUID_SUBTYPE.test(subType)) return base64;
  return Buffer.from(base64, 'base64')
    .toString('hex')
    .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

const WRAPPERS = new Map<string | undefined, (value: Json, wrapper: JsonObject) => Json>([
  ['$oid', (id) => id],
  ['$uuid', (id) => id],
  ['$numberInt', number],
  ['$numberLong', number],
  ['$numberDouble', number],
  ['$numberDecimal', number],
  ['$date', date],
  ['$binary', binary],
]);

/** Ids, numbers, times and bytes lose their wrappers, at any depth. Other types keep theirs. */
export function plainValue(value: Json): Json {
  if (Array.isArray(value)) return value.map(plainValue);
  if (!isJsonObject(value)) return value;
  const [name, ...others] = Object.keys(value).filter((each) => each !== '$type');
  const unwrap = others.length === 0 && WRAPPERS.get(name);
  if (unwrap) return unwrap(value[name!]!, value);
  return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, plainValue(inner)]));
}
