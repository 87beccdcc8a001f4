export interface ControlSpec {
  label: string;
  help?: string;
  /** The label of each value, for a control that is a list. */
  options?: Record<string, string>;
  /** It holds a list, one item to a line. */
  lines?: true;
  /** The API takes a share of 1, and the control a percentage. */
  percent?: true;
}

const READING = {
  charset: {
    label: 'Characters',
    options: {
      '': "UTF-8, or the source's default",
      'windows-1252': 'Windows Western (1252)',
      'windows-1250': 'Windows Central European (1250)',
      'windows-1251': 'Windows Cyrillic (1251)',
      'iso-8859-15': 'ISO Latin 9',
      'utf-16': 'UTF-16',
      'utf-16be': 'UTF-16, big-endian',
      shift_jis: 'Shift JIS',
      gb18030: 'GB 18030',
      big5: 'Big5',
      'euc-kr': 'EUC-KR',
      'utf-8': 'UTF-8',
    },
  },
  delimiter: { label: 'Delimiter', help: 'One character, or the word tab.' },
  quote: { label: 'Quotes', options: { '': 'As usual', '"': 'They enclose values', none: 'They are ordinary text' } },
  escape: { label: 'Backslashes', options: { '': 'They are ordinary text', backslash: 'They escape what follows' } },
  sheet: { label: 'Sheet' },
  fields: { label: 'Field names', help: 'For a file with no header, with commas between.' },
  envelope: { label: 'Rows are', options: { '': 'Plain objects', debezium: 'Debezium change events' } },
  dateOrder: { label: 'Date order', options: { '': 'As the file shows', dmy: 'Day first', mdy: 'Month first' } },
  yearsFrom: { label: 'Two-digit years start at', help: 'With 1950, they mean 1950 to 2049.' },
  decimalMark: {
    label: 'Decimal mark',
    options: { '': 'As the file shows', '.': 'A point: 1,234.5', ',': 'A comma: 1.234,5' },
  },
  nullValues: { label: 'Texts that mean null', help: 'With commas between, as in NULL, N/A.' },
} satisfies Record<string, ControlSpec>;

/** What a source's rows can be. */
export const SOURCE_MODES = { snapshot: 'A snapshot of all members', incremental: 'Changes to some members' };

const LOADING = {
  mode: {
    label: 'The rows are',
    options: {
      ...SOURCE_MODES,
      correction: 'Corrections',
    },
  },
  source: { label: 'Source' },
  asOf: { label: 'As of' },
  label: { label: 'Label' },
  scope: { label: 'Only speaks for', help: 'Such as {"region":"EU"}. Empty is all members.' },
  missingFields: {
    label: 'Columns that the rows lack',
    options: { fail: 'Refuse the rows', keep: 'Keep their last values', null: 'Make them null' },
  },
  onDuplicate: {
    label: 'Rows with one key and time',
    options: { '': 'As usual', reject: 'Reject them', first: 'Take the first', last: 'Take the last' },
  },
  maxRejects: { label: 'Rejected rows to allow' },
  maxDeleteRatio: { label: 'Members it may delete (%)', help: 'Where there are more than 10.', percent: true },
  maxChangeRatio: { label: 'Members it may change (%)', percent: true },
} satisfies Record<string, ControlSpec>;

const DEFINING = {
  scd: {
    label: 'Role',
    options: {
      type2: 'Keep history (type 2)',
      type1: 'Overwrite (type 1)',
      type1All: 'Overwrite in every version',
      type0: 'Keep the first value (type 0)',
      fixed: 'Reject a change',
      insertOnly: 'Set when a version opens',
    },
  },
  maxLength: { label: 'Most characters' },
  precision: { label: 'Most digits' },
  scale: { label: 'Decimal places' },
  default: { label: 'Value in place of null' },
  nullable: { label: 'Null is a value of this part' },
  required: { label: 'A row without it is rejected' },
  fillNulls: { label: 'Filling a null opens no version' },
  discontinued: { label: 'Leave it out' },
  previousColumn: { label: 'Column for the previous value' },
  currentColumn: { label: 'Column for the latest value' },
  fedBy: { label: 'Fed by' },
  firstVersionFrom: {
    label: 'A first version starts',
    options: { startOfTime: 'At the start of time', observed: 'When the member is first seen' },
  },
  onDelete: {
    label: 'A deletion',
    options: {
      close: 'Ends the version',
      deletedVersion: 'Opens a version marked deleted',
      markDeleted: 'Marks the version',
      ignore: 'Is ignored',
    },
  },
  onReappear: { label: 'A return', options: { revive: 'Takes the mark off', newVersion: 'Opens a version' } },
  onLate: { label: 'A late row', options: { splice: 'Goes into its place', reject: 'Is rejected' } },
  allowFuture: { label: 'Accept times in the future' },
  grain: { label: 'Versions last', options: { timestamp: 'Any length of time', date: 'Whole days' } },
  timeZone: { label: 'Time zone' },
  effectiveAt: { label: "Field with each row's time", help: 'Without one, a whole batch has one time.' },
  expectEvery: { label: 'Overdue after', help: 'Such as PT26H for 26 hours, or P7D for a week.' },
  ignoredFields: { label: 'Fields to leave out', help: 'One to a line. No load warns of them.', lines: true },
  past: {
    label: 'If a rule changes',
    options: { rebuild: 'Rebuild the past under it', seal: 'Seal the past as it is' },
  },
} satisfies Record<string, ControlSpec>;

export type ReadingName = keyof typeof READING;
export type ControlName = ReadingName | keyof typeof LOADING | keyof typeof DEFINING;

/** The console's controls, by the API's name for what they set. Forms and messages take their words from here. */
export const CONTROLS: Record<ControlName, ControlSpec> = { ...READING, ...LOADING, ...DEFINING };

export const isControl = (name: string): name is ControlName => Object.hasOwn(CONTROLS, name);
export const isOfDefinition = (name: ControlName): boolean => Object.hasOwn(DEFINING, name);
export const controlId = (name: ControlName): string => `control-${name}`;

/** Without the noise of binary fractions: 0.07 is 7. */
export const percentOf = (share: number): number => Number((100 * share).toPrecision(12));
