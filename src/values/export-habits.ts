// What spreadsheets and exporters do to a value of any type.
import type { ValueType } from '../model/definition.js';
import { quoted, ValueFault } from './cells.js';

const NULL_WORDS = new Set(['null', '\\n', 'nan', 'nat']);

/** Whether trimmed text is what some tool writes for null. Digits are told apart without a look at the words. */
export function isNullWord(text: string): boolean {
  return text.length <= 4 && text > '9' && NULL_WORDS.has(text.toLowerCase());
}

/** Exports write `="007"` to keep a spreadsheet from making it 7. Takes and gives trimmed text. */
export function withoutFormula(text: string): string {
  if (!text.startsWith('="') || !text.endsWith('"') || text.length < 3) return text;
  const pieces = text.slice(2, -1).split('""');
  return pieces.some((piece) => piece.includes('"')) ? text : pieces.join('"').trim();
}

const SCIENTIFIC = /^\s*-?[1-9](?:[.,](\d+))?([eE])\+(\d\d)\s*$/;
/** A spreadsheet shortens a number from this exponent on, and a smaller one only where its column is narrow. */
const ALWAYS_SHORTENED = 11;

/** Refuses a key that a spreadsheet has shortened, as `4.00638E+12`, since it would name another member. */
export function cutKeyFault(text: string, { type, exact }: ValueType): ValueFault | undefined {
  const match = text.includes('+') && type !== 'float' && !exact ? SCIENTIFIC.exec(text) : null;
  if (!match) return undefined;
  const [, fraction = '', letter, exponent] = match;
  const bySpreadsheet = Number(exponent) >= ALWAYS_SHORTENED || (letter === 'E' && fraction !== '');
  const hasEveryDigit = type !== 'text' && fraction.length >= Number(exponent);
  if (!bySpreadsheet || hasEveryDigit) return undefined;
  return new ValueFault(
    'ambiguous_number',
    `${quoted(text)} is a key that a spreadsheet has cut short. Export it again with its column formatted as text, or write it as ="${text.trim().slice(0, 40)}" if it is meant.`,
  );
}

/** How a text starts that a spreadsheet would run, also in the full-width forms and after spaces. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

export const defused = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

/** The text that `defused` was given. */
export const undefused = (text: string): string =>
  text.startsWith("'") && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
