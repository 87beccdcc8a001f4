// Cuts a stream of text into the JSON texts of its rows, so that no more than one row is ever parsed at once.
import type { Limits } from '../../config/limits.js';
import { malformedBody, overLimit } from '../refusals.js';
import { textWindows } from '../text-windows.js';

export interface JsonText {
  text: string;
  /** In a file that has one row to a line. */
  line: number | undefined;
}

const LINE_END = /\r\n?|\n/;

export async function* jsonLines(pieces: AsyncIterable<string>, limits: Limits): AsyncGenerator<JsonText[]> {
  let line = 0;
  for await (const window of textWindows(pieces)) {
    // A final CR may be half of a CRLF.
    const held = !window.isLast && window.text.endsWith('\r') ? '\r' : '';
    const lines = (held ? window.text.slice(0, -1) : window.text).split(LINE_END);
    window.text = window.isLast ? '' : lines.pop() + held;
    yield lines.map((text) => ({ text, line: ++line })).filter(({ text }) => text.trim() !== '');
    if (window.text.length > limits.rowLength) throw overLimit(`Line ${line + 1}`, 'rowLength', limits);
  }
}

const ARRAY_HINT =
  'Send an array of objects, such as [{"id": "a"}]. Send one object to a line as Content-Type: application/x-ndjson.';

export async function* jsonItems(pieces: AsyncIterable<string>, limits: Limits): AsyncGenerator<JsonText[]> {
  let state: 'before' | 'first' | 'more' | 'after' = 'before';
  let rows = 0;
  for await (const window of textWindows(pieces)) {
    let { text } = window;
    if (state === 'before' && (text = text.trimStart()) !== '') {
      if (!text.startsWith('[')) throw malformedBody('The body is not a JSON array.', ARRAY_HINT);
      [state, text] = ['first', text.slice(1)];
    }
    const items: JsonText[] = [];
    let start = 0;
    for (let end; (state === 'first' || state === 'more') && (end = endOfItem(text, start)) >= 0; start = end + 1) {
      const item = text.slice(start, end);
      const closes = text[end] === ']';
      if (!(closes && state === 'first' && item.trim() === '')) items.push({ text: item, line: undefined });
      state = closes ? 'after' : 'more';
    }
    window.text = text.slice(start).trimStart();
    rows += items.length;
    yield items;
    if (state === 'after' && window.text !== '') throw malformedBody('Text follows the end of the array.', ARRAY_HINT);
    if (window.text.length > limits.rowLength) throw overLimit(`Row ${rows + 1}`, 'rowLength', limits);
  }
  if (state === 'before') throw malformedBody('The body is empty.', ARRAY_HINT);
  if (state !== 'after') {
    throw malformedBody(`The array breaks off in row ${rows + 1}.`, 'Check that the body is whole and is valid JSON.');
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** The place of the comma or bracket that ends the item at `start`, or -1. The parser checks all that is between. */
function endOfItem(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (depth <= 0 && (code === COMMA || code === CLOSE_LIST)) return at;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) depth++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
  }
  return -1;
}
