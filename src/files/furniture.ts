// What tools write around their rows.
import { cellText, type Cell } from '../values/cells.js';
import { isBlank } from './header.js';
import { looseName } from './headings.js';
import type { SourceRecord } from './records.js';

/** The last line of a result. */
const ROW_COUNTS = [
  /^\((\d+) row(?:s|\(s\))?(?: affected)?\)$/i, // psql, sqlcmd
  /^(\d+|no) rows? selected\.?$/i, // SQL*Plus
  /^(\d+) record\(s\) selected\.?$/i, // Db2
  /^(\d+) rows? in set(?: \([\d.]+ sec\))?$/i, // MySQL
];
const DASHES = /^-[-+| ]*$/;
const TOTAL = /^\s*(grand\s+)?totals?\s*:?\s*$/i;
const AMOUNT = /^[\s\p{Sc}(+\-−]*\d[\d\s.,'’]*(e[+-]?\d+)?[\s\p{Sc}%)-]*$/iu;

type Cells = SourceRecord['cells'];

function trimmed(cell: Cell | undefined): string {
  return cell == null ? '' : cellText(cell).trim();
}

function filledTexts(cells: Cells): string[] {
  return cells.map(trimmed).filter(Boolean);
}

/** The number that a line such as `(3 rows affected)` states. */
export function statedCount(cells: Cells): number | undefined {
  const text = trimmed(cells.find((cell) => !isBlank(cell)));
  if (!/ r/i.test(text)) return undefined;
  const count = ROW_COUNTS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return count === undefined ? undefined : Number(count) || 0;
}

/** Dashes under each heading, or one line of them across all. A single dash under a longer heading is a value. */
export function isUnderline(cells: Cells, names: readonly string[]): boolean {
  const texts = filledTexts(cells);
  const headings = names.map(trimmed).filter(Boolean);
  if (!texts.every((text) => DASHES.test(text))) return false;
  if (cells.length === 1 && headings.length > 1) return texts[0] !== '-';
  return texts.length >= headings.length && texts.every((text, i) => text.length > 1 || headings[i]?.length === 1);
}

export function isTotal(cells: Cells): boolean {
  const words = filledTexts(cells).filter((text) => text.length > 100 || !AMOUNT.test(text));
  return words.length === 1 && TOTAL.test(words[0] ?? '');
}

/** Tells a row that repeats the header, as in joined files or a report of several pages. */
export function headerMatcher(names: readonly string[]): (cells: Cells) => 'same' | 'reordered' | undefined {
  // A byte order mark counts as a space. Behind one, a heading keeps its quotes.
  const heading = (cell: Cell | undefined) => looseName(trimmed(cell).replace(/^"(.*)"$/s, '$1'));
  const headings = names.map(heading);
  const known = new Set(headings);
  const sorted = headings.filter(Boolean).sort().join('\n');
  // Every row is asked, so one quick test turns nearly all away: does each field end as some heading may?
  const endings = `${headings.map((name) => name.slice(-1)).join('')}"_-`;
  const isRuledOut = new Uint8Array(128).fill(1, ' '.charCodeAt(0) + 1);
  for (const ending of endings + endings.toUpperCase()) isRuledOut[ending.charCodeAt(0)] = 0;
  return (cells) => {
    for (const cell of cells) {
      const text = typeof cell === 'string' ? cell : trimmed(cell);
      if (text !== '' && isRuledOut[text.charCodeAt(text.length - 1)]) return undefined;
    }
    const first = cells.find((cell) => !isBlank(cell));
    if (!known.has(heading(first))) return undefined;
    const found = Array.from(cells, heading);
    if (found.filter(Boolean).sort().join('\n') !== sorted) return undefined;
    return headings.every((name, position) => name === (found[position] ?? '')) ? 'same' : 'reordered';
  };
}
