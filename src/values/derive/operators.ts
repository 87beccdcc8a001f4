// The closed set of operators that `derive` has. docs/definitions.md describes each.
import type { Decimal } from 'decimal.js';
import { invalidValue } from '../cells.js';
import { asNumber, asText, compare, DeriveFault, Exact, isTrue, type Operand } from './operands.js';

/** Operands are computed on demand, so that a branch that is not taken cannot fail. */
type Lazy = () => Operand;

export interface Operator {
  least: number;
  most: number;
  apply: (operands: Lazy[]) => Operand;
}

/** Digits of a quotient that does not end. */
const QUOTIENT_DIGITS = 34;
const MAX_TEXT = 2 ** 24;

/** Null in any operand gives null. */
function strict(least: number, most: number, apply: (...operands: NonNullable<Operand>[]) => Operand): Operator {
  return {
    least,
    most,
    apply(lazy) {
      const operands = lazy.map((operand) => operand());
      return operands.every((operand) => operand !== null) ? apply(...operands) : null;
    },
  };
}

const numeric = (least: number, most: number, apply: (...numbers: Decimal[]) => Decimal) =>
  strict(least, most, (...operands) => apply(...operands.map(asNumber)));

const textual = (apply: (text: string) => Operand) => strict(1, 1, (text) => apply(asText(text)));

const ordering = (holds: (order: number) => boolean) =>
  strict(2, 3, (...all) => all.slice(1).every((operand, i) => holds(compare(all[i]!, operand))));

function equality(wanted: boolean): Operator {
  return { least: 2, most: 2, apply: ([a, b]) => areEqual(a!(), b!()) === wanted };
}

const areEqual = (a: Operand, b: Operand) => (a === null || b === null ? a === b : compare(a, b) === 0);

/** The first operand that passes, or else the last. */
function firstThat(passes: (operand: Operand) => boolean): Operator {
  return {
    least: 1,
    most: Infinity,
    apply(operands) {
      let operand: Operand = null;
      for (const next of operands) if (passes((operand = next()))) break;
      return operand;
    },
  };
}

function divisor(number: Decimal): Decimal {
  if (!number.isZero()) return number;
  throw new DeriveFault(invalidValue('0', 'is a divisor in `derive`. Correct it, or guard the division with "if".'));
}

function joined(parts: string[], separator = ''): string {
  if (parts.reduce((sum, { length }) => sum + length + separator.length, 0) <= MAX_TEXT) return parts.join(separator);
  throw new DeriveFault(invalidValue(parts[0] ?? '', `makes \`derive\` give over ${MAX_TEXT} characters. Shorten it.`));
}

function substring(text: string, start: number, length?: number): string {
  const characters = Array.from(text).slice(start);
  return characters.slice(0, length).join('');
}

const whole = (operand: NonNullable<Operand>) => asNumber(operand).trunc().clampedTo(-MAX_TEXT, MAX_TEXT).toNumber();

const conditional: Operator = {
  least: 2,
  most: Infinity,
  apply(operands) {
    let at = 0;
    for (; at + 1 < operands.length; at += 2) if (isTrue(operands[at]!())) return operands[at + 1]!();
    return operands[at]?.() ?? null;
  },
};

/** `in` with a list: the value, and then the list's items. */
export const AMONG: Operator = {
  least: 1,
  most: Infinity,
  apply([sought, ...items]) {
    const value = sought!();
    return items.some((item) => areEqual(value, item()));
  },
};

export const OPERATORS = new Map<string, Operator>(
  Object.entries({
    '+': numeric(1, Infinity, (...numbers) => Exact.sum(...numbers)),
    '-': numeric(1, 2, (a, b) => (b ? a.minus(b) : a.negated())),
    '*': numeric(1, Infinity, (...numbers) => numbers.reduce((a, b) => a.times(b))),
    '/': numeric(2, 2, (a, b) => a.dividedBy(divisor(b)).toSignificantDigits(QUOTIENT_DIGITS)),
    '%': numeric(2, 2, (a, b) => a.modulo(divisor(b))),
    min: numeric(1, Infinity, (...numbers) => Exact.min(...numbers)),
    max: numeric(1, Infinity, (...numbers) => Exact.max(...numbers)),
    abs: numeric(1, 1, (number) => number.abs()),
    round: numeric(1, 2, (number, places) => number.toDecimalPlaces(places?.trunc().clampedTo(0, 999).toNumber() ?? 0)),
    '==': equality(true),
    '===': equality(true),
    '!=': equality(false),
    '!==': equality(false),
    '<': ordering((order) => order < 0),
    '<=': ordering((order) => order <= 0),
    '>': ordering((order) => order > 0),
    '>=': ordering((order) => order >= 0),
    '!': { least: 1, most: 1, apply: ([operand]) => !isTrue(operand!()) },
    '!!': { least: 1, most: 1, apply: ([operand]) => isTrue(operand!()) },
    and: firstThat((operand) => !isTrue(operand)),
    or: firstThat(isTrue),
    '??': firstThat((operand) => operand !== null),
    if: conditional,
    in: strict(2, 2, (part, text) => asText(text).includes(asText(part))),
    cat: { least: 1, most: Infinity, apply: (parts) => joined(parts.map((part) => asText(part()))) },
    substr: strict(2, 3, (text, start, length) =>
      substring(asText(text), whole(start), length === undefined ? undefined : whole(length)),
    ),
    replace: strict(3, 3, (text, sought, other) =>
      asText(sought) === '' ? text : joined(asText(text).split(asText(sought)), asText(other)),
    ),
    upper: textual((text) => text.toUpperCase()),
    lower: textual((text) => text.toLowerCase()),
    trim: textual((text) => text.trim()),
    length: textual((text) => new Exact(Array.from(text).length)),
  } satisfies Record<string, Operator>),
);
