import { DimkeeperError } from '../model/errors.js';
import { JsonError, parseJson, type Json } from '../values/json.js';
import { parseYaml } from './parse-yaml.js';

export type DefinitionFormat = 'json' | 'yaml';

/** What a definition may be sent as. */
export const DEFINITION_MEDIA_TYPES = [
  'application/json',
  'application/yaml',
  'application/x-yaml',
  'text/yaml',
  'text/x-yaml',
];

/** Room for as many columns as a table can have. */
const MAX_LENGTH = 2 ** 20;

export const definitionFormat = (mediaType: string): DefinitionFormat => (mediaType.endsWith('json') ? 'json' : 'yaml');

/** A definition's text as JSON, with no digit lost, for `checkDefinition`. */
export function parseDefinition(text: string, format: DefinitionFormat): Json {
  if (text.length > MAX_LENGTH) {
    throw new DimkeeperError('limit_exceeded', {
      detail: `The definition is over the limit of ${MAX_LENGTH.toLocaleString('en-US')} characters.`,
      hint: 'Send the definition alone. Its rows go to POST /v1/dimensions/{name}/batches.',
    });
  }
  const content = text.replace(/^\ufeff/, '');
  try {
    return format === 'json' ? parseJson(content) : parseYaml(content);
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    const place = error.position === undefined ? '' : ` at ${lineAndColumn(content, error.position)}`;
    throw new DimkeeperError('malformed_body', {
      detail: `The definition is not valid ${format.toUpperCase()}${place}. ${error.message.replace(/,? at position \d+$/, '')}.`,
      hint:
        format === 'json'
          ? 'Correct it there. If it is YAML, send it with Content-Type: application/yaml.'
          : 'Correct it there. Indent with spaces, and quote text that holds ": " or starts with a symbol.',
    });
  }
}

function lineAndColumn(text: string, position: number): string {
  const lines = text.slice(0, position).split('\n');
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
}
