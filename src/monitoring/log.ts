import { Injectable } from '@nestjs/common';
import { pino, type Logger } from 'pino';
import { Settings } from '../config/settings.js';
import { DimkeeperError } from '../model/errors.js';

/** What a log may say of an error. Its message may quote a user's value, so that is left out. */
export function describeFault(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code, cause, stack = '', message } = error as NodeJS.ErrnoException;
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/^ +at .*/gm);
  return {
    type: error.constructor.name,
    code,
    at: error instanceof DimkeeperError ? undefined : frames?.map((frame) => frame.trim()),
    cause: cause === undefined ? undefined : describeFault(cause),
  };
}

/** JSON lines on standard output. */
@Injectable()
export class Log {
  readonly lines: Logger;

  constructor({ logLevel }: Settings) {
    this.lines = pino({
      level: logLevel,
      base: null,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    });
  }

  fault(message: string, error: unknown, fields: object = {}): void {
    this.lines.error({ ...fields, error: describeFault(error) }, message);
  }

  /** Says what an operator always needs to know, whatever the level. */
  announce(message: string, fields: object = {}): void {
    this.lines.child({}, { level: 'info' }).info(fields, message);
  }
}
