import { Option } from 'commander';
import type { Warning } from '../model/errors.js';
import { parseJson } from '../values/json.js';
import type { Api, ApiRequest, Query } from './api.js';
import type { Format } from './formats.js';
import { note, print } from './terminal.js';
import type { InputFlags } from './upload.js';

/** A flag that goes to the API as the query parameter of the same name, in camel case. */
export class Parameter extends Option {}

/** The flags that the command line reads itself. */
export interface Flags extends InputFlags {
  json?: boolean;
  output?: string;
  outputFormat?: Format;
  idempotencyKey?: string;
  async?: boolean;
  parts?: boolean;
  wait?: boolean;
  eraseKey?: boolean;
  attributes?: string[];
  dryRun?: boolean;
  batch?: string;
  check?: boolean;
  seal?: boolean;
  rebuild?: boolean;
  into?: string[];
  at?: string;
  rename?: boolean;
  file?: string;
}

/** One run of a command. */
export interface Call {
  api: Api;
  /** The command's route, with the first arguments in its path and the parameters in its query. */
  request: ApiRequest & { query: Query };
  /** The arguments that the path did not take. */
  rest: string[];
  flags: Flags;
  /** Rewords the API's advice in terms of commands and flags. */
  reword(advice: string): string;
}

export interface ClientCommand {
  /** Its name and arguments. */
  usage: string;
  summary: string;
  route: `${'GET' | 'PUT' | 'POST' | 'DELETE'} /${string}`;
  options?: Option[];
  run(call: Call): Promise<unknown>;
}

/** Makes the request, and prints its answer: as it came under `--json`, and otherwise as `show` words it. */
export async function answer<T>({ api, request, flags }: Call, show: (answer: T) => string[]): Promise<T> {
  const text = await api.text(request);
  const parsed = parseAnswer<T>(text);
  await (flags.json ? printJson(text) : print(show(parsed)));
  return parsed;
}

/** Makes a request whose answer has no body. */
export async function acknowledge({ api, request, flags }: Call, message: string): Promise<void> {
  await api.text(request);
  if (!flags.json) await print([message]);
}

export function warn(call: Call, warnings: Warning[]): void {
  note(warnings.map(({ message }) => `Warning: ${call.reword(message)}`));
}

export function parseAnswer<T>(text: string): T {
  return parseJson(text, Infinity) as T;
}

export function printJson(text: string): Promise<void> {
  return print([text.trimEnd()]);
}

export function withRequest(call: Call, changes: Partial<ApiRequest>): Call {
  return { ...call, request: { ...call.request, ...changes, query: { ...call.request.query, ...changes.query } } };
}
