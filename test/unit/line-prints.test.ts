import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LinePrinter } from '../../src/files/line-printer.js';

function printOf(line, before = '', after = '') {
  const printer = new LinePrinter('0123456789abcdef');
  printer.begin(before + line + after);
  return printer.printOf(before.length, before.length + line.length);
}

const text = fc.string({ unit: fc.constantFrom('a', ',', 'é', 'Ʃ', '€', '😀') });

test("a line's print depends on the line, and not on the text around it", () => {
  fc.assert(
    fc.property(text, text, text, (line, before, after) => {
      expect(printOf(line, before, after)).toEqual(printOf(line));
      if (line !== before) expect(printOf(line)).not.toEqual(printOf(before));
    }),
    { seed: 15, numRuns: 500 },
  );
});
