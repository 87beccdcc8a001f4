import type { FileReader } from '../../files/file-reader.js';
import { valueCell } from '../../files/output/value-cell.js';
import type { SourceRecord } from '../../files/records.js';
import { includedColumns } from '../../history/included-columns.js';
import type { KeyedProbe } from '../../history/lookup-plan.js';
import { answeringVersion, countStatuses, lookupFailed, statusOf } from '../../history/lookup-rules.js';
import { valueColumns, type Definition, type ValueColumn, type ValueType } from '../../model/definition.js';
import type { Reject } from '../../model/errors.js';
import type { Value } from '../../model/value.js';
import type { Sql } from '../../persistence/database.js';
import type { Layout } from '../../persistence/table/layout.js';
import type { NearestVersion } from '../../persistence/table/nearest.js';
import { boundOf } from '../../time/time.js';
import { emptyPartOf, keyLengthFault } from '../../values/business-key.js';
import { cellText, ValueFault, type Cell } from '../../values/cells.js';
import { requestValueReader } from '../../values/request-values.js';
import type { Fact } from '../check-fact.js';
import { Finder, type Question } from './finder.js';

/** A fact row on its way through the lookups. */
export interface FactRow {
  record: SourceRecord;
  /** The new fields so far. */
  added: Cell[];
  /** Whether any of them are the unknown member's, which say nothing of a member that is yet to come. */
  hasUnknown: boolean;
  /** Whether some lookup found no version for its time. */
  isUnmatched: boolean;
  /** Where it is in a table. */
  ctid?: string;
}

export const placeOfRow = ({ record, ctid }: FactRow): string =>
  ctid ? `The row at ctid ${ctid}` : `Row ${record.row}`;

export type Infer = (probes: KeyedProbe[]) => Promise<void>;

interface Input {
  name: string;
  /** Whether an earlier lookup added it. */
  isAdded: boolean;
  read: (row: FactRow) => Value | ValueFault;
}

const NO_QUESTION: Question = { key: null, bound: null };

/** One lookup of a fact file. */
export class LookupStep {
  readonly counts = countStatuses([]);
  readonly finder: Finder;
  private readonly definition: Definition;
  private readonly keyInputs: Input[];
  private readonly timeInput: Input | undefined;
  private readonly included: { column: ValueColumn; place: number }[];

  /** `earlier` are the fields that the lookups before it add. */
  constructor(
    readonly lookup: Fact['lookups'][number],
    layout: Layout,
    sql: Sql,
    file: FileReader,
    earlier: readonly string[],
  ) {
    const definition = (this.definition = layout.dimension.definition);
    const input = (name: string, type: ValueType): Input => {
      const place = earlier.indexOf(name);
      if (place >= 0) {
        const read = requestValueReader(definition, type);
        return { name, isAdded: true, read: ({ added }) => read(added[place] == null ? null : cellText(added[place])) };
      }
      const field = file.field(name);
      const read = file.reader(field, type, definition);
      return { name, isAdded: false, read: ({ record }) => read(field.cellOf(record) ?? null, record.row) };
    };
    this.keyInputs = lookup.key.map((name, i) => input(name, definition.businessKey[i]!));
    this.timeInput = lookup.at === undefined ? undefined : input(lookup.at, { type: 'timestamp' });

    const all = valueColumns(definition);
    const columns = includedColumns(definition, Object.values(lookup.include));
    this.included = Object.values(lookup.include).map((name) => {
      const column = all.findIndex((each) => each.name === name);
      return { column: all[column]!, place: columns.indexOf(column) };
    });
    this.finder = new Finder(sql, layout, {
      present: !this.timeInput,
      durableKey: lookup.durableKeyAs !== undefined,
      columns,
    });
  }

  /** What each row asks. A row whose key or time cannot be read is added to `rejects`, and asks nothing. */
  questions(rows: readonly FactRow[], rejects: Reject[]): Question[] {
    return rows.map((row) => {
      const question = this.questionOf(row);
      if (!('code' in question)) return question;
      rejects.push(question);
      return NO_QUESTION;
    });
  }

  /** Appends the lookup's fields to each row. */
  async answer(rows: readonly FactRow[], questions: Question[], infer: Infer): Promise<void> {
    const { finder, lookup } = this;
    let found = await finder.find(questions);
    if (lookup.infer) {
      const chained = this.keyInputs.some(({ isAdded }) => isAdded);
      const missing = questions.filter(({ key }, i) => key && !found[i] && !(chained && rows[i]!.hasUnknown));
      if (missing.length > 0) {
        await infer(missing.map((question) => finder.probeOf(question)));
        found = await finder.find(questions);
      }
    }
    for (let i = 0; i < rows.length; i++) this.append(rows[i]!, questions[i]!, found[i] ?? null);
  }

  private questionOf(row: FactRow): Question | Reject {
    const { businessKey, history } = this.definition;
    const key = new Array<Value>(businessKey.length);
    for (let i = 0; i < businessKey.length; i++) {
      const part = this.keyInputs[i]!.read(row) ?? businessKey[i]!.default ?? null;
      if (part instanceof ValueFault) return rejectOf(row, this.keyInputs[i]!, part);
      key[i] = part;
    }
    const tooLong = keyLengthFault(key);
    if (tooLong) return rejectOf(row, this.keyInputs[0]!, tooLong);
    const time = this.timeInput?.read(row);
    if (time instanceof ValueFault) return rejectOf(row, this.timeInput!, time);
    return emptyPartOf(businessKey, key) || time === null
      ? NO_QUESTION
      : { key, bound: time === undefined ? null : boundOf(time, history) };
  }

  private append(row: FactRow, question: Question, nearest: NearestVersion | null): void {
    const { definition, lookup } = this;
    const status = statusOf(nearest, definition.history);
    const version = answeringVersion(nearest, lookup.fallback);
    if (version === 'fail') throw lookupFailed(definition, question, status, `${placeOfRow(row)}, for ${lookup.as}`);
    const { unknown } = definition.surrogateKeys;
    this.counts[status]++;
    row.isUnmatched ||= nearest?.lies !== 'covers';
    row.hasUnknown ||= !version && this.included.length > 0;
    row.added.push(version?.surrogateKey ?? unknown);
    for (const { column, place } of this.included) {
      row.added.push(
        valueCell(column.attribute, (version ? version.values[place] : column.attribute.unknownValue) ?? null),
      );
    }
    if (lookup.statusAs !== undefined) row.added.push(status);
    if (lookup.durableKeyAs !== undefined) row.added.push(version?.durableKey ?? unknown);
  }
}

function rejectOf({ record: { row, line } }: FactRow, { name }: Input, { code, message }: ValueFault): Reject {
  return { row, line, column: name, code, message };
}
