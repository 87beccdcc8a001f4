import { type Call, Parameter, withRequest } from './command.js';
import { Failure } from './failure.js';
import { STANDARD_INPUT, withUpload } from './upload.js';

export const tableOptions = [
  new Parameter('--table <schema.name>', 'read this table or view, in place of a file'),
  new Parameter('--connection <name>', "the connection that has the table (default: the service's own database)"),
];

/** Runs a call with its file or standard input as the body, unless it names a table. */
export function withFileOrTable<T>(call: Call, use: (call: Call) => Promise<T>): Promise<T> {
  const { rest, flags, request } = call;
  if (request.query.table === undefined && request.query.connection === undefined) {
    return withUpload(rest[0] ?? STANDARD_INPUT, flags, (body) => use(withRequest(call, { body })));
  }
  if ((rest[0] ?? flags.format ?? flags.charset ?? flags.gzip) === undefined) return use(call);
  throw new Failure({
    detail: 'A table is read in place of a file.',
    hint: 'Leave out either --table and --connection, or the file with its --format, --charset and --gzip.',
  });
}
