import pg from 'pg';
import { DimkeeperError, type ErrorCode } from '../../model/errors.js';

interface Meaning {
  code: ErrorCode;
  hint: string;
}

const AWAY: Meaning = { code: 'unavailable', hint: 'Try again shortly. Retry a batch under its Idempotency-Key.' };
const CONTENDED: Meaning = { code: 'unavailable', hint: 'Nothing was changed. Try again.' };
const CONSTRAINT: Meaning = {
  code: 'constraint_violated',
  hint: 'Nothing was changed. Correct the rows, or change that constraint or trigger on the table.',
};
const DEPENDED_ON: Meaning = {
  code: 'in_use',
  hint: 'Nothing was changed. Drop or change the dependent object, try again, and then put it back.',
};

/** What a SQLSTATE, or else its class, means for the caller. Any other is a fault of the service. */
const MEANINGS: Record<string, Meaning> = {
  '08': AWAY,
  '22021': { code: 'invalid_request', hint: 'Remove NUL characters from the text.' },
  '22P05': { code: 'invalid_request', hint: 'Remove NUL characters from the text.' },
  '23': CONSTRAINT,
  '25006': { code: 'unavailable', hint: 'The database is read-only, as during a failover. Try again shortly.' },
  '25P03': AWAY,
  '25P04': AWAY,
  '27': CONSTRAINT,
  '2B': DEPENDED_ON,
  '40': CONTENDED,
  '42501': { code: 'forbidden', hint: "Grant the service's database role that privilege, and try again." },
  '53': { code: 'unavailable', hint: 'The database is short of memory or connections. Try again shortly.' },
  '53100': { code: 'unavailable', hint: "Nothing was changed. Free space on the database's disk, and try again." },
  '54': { code: 'limit_exceeded', hint: 'This limit is PostgreSQL’s own. Use shorter values or fewer columns.' },
  '55006': DEPENDED_ON,
  '55P03': CONTENDED,
  '57': AWAY,
  '58': AWAY,
  P0: CONSTRAINT,
};

function meaningOf({ code = '', message, where, detail, routine }: pg.DatabaseError): Meaning | undefined {
  // Citus passes on a worker's refusal of a COPY without its code.
  if (routine === 'ReportCopyError') return message.includes('constraint') ? CONSTRAINT : AWAY;
  // A view that blocks a change of type is reported as a missing feature.
  if (code === '0A000' && detail?.includes('depends on')) return DEPENDED_ON;
  // A user's trigger may raise any code.
  if (routine === 'exec_stmt_raise') return CONSTRAINT;
  return (
    MEANINGS[code] ?? MEANINGS[code.slice(0, 2)] ?? (where?.includes('PL/pgSQL function') ? CONSTRAINT : undefined)
  );
}

/** Says why the database refused, naming the object. PostgreSQL's own detail may quote a row, so it is left out. */
function describe(error: pg.DatabaseError, meaning: Meaning): string {
  const source = meaning === CONSTRAINT ? /PL\/pgSQL function (\S+)/.exec(error.where ?? '')?.[1] : undefined;
  const dependents = meaning === DEPENDED_ON ? error.detail?.replaceAll('\n', '; ') : undefined;
  const more = source ? `raised by ${source}` : dependents;
  return `The database says: ${error.message}${more ? ` (${more})` : ''}.`;
}

/** The error for a connection that could not be made, or was lost. */
export function unreachable(cause: unknown): DimkeeperError {
  return new DimkeeperError('unavailable', { detail: 'The database cannot be reached.', hint: AWAY.hint }, { cause });
}

/** The `DimkeeperError` for what the database reported, with that as its cause. Any other error is returned as is. */
export function translateDatabaseError(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError)) return error;
  const meaning = meaningOf(error);
  if (!meaning) return error;
  return new DimkeeperError(meaning.code, { detail: describe(error, meaning), hint: meaning.hint }, { cause: error });
}

/** The SQLSTATE behind an error of a `Database`, translated or not. */
export function sqlState(error: unknown): string | undefined {
  const source = error instanceof DimkeeperError ? error.cause : error;
  return source instanceof pg.DatabaseError ? source.code : undefined;
}
