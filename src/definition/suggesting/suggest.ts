import type { Limits } from '../../config/limits.js';
import { FileReader } from '../../files/file-reader.js';
import { isBlank } from '../../files/header.js';
import { looseName } from '../../files/headings.js';
import { openRecords } from '../../files/open-records.js';
import type { SourceRecord } from '../../files/records.js';
import { listNames } from '../../files/refusals.js';
import type { SourceSettings, ValueType } from '../../model/definition.js';
import { DimkeeperError, type Warning } from '../../model/errors.js';
import type { FileOptions, SpooledBody } from '../../model/rows.js';
import { cellText } from '../../values/cells.js';
import { columnType } from './column-type.js';
import { FieldProfile } from './field-profile.js';

export interface SuggestedColumn extends ValueType {
  name: string;
  source?: string;
  nullable?: boolean;
}

export interface Suggestion {
  definition: { businessKey: SuggestedColumn[]; attributes: SuggestedColumn[]; source?: SourceSettings };
  warnings: Warning[];
  rows: number;
}

/** Types go by every row. A key is guessed, and checked for repeats, in this many. */
export const KEY_ROWS = 20_000;
/** The default system columns, and PostgreSQL's own. */
const TAKEN =
  /^(?:valid_(?:from|to)|is_(?:current|deleted|inferred|retired)|version|dk_member|tableoid|[xc]m(?:in|ax)|ctid)$/;

/** Proposes a definition under which the file loads. `known` are its fields' types, where it has any of its own. */
export async function suggestDefinition(
  body: SpooledBody,
  keys: string[],
  options: FileOptions,
  limits: Limits,
  known?: readonly ValueType[],
): Promise<Suggestion> {
  const records = await openRecords(body, keys, options, limits);
  const names = await records.allNames();
  const file = new FileReader(records, keys, options, limits);
  if (names.every(isBlank))
    throw new DimkeeperError('malformed_body', {
      detail: 'The file has no fields.',
      hint: 'Send a header and some rows.',
    });
  file.require(keys, 'Set `key` to fields of the file.');

  const profiles = names.map(() => new FieldProfile(options, records.pointMayGroup));
  const sample: SourceRecord[] = [];
  let [rows, malformed] = [0, 0];
  for await (const chunk of file.chunks()) {
    rows += chunk.length;
    for (const record of chunk) {
      if (record.fault) malformed++;
      else profiles.forEach((profile, position) => profile.add(record.cells[position]));
      if (!record.fault && sample.length < KEY_ROWS) sample.push(record);
    }
  }

  const fields = names.flatMap((name, position) => (isBlank(name) || names.indexOf(name) < position ? [] : position));
  const isUnique = (positions: number[]) =>
    new Set(sample.map((record) => keyText(record, positions))).size === sample.length;
  const keyFields =
    keys.length > 0
      ? [...new Set(keys.map((key) => file.field(key).positions[0]!))]
      : [guessKey(fields, names, profiles, isUnique)];
  const taken = new Set<string>();
  const typed = new Set<number>();
  const column = (position: number): SuggestedColumn => {
    const [source, name] = [names[position]!, columnName(names[position]!, taken)];
    const type = known?.[position] ?? {
      type: columnType(name, profiles[position]!.type, keyFields.includes(position)),
    };
    if (!known && type.type !== 'text') typed.add(position);
    return { name, ...type, ...(looseName(name) !== looseName(source) && { source }) };
  };
  const businessKey = keyFields.map((position) => ({
    ...column(position),
    ...(keyFields.length > 1 && profiles[position]!.empty > 0 && { nullable: true }),
  }));
  const attributes = fields.filter((position) => !keyFields.includes(position)).map(column);

  const keyNames = listNames(keyFields.map((position) => names[position]!));
  const doubtful = (code: string) =>
    fields.filter((at) => typed.has(at) && profiles[at]!.doubts.has(code)).map((at) => names[at]!);
  const [dates, numbers] = [doubtful('ambiguous_date'), doubtful('ambiguous_number')];
  const remarks = {
    key_guessed: keys.length === 0 && `${keyNames} was taken as the business key. Choose another with \`key\`.`,
    key_repeats:
      !isUnique(keyFields) &&
      `Rows share a value of ${keyNames}. Add a part to the key, or name each row's time in source.effectiveAt.`,
    malformed_rows:
      malformed > 0 && `${malformed} rows do not fit the header, and a load rejects them. See maxRejects.`,
    ambiguous_date:
      dates.length > 0 && `Dates in ${listNames(dates)} may have the day or the month first. Set source.dateOrder.`,
    ambiguous_number:
      numbers.length > 0 && `Numbers in ${listNames(numbers)} may have either decimal mark. Set source.decimalMark.`,
  };
  const warnings = Object.entries(remarks).flatMap(([code, message]) => (message ? { code, message } : []));
  return { definition: { businessKey, attributes }, warnings: [...warnings, ...file.warnings()], rows };
}

function keyText({ cells }: SourceRecord, positions: number[]): string {
  return JSON.stringify(positions.map((position) => cellText(cells[position] ?? '').trim()));
}

/** The first field that is always filled and never repeats, one that is named like a key before any other. */
function guessKey(
  fields: number[],
  names: readonly string[],
  profiles: FieldProfile[],
  isUnique: (positions: number[]) => boolean,
): number {
  const named = fields.filter((position) => /(?:id|key|code|number|no|symbol|sku)$/i.test(names[position]!.trim()));
  return (
    [...named, ...fields].find((position) => profiles[position]!.empty === 0 && isUnique([position])) ??
    named[0] ??
    fields[0]!
  );
}

/** A heading in snake case, so that SQL needs no quotes for it. */
function columnName(heading: string, taken: Set<string>): string {
  const words = heading
    .normalize()
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1_$2')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['field'];
  const whole = words.join('_');
  const stem = whole.slice(0, new TextEncoder().encodeInto(whole, new Uint8Array(50)).read);
  const base = TAKEN.test(stem) || stem.endsWith('_sk') ? `${stem}_in_source` : stem;
  let name = base;
  for (let n = 2; taken.has(name); n++) name = `${base}_${n}`;
  taken.add(name);
  return name;
}
