// A message between threads loses its classes, so an `ExactNumber` travels as a boxed string, which nothing else is.
import { ExactNumber } from '../../values/json.js';

export const packNumbers = (value: unknown): unknown =>
  mapLeaves(value, (leaf) => (leaf instanceof ExactNumber ? Object(leaf.text) : leaf));

export const unpackNumbers = (value: unknown): unknown =>
  mapLeaves(value, (leaf) => (leaf instanceof String ? new ExactNumber(leaf.valueOf()) : leaf));

function mapLeaves(value: unknown, map: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, map));
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype)
    return map(value);
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapLeaves(item, map)]));
}
