import { closestName } from '../model/closest-name.js';
import type { Definition } from '../model/definition.js';
import { quoted } from '../values/cells.js';
import { checkSource } from './check-settings.js';
import { invalidDefinition } from './faults.js';
import type { DefinitionDto } from './shape/definition-shape.js';

const SOURCE_NAME = /^[A-Za-z][\w-]{0,39}$/;

/** Checks the further sources, and the attributes that name one. */
export function checkSources({ sources = {}, businessKey, attributes }: DefinitionDto): Definition['sources'] {
  const names = Object.keys(sources);
  const checked = Object.entries(sources).map(([name, { key, ...settings }]) => {
    if (!SOURCE_NAME.test(name)) {
      const hint = 'Give it at most 40 letters, digits, hyphens and underscores, with a letter first.';
      throw invalidDefinition('sources', `has a source named ${quoted(name)}`, hint);
    }
    if (key && key.length !== businessKey.length) {
      const hint = `Give one field for each part of the business key, in order: ${businessKey.map((part) => part.name).join(', ')}.`;
      throw invalidDefinition(
        `sources.${name}.key`,
        `has ${key.length} ${key.length === 1 ? 'field' : 'fields'}`,
        hint,
      );
    }
    return [name, { key, ...checkSource(settings, `sources.${name}`) }] as const;
  });
  attributes.forEach(({ fedBy }, i) => {
    if (fedBy === undefined || names.includes(fedBy)) return;
    const meant = closestName(fedBy, names);
    const hint = meant ? `Did you mean "${meant}"?` : 'Add it to `sources`, or remove `fedBy` for the main source.';
    throw invalidDefinition(`attributes[${i}].fedBy`, `is ${quoted(fedBy)}, which is not in \`sources\``, hint);
  });
  return checked.length > 0 ? Object.fromEntries(checked) : undefined;
}
