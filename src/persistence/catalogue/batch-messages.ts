// A batch's error and warnings name no member, so an erasure takes out of them whatever they quote of any row.
import type { Dimension } from '../../model/definition.js';
import type { Warning } from '../../model/errors.js';
import type { Sql } from '../database.js';
import type { BatchRecord } from './batch-rows.js';

/** From the first quote to the last, since a parser may quote a piece of JSON without escaping it. */
const unquote = (text: string) => text.replace(/".*"/s, '"…"');

/** The first release quoted a local time in these. No other warning holds a value. */
const CLOCK_CHANGE = '_local_time';

function blankWarning(warning: Warning): Warning {
  return warning.code.endsWith(CLOCK_CHANGE) ? { ...warning, message: unquote(warning.message) } : warning;
}

function blankError(error: NonNullable<BatchRecord['error']>): BatchRecord['error'] {
  const { code, detail } = error;
  // It quotes only through its first reject.
  if (code === 'rows_rejected') return error;
  if (code !== 'constraint_violated') return { ...error, detail: unquote(detail) };
  // PostgreSQL's own words quote only names, but a user's trigger may say anything.
  return { ...error, detail: detail.replace(/: .*(?= \(raised by )/s, ': …') };
}

export async function blankBatchMessages(sql: Sql, { id }: Dimension): Promise<void> {
  const rows = await sql.query<[string, string, string | null]>(
    `SELECT id, warnings, error FROM dimkeeper.batches
     WHERE dimension_id = $1 AND (error IS NOT NULL OR strpos(warnings::text, $2) > 0)`,
    [id, CLOCK_CHANGE],
  );
  const changed = rows.flatMap(([batch, warnings, error]) => {
    const blanked = [
      JSON.stringify((JSON.parse(warnings) as Warning[]).map(blankWarning)),
      error && JSON.stringify(blankError(JSON.parse(error) as NonNullable<BatchRecord['error']>)),
    ];
    return blanked[0] === warnings && blanked[1] === error ? [] : [[batch, ...blanked]];
  });
  await sql.query(
    `UPDATE dimkeeper.batches b SET warnings = u.warnings, error = u.error
     FROM unnest($1::bigint[], $2::json[], $3::json[]) u (id, warnings, error) WHERE b.id = u.id`,
    [0, 1, 2].map((i) => changed.map((row) => row[i])),
  );
}
