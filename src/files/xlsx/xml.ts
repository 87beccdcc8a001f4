import { SaxesParser } from 'saxes';
import { decodeText } from '../body-content.js';
import { overLimit } from '../refusals.js';
import { asDamage, damagedWorkbook, type Part } from './archive.js';

export type Attributes = Record<string, string | undefined>;

/** Names of elements come without their prefix. */
export interface XmlHandler {
  open(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const DEEPEST = 64;

/** Runs `handler` over a part, and pauses after each piece so that the caller can hand on what it has gathered. */
export async function* scanXml(part: Part, handler: XmlHandler): AsyncGenerator<void> {
  const parser = new SaxesParser({ position: false, xmlns: false });
  let depth = 0;
  let sinceLastTag = 0;
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > DEEPEST) throw damagedWorkbook(`${part.path} is nested too deeply`);
    sinceLastTag = 0;
    handler.open(localName(name), attributes);
  });
  parser.on('closetag', ({ name }) => {
    depth--;
    handler.close?.(localName(name));
  });
  parser.on('text', (text) => handler.text?.(text));
  parser.on('cdata', (text) => handler.text?.(text));
  try {
    for await (const text of decodeText(part.bytes(), 'utf-8')) {
      if (sinceLastTag > part.limits.rowLength) throw overLimit('A cell', 'fieldLength', part.limits);
      sinceLastTag += text.length;
      parser.write(text);
      yield;
    }
    parser.close();
  } catch (error) {
    throw asDamage(error, `${part.path} is damaged`);
  }
}

export async function readXml(part: Part, handler: XmlHandler): Promise<void> {
  const pieces = scanXml(part, handler);
  while (!(await pieces.next()).done);
}

function localName(name: string): string {
  return name.length === 1 ? name : name.slice(name.indexOf(':') + 1);
}
