import type { Limits } from '../../config/limits.js';
import { DimkeeperError } from '../../model/errors.js';
import { MEDIA_TYPES } from '../../model/file-names.js';
import type { SpooledBody } from '../../model/rows.js';
import { isJsonObject, JsonError, parseJson } from '../../values/json.js';
import { readText } from '../body-content.js';
import { looseName } from '../headings.js';
import { jsonLines, type JsonText } from '../json/json-texts.js';

/** Spark, BigQuery and others give the name `.json` to a file with an object on each line. */
export async function withTrueType(part: SpooledBody, keyFields: readonly string[], limits: Limits) {
  const isLines = part.mediaType === MEDIA_TYPES.json && (await startsWithRow(part, keyFields, limits));
  return isLines ? { ...part, mediaType: MEDIA_TYPES.ndjson } : part;
}

async function startsWithRow(part: SpooledBody, keyFields: readonly string[], limits: Limits): Promise<boolean> {
  const lines: JsonText[] = [];
  try {
    for await (const texts of jsonLines(readText(part), limits)) if (lines.push(...texts.slice(0, 2)) > 1) break;
    if (!lines[0]) return true;
    const first = lines[0].text.trimStart().startsWith('{') ? parseJson(lines[0].text, limits.jsonDepth) : null;
    if (!isJsonObject(first)) return false;
    // An object that stands alone may instead hold the list of rows.
    const names = Object.keys(first).map(looseName);
    const hasKey = keyFields.some((field) => names.includes(looseName(field)));
    return lines.length > 1 || hasKey || !Object.values(first).some(Array.isArray);
  } catch (error) {
    if (error instanceof JsonError || error instanceof DimkeeperError) return false;
    throw error;
  }
}
