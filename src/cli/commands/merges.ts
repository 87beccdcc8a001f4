import { Option } from 'commander';
import type { Definition } from '../../model/definition.js';
import type { ShownMerge } from '../../repair/merges.service.js';
import { stringifyJson } from '../../values/json.js';
import { type Call, type ClientCommand, Parameter, parseAnswer, warn, withRequest } from '../command.js';
import { Failure } from '../failure.js';
import { dryRun, fileOptions, ifLastBatch, paging } from '../options.js';
import { printList } from '../pages.js';
import { withUpload } from '../upload.js';
import { keyText, timeText } from '../wording.js';
import { answerBatch } from './batches.js';

const merge: ClientCommand = {
  usage: 'merge <dimension> [key...]',
  summary: 'merge a member into another, or give it a new key',
  route: 'POST /v1/dimensions/{name}/merges',
  options: [
    new Option('--into <key...>', 'the key that survives'),
    new Option('--at <time>', 'from when (default: the start of time)'),
    new Option('--rename', 'the key has changed: before --at, the new one finds the old one'),
    new Option('--file <file>', 'many pairs, with the fields key, into, at and rename; - is standard input'),
    new Parameter('--label <text>', 'text to find the batch by'),
    ifLastBatch,
    dryRun,
    ...fileOptions,
  ],
  run(call) {
    const { file, into, at, rename } = call.flags;
    if (file !== undefined && !into && call.rest.length === 0) return mergeFile(call, file);
    if (file === undefined && into && call.rest.length > 0)
      return send(call, [{ key: call.rest, into, at, rename }], () => 'the command');
    throw new Failure({
      detail: 'A merge needs either a key and --into, or --file.',
      hint: 'As in: dimkeeper merge customer C17 --into C4, or dimkeeper merge customer --file pairs.csv.',
    });
  },
};

async function mergeFile(call: Call, path: string): Promise<void> {
  const { api, flags, request } = call;
  const { dryRun, label, ifLastBatch, ...spelling } = request.query;
  const options = Object.fromEntries(Object.entries(spelling).filter(([, value]) => value !== undefined));
  const { merges, warnings } = await withUpload(path, flags, async (upload) => {
    const definition = await api.text({ method: 'GET', path: request.path.replace(/\/merges$/, '') });
    const { readMergeFile } = await import('../merge-files.js');
    return readMergeFile(upload, parseAnswer<Definition>(definition), options);
  });
  warn(call, warnings);
  await send(
    { ...call, request: { ...request, query: { dryRun, label, ifLastBatch } } },
    merges.map(({ key, into, at, rename }) => ({ key, into, at: at ?? flags.at, rename: rename ?? flags.rename })),
    (index) => `row ${merges[index]?.row}`,
  );
}

/** The service names a merge by its place in the list, and `placeOf` as the user knows it. */
function send(call: Call, merges: object[], placeOf: (index: number) => string): Promise<void> {
  return answerBatch(withRequest(call, { body: stringifyJson({ merges }) })).catch((error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    const detail = error.problem.detail.replace(
      /`?merges\[(\d+)\](?:\.(\w+))?`?/g,
      (_, index: string, field?: string) => (field ? `${field} of ${placeOf(Number(index))}` : placeOf(Number(index))),
    );
    throw new Failure({ ...error.problem, detail }, error.answer);
  });
}

const merges: ClientCommand = {
  usage: 'merges <dimension> [key...]',
  summary: "list the merges that stand, or one member's",
  route: 'GET /v1/dimensions/{name}/merges',
  options: paging,
  run: (call) =>
    printList<ShownMerge>(
      withRequest(call, { query: { key: call.rest } }),
      'There are no merges.',
      ({ batch, key, into, at, rename }) => [
        Object.entries({
          batch,
          key: keyText(key),
          into: keyText(into),
          at: timeText(at),
          kind: rename ? 'rename' : 'merge',
        }),
      ],
    ),
};

export const MERGE_COMMANDS = [merge, merges];
