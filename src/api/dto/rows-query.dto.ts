import type { Request } from 'express';
import { FreeText, Text } from '../../definition/shape/property.js';
import { invalidRequest } from '../../model/errors.js';
import { parseTableName, type TablePlace } from '../../model/table-place.js';
import { FileQuery, LAYOUT_OPTIONS } from './shared.dto.js';

/** For a route whose rows are either its body or a table's. */
export class FileOrTableQuery extends FileQuery {
  @FreeText({
    description:
      'In place of a body: a table or view, as `schema.name`. Write a part that has a dot or a quote in double quotes.',
  })
  table?: string;

  @Text({
    description: "With `table`: the name in a DIMKEEPER_CONNECTION_<NAME>. By default, the service's own database.",
  })
  connection?: string;
}

export function refuseBody({ headers }: Request, what: string): void {
  if (Number(headers['content-length'] ?? 0) === 0 && headers['transfer-encoding'] === undefined) return;
  throw invalidRequest(`${what} reads a table, and takes no body.`, 'Send none. Parameters go in the URL.');
}

/** The table that a request names, if it has one in place of a body. */
export function tableOfRequest(query: FileOrTableQuery, request: Request): TablePlace | undefined {
  if (query.table === undefined) {
    if (query.connection === undefined) return undefined;
    throw invalidRequest('`connection` says where a `table` is.', 'Add `table`, or leave it out.');
  }
  const stray = LAYOUT_OPTIONS.find((option) => query[option] !== undefined);
  if (stray) throw invalidRequest(`\`${stray}\` is for files, and does not go with \`table\`.`, 'Leave it out.');
  refuseBody(request, 'A request with `table`');
  return parseTableName(query.table, query.connection);
}
