import type { ValueType } from '../model/definition.js';
import { invalidValue, ValueFault, type Spelling } from './cells.js';
import { plainNumber, spelledNumber, unpadded, withoutTrailingZeros } from './number-spellings.js';
import { LEADING_ZEROS } from './value-warnings.js';

/** `plain` says that the text is in JSON's notation. */
type NumberReader = (text: string, plain: boolean) => string | ValueFault;

/** Checks canonical digits against a type. `text` is what was sent. */
type Fit = (digits: string, text: string) => string | ValueFault;

/** Canonical but for padding, and not `1.234`, which may be a thousand and more. */
const CLEAN = /^(?:-?[1-9]\d{0,39}|0|-?[1-9]\d{0,39}\.(?:\d\d?|\d{4,40})|(?:0|-?[1-9]\d{3,39})\.\d{1,40})$/;
const ZERO_PADDED = /^[+-]?0\d/;

export function numberReader(type: ValueType, spelling: Spelling): NumberReader {
  const fit = type.type === 'float' ? fitFloat : type.type === 'decimal' ? decimalFit(type) : wholeFit(type);
  const isInteger = type.type === 'integer' || type.type === 'bigint';
  return (text, plain) => {
    if (CLEAN.test(text)) return fit(unpadded(text), text);
    const digits = plain ? plainNumber(text) : spelledNumber(text, spelling);
    const value = digits instanceof ValueFault ? digits : fit(digits, text);
    if (isInteger && typeof value === 'string' && ZERO_PADDED.test(text)) spelling.warn(LEADING_ZEROS);
    return value;
  };
}

function wholeFit({ type }: ValueType): Fit {
  const [limit, wider] = type === 'integer' ? [2n ** 31n, 'bigint'] : [2n ** 63n, 'decimal'];
  const { length } = String(limit);
  return (digits, text) => {
    if (digits.includes('.')) return invalidValue(text, 'is not a whole number. Round it, or use a decimal column.');
    if (digits.length < length) return digits;
    if (digits.length <= length + 1 && BigInt(digits) >= -limit && BigInt(digits) < limit) return digits;
    return invalidValue(text, `is outside the range of ${type}, ${-limit} to ${limit - 1n}. Use a ${wider} column.`);
  };
}

function decimalFit({ precision, scale = 0 }: ValueType): Fit {
  if (precision === undefined) return (digits) => digits;
  return (digits, text) => {
    const point = digits.indexOf('.');
    if (point >= 0 && digits.length - point - 1 > scale)
      return invalidValue(text, `has more than ${scale} decimals. Round it, or raise the column's scale.`);
    const first = digits.startsWith('-') ? 1 : 0;
    const wholeDigits = digits[first] === '0' ? 0 : (point < 0 ? digits.length : point) - first;
    if (wholeDigits <= precision - scale) return digits;
    return invalidValue(
      text,
      `has more than ${precision - scale} digits before the decimal mark. Raise the column's precision.`,
    );
  };
}

/** A double keeps any 15 digits. */
const SAFE_LENGTH = 15;

function fitFloat(digits: string, text: string): string | ValueFault {
  if (digits.length <= SAFE_LENGTH && !digits.includes('0.000000')) return digits;
  const double = Number(digits);
  if (double === 0 || !Number.isFinite(double))
    return invalidValue(text, 'is outside the range of float. Use a decimal column.');
  if (String(double) === digits || keepsDigits(double, significantDigits(digits))) return String(double);
  return invalidValue(
    text,
    `has digits that a float would lose: it holds ${double}. Round it, or use a decimal column.`,
  );
}

function significantDigits(number: string): string {
  return withoutTrailingZeros(number.replace(/e.*|\D/g, '').replace(/^0+/, ''));
}

/** Whether the double prints as these digits, as it does for `0.10000000000000001` and not for `9007199254740993`. */
function keepsDigits(double: number, digits: string): boolean {
  const printed = (length?: number) => significantDigits(double.toExponential(length));
  if (digits.length > 100) return false;
  // Programs differ in which way they round an exact half.
  return printed() === digits || printed(digits.length - 1) === digits || printed(100) === `${digits}5`;
}
