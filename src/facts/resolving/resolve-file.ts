import type { Limits } from '../../config/limits.js';
import { FileReader } from '../../files/file-reader.js';
import { isPacked } from '../../files/media-types.js';
import { openRecords } from '../../files/open-records.js';
import { Echo } from '../../files/output/echo.js';
import { tableWriter, type RowFormat } from '../../files/output/table-writer.js';
import { ofFile, withFile, type Records } from '../../files/records.js';
import type { Spill } from '../../files/spill.js';
import type { KeyedProbe } from '../../history/lookup-plan.js';
import { DimkeeperError, LISTED_ERRORS, type Reject } from '../../model/errors.js';
import { MEDIA_TYPES } from '../../model/file-names.js';
import type { FileOptions, SpooledBody } from '../../model/rows.js';
import type { Sql } from '../../persistence/database.js';
import type { Layout } from '../../persistence/table/layout.js';
import { addedBy, type Fact } from '../check-fact.js';
import { settle, type IndexAccount } from './index-budget.js';
import { LookupStep, type FactRow } from './lookup-step.js';

export interface ResolveRequest {
  fact: Fact;
  body: SpooledBody;
  options: FileOptions;
  format: RowFormat;
  limits: Limits;
  account: IndexAccount;
}

/** One state of the fact's dimensions. */
export interface Dimensions {
  sql: Sql;
  layouts: ReadonlyMap<string, Layout>;
  infer: (dimension: string, probes: KeyedProbe[]) => Promise<void>;
}

/** Writes the facts with their new fields, and gives the steps with their counts. */
export async function resolveFile(
  request: ResolveRequest,
  { sql, layouts, infer }: Dimensions,
  output: Spill,
): Promise<LookupStep[]> {
  const { fact, body, options, limits } = request;
  const earlier = (place: number) => fact.lookups.slice(0, place).flatMap(addedBy);
  const sources = fact.lookups.flatMap(({ key, at }, i) =>
    [...key, ...(at === undefined ? [] : [at])].filter((name) => !earlier(i).includes(name)),
  );
  const records = await openRecords(body, sources, options, limits);
  const echo = await Echo.of(records, fact.lookups.flatMap(addedBy), fact.drop);
  const file = new FileReader(records, sources, options, limits);
  const requireFields = () => {
    if (records.names.length > 0) file.require(sources, "Add the field, or correct the fact file's `key` or `at`.");
  };
  requireFields();
  const steps = fact.lookups.map(
    (lookup, i) => new LookupStep(lookup, layouts.get(lookup.dimension)!, sql, file, earlier(i)),
  );
  const writer = tableWriter(request.format, records.names.length > 0 ? echo.names : [], output);
  try {
    for (const { finder } of steps) await finder.prepareFor(likelyRows(body), request.account);
    for await (const chunk of file.chunks()) {
      const rows = chunk.map((record): FactRow => ({ record, added: [], hasUnknown: false }));
      for (const step of steps) {
        const { questions, rejects } = await file.settled(() => {
          const rejects: Reject[] = [];
          return { questions: step.questions(rows, rejects), rejects };
        });
        refuseBadRows(rows, rejects, records);
        await step.answer(rows, questions, (probes) => infer(step.lookup.dimension, probes));
      }
      if (request.format !== MEDIA_TYPES.csv) writer.write(rows.map(({ record, added }) => echo.row(record, added)));
      else output.append(rows.reduce((text, { record, added }) => text + echo.csvLine(record, added), ''));
    }
    // Only the rows show whether a nested field is there.
    requireFields();
    writer.end();
    return steps;
  } finally {
    for (const { finder } of steps) finder.release();
    settle(request.account);
  }
}

function likelyRows({ size, mediaType }: SpooledBody): number {
  return size / (isPacked(mediaType) ? 20 : 60);
}

function refuseBadRows(rows: readonly FactRow[], unreadable: Reject[], records: Records): void {
  const rejects = new Map(unreadable.map((reject) => [reject.row, reject]));
  for (const { record } of rows) {
    const { row, line, fault } = record;
    if (fault) rejects.set(row, { row, line, column: null, code: 'malformed_row', message: fault });
  }
  const errors = [...rejects.values()]
    .sort((a, b) => a.row - b.row)
    .slice(0, LISTED_ERRORS)
    .map((reject) => withFile(reject, records));
  const [first] = errors;
  if (!first) return;
  throw new DimkeeperError('rows_rejected', {
    detail: `Row ${first.row}${ofFile(first)}${first.column === null ? '' : `, in ${first.column}`}: ${first.message}`,
    hint: 'Correct the rows in `errors`, and any like them further down. An empty key or time gets the unknown member.',
    errors,
  });
}
