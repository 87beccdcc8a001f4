import { delimiterOf } from '../files/delimited/open-delimited.js';
import { isCharset } from '../files/media-types.js';
import { closestName } from '../model/closest-name.js';
import type {
  HistorySettings,
  RowMark,
  SourceDefaults,
  SourceSettings,
  SurrogateKeySettings,
} from '../model/definition.js';
import { parseDuration } from '../time/duration.js';
import { cellText, quoted } from '../values/cells.js';
import { toCell } from '../values/json.js';
import { checkSetting } from './check-value.js';
import { invalidDefinition } from './faults.js';
import type { DeletedWhenDto, HistoryDto, SourceDto, SurrogateKeysDto } from './shape/settings-shapes.js';

const NIL_UUID = '00000000-0000-0000-0000-000000000000';

export function checkHistory(sent: HistoryDto): HistorySettings {
  const startOfTime = checkSetting('history.startOfTime', sent.grain, sent.startOfTime, '1900-01-01');
  const openEnd = sent.openEnd && checkSetting('history.openEnd', sent.grain, sent.openEnd, '9999-12-31');
  if (openEnd !== null && openEnd <= startOfTime) {
    const hint = 'Give a time that no row will reach, such as "9999-12-31", or null.';
    throw invalidDefinition('history.openEnd', 'is not after history.startOfTime', hint);
  }
  if (sent.onDelete === 'ignore' && sent.onReappear === 'newVersion') {
    const hint = 'Remove it, or set onDelete to "markDeleted".';
    throw invalidDefinition('history.onReappear', 'is "newVersion", but deletions are ignored', hint);
  }
  return { ...sent, startOfTime, openEnd, timeZone: checkTimeZone(sent.timeZone) };
}

/** `Intl` takes these too, but PostgreSQL reads them otherwise or not at all. `BST` would be Bangladesh. */
const NO_PLACE = /^(?!UTC$|GMT$)[a-z]{3}$|^[^a-z]|^SystemV/i;

function checkTimeZone(name: string): string {
  const known = NO_PLACE.test(name) ? undefined : knownZone(name);
  // The known name may be an older one for the same place, so it only corrects the case.
  if (known) return known.toLowerCase() === name.toLowerCase() ? known : name;
  const zones = Intl.supportedValuesOf('timeZone');
  const meant = closestName(name, zones) ?? zones.find((zone) => zone.toLowerCase().endsWith(`/${name.toLowerCase()}`));
  throw invalidDefinition(
    'history.timeZone',
    `is ${quoted(name)}, which names no place's time zone`,
    meant ? `Did you mean "${meant}"?` : 'Give "UTC" or an IANA name such as "Europe/Berlin".',
  );
}

function knownZone(timeZone: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

export function checkSurrogateKeys(sent: SurrogateKeysDto): SurrogateKeySettings {
  const { strategy, sequence } = sent;
  for (const option of ['start', 'sequence'] as const) {
    if (strategy === 'sequence' || sent[option] === undefined) continue;
    const hint = 'Remove it, or use the strategy "sequence".';
    throw invalidDefinition(`surrogateKeys.${option}`, `does not go with the strategy "${strategy}"`, hint);
  }
  if (sequence !== undefined && sent.start !== undefined) {
    const hint = 'Remove `start`. An existing sequence goes on from where it stands.';
    throw invalidDefinition('surrogateKeys', 'has both `start` and `sequence`', hint);
  }
  const counts = strategy === 'sequence' && sequence === undefined;
  const start = counts ? checkSetting('surrogateKeys.start', 'bigint', sent.start ?? 1, '1000') : undefined;
  const [type, usual] = strategy === 'uuid' ? (['uuid', NIL_UUID] as const) : (['bigint', '0'] as const);
  const unknown =
    sent.unknown === null ? null : checkSetting('surrogateKeys.unknown', type, sent.unknown ?? usual, usual);
  return { strategy, start, sequence, unknown };
}

export function checkSource(
  { deletedWhen, ignoredWhen, nullValues, ignoredFields, defaults, ...sent }: SourceDto,
  path = 'source',
): SourceSettings {
  if (sent.sequence !== undefined && sent.sequence === sent.effectiveAt) {
    const hint = 'Remove it. Rows are ordered by their time already.';
    throw invalidDefinition(`${path}.sequence`, `is the same field as ${path}.effectiveAt`, hint);
  }
  if (sent.table?.cursor && sent.table.snapshotsBy !== undefined) {
    const hint = 'Keep `cursor` for a table whose rows change, or `snapshotsBy` for one of dated copies.';
    throw invalidDefinition(`${path}.table`, 'has both `cursor` and `snapshotsBy`', hint);
  }
  if (sent.expectEvery !== undefined) checkExpectEvery(`${path}.expectEvery`, sent.expectEvery);
  return {
    ...sent,
    deletedWhen: deletedWhen && checkMark(`${path}.deletedWhen`, deletedWhen),
    ignoredWhen: ignoredWhen && checkMark(`${path}.ignoredWhen`, ignoredWhen),
    // A field is trimmed before it is compared with these.
    nullValues: nullValues?.length ? [...new Set(nullValues.map((text) => text.trim()))] : undefined,
    ignoredFields: ignoredFields?.length ? [...new Set(ignoredFields)] : undefined,
    defaults: defaults && checkDefaults(`${path}.defaults`, defaults),
  };
}

function checkDefaults(path: string, defaults: SourceDefaults): SourceDefaults | undefined {
  const { delimiter, charset } = defaults;
  if (delimiter !== undefined && delimiterOf(delimiter) === undefined) {
    const hint = 'Give one character other than a quote or a line end, or "tab".';
    throw invalidDefinition(`${path}.delimiter`, `is ${quoted(delimiter)}`, hint);
  }
  if (charset !== undefined && !isCharset(charset)) {
    const hint = 'Name one such as utf-8, utf-16, windows-1252 or shift_jis.';
    throw invalidDefinition(`${path}.charset`, `is ${quoted(charset)}, which is not known`, hint);
  }
  return Object.values(defaults).some((value) => value !== undefined) ? defaults : undefined;
}

function checkExpectEvery(path: string, text: string): void {
  const duration = parseDuration(text);
  if (duration && duration.months + duration.seconds > 0) return;
  const hint = 'Give an ISO 8601 duration above zero, such as "PT15M" (minutes), "PT26H", "P7D" or "P1M" (a month).';
  throw invalidDefinition(path, `is ${quoted(text)}`, hint);
}

function checkMark(path: string, { field, in: sent, filled }: DeletedWhenDto): RowMark {
  if ((sent === undefined) === (filled === undefined)) {
    const hint = 'Give either the marks, as "in": ["D"], or "filled": true for any value.';
    throw invalidDefinition(path, filled ? 'has both `in` and `filled`' : 'has neither `in` nor `filled`', hint);
  }
  const marks = sent?.map(toCell).map((cell) => (cell === null ? null : cellText(cell)));
  return marks ? { field, in: [...new Set(marks)] } : { field, filled };
}
