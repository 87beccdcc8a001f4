import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, statSync } from 'node:fs';
import { realpath, rename, rm } from 'node:fs/promises';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { formatOf } from '../model/file-names.js';
import type { Call } from './command.js';
import { Failure } from './failure.js';
import { type Format, isGzipped, MEDIA_TYPES } from './formats.js';
import { inert, write } from './terminal.js';

/** What every command that gives rows can write. */
export const TEXT_FORMATS = ['csv', 'ndjson', 'json'] as const;

export function outputFormatOf({ flags }: Call, formats: readonly Format[]): Format {
  const { output = '', outputFormat, json } = flags;
  const format = json ? 'json' : (outputFormat ?? formatOf(output, formats) ?? (extname(output) ? undefined : 'csv'));
  if (format) return format;
  throw new Failure({
    detail: `The name ${output} does not tell a format that this command writes.`,
    hint: `End it in one of ${formats.join(', ')}.`,
  });
}

/** Makes the request, and streams its answer to `--output` or standard output. */
export async function download({ api, request, flags }: Call, format: Format): Promise<IncomingHttpHeaders> {
  if ((format === 'xlsx' || format === 'parquet') && !flags.output && process.stdout.isTTY) {
    throw new Failure({
      detail: `A terminal cannot show ${format === 'xlsx' ? 'a workbook' : 'a Parquet file'}.`,
      hint: 'Name a file with --output.',
    });
  }
  const ask = (): Promise<IncomingMessage> =>
    api.stream({ ...request, headers: { ...request.headers, accept: MEDIA_TYPES[format] } });
  if (flags.output) return intoFile(flags.output, ask);

  const response = await ask();
  const chunks = process.stdout.isTTY ? forTerminal(whole(response.setEncoding('utf8'))) : whole(response);
  for await (const chunk of chunks) await write(chunk);
  return response.headers;
}

/** As `download`, for a command that sends no file, and so names its output's format with `--format`. */
export function downloadExport(call: Call, formats: readonly Format[]): Promise<IncomingHttpHeaders> {
  const flags = { ...call.flags, outputFormat: call.flags.format };
  return download(call, outputFormatOf({ ...call, flags }, formats));
}

/** The file gets its name only when it is complete, so half an answer never passes for a whole one. */
async function intoFile(path: string, ask: () => Promise<IncomingMessage>): Promise<IncomingHttpHeaders> {
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = existing?.isFile() ? await realpath(path) : path;
  // A device or a pipe must be written to, not replaced.
  const draft = existing && !existing.isFile() ? target : `${target}.${randomUUID().slice(0, 8)}.partial`;
  // Opened before the request, so that a load is not applied when its answer has nowhere to go.
  const file = createWriteStream(draft, { mode: existing?.mode });
  await once(file, 'open');
  try {
    const response = await ask();
    await (isGzipped(path) ? pipeline(whole(response), createGzip(), file) : pipeline(whole(response), file));
    if (draft !== target) await rename(draft, target);
    return response.headers;
  } catch (error) {
    file.destroy();
    if (draft !== target) await rm(draft, { force: true });
    throw error;
  }
}

export async function* whole(response: IncomingMessage): AsyncIterable<string | Buffer> {
  try {
    yield* response as AsyncIterable<string | Buffer>;
  } catch {
    throw new Failure({ detail: 'The answer broke off before its end.', hint: 'Run the command again.' });
  }
}

async function* forTerminal(chunks: AsyncIterable<string | Buffer>): AsyncIterable<string> {
  for await (const chunk of chunks) yield inert(String(chunk).replace(/\r(?=\n|$)/g, ''), '\n\t');
}
