import type { Limits } from '../../config/limits.js';
import { FileReader } from '../../files/file-reader.js';
import { isPacked } from '../../files/media-types.js';
import { openRecords } from '../../files/open-records.js';
import { Echo } from '../../files/output/echo.js';
import { type PausingWriter, type RowsOrParquet, tableWriter } from '../../files/output/table-writer.js';
import { ofFile, type Records, withFile } from '../../files/records.js';
import type { Spill } from '../../files/spill.js';
import { DimkeeperError, LISTED_ERRORS, type Reject } from '../../model/errors.js';
import { MEDIA_TYPES } from '../../model/file-names.js';
import type { Known } from '../../model/known.js';
import type { FileOptions, SpooledBody } from '../../model/rows.js';
import { addedBy, type Fact, fieldsRead } from '../check-fact.js';
import type { IndexAccount } from './index-budget.js';
import { type Dimensions, Keying } from './keying.js';
import { type FactRow, LookupStep } from './lookup-step.js';
import { parquetAnswer } from './parquet-answer.js';

export interface ResolveRequest {
  fact: Fact;
  body: SpooledBody;
  options: FileOptions & Known;
  format: RowsOrParquet;
  limits: Limits;
  account: IndexAccount;
}

/** Writes the facts with their new fields, and gives the steps with their counts. */
export async function resolveFile(
  request: ResolveRequest,
  dimensions: Dimensions,
  output: Spill,
): Promise<LookupStep[]> {
  const { fact, body, options, limits } = request;
  const sources = fieldsRead(fact);
  const records = await openRecords(body, sources, options, limits);
  const echo = await Echo.of(records, fact.lookups.flatMap(addedBy), fact.drop);
  const file = new FileReader(records, sources, options, limits);
  const requireFields = () => {
    if (records.names.length > 0) file.require(sources, "Add the field, or correct the fact file's `key` or `at`.");
  };
  requireFields();
  const keying = new Keying(fact, dimensions, file, request.account);
  const writer: PausingWriter =
    request.format === MEDIA_TYPES.parquet
      ? await parquetAnswer(request, dimensions.layouts, { records, echo }, output)
      : tableWriter(request.format, records.names.length > 0 ? echo.names : [], output);
  try {
    await keying.prepareFor(likelyRows(body));
    for await (const chunk of file.chunks()) {
      const rows = chunk.map((record): FactRow => ({ record, added: [], hasUnknown: false, isUnmatched: false }));
      await keying.key(rows, (unreadable) => refuseBadRows(rows, unreadable, records));
      if (request.format !== MEDIA_TYPES.csv)
        await writer.write(rows.map(({ record, added }) => echo.row(record, added)));
      else output.append(rows.reduce((text, { record, added }) => text + echo.csvLine(record, added), ''));
    }
    // Only the rows show whether a nested field is there.
    requireFields();
    await writer.end();
    return keying.steps;
  } finally {
    keying.release();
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
