import { join } from 'node:path';
import { type Call, type ClientCommand, Parameter, printJson } from '../command.js';
import { downloadExport, whole } from '../download.js';
import { Failure } from '../failure.js';
import { MEDIA_TYPES } from '../formats.js';
import { outputOptions } from '../options.js';
import { withClaim } from '../publishing/claim.js';
import { PublishedFolder } from '../publishing/published-folder.js';
import { count, note, print } from '../terminal.js';

const FORMATS = ['csv', 'ndjson', 'parquet'] as const;

const rows: ClientCommand = {
  usage: 'rows <dimension>',
  summary: "write the table's rows that changed since a cursor",
  route: 'GET /v1/dimensions/{name}/rows',
  options: [
    new Parameter('--after <cursor>', 'the cursor of the last run (default: all rows)'),
    ...outputOptions(FORMATS, '--format'),
  ],
  async run(call) {
    const flags = call.flags.json ? { ...call.flags, json: false, format: 'ndjson' as const } : call.flags;
    const headers = await downloadExport({ ...call, flags }, FORMATS);
    note(
      `${count(Number(headers['rows-count']), 'row')} (${String(headers['rows-extent'])}). Cursor: ${String(headers['rows-cursor'])}`,
    );
  },
};

const publish: ClientCommand = {
  usage: 'publish <dimension> <folder>',
  summary: 'add a Parquet file of the rows that changed since the last run to a folder',
  route: rows.route,
  run(call) {
    const [path = ''] = call.rest;
    const dimension = decodeURIComponent(call.request.path.split('/').at(-2)!);
    if (!path)
      throw new Failure({
        detail: 'The name of the folder is empty.',
        hint: 'Name a folder, which need not exist yet.',
      });
    return withClaim(path, async (drafts) => {
      const folder = await PublishedFolder.open(path, dimension, drafts);
      const response = await askForRows(call, path, folder.cursor);
      const { 'rows-cursor': cursor, 'rows-count': changed, 'rows-extent': extent } = response.headers;
      try {
        if (typeof cursor !== 'string') {
          throw new Failure({
            detail: 'The answer has no Rows-Cursor.',
            hint: 'Check --url, and that no proxy drops the header.',
          });
        }
        await (changed === '0' ? folder.skipTo(cursor) : folder.add(whole(response), cursor));
      } finally {
        response.destroy();
      }
      const files = folder.shown.map((name) => join(path, name));
      if (call.flags.json) return printJson(JSON.stringify({ files, rows: Number(changed), extent, cursor }));
      const finished = changed === '0' ? files : files.slice(0, -1);
      return print([
        ...finished.map((file) => `Finished ${file}, which an earlier run had left.`),
        changed === '0'
          ? 'Nothing has changed.'
          : `Published ${count(Number(changed), 'row')} (${String(extent)}) in ${files.at(-1)}.`,
      ]);
    });
  },
};

async function askForRows({ api, request }: Call, path: string, after: string | undefined) {
  try {
    return await api.stream({ ...request, query: { after }, headers: { accept: MEDIA_TYPES.parquet } });
  } catch (error) {
    if (!(error instanceof Failure) || error.problem.code !== 'invalid_request') throw error;
    const hint = `${path} cannot be continued from this service. Check --url, or publish to a new folder and replace the copy.`;
    throw new Failure({ ...error.problem, hint }, error.answer);
  }
}

export const PUBLISH_COMMANDS = [rows, publish];
