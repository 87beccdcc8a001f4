import { applyDecorators } from '@nestjs/common';
import { ApiResponse } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import Negotiator from 'negotiator';
import { isPacked, MEDIA_TYPES } from '../../files/media-types.js';
import { type OutputFile, ROW_FORMATS, type RowFormat, type RowsOrParquet } from '../../files/output/table-writer.js';
import { DimkeeperError } from '../../model/errors.js';
import type { SpooledBody } from '../../model/rows.js';

/** The one of the formats that `Accept` prefers. Of equals, the first. No wildcard stands for Parquet. */
export function acceptedFormat<F extends string>(request: Request, formats: readonly F[], otherwise?: F): F {
  const namesParquet = request.headers.accept?.toLowerCase().includes(MEDIA_TYPES.parquet);
  const offered = formats.filter((format) => namesParquet || format !== MEDIA_TYPES.parquet);
  const offers = offered.map((format) => `${format}; charset=utf-8`);
  const chosen = new Negotiator({ headers: { accept: request.headers.accept || '*/*' } }).mediaType(offers);
  if (chosen) return offered[offers.indexOf(chosen)]!;
  if (otherwise) return otherwise;
  throw new DimkeeperError('not_acceptable', {
    detail: 'This route has none of the formats that Accept names.',
    hint: `Set Accept to one of ${formats.join(', ')}.`,
  });
}

/** Unless `Accept` says otherwise, rows come back as they were sent, and those of other tables as CSV. */
export function rowFormat(request: Request, body?: SpooledBody): RowFormat {
  return acceptedFormat(request, [usualFormat(body), ...ROW_FORMATS]);
}

export function rowsOrParquet(request: Request, body?: SpooledBody): RowsOrParquet {
  return acceptedFormat(request, [usualFormat(body), ...ROW_FORMATS, MEDIA_TYPES.parquet]);
}

const usualFormat = (body?: SpooledBody) => ROW_FORMATS.find((format) => format === body?.mediaType) ?? MEDIA_TYPES.csv;

/** As `sendFile`, for a browser to save under this name. */
export function sendExport(response: Response, name: string, file: OutputFile, headers?: Record<string, string>) {
  const extension = Object.entries(MEDIA_TYPES).find(([, type]) => type === file.mediaType)![0];
  return sendFile(response.attachment(`${name}.${extension}`), file, headers);
}

/** The length is stated, so a client can tell an answer that broke off from a whole one. */
export async function sendFile(
  response: Response,
  { mediaType, content }: OutputFile,
  headers: Record<string, string> = {},
) {
  try {
    const type = isPacked(mediaType) ? mediaType : `${mediaType}; charset=utf-8`;
    response.set({ ...headers, 'Content-Type': type, 'Content-Length': String(content.size) }).vary('Accept');
    for (const piece of content.pieces()) {
      if (response.destroyed) return;
      if (!response.write(piece)) await drained(response);
    }
    response.end();
  } finally {
    content.close();
  }
}

function drained(response: Response): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      response.off('drain', done).off('close', done);
      resolve();
    };
    response.on('drain', done).on('close', done);
  });
}

/** Documents an answer that is JSON of this schema, or a file. */
export function ApiFileResponse(
  status: number,
  description: string,
  json: object,
  files: readonly string[],
  headers?: object,
) {
  const text = { schema: { type: 'string' } };
  const content = { [MEDIA_TYPES.json]: { schema: json }, ...Object.fromEntries(files.map((type) => [type, text])) };
  return applyDecorators(
    ApiResponse({ status, description, content, ...(headers && { headers }) } as Parameters<typeof ApiResponse>[0]),
  );
}
