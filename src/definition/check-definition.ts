import type { Definition } from '../model/definition.js';
import { quoted } from '../values/cells.js';
import { checkAttribute, checkKeyColumn } from './check-columns.js';
import { checkNames } from './check-names.js';
import { checkHistory, checkSource, checkSurrogateKeys } from './check-settings.js';
import { checkSources } from './check-sources.js';
import { invalidDefinition } from './faults.js';
import { DIMENSION_NAME, DIMENSION_NAME_RULE } from './shape/column-shapes.js';
import { DefinitionDto } from './shape/definition-shape.js';
import { readShape } from './shape/read-shape.js';

/**
 * Checks all that can be checked without a database, or throws `invalid_definition`. Two spellings of one definition
 * give deeply equal results. `usual` is the distribution of a definition that names none.
 */
export function checkDefinition(
  name: string,
  json: unknown,
  usual: Definition['table']['distribution'] = 'local',
): Definition {
  if (!DIMENSION_NAME.test(name))
    throw invalidDefinition("The dimension's name", `is ${quoted(name)}`, `Give ${DIMENSION_NAME_RULE}.`);
  const sent = readShape(DefinitionDto, json);
  const settings = {
    history: checkHistory(sent.history),
    surrogateKeys: checkSurrogateKeys(sent.surrogateKeys),
    source: checkSource(sent.source),
  };
  const definition: Definition = {
    businessKey: sent.businessKey.map((part, i) => checkKeyColumn(part, `businessKey[${i}]`, settings)),
    attributes: sent.attributes.map((attribute, i) => checkAttribute(attribute, `attributes[${i}]`, settings)),
    table: { schema: sent.table.schema, name: sent.table.name ?? name, distribution: sent.table.distribution ?? usual },
    columns: { surrogateKey: `${name}_sk`, ...sent.columns },
    ...settings,
    sources: checkSources(sent),
  };
  checkNames(definition);
  // As the catalogue gives it back: with no undefined property, and nothing shared.
  return JSON.parse(JSON.stringify(definition)) as Definition;
}
