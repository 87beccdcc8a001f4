import type { DecimalMark } from '../model/definition.js';
import { invalidValue, quoted, ValueFault, type Cell, type Spelling } from './cells.js';
import { withoutFormula } from './export-habits.js';

/** Enough for every double. A larger one would let a few bytes of input fill the memory with zeros. */
const MAX_EXPONENT = 400;
// The limits of PostgreSQL's `numeric`.
const MAX_WHOLE_DIGITS = 131_072;
const MAX_FRACTION_DIGITS = 16_383;

const UNGROUPED = /^([+−-]?)(?=[.,]?\d)(\d*)(?:([.,])(\d*))?(?:[eE]([+-]?\d+))?$/;
/** In threes, or in twos and a last three as in India. */
const GROUPED =
  /^([+−-]?)([1-9]\d{0,2}(?=([.,'’ \u00a0\u2009\u202f]))(?:\3\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:([.,])(\d*))?$/;
/** Its one mark may be either kind. */
const TWO_WAYS = /^[+−-]?[1-9]\d{0,2}([.,])\d{3}$/;

/** Any sign but that of cents, which would change the amount. */
const CURRENCY = String.raw`(?!¢)\p{Sc}`;
const AMOUNT = String.raw`([\d.,](?:[\d.,'’\s]{0,80}\d)?)`;
/** How accounts write an amount, and the sign that each way gives it. */
const ACCOUNTING_FORMS = (
  [
    ['', String.raw`\+?¤#|#¤`],
    ['-', String.raw`[−-]¤#|¤[−-]#|[−-]#¤|¤#[−-]|#[−-]¤|#¤[−-]|#\s?[−-]`],
    ['-', String.raw`\(\s*#\s*\)|\(¤#\)|¤\(#\)|\(#¤\)|\(#\)¤`],
  ] as const
).map(([sign, forms]) => {
  const pattern = forms.replaceAll('¤', String.raw`\s{0,20}${CURRENCY}\s{0,20}`).replaceAll('#', AMOUNT);
  return { sign, form: new RegExp(`^(?:${pattern})$`, 'u') };
});
const HAS_CURRENCY = new RegExp(CURRENCY, 'u');
/** A spreadsheet's accounting format shows zero as `$ -`. */
const NO_MONEY = new RegExp(String.raw`^(?:${CURRENCY}\s*-|-\s*${CURRENCY})$`, 'u');
const ORDINARY = /^[+−-]?[\d.,].*\d$|^\d$/;

/** `($1,234.50)` as `-1,234.50`. Any other text stays as it is. */
function withoutAccounting(text: string): string {
  if (ORDINARY.test(text)) return text;
  for (const { sign, form } of ACCOUNTING_FORMS) {
    const amount = form.exec(text)?.slice(1).find(Boolean);
    if (amount) return sign + amount;
  }
  return NO_MONEY.test(text) ? '0' : text;
}

interface NumberParts {
  sign: string;
  whole: string;
  fraction: string;
  exponent: number;
  /** The decimal mark that it has, or that its grouping leaves. */
  mark: DecimalMark | undefined;
}

function ungrouped(text: string): NumberParts | undefined {
  const match = UNGROUPED.exec(text);
  if (!match) return undefined;
  const [, sign = '', whole = '', mark, fraction = '', exponent = 0] = match;
  return { sign, whole, fraction, exponent: Number(exponent), mark: mark as DecimalMark | undefined };
}

function grouped(text: string): NumberParts | undefined {
  const match = text.length > MAX_WHOLE_DIGITS ? null : GROUPED.exec(text);
  if (!match) return undefined;
  const [, sign = '', groups = '', separator = ',', mark, fraction = ''] = match;
  if (mark === separator) return undefined;
  const left = separator === ',' ? '.' : separator === '.' ? ',' : undefined;
  const whole = groups.replaceAll(separator, '');
  return { sign, whole, fraction, exponent: 0, mark: (mark as DecimalMark | undefined) ?? left };
}

/** The decimal mark that a cell proves its field to have, if any: `1,5` and `1.234,50` do, and `1,234` does not. */
export function provenDecimalMark(cell: Cell): DecimalMark | undefined {
  if (typeof cell !== 'string') return undefined;
  const text = withoutAccounting(withoutFormula(cell.trim()));
  return TWO_WAYS.test(text) ? undefined : (ungrouped(text) ?? grouped(text))?.mark;
}

/** A number as people write it, in canonical digits. */
export function spelledNumber(sent: string, spelling: Spelling): string | ValueFault {
  const text = withoutAccounting(sent);
  const doubtful = TWO_WAYS.exec(text)?.[1];
  if (doubtful === undefined) return digitsOf(sent, ungrouped(text) ?? grouped(text));
  // Money seldom has three decimals, so `1.234 €` is in doubt in any file.
  const usual = doubtful === '.' && !spelling.semicolons && !HAS_CURRENCY.test(sent) ? '.' : undefined;
  const known = spelling.decimalMark();
  const mark = known === undefined || known === 'both' ? usual : known;
  if (mark !== undefined) return digitsOf(sent, mark === doubtful ? ungrouped(text) : grouped(text));
  return new ValueFault(
    'ambiguous_number',
    `${quoted(sent)} could be ${text.replace(doubtful, '')} or have three decimals. Set decimalMark to "." or ",".`,
  );
}

/** A number in JSON's notation, in canonical digits. */
export function plainNumber(text: string): string | ValueFault {
  return digitsOf(text, ungrouped(text));
}

function digitsOf(text: string, parts: NumberParts | undefined): string | ValueFault {
  if (!parts) return invalidValue(text, 'is not a number. Send digits such as -1234.5, with no unit.');
  if (Math.abs(parts.exponent) > MAX_EXPONENT)
    return invalidValue(text, `has an exponent beyond ${MAX_EXPONENT}. Write its digits out, or use a text column.`);

  const digits = parts.whole + parts.fraction;
  const first = digits.search(/[1-9]/);
  if (first < 0) return '0';
  const significant = withoutTrailingZeros(digits.slice(first));
  const point = parts.whole.length + parts.exponent - first;
  if (point > MAX_WHOLE_DIGITS || significant.length - point > MAX_FRACTION_DIGITS)
    return invalidValue(text, 'has more digits than PostgreSQL can hold in a number. Use a text column.');

  const sign = parts.sign === '' || parts.sign === '+' ? '' : '-';
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${significant}`;
  if (point >= significant.length) return sign + significant.padEnd(point, '0');
  return `${sign}${significant.slice(0, point)}.${significant.slice(point)}`;
}

/** A loop, since `/0+$/` takes quadratic time. */
export function withoutTrailingZeros(digits: string): string {
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end);
}

/** Drops the zeros that pad a plain decimal's fraction: `1.50` is `1.5`, and `2.00` is `2`. */
export function unpadded(decimal: string): string {
  if (!decimal.endsWith('0') || !decimal.includes('.')) return decimal;
  const short = withoutTrailingZeros(decimal);
  return short.endsWith('.') ? short.slice(0, -1) : short;
}
