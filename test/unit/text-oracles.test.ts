import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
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
