import type { Definition } from '../../model/definition.js';

/** By part of a definition. Those of a list go to each of its columns. */
type Defaults = { [Part in keyof Definition]?: Partial<Definition[Part] extends (infer C)[] ? C : Definition[Part]> };

/** Each property that definitions have gained since format 1, with the value that behaves as before. */
const LATER_DEFAULTS: Defaults = { columns: { survivorKey: null } };

/** A definition of any release, as this one would have stored it. Every stored definition is read through this. */
export function storedDefinition(stored: unknown, defaults = LATER_DEFAULTS): Definition {
  const parts = { ...(stored as Record<string, object | object[]>) };
  for (const [name, later] of Object.entries(defaults)) {
    const part = parts[name];
    const fill = (own?: object) => ({ ...later, ...own });
    parts[name] = Array.isArray(part) ? part.map(fill) : fill(part);
  }
  return parts as unknown as Definition;
}

/** For the entities' columns. */
export const AS_DEFINITION = { transformer: { from: storedDefinition, to: (definition: Definition) => definition } };
