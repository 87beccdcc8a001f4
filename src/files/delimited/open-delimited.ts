import type { Limits } from '../../config/limits.js';
import { invalidRequest } from '../../model/errors.js';
import type { FileOptions, SpooledBody } from '../../model/rows.js';
import { readText } from '../body-content.js';
import { GridRecords } from '../grid-records.js';
import { findHeader, givenHeader, type Guess } from '../header.js';
import { MEDIA_TYPES } from '../media-types.js';
import type { Records } from '../records.js';
import { DelimitedGrid } from './delimited-grid.js';

/** The first line with which a file tells Excel its delimiter. */
const SEP_LINE = /^"?sep=([^"\r\n])/i;

export async function openDelimited(
  body: SpooledBody,
  keyFields: readonly string[],
  { delimiter, fields, quote, escape }: FileOptions,
  limits: Limits,
): Promise<Records> {
  const delimiters = delimiter === undefined ? await likelyDelimiters(body) : [readDelimiter(delimiter)];
  const grids = delimiters.map((candidate) => new DelimitedGrid(body, candidate, limits, { quote, escape }));
  if (escape === 'backslash' && delimiter === '\\') {
    throw invalidRequest('A backslash cannot be both the delimiter and the escape.', 'Leave out `escape`.');
  }
  const header = await (fields === undefined
    ? findHeader(grids, keyFields, mostRegular)
    : givenHeader(grids, fields, keyFields));
  return new GridRecords(header, {
    pointMayGroup: header?.grid.delimiter === ';',
    delimiter: header?.grid.delimiter,
    printsLines: quote !== 'none' && escape !== 'backslash',
    endsAtLastValue: false,
    warnings: [],
  });
}

async function likelyDelimiters(body: SpooledBody): Promise<string[]> {
  const usual = body.mediaType === MEDIA_TYPES.tsv ? ['\t', ',', ';', '|'] : [',', ';', '\t', '|'];
  for await (const start of readText(body)) return [...new Set([...(SEP_LINE.exec(start)?.slice(1) ?? []), ...usual])];
  return usual;
}

/** The character that a `delimiter` names, if it can be one. */
export function delimiterOf(text: string): string | undefined {
  const delimiter = /^(tab|\\t)$/i.test(text) ? '\t' : text;
  return delimiter.length === 1 && !'\r\n"\ufeff'.includes(delimiter) ? delimiter : undefined;
}

function readDelimiter(text: string): string {
  const delimiter = delimiterOf(text);
  if (delimiter !== undefined) return delimiter;
  throw invalidRequest(
    `${JSON.stringify(text.slice(0, 20))} cannot be a delimiter.`,
    'Set `delimiter` to one character other than a quote or a line end, or to "tab".',
  );
}

/** The delimiter that splits the most rows alike; of equals, the one that gives the most fields. */
function mostRegular(guesses: Guess<DelimitedGrid>[]): Guess<DelimitedGrid> | undefined {
  const splitting = guesses.filter(({ width }) => width > 1);
  return splitting.sort((a, b) => b.share - a.share || b.width - a.width)[0] ?? guesses[0];
}
