import type { Instant } from '../time/time.js';
import type { DateOrder, DecimalMark, SourceDefaults } from './definition.js';
import type { Reject } from './errors.js';
import type { BusinessKey, Value } from './value.js';

/** What one accepted row says of its member. */
export interface Row {
  /** Its own time. Null takes the batch's `asOf`. */
  time: Instant | null;
  /** An integer in canonical text. */
  sequence: string | null;
  deleted: boolean;
  /** By attribute. Undefined keeps the member's last value. A deletion has none. */
  values: readonly (Value | undefined)[];
  /** Sent under `missingFields=keep`, so it also says nothing of attributes that are added later. */
  partial?: boolean;
  /** A change stream's copy of the row as of its sequence. Its time is only when the copy was made. */
  read?: true;
  /** The further source that it comes from. A row speaks only of its own source's attributes, and has null in the others. */
  source?: string | undefined;
  /** It is a correction, which starts at its time. It is partial, and leaves alone what it does not give. */
  correction?: Correcting | undefined;
  /** It is the last row that an unseal made of this seal, which goes on silencing the loads `through` that one. */
  unsealed?: { time: Instant; batch: number; through: number } | undefined;
}

/** Sorts after every time and bound. */
export const FOR_GOOD = '~';

export interface Correcting {
  /** An exclusive end, or `FOR_GOOD`. With null, each field holds until it next changes beneath it. */
  until: Instant | null;
  /** Null leaves the member's existence alone. */
  exists: boolean | null;
}

/** Keyed 64-bit hashes of a record's cells as they came: that of its time, and that of all others that are read. */
export interface Print {
  high: number;
  low: number;
  timeHigh: number;
  timeLow: number;
  /** Where the memo was found to have it, or -1. */
  position: number;
}

export interface InputRow extends Row {
  /** Only where the same cells must give the same live row, with no warning, in any file that is read alike. */
  print?: Print | undefined;
  /** Counts data rows from 1. */
  row: number;
  line: number | undefined;
  key: BusinessKey;
  /** It deletes the old key of the row just before it, whose number it shares, and is not counted as a row. */
  implied?: true;
}

export interface RejectedRow {
  reject: Reject;
  /** Its member, where the key could be read. */
  key: BusinessKey | 'empty' | 'unreadable';
  /** For a row whose fields have slipped: every member that it may be about, unless they are too many to list. */
  possibleKeys?: () => BusinessKey[] | undefined;
}

/** A part of the input. The lists are in the input's order. */
export interface RowChunk {
  rows: InputRow[];
  rejected: RejectedRow[];
  /** The numbers of the rows that `source.ignoredWhen` leaves out. */
  ignored: number[];
  /** How many rows were recognised by their prints, and not read. */
  recognised: number;
}

/** A request's body, whole and unpacked. It is plain data, so it can be handed to another thread. */
export interface SpooledBody {
  /** Without parameters, in lower case. */
  mediaType: string;
  charset: string | undefined;
  size: number;
  /** A small body stays in memory. Threads share the descriptor of a large one, so it is read by position. */
  content: { bytes: Uint8Array } | { fd: number; start?: number };
  /** The SHA-256 of the content, where it was asked for. */
  digest: string | undefined;
  /** The files of a zip or a form, which `content` holds end to end. `mediaType` is then the first one's. */
  parts?: BodyPart[];
}

export interface BodyPart extends Pick<SpooledBody, 'mediaType' | 'charset' | 'size'> {
  name: string;
  start: number;
}

/** How to read one file. */
export interface FileOptions {
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  yearsFrom?: number;
  /** Besides the definition's. */
  nullValues?: string[];
  delimiter?: string;
  quote?: '"' | 'none';
  escape?: 'none' | 'backslash';
  /** The names, separated by commas, for a file with no header. */
  fields?: string;
  sheet?: string;
  /** The source's own. Each counts only for a file of its format, and where the request does not say. */
  formatDefaults?: Pick<SourceDefaults, 'delimiter' | 'sheet' | 'charset'>;
}

export interface RowOptions extends FileOptions {
  missingFields: 'fail' | 'null' | 'keep';
  envelope?: 'debezium';
}
