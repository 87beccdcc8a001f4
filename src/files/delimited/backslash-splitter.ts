import type { RowWarning } from '../../model/row-warnings.js';
import { countLineFeeds, inPattern, type Split, type Splitter } from './splitter.js';

/** What COPY and MySQL write after a backslash for a control character. */
const CONTROLS: Record<string, string> = { 0: '\0', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', Z: '\x1a' };
const NULL = '\\N';
/** The line with which pg_dump ends a table. */
const END_OF_DATA = '\\.';

const UNQUOTED_ESCAPE: RowWarning = {
  code: 'ambiguous_escape',
  message:
    'a backslash outside quotes was read as an escape, though Spark writes it there as itself. ' +
    'Have Spark write with quoteAll. For a file that quotes nothing, set quote=none.',
};

/** For text in which a backslash takes the meaning from the next character, and `\N` is null. */
export function backslashSplitter(delimiter: string, hasQuotes: boolean): Splitter {
  const fieldStop = new RegExp(`[\\\\\\r\\n${inPattern(delimiter)}]`, 'g');
  const quoteStop = /[\\"]/g;
  const opening = delimiter === ' ' ? /"/y : / *"/y;
  const mayBeSpark = hasQuotes && delimiter !== '\t';
  // MySQL does not escape a value's CR, so a lone CR ends a line only in a file that has no LF.
  let hasLineFeeds = false;

  // No writer escapes any other character, so a backslash before one is itself.
  const unescaped = (pair: string, next: string) =>
    CONTROLS[next] ?? (next === delimiter || '\\"\'\r\n'.includes(next) ? next : pair);

  /** Where the field or the line ends, from `at` on. */
  function endOfField(text: string, at: number): number {
    for (fieldStop.lastIndex = at; fieldStop.test(text);) {
      const stop = fieldStop.lastIndex - 1;
      if (text[stop] === '\\') fieldStop.lastIndex++;
      else if (text[stop] !== '\r' || !hasLineFeeds || text[stop + 1] === '\n') return stop;
    }
    return text.length;
  }

  /** Where the closing quote is, or -1. */
  function endOfQuotes(text: string, at: number): number {
    for (quoteStop.lastIndex = at; quoteStop.test(text); quoteStop.lastIndex++) {
      const stop = quoteStop.lastIndex - 1;
      if (text[stop] === '"' && text[stop + 1] !== '"') return stop;
    }
    return -1;
  }

  return (text, isLast) => {
    hasLineFeeds ||= text.includes('\n');
    const split = { rows: [] as Split['rows'], heights: [] as number[], doubts: new Map<number, RowWarning>() };
    let cells: (string | null)[] = [];
    let rowStart = 0;
    const result = (broken?: Split['broken']) => ({ ...split, rest: text.slice(rowStart), broken });
    for (let at = 0; rowStart < text.length;) {
      let end: number;
      opening.lastIndex = at;
      if (hasQuotes && opening.test(text)) {
        const close = endOfQuotes(text, opening.lastIndex);
        if (close < 0) return result(isLast ? 'unclosed' : undefined);
        end = endOfField(text, close + 1);
        if (text.slice(close + 1, end).trim() !== '') return result('closedEarly');
        const quoted = text.slice(opening.lastIndex, close);
        cells.push(quoted.replace(/\\(.)|""/gs, (pair, next?: string) => unescaped(pair, next ?? '"')));
      } else {
        end = endOfField(text, at);
        const raw = text.slice(at, end);
        const isNull = raw === NULL || (raw === END_OF_DATA && at === rowStart && text[end] !== delimiter);
        const cell = isNull ? null : raw.includes('\\') ? raw.replace(/\\(.)/gs, unescaped) : raw;
        if (mayBeSpark && cell !== null && cell !== raw) split.doubts.set(split.rows.length, UNQUOTED_ESCAPE);
        cells.push(cell);
      }
      if (end === text.length && !isLast) break;
      at = end + (text.startsWith('\r\n', end) ? 2 : 1);
      if (text[end] === delimiter) continue;
      split.rows.push(cells);
      split.heights.push(1 + countLineFeeds(text.slice(rowStart, end)));
      [cells, rowStart] = [[], at];
    }
    return result();
  };
}
