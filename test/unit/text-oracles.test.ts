import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/files/body-content.js';
import { quotedSplitter } from '../../src/files/delimited/plain-splitter.js';

const seeded = { seed: 15, numRuns: 5000 };
const oneOf = (...items) => fc.array(fc.constantFrom(...items), { maxLength: 16, size: 'max' });

test('CSV is split as Papa Parse splits it', () => {
  const texts = oneOf('a', 'é', ',', ',', '"', '""', '"a"', '\t', '\n').map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, fc.constantFrom(',', '\t'), fc.constantFrom('\n', '\r\n'), (lines, delimiter, newline) => {
      const text = lines.replaceAll('\n', newline);
      const { data, errors } = new Papa.Parser({ delimiter, newline, fastMode: false }).parse(text, 0, false);
      // Papa sees an empty row after the last line end.
      const expected = data.slice(0, errors[0]?.row ?? (text.endsWith('\n') ? -1 : undefined));
      const split = quotedSplitter(delimiter);
      const { rows, heights = rows.map(() => 1), broken } = split(text, true);
      expect(rows).toEqual(expected);
      expect(heights).toEqual(expected.map((cells) => cells.join().split('\n').length));
      expect(broken).toBe({ MissingQuotes: 'unclosed', InvalidQuotes: 'closedEarly' }[errors[0]?.code]);

      const cut = text.indexOf('\n') + 1;
      const front = split(text.slice(0, cut), false);
      const back = split(front.rest + text.slice(cut), true);
      expect([[...front.rows, ...back.rows], back.broken]).toEqual([rows, broken]);
    }),
    seeded,
  );
});

test('UTF-8 is decoded as a TextDecoder does it, wherever it is cut', async () => {
  const characters = ['a', 'é', '€', '😀', '\ufeff'].map((text) => [...Buffer.from(text)]);
  const contents = oneOf(...characters, ...characters, ...characters, [0xe2, 0x82], [0xff], [0xed, 0xa0, 0x80]);
  const outcome = (decode) => decode().catch((error) => error.constructor);
  await fc.assert(
    fc.asyncProperty(contents, fc.integer({ min: 1, max: 9 }), async (content, size) => {
      const bytes = Uint8Array.from(content.flat());
      async function* pieces() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const decoded = await outcome(async () => {
        let text = '';
        for await (const piece of decodeText(pieces(), 'UTF8')) text += piece;
        return text;
      });
      expect(decoded).toBe(await outcome(async () => new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
    }),
    { ...seeded, numRuns: 1000 },
  );
});
