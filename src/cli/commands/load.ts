import { createHash, randomUUID } from 'node:crypto';
import { basename, posix } from 'node:path';
import { Option } from 'commander';
import { LOAD_MODES } from '../../model/batch.js';
import type { Definition } from '../../model/definition.js';
import { type Call, type ClientCommand, Parameter, parseAnswer, withRequest } from '../command.js';
import { type DatedFile, datedFiles, isFolder, lookLikeParts } from '../dated-files.js';
import { download, outputFormatOf, TEXT_FORMATS } from '../download.js';
import { Failure } from '../failure.js';
import { dryRun, fileOptions, ifLastBatch, outputOptions } from '../options.js';
import { areParts, uploadOfParts } from '../part-files.js';
import { count, note } from '../terminal.js';
import { STANDARD_INPUT, type Upload, withUpload } from '../upload.js';
import { answerBatch } from './batches.js';

const usually = (value: string | number) => `(default: the definition's, else ${value})`;

const correctionOptions = [
  new Parameter('--until <time>', 'where corrections without an end stop, or infinity (default: at the next change)'),
  new Parameter('--raw', "for corrections in CSV: keep a ' before text that a spreadsheet would run"),
];

export const load: ClientCommand = {
  usage: 'load <dimension> [files...]',
  summary: 'load a file, part files or standard input, or backfill a folder of dated files',
  route: 'POST /v1/dimensions/{name}/batches',
  options: [
    new Parameter('--mode <mode>', 'a snapshot deletes what it leaves out ' + usually('incremental')).choices(
      LOAD_MODES,
    ),
    new Parameter('--source <name>', "the entry of the definition's sources that sent it (default: the main one)"),
    ...correctionOptions,
    new Parameter('--as-of <time>', "when the rows take effect (default: now; in a backfill, each name's date)"),
    new Parameter('--label <text>', "text to find the batch by (default in a backfill: the file's name)"),
    new Parameter('--scope <json>', 'the members that a snapshot speaks for, such as {"region":"EU"}'),
    new Parameter('--on-duplicate <rule>', 'for rows that conflict').choices(['reject', 'first', 'last']),
    new Parameter('--missing-fields <rule>', 'for columns that rows omit').choices(['fail', 'null', 'keep']),
    new Parameter('--max-rejects <count>', 'how many rows may be rejected ' + usually(0)),
    new Parameter('--max-delete-ratio <share>', 'the share of members that a snapshot may delete ' + usually(0.2)),
    new Parameter('--max-change-ratio <share>', 'the share of members that the batch may change ' + usually(1)),
    new Parameter('--envelope <kind>', 'each row is a change event').choices(['debezium']),
    ifLastBatch,
    dryRun,
    ...fileOptions,
    new Parameter('--return <what>', 'rows: write the input back with its keys').choices(['summary', 'rows']),
    new Parameter('--include <attributes>', 'with --return rows: attributes to add, separated by commas'),
    new Parameter('--drop <fields>', 'with --return rows: fields to leave out, separated by commas'),
    ...outputOptions(TEXT_FORMATS),
    new Option('--idempotency-key <key>', 'makes it safe to run the whole command again (default: new each time)'),
    new Option('--parts', 'the files are one batch (default: where no name has a date such as 2024-03-01)'),
    new Option('--async', 'return once the batch is queued'),
  ],
  async run(call) {
    const { flags, request, rest } = call;
    if (request.query.return !== 'rows' && (flags.output ?? flags.outputFormat)) {
      throw new Failure({ detail: 'Only rows are written to a file.', hint: 'Add --return rows.' });
    }
    const [path = STANDARD_INPUT, ...others] = rest;
    const single = others.length === 0 && (path === STANDARD_INPUT || !(await isFolder(path)));
    if (single) return loadFile(call, path, flags.idempotencyKey);
    if (!flags.parts && !(await areParts(rest))) return backfill(call);
    return send(call, await uploadOfParts(rest, flags), flags.idempotencyKey);
  },
};

const FOR_CORRECTIONS_TOO = ['onDuplicate', 'maxRejects', 'maxChangeRatio', 'idempotencyKey', 'async'];

export const correct: ClientCommand = {
  usage: 'correct <dimension> [file]',
  summary: "correct history from a file with the table's column names, such as an edited export",
  route: load.route,
  options: [
    new Parameter('--as-of <time>', 'where corrections without a start begin (default: now)'),
    ...correctionOptions,
    new Parameter('--label <text>', 'the reason'),
    ifLastBatch,
    dryRun,
    ...load.options!.filter((option) => FOR_CORRECTIONS_TOO.includes(option.attributeName())),
    ...fileOptions,
  ],
  run(call) {
    const [path = STANDARD_INPUT] = call.rest;
    return loadFile(withRequest(call, { query: { mode: 'correction' } }), path, call.flags.idempotencyKey);
  },
};

function loadFile(call: Call, path: string, idempotencyKey?: string): Promise<void> {
  return withUpload(path, call.flags, (body) => send(call, body, idempotencyKey));
}

async function send(call: Call, body: Upload, idempotencyKey: string = randomUUID()): Promise<void> {
  const headers = { 'idempotency-key': idempotencyKey, ...(call.flags.async && { prefer: 'respond-async' }) };
  const loading = withRequest(call, { body, headers, repeatable: true });
  if (call.request.query.return !== 'rows') return answerBatch(loading);
  const { location } = await download(loading, outputFormatOf(call, TEXT_FORMATS));
  if (location) note(`Batch ${basename(location)} applied.`);
}

async function backfill(call: Call): Promise<void> {
  const { flags, request, rest } = call;
  const files = await datedFiles(rest, flags.format !== undefined);
  await checkBackfill(call, files);
  for (const [done, { path, asOf }] of files.entries()) {
    const name = basename(path);
    const key = flags.idempotencyKey && `${flags.idempotencyKey}-${digestOf(path)}`;
    // Each later file follows a batch of the backfill's own.
    const ifLastBatch = done === 0 || request.query.dryRun ? request.query.ifLastBatch : undefined;
    try {
      await loadFile(
        withRequest(call, { query: { asOf, label: request.query.label ?? name, ifLastBatch } }),
        path,
        key,
      );
    } catch (error) {
      note(`Stopped at ${path}, after ${done} of ${count(files.length, 'file')}. Loading those again does no harm.`);
      throw error;
    }
  }
}

async function checkBackfill(call: Call, files: DatedFile[]): Promise<void> {
  const { query } = call.request;
  if (query.asOf !== undefined || query.return === 'rows') {
    throw new Failure({
      detail: `${query.asOf === undefined ? '--return rows' : '--as-of'} is for one file, not for a backfill.`,
      hint: 'If the files are parts of one export, add --parts. For a backfill, leave it out.',
    });
  }
  if (query.ifLastBatch !== undefined && call.flags.async) {
    throw new Failure({
      detail: 'With --async, the later files would be loaded even if the first were refused by --if-last-batch.',
      hint: 'Leave out one of the two.',
    });
  }
  const twin = files.findIndex((file, i) => lookLikeParts(file, files[i + 1]));
  if (twin >= 0 && (query.mode ?? (await usualMode(call))) === 'snapshot') {
    throw new Failure({
      detail: `${files[twin]?.path} and ${files[twin + 1]?.path} have the same date, so nothing was loaded.`,
      hint: "Each snapshot would delete the other's members. If they are parts of one export, load them with --parts and --as-of. Otherwise keep one, or give each its own --scope.",
    });
  }
}

async function usualMode({ api, request: { path, query } }: Call): Promise<string | undefined> {
  const { source, sources } = parseAnswer<Definition>(await api.text({ method: 'GET', path: posix.dirname(path) }));
  return (typeof query.source === 'string' ? sources?.[query.source] : source)?.defaults?.mode;
}

/** A file's name may hold what a header cannot. */
function digestOf(path: string): string {
  return createHash('sha256').update(basename(path)).digest('hex').slice(0, 16);
}
