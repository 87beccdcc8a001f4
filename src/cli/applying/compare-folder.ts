import { checkDefinition } from '../../definition/check-definition.js';
import { checkReferencesAmong } from '../../definition/references.js';
import { relationNames } from '../../definition/registration.js';
import { readShape } from '../../definition/shape/read-shape.js';
import { differences, type Difference } from '../../evolving/differences.js';
import { checkFact, checkFactName, type Fact } from '../../facts/check-fact.js';
import { FactDto } from '../../facts/fact-shape.js';
import type { Definition } from '../../model/definition.js';
import { Failure } from '../failure.js';
import { factDifferences } from './fact-differences.js';
import { naming, type DefinitionFile } from './read-folder.js';

/** Dimensions by name. One is read only if it is asked for, so that those which the folder never names cannot fail it. */
export type Definitions = (name: string) => Definition | undefined;

export interface Registered {
  dimension: Definitions;
  facts: ReadonlyMap<string, Fact>;
}

/** A file beside what is registered under its name. */
export interface Compared extends DefinitionFile {
  outcome: 'created' | 'changed' | 'unchanged';
  differences: Difference[];
  /** Null for a fact file. */
  definition: Definition | null;
  /** The dimensions that it refers to or looks in. */
  needs: string[];
}

/** Checks the files against the dimensions as they will be. Each comes after those it needs, as far as circles allow. */
export async function compareFolder(files: DefinitionFile[], registered: Registered): Promise<Compared[]> {
  const wanted = new Map<string, Definition>();
  for (const file of files.filter(({ kind }) => kind === 'dimension')) {
    const check = () => checkDefinition(file.name, file.content, registered.dimension(file.name)?.table.distribution);
    wanted.set(file.name, await naming(file, check));
  }
  const eventual = (names: string[]) =>
    new Map(
      names.flatMap((name) => {
        const definition = wanted.get(name) ?? registered.dimension(name);
        return definition ? [[name, definition] as const] : [];
      }),
    );

  function compareDimension(file: DefinitionFile, definition: Definition): Compared {
    const needs = definition.attributes.flatMap(({ references }) => references ?? []);
    checkReferencesAmong(eventual(needs), definition);
    const standing = registered.dimension(file.name);
    return { ...file, definition, needs, ...verdict(standing && differences(standing, definition)) };
  }

  function compareFact(file: DefinitionFile): Compared {
    checkFactName(file.name);
    const shaped = readShape(FactDto, file.content);
    const needs = shaped.lookups.map(({ dimension }) => dimension);
    const fact = checkFact(shaped, eventual(needs));
    const standing = registered.facts.get(file.name);
    const found = standing && factDifferences(standing, fact).map((what): Difference => ({ cost: 'free', what }));
    return { ...file, definition: null, needs, ...verdict(found) };
  }

  const compared: Compared[] = [];
  for (const file of files) {
    const definition = wanted.get(file.name);
    compared.push(await naming(file, () => (definition ? compareDimension(file, definition) : compareFact(file))));
  }
  refuseSharedTables(compared);
  return [
    ...inOrder(compared.filter(({ definition }) => definition)),
    ...compared.filter(({ definition }) => !definition),
  ];
}

function verdict(found: Difference[] | undefined): Pick<Compared, 'outcome' | 'differences'> {
  return { outcome: !found ? 'created' : found.length > 0 ? 'changed' : 'unchanged', differences: found ?? [] };
}

/** Each would pass its own dry run. */
function refuseSharedTables(files: Compared[]): void {
  const owners = new Map<string, string>();
  for (const { path, definition } of files) {
    if (!definition) continue;
    for (const name of relationNames(definition)) {
      const relation = [definition.table.schema, name].map((part) => JSON.stringify(part)).join('.');
      const owner = owners.get(relation);
      const hint = 'Give one of them another `table.name` or `table.schema`.';
      if (owner) throw new Failure({ detail: `${owner} and ${path} both need the name ${relation}.`, hint });
      owners.set(relation, path);
    }
  }
}

function inOrder(dimensions: Compared[]): Compared[] {
  const unvisited = new Map(dimensions.map((file) => [file.name, file]));
  const ordered: Compared[] = [];
  function visit(name: string): void {
    const file = unvisited.get(name);
    if (!file) return;
    unvisited.delete(name);
    file.needs.forEach(visit);
    ordered.push(file);
  }
  for (const { name } of dimensions) visit(name);
  return ordered;
}
