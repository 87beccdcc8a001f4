import { text } from 'node:stream/consumers';
import { Option } from 'commander';
import { stringify, type ScalarTag } from 'yaml';
import { ExactNumber } from '../values/json.js';
import { parseAnswer, printJson, type Call } from './command.js';
import { print } from './terminal.js';
import { STANDARD_INPUT, withUpload, type Upload } from './upload.js';

const FORMATS = ['yaml', 'json'] as const;

export const definitionFormat = new Option(
  '--format <format>',
  'the format of the input (default: by its extension, else yaml)',
).choices(FORMATS);

/** Sends the definition in the call's file, and prints the answer. */
export function putDefinition<T>(call: Call, show: (answer: T, created: boolean) => string[]): Promise<void> {
  const { api, request, rest, flags } = call;
  const send = async (body: Upload) => {
    const response = await api.stream({ ...request, body });
    const answer = await text(response);
    await (flags.json ? printJson(answer) : print(show(parseAnswer<T>(answer), response.statusCode === 201)));
  };
  return withUpload(rest[0] ?? STANDARD_INPUT, flags, send, FORMATS);
}

const EXACT_NUMBERS: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  identify: (value) => value instanceof ExactNumber,
  resolve: (digits) => new ExactNumber(digits),
  stringify: ({ value }) => (value as ExactNumber).text,
};

/** Text that an older YAML reader would take for something else, such as `no`, is quoted too. */
export function yamlLines(value: unknown): string[] {
  const options = { customTags: [EXACT_NUMBERS], compat: 'yaml-1.1', lineWidth: 0, blockQuote: false };
  return stringify(value, options).trimEnd().split('\n');
}
