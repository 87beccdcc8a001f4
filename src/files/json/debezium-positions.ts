// Where in its database's log each of Debezium's connectors says that a change is.
import { errorCell, numberCell, cellText, type Cell } from '../../values/cells.js';
import { toCell, type Json, type JsonObject } from '../../values/json.js';

/** Gives undefined for text that is not such a part. */
type PartReader = (text: string) => bigint | undefined;

const matching =
  (pattern: RegExp, prefix = ''): PartReader =>
  (text) => {
    const digits = pattern.exec(text)?.[1];
    return digits === undefined ? undefined : BigInt(prefix + digits.replace(/[.:]/g, ''));
  };
const decimal = matching(/^(\d{1,20})$/);
const hexadecimal = matching(/^(?:0x)?([\da-f][\da-f.:]{0,40})$/i, '0x');
const fileNumber = matching(/\.(\d{1,20})$/);
const seconds: PartReader = (text) => {
  const millis = decimal(text);
  return millis && millis / 1000n;
};

interface Connector {
  names: (Json | undefined)[];
  /** An event that has none of these fields has no position. */
  marks: string[];
  /** The most significant first. Each is the first of its fields that is filled, or 0. */
  parts: [fields: string[], bits: bigint, read: PartReader][];
}

/** Positions are stored, so the parts and their widths must never change. */
const CONNECTORS: Connector[] = [
  {
    names: ['mysql', 'mariadb'],
    marks: ['file'],
    parts: [
      [['file'], 32n, fileNumber],
      [['pos'], 64n, decimal],
      [['row'], 32n, decimal],
    ],
  },
  {
    names: ['sqlserver'],
    marks: ['commit_lsn'],
    parts: [
      [['commit_lsn'], 80n, hexadecimal],
      [['change_lsn'], 80n, hexadecimal],
      [['event_serial_no'], 32n, decimal],
    ],
  },
  {
    names: ['oracle'],
    marks: ['scn', 'commit_scn'],
    // The commit comes first, since a snapshot does not see a change that was made before it and committed after it.
    parts: [
      [['commit_scn', 'scn'], 64n, decimal],
      [['scn'], 64n, decimal],
      [['rs_id'], 80n, hexadecimal],
      [['ssn'], 32n, decimal],
    ],
  },
  {
    names: ['mongodb'],
    marks: ['ord'],
    parts: [
      [['ts_ms'], 64n, seconds],
      [['ord'], 32n, decimal],
    ],
  },
];

/** What the connectors write where they have no value. */
const UNFILLED = ['', 'NULL', 'null', '-1'];

/** An event's position as one integer, or null. PostgreSQL's is one already. */
export function positionOf(source: JsonObject): Cell {
  if (source.lsn != null) return toCell(source.lsn);
  const textOf = (field: string) => cellText(toCell(source[field]) ?? '').trim();
  const isFilled = (field: string) => !UNFILLED.includes(textOf(field));
  const connector = CONNECTORS.find(
    ({ names, marks }) => (source.connector === undefined || names.includes(source.connector)) && marks.some(isFilled),
  );
  if (!connector) return null;
  let position = 0n;
  for (const [fields, bits, read] of connector.parts) {
    const field = fields.find(isFilled);
    const part = field === undefined ? 0n : read(textOf(field));
    if (part === undefined || part >> bits > 0n) return errorCell(`source.${field}: ${textOf(field!)}`);
    position = (position << bits) + part;
  }
  return numberCell(String(position));
}
