import Papa from 'papaparse';
import { countLineFeeds, inPattern, type Splitter } from './splitter.js';

const MIXED_LINE_ENDS = /\r(?!\n)|(?<!\r)\n/;

/** For text in which no character but the delimiter and the line ends means anything. */
export function unquotedSplitter(delimiter: string): Splitter {
  return (text, isLast) => {
    const lines = text.split(/\r\n?|\n/);
    const rest = isLast ? '' : lines.pop()!;
    return { rows: lines.map((line) => line.split(delimiter)), rest };
  };
}

/** For CSV as RFC 4180 has it: a quote inside quotes is doubled. */
export function quotedSplitter(delimiter: string): Splitter {
  const separator = inPattern(delimiter);
  const padding = delimiter === ' ' ? '' : ' *';
  const spaceBeforeQuote = new RegExp(`${separator} +"`);
  const quotedFieldOrLineEnd = new RegExp(`(?<=^|[\\r\\n${separator}])${padding}((?:"[^"]*(?:"|$))+)|\\r\\n?`, 'g');

  /** The parser takes one kind of line end, and no space before an opening quote. Most text is like that already. */
  function tidy(text: string): { text: string; newline: '\n' | '\r\n' } {
    if (!text.includes(' "') || !spaceBeforeQuote.test(text)) {
      if (!text.includes('\r')) return { text, newline: '\n' };
      if (!MIXED_LINE_ENDS.test(text)) return { text, newline: '\r\n' };
    }
    return { text: text.replace(quotedFieldOrLineEnd, (_, quoted?: string) => quoted ?? '\n'), newline: '\n' };
  }

  return (untidy, isLast) => {
    const { text, newline } = tidy(untidy);
    const parser = new Papa.Parser({ delimiter, newline, fastMode: false });
    const { data, errors, meta } = parser.parse(text, 0, !isLast) as Papa.ParseResult<string[]>;
    const error = errors.find(({ row = 0 }) => row < data.length);
    const rows = error ? data.slice(0, error.row) : data;
    const spansLines = error !== undefined || countLineFeeds(text, meta.cursor) > data.length - (isLast ? 1 : 0);
    return {
      rows,
      heights: spansLines ? rows.map(heightOf) : undefined,
      rest: text.slice(meta.cursor),
      broken: error && (error.code === 'MissingQuotes' ? 'unclosed' : 'closedEarly'),
    };
  };
}

function heightOf(cells: readonly string[]): number {
  return cells.reduce((lines, cell) => lines + countLineFeeds(cell), 1);
}
