import fc from 'fast-check';
import { DimkeeperError } from '../../src/model/errors.js';

/** Any text, with control characters and halves of characters. */
export const anyText = fc.string({
  unit: fc.oneof(
    fc.string({ unit: 'binary-ascii', minLength: 1, maxLength: 1 }),
    fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
  ),
});

const ODD = [
  ...'"\'\\,;:|.-+eE0[]{}<>&/ \t\r\n\0\ufeff\ud800é',
  ...['', '-1', '60', '1e999', '1e-999', '9'.repeat(30), '2147483648', 'null', 'true', '__proto__', 'constructor'],
];

/** `fc.nat` favours small numbers, and damage should fall anywhere. */
const place = fc.noBias(fc.nat());
const edits = (piece) =>
  fc.array(fc.tuple(place, fc.constantFrom(0, 1, 1, 2, 8), piece), { minLength: 1, maxLength: 3 });

/** One of these valid texts, with a few parts of it replaced. */
export function garbled(samples, words: string[] = []) {
  const piece = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...ODD, ...words) }, anyText);
  const splice = (text, [at, cut, put]) =>
    text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut);
  const swapToken = (text, [at, , put]) => {
    const tokens = [...text.matchAll(/[\w.-]+/g)];
    const token = tokens[at % tokens.length];
    return token ? splice(text, [token.index, token[0].length, put]) : put;
  };
  return fc
    .tuple(fc.constantFrom(...samples), edits(piece), fc.constantFrom(splice, swapToken))
    .map(([text, changes, change]) => changes.reduce(change, text));
}

/** One of these valid files, with a few bytes overwritten. Offsets stay true, so that the damage is reached. */
export function garbledBytes(samples) {
  const piece = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 2 }),
    fc.constantFrom([0], [1], [255], [255, 255, 255, 255, 7], [254, 255, 255, 255, 15]),
  );
  return fc.tuple(fc.nat(samples.length - 1), edits(piece)).map(([which, changes]) => {
    const bytes = Uint8Array.from(samples[which]);
    for (const [at, , put] of changes) bytes.set(put, at % (bytes.length - put.length + 1));
    return bytes;
  });
}

/** One of these valid documents, with a few values replaced, so that it is still JSON. */
export function garbledJson(samples, values: unknown[] = []) {
  const value = fc.oneof(fc.constantFrom(...ODD, -1, 0, 1.5, 1e21, 2 ** 31, ...values), fc.jsonValue({ maxDepth: 2 }));
  const slots = (node) =>
    typeof node === 'object' && node ? Object.keys(node).flatMap((name) => [[node, name], ...slots(node[name])]) : [];
  return fc.tuple(fc.constantFrom(...samples), edits(value)).map(([sample, changes]) => {
    const document = structuredClone(sample);
    for (const [at, , put] of changes) {
      const all = slots(document);
      const [node, name] = all[at % all.length];
      node[name] = structuredClone(put);
    }
    return JSON.stringify(document);
  });
}

/** What `parse` gives, or undefined where it refuses with a named error. Any other error fails the test. */
export async function unlessRefused(parse, Refusal: new (...any) => Error = DimkeeperError) {
  try {
    return await parse();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
