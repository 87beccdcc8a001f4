import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONTROLS } from '../../console/src/messages/controls.js';
import { plainWords, REMEDIES } from '../../console/src/messages/plain-words.js';

const shown = (part) => (part.control ? `[${CONTROLS[part.control].label}]` : part.code ? `<${part.code}>` : part);

test.each([
  ['If they are gone, set maxDeleteRatio to 0.07.', 'If they are gone, set [Members it may delete (%)] to 7.'],
  ['Set dateOrder to "dmy" or "mdy".', 'Set [Date order] to “Day first” or “Month first”.'],
  ['Set decimalMark to "." or ",".', 'Set [Decimal mark] to “A point: 1,234.5” or “A comma: 1.234,5”.'],
  [
    'For a file that quotes nothing, set quote=none.',
    'For a file that quotes nothing, set [Quotes] to “They are ordinary text”.',
  ],
  ['Set `quote` to the double quote (%22 in a URL).', 'Set [Quotes] to “They enclose values”.'],
  ['Mend it with mode=correction.', 'Mend it with [The rows are] set to “Corrections”.'],
  [
    'Send it with seal=true. Or send it with rebuild=true.',
    'Set [If a rule changes] to “Seal the past as it is”. Or set [If a rule changes] to “Rebuild the past under it”.',
  ],
  [
    'history.onLate changes from "splice" to "reject"',
    '[A late row] changes from “Goes into its place” to “Is rejected”',
  ],
  [
    'attribute "v".scd changes from "type2" to "type1"',
    'Attribute "v": [Role] changes from “Keep history (type 2)” to “Overwrite (type 1)”',
  ],
  [
    'Zip the files again without a password, and send all of it, as binary (with curl).',
    'Zip the files again without a password, and check that the ending of its name fits its format.',
  ],
  ['attributes[1].name is empty.', "Attribute 2's <name> is empty."],
  ["Round it, or raise the column's scale.", "Round it, or raise the column's [Decimal places]."],
  ['It is before history.startOfTime, 1900.', 'It is before <startOfTime>, 1900.'],
  ['Remove `references`, and join.', 'Remove <references>, and join.'],
  ['"maxRejects `sheet`" is not a number.', '"maxRejects `sheet`" is not a number.'],
  [
    '"See attributes[1] in the charset of Content-Type" is long.',
    '"See attributes[1] in the charset of Content-Type" is long.',
  ],
  [
    'If it writes them as \\", set escape=backslash. The line is "a".',
    'If it writes them with a backslash before them, set [Backslashes] to “They escape what follows”. The line is "a".',
  ],
  ['The sheet has no fields.', 'The sheet has no fields.'],
])('the console words %s', (message, plain) => {
  expect(plainWords(message).map(shown).join('')).toBe(plain);
});

test('the service still says all that the console rewords', () => {
  const root = new URL('../../src/', import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((path) => path.endsWith('.ts'));
  const source = files.map((path) => readFileSync(new URL(path, root), 'utf8').replaceAll('\\', '')).join();
  expect(REMEDIES.map(([wording]) => wording).filter((wording) => source.search(wording) < 0)).toEqual([]);
});
