import type { Value } from '../model/value.js';
import { cellText, invalidValue, type Cell, type ValueFault } from './cells.js';

/** Log positions, as groups of hexadecimal digits. Each group after the first is padded to `width`. */
const POSITIONS = [
  { form: /^(?:0x|\\x)([\da-f]{1,100000})$/i, width: 0 },
  // PostgreSQL's `0/16B3748`.
  { form: /^([\da-f]{1,8})\/([\da-f]{1,8})$/i, width: 8 },
  // SQL Server's `0000002A:000001F0:000A`.
  { form: /^([\da-f]{8}):([\da-f]{8}):([\da-f]{4})$/i, width: 0 },
];

function logPosition(text: string): string | undefined {
  for (const { form, width } of POSITIONS) {
    const groups = form.exec(text)?.slice(1);
    if (groups) return String(BigInt(`0x${groups.map((group) => group.padStart(width, '0')).join('')}`));
  }
  return undefined;
}

/** Reads what orders rows of one time as an integer. `readDecimal` reads whatever is no log position. */
export function readSequence(cell: Cell, readDecimal: (cell: Cell) => Value | ValueFault): Value | ValueFault {
  if (cell === null) return null;
  const position = typeof cell === 'string' ? logPosition(cell.trim()) : undefined;
  const value = position ?? readDecimal(cell);
  if (typeof value === 'string' ? !value.includes('.') : value?.code !== 'invalid_value') return value;
  return invalidValue(
    cellText(cell),
    'is no sequence. Send an integer, or a log position such as 0x2A01 or 0/16B3748.',
  );
}
