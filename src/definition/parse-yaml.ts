import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type Scalar, type YAMLMap } from 'yaml';
import { quoted } from '../values/cells.js';
import { isJsonObject, JsonError, jsonNumber, type Json, type JsonObject } from '../values/json.js';

const MAX_DEPTH = 64;
/** Aliases let a short text stand for an enormous document. Each value counts its characters, and at least one. */
const MAX_SIZE = 2 ** 21;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

/** Loses no digit, and throws a `JsonError` as `parseJson` does. */
export function parseYaml(text: string): Json {
  // The library's own check for repeated names takes quadratic time.
  const document = parseDocument(
    text.replace(/\r\n?/g, (end) => (end === '\r' ? '\n' : end)),
    {
      schema: 'core',
      resolveKnownTags: false,
      uniqueKeys: false,
      prettyErrors: false,
    },
  );
  const [fault] = [...document.errors, ...document.warnings];
  if (fault?.code === 'MULTIPLE_DOCS') throw new JsonError('A second document starts there', fault.pos[0]);
  if (fault) throw new JsonError(fault.message.slice(0, 200), fault.pos[0]);
  return new Converter().convert(document.contents, 0);
}

const faultAt = (node: unknown, message: string) => new JsonError(message, isNode(node) ? node.range?.[0] : undefined);

class Converter {
  private readonly anchors = new Map<string, unknown>();
  private size = 0;

  convert(node: unknown, depth: number): Json {
    this.size += 1 + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    if (this.size > MAX_SIZE) throw faultAt(node, 'Its aliases repeat too much');
    if (depth > MAX_DEPTH) throw faultAt(node, `Lists and mappings are nested more than ${MAX_DEPTH} deep`);
    if (isAlias(node)) {
      if (!this.anchors.has(node.source)) throw faultAt(node, `No anchor before it is named ${quoted(node.source)}`);
      return this.convert(this.anchors.get(node.source), depth + 1);
    }
    if (isNode(node) && node.anchor) this.anchors.set(node.anchor, node);
    if (isSeq(node)) return node.items.map((item) => this.convert(item, depth + 1));
    if (isMap(node)) return this.mapping(node, depth + 1);
    return isScalar(node) ? scalar(node) : null;
  }

  private mapping({ items }: YAMLMap, depth: number): JsonObject {
    const entries = new Map<string, Json>();
    const merged: [string, Json][][] = [];
    for (const { key, value } of items) {
      if (!isScalar(key)) throw faultAt(key, 'A name must be plain text');
      const name = key.source ?? '';
      this.size += name.length;
      const converted = this.convert(value, depth);
      if (name === '<<' && key.type === 'PLAIN') {
        const sources = Array.isArray(converted) ? converted : [converted];
        if (!sources.every(isJsonObject)) throw faultAt(key, 'Only mappings can be merged with <<');
        for (const source of sources) merged.push(Object.entries(source));
      } else if (entries.has(name)) throw faultAt(key, `The name ${quoted(name)} has two values in one mapping`);
      else entries.set(name, converted);
    }
    // A mapping's own values win, and then those merged first.
    return Object.fromEntries([...merged.reverse().flat(), ...entries]);
  }
}

/** What only YAML takes for a number, such as `007` or `0x1F`, stays text as it was written. */
function scalar({ value, source = '' }: Scalar): Json {
  if (typeof value === 'number') return JSON_NUMBER.test(source) ? jsonNumber(source) : source;
  return typeof value === 'string' || typeof value === 'boolean' ? value : null;
}
