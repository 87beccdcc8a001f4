import type { LinePrinter } from '../line-printer.js';
import { countLineFeeds, inPattern, type Split, type Splitter } from './splitter.js';

const QUOTE = '"'.charCodeAt(0);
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

  /** `splitTidy` takes one kind of line end, and no space before an opening quote. Most text is like that already. */
  function tidy(text: string): { text: string; newline: '\n' | '\r\n' } {
    if (!text.includes(' "') || !spaceBeforeQuote.test(text)) {
      if (!text.includes('\r')) return { text, newline: '\n' };
      if (!MIXED_LINE_ENDS.test(text)) return { text, newline: '\r\n' };
    }
    return { text: text.replace(quotedFieldOrLineEnd, (_, quoted?: string) => quoted ?? '\n'), newline: '\n' };
  }

  return (untidy, isLast, printer) => {
    const { text, newline } = tidy(untidy);
    return splitTidy(text, delimiter, newline, isLast, printer);
  };
}

/** Every row of a file passes through here. Each search for a character is native, and none is made twice. */
function splitTidy(text: string, delimiter: string, newline: string, isLast: boolean, printer?: LinePrinter): Split {
  printer?.begin(text);
  const rows: (string[] | string)[] = [];
  const prints: Split['prints'] = [];
  const plainCsv: Split['plainCsv'] = [];
  let broken: Split['broken'];
  let spansLines = false;
  let width = 0;
  let rowStart = 0;
  let nextDelimiter = find(text, delimiter, 0);
  let nextQuote = find(text, '"', 0);
  eachRow: while (rowStart < text.length) {
    let lineEnd = find(text, newline, rowStart);
    let print = printer?.printOf(rowStart, lineEnd);
    if (print && lineEnd < text.length && printer!.knows(print)) {
      rows.push(text.slice(rowStart, lineEnd));
      prints.push(print);
      plainCsv.push(undefined);
      rowStart = lineEnd + newline.length;
      continue;
    }
    if (nextDelimiter < rowStart) nextDelimiter = find(text, delimiter, rowStart);
    // Most rows are as wide as the one before, and an array that grows takes far more room than it needs.
    const cells = new Array<string>(width);
    let count = 0;
    let at = rowStart;
    if (nextQuote < at) nextQuote = find(text, '"', at);
    const isPlain = delimiter === ',' && nextQuote >= lineEnd;
    for (; ; at = nextDelimiter + 1, nextDelimiter = find(text, delimiter, at)) {
      if (nextQuote < at) nextQuote = find(text, '"', at);
      if (nextQuote === at && at < text.length) {
        let close = find(text, '"', at + 1);
        let hasPairs = false;
        for (; close + 1 < text.length && text.charCodeAt(close + 1) === QUOTE; hasPairs = true) {
          close = find(text, '"', close + 2);
        }
        if (close === text.length) {
          if (isLast) broken = 'unclosed';
          break eachRow;
        }
        if (nextDelimiter < close) nextDelimiter = find(text, delimiter, close);
        if (lineEnd < close) {
          lineEnd = find(text, newline, close);
          spansLines = true;
          print = undefined;
        }
        const end = Math.min(nextDelimiter, lineEnd);
        if (end > close + 1 && (end === text.length || text.slice(close + 1, end).trim() !== '')) {
          broken = 'closedEarly';
          break eachRow;
        }
        const quoted = text.slice(at + 1, close);
        cells[count++] = hasPairs ? quoted.replaceAll('""', '"') : quoted;
      } else {
        cells[count++] = text.slice(at, Math.min(nextDelimiter, lineEnd));
      }
      if (nextDelimiter >= lineEnd) break;
    }
    if (lineEnd === text.length && !isLast) break;
    if (count < width) cells.length = count;
    width = count;
    rows.push(cells);
    prints.push(print);
    plainCsv.push(isPlain ? text.slice(rowStart, lineEnd) : undefined);
    rowStart = lineEnd + newline.length;
  }
  return {
    rows,
    prints,
    plainCsv,
    heights: spansLines ? rows.map(heightOf) : undefined,
    rest: text.slice(rowStart),
    broken,
  };
}

/** Where `wanted` is next, or the end of the text. */
function find(text: string, wanted: string, from: number): number {
  const at = text.indexOf(wanted, from);
  return at < 0 ? text.length : at;
}

function heightOf(cells: readonly string[] | string): number {
  return typeof cells === 'string' ? 1 : cells.reduce((lines, cell) => lines + countLineFeeds(cell), 1);
}
