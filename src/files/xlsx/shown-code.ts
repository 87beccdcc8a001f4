import { symbolsOf, type Section } from './format-code.js';

/** Undefined for a number that the format would round, or that has a sign. */
export type CodeWriter = (number: string) => string | undefined;

/** For a format that pads a number or sets text among its digits. An amount, such as `$0`, `0" kg"` or `#,##0.00`, is no code. */
export function codeWriter(section: Section): CodeWriter | undefined {
  const [, whole, decimals = ''] = /^([0#?]+)(?:\.(0+))?$/.exec(symbolsOf(section)) ?? [];
  const literals = section.tokens.map(({ text, literal }) => (literal ? text : '')).join('');
  if (!whole || /\p{Sc}/u.test(literals) || (whole.includes('?') && literals.includes('/'))) return undefined;
  const isQuantity = whole.length === 1 && !section.tokens[0]!.literal;
  if (!/0./.test(whole) && (decimals || !literals.trim() || isQuantity)) return undefined;

  const backwards = section.tokens.toReversed();
  const leftmost = backwards.findLastIndex(({ literal }) => !literal);
  return (number) => {
    const [, units, fraction = ''] = /^(\d+)(?:\.(\d+))?$/.exec(number) ?? [];
    if (!units || fraction.length > decimals.length) return undefined;
    const digits = units.replace(/^0+/, '') + fraction.padEnd(decimals.length, '0');
    let left = digits.length;
    let shown = '';
    for (const [i, { text, literal }] of backwards.entries()) {
      if (literal || text === '.') shown = text + shown;
      else if (left === 0) shown = (text === '#' || text === '?' ? '' : '0') + shown;
      else shown = digits.slice(i === leftmost ? 0 : left - 1, left--) + shown;
    }
    return shown.trim();
  };
}
