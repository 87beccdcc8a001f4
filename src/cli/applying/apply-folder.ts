import { checkDefinition } from '../../definition/check-definition.js';
import { canRefer } from '../../definition/references.js';
import type { Difference } from '../../evolving/differences.js';
import type { Fact } from '../../facts/check-fact.js';
import type { Definition } from '../../model/definition.js';
import { stringifyJson, type Json, type JsonObject } from '../../values/json.js';
import { printJson, withRequest, type Call } from '../command.js';
import { pagesOf } from '../pages.js';
import { note, print } from '../terminal.js';
import { compareFolder, type Compared, type Definitions, type Registered } from './compare-folder.js';
import { naming, readFolder } from './read-folder.js';

const DIFFERS_STATUS = 2;

const REMARKS: Record<Difference['cost'], string> = {
  free: '',
  rebuild: ' (needs --seal or --rebuild once the dimension has members)',
  seal: ' (needs --seal once the dimension has members)',
  incompatible: ' (cannot be applied)',
};

export async function applyFolder(call: Call): Promise<void> {
  const { check, json } = call.flags;
  const found = await readFolder(call.rest[0]!);
  const registered = await readRegistered(call);
  const files = await compareFolder(found, registered);
  const differing = files.filter(({ outcome }) => outcome !== 'unchanged');
  const tell = async (file: Compared) => (json ? undefined : print(linesOf(file, check)));
  if (check) for (const file of differing) await tell(file);
  else {
    for (const file of differing) await rehearse(call, file, registered.dimension);
    await register(call, differing, registered.dimension, tell);
  }
  await (json ? printJson(stringifyJson({ items: files.map(itemOf) })) : print([tally(files, check)]));
  if (check && differing.length > 0) process.exitCode = DIFFERS_STATUS;
}

async function readRegistered(call: Call): Promise<Registered> {
  async function byName<T>(path: string): Promise<Map<string, T>> {
    const named = new Map<string, T>();
    for await (const { items } of pagesOf<T & { name: string }>(withRequest(call, { path }))) {
      for (const item of items) named.set(item.name, item);
    }
    return named;
  }
  const dimensions = await byName<Json>('/v1/dimensions');
  return {
    dimension: (name) => (dimensions.has(name) ? checkDefinition(name, dimensions.get(name)) : undefined),
    facts: await byName<Fact>('/v1/facts'),
  };
}

/** Only the service knows of the tables, views and members that are in the way. A fact file has none. */
async function rehearse(call: Call, file: Compared, standing: Definitions): Promise<void> {
  if (file.definition) await put(call, file, contentFor(file, standing), true);
}

async function register(call: Call, files: Compared[], before: Definitions, tell: (file: Compared) => Promise<void>) {
  const done = new Map<string, Definition | null>();
  const standing: Definitions = (name) => done.get(name) ?? before(name);
  const unfinished: Compared[] = [];
  try {
    for (const file of files.filter(({ definition }) => definition)) {
      const content = contentFor(file, standing);
      await put(call, file, content);
      done.set(file.name, file.definition);
      if (content === file.content) await tell(file);
      else unfinished.push(file);
    }
    for (const file of [...unfinished, ...files.filter(({ definition }) => !definition)]) {
      await put(call, file, file.content);
      done.set(file.name, file.definition);
      await tell(file);
    }
  } catch (error) {
    if (done.size > 0) note('The folder is partly applied. Once the fault is mended, the same command does the rest.');
    throw error;
  }
}

/** A dimension's definition, less the references that cannot be followed yet. */
function contentFor({ name, content, definition }: Compared, standing: Definitions): Json {
  const waits = definition!.attributes.map((attribute) => {
    const { references } = attribute;
    return references !== undefined && references !== name && !canRefer(attribute, standing(references));
  });
  if (!waits.includes(true)) return content;
  const { attributes, ...rest } = content as JsonObject & { attributes: JsonObject[] };
  const unlinked = ({ references, ...attribute }: JsonObject) => attribute;
  return { ...rest, attributes: attributes.map((attribute, i) => (waits[i] ? unlinked(attribute) : attribute)) };
}

function put({ api, flags }: Call, file: Compared, content: Json, dryRun?: true): Promise<string> {
  const route = file.definition
    ? { path: `/v1/dimensions/${file.name}`, query: { dryRun, seal: flags.seal, rebuild: flags.rebuild } }
    : { path: `/v1/facts/${file.name}` };
  return naming(file, () => api.text({ method: 'PUT', ...route, body: stringifyJson(content) }));
}

function linesOf({ path, kind, name, outcome, differences }: Compared, check = false): string[] {
  return [
    `${path}: ${kind === 'fact' ? 'fact file' : kind} ${name} ${check ? 'would be' : 'is'} ${outcome}`,
    ...differences.map(({ what, cost }) => `  ${what}${check ? REMARKS[cost] : ''}`),
  ];
}

function itemOf({ path, kind, name, outcome, differences }: Compared) {
  return { file: path, kind, name, outcome, changes: differences.map(({ what }) => what) };
}

function tally(files: Compared[], check = false): string {
  const [created, changed, unchanged] = ['created', 'changed', 'unchanged'].map(
    (wanted) => files.filter(({ outcome }) => outcome === wanted).length,
  );
  return check
    ? `${created} to create, ${changed} to change, ${unchanged} unchanged.`
    : `${created} created, ${changed} changed, ${unchanged} unchanged.`;
}
