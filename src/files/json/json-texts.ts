// Cuts a stream of text into the JSON texts of its rows, so that no more than one row is ever parsed at once.
import type { Limits } from '../../config/limits.js';
import { JsonError, parseJson, type JsonObject } from '../../values/json.js';
import { listNames, malformedBody, overLimit } from '../refusals.js';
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

/** The items of an array, or of the one list of objects in an object. */
export async function* jsonItems(pieces: AsyncIterable<string>, limits: Limits): AsyncGenerator<JsonText[]> {
  const cutter = new ItemCutter(limits);
  for await (const window of textWindows(pieces)) {
    const items: JsonText[] = [];
    let start = 0;
    for (let next; (next = cutter.step(window.text, start, items)) >= 0;) start = next;
    window.text = window.text.slice(start).trimStart();
    yield items;
    if (window.text.length > limits.rowLength) throw overLimit(`Row ${cutter.rows + 1}`, 'rowLength', limits);
  }
  cutter.finish();
}

const NOT_SPACE = /\S/g;
const LIST_OF_OBJECTS = /\s*("(?:[^"\\]|\\.){0,1000}")\s*:\s*\[(?=\s*\{)/y;
const NOT_ROWS = 'The body is not a JSON array, nor an object with one list of objects.';

class ItemCutter {
  rows = 0;
  private state: 'before' | 'member' | 'first' | 'more' | 'afterList' | 'after' = 'before';
  private wrapped = false;
  /** The name of the wrapper's list of objects, as JSON. */
  private list: string | undefined;
  private hasEmptyList = false;

  constructor(private readonly limits: Limits) {}

  /** Takes what is at `start`, and gives the place after it, or -1 where more text is needed. */
  step(text: string, start: number, items: JsonText[]): number {
    if (this.state === 'first' || this.state === 'more') return this.item(text, start, items);
    if (this.state === 'member') return this.member(text, start);
    NOT_SPACE.lastIndex = start;
    const mark = NOT_SPACE.exec(text)?.[0];
    if (mark === undefined) return -1;
    if (this.state === 'before') {
      if (mark !== '[' && mark !== '{') throw malformedBody(NOT_ROWS, ARRAY_HINT);
      this.wrapped = mark === '{';
      this.state = this.wrapped ? 'member' : 'first';
    } else if (this.state === 'afterList' && (mark === ',' || mark === '}')) {
      this.state = mark === ',' ? 'member' : 'after';
    } else throw malformedBody(`Text follows the end of the ${this.wrapped ? 'object' : 'array'}.`, ARRAY_HINT);
    return NOT_SPACE.lastIndex;
  }

  finish(): void {
    if (this.state === 'before') throw malformedBody('The body is empty.', ARRAY_HINT);
    if (this.state !== 'after') {
      const inList = this.state === 'first' || this.state === 'more';
      const detail = inList ? `The array breaks off in row ${this.rows + 1}.` : 'The object breaks off.';
      throw malformedBody(detail, 'Check that the body is whole and is valid JSON.');
    }
    if (this.wrapped && this.list === undefined && !this.hasEmptyList) throw malformedBody(NOT_ROWS, ARRAY_HINT);
  }

  private item(text: string, start: number, items: JsonText[]): number {
    const end = endOfItem(text, start, CLOSE_LIST);
    if (end < 0) return end;
    const item = text.slice(start, end);
    const closes = text[end] === ']';
    if (!(closes && this.state === 'first' && item.trim() === '')) {
      items.push({ text: item, line: undefined });
      this.rows++;
    }
    this.state = !closes ? 'more' : this.wrapped ? 'afterList' : 'after';
    return end + 1;
  }

  private member(text: string, start: number): number {
    LIST_OF_OBJECTS.lastIndex = start;
    const list = LIST_OF_OBJECTS.exec(text)?.[1];
    if (list !== undefined) {
      if (this.list !== undefined) {
        const names = listNames([this.list, list].map((name) => name.slice(1, -1)));
        throw malformedBody(`The object has several lists of objects: ${names}.`, 'Send the one that holds the rows.');
      }
      [this.list, this.state] = [list, 'first'];
      return LIST_OF_OBJECTS.lastIndex;
    }
    const end = endOfItem(text, start, CLOSE_OBJECT);
    if (end < 0) return end;
    try {
      const [value] = Object.values(parseJson(`{${text.slice(start, end)}}`, this.limits.jsonDepth) as JsonObject);
      if (value === undefined) throw new JsonError('A member is missing');
      this.hasEmptyList ||= Array.isArray(value) && value.length === 0;
    } catch (error) {
      throw error instanceof JsonError ? malformedBody(NOT_ROWS, ARRAY_HINT, error) : error;
    }
    if (text[end] === '}') this.state = 'after';
    return end + 1;
  }
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** The place of the comma or bracket that ends the item at `start`, or -1. The parser checks all that is between. */
function endOfItem(text: string, start: number, closer: number | undefined): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (depth <= 0 && (code === COMMA || code === closer)) return at;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) depth++;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
  }
  return -1;
}
