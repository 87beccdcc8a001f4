import { isUtf8 } from 'node:buffer';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { definitionFormat, parseDefinition } from '../../definition/parse-definition.js';
import { DimkeeperError } from '../../model/errors.js';
import { isJsonObject, type Json } from '../../values/json.js';
import { Failure } from '../failure.js';

export interface DefinitionFile {
  path: string;
  name: string;
  kind: 'dimension' | 'fact';
  content: Json;
}

/** Hidden files are other tools' settings, and editors' locks. */
const FILE_NAME = /^([^.].*)\.(yaml|yml|json)$/is;

/** The definitions that lie directly in a folder, in the order of their names. */
export async function readFolder(folder: string): Promise<DefinitionFile[]> {
  if (!(await stat(folder)).isDirectory()) {
    const hint = 'Name its folder, or send one file with dimkeeper define or define-fact.';
    throw new Failure({ detail: `${folder} is not a folder.`, hint });
  }
  const files = new Map<string, DefinitionFile>();
  for (const entry of (await readdir(folder)).sort()) {
    const [, name, extension] = FILE_NAME.exec(entry) ?? [];
    const path = join(folder, entry);
    if (!name || !extension || !(await stat(path)).isFile()) continue;
    const twin = files.get(name);
    if (twin) throw new Failure({ detail: `${twin.path} and ${path} both define ${name}.`, hint: 'Keep one of them.' });
    const content = await naming({ path }, () => readDefinition(path, extension));
    const kind = isJsonObject(content) && 'lookups' in content ? 'fact' : 'dimension';
    files.set(name, { path, name, kind, content });
  }
  if (files.size > 0) return [...files.values()];
  const hint = 'Give it a <name>.yaml, .yml or .json for each dimension and fact file. Folders within it are not read.';
  throw new Failure({ detail: `${folder} holds no definition.`, hint });
}

async function readDefinition(path: string, extension: string): Promise<Json> {
  const bytes = await readFile(path);
  if (!isUtf8(bytes)) throw new Failure({ detail: 'It is not valid UTF-8.', hint: 'Save it as UTF-8.' });
  return parseDefinition(bytes.toString(), definitionFormat(extension.toLowerCase()));
}

/** Does some work on a file, and names the file if that is refused. */
export async function naming<T>({ path }: { path: string }, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const failure = error instanceof DimkeeperError ? new Failure({ ...error.details, code: error.code }) : error;
    if (!(failure instanceof Failure)) throw error;
    throw new Failure({ ...failure.problem, detail: `${path}: ${failure.problem.detail}` }, failure.answer);
  }
}
