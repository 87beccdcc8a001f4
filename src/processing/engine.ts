import type { Definition } from '../model/definition.js';
import { Rules } from './rules.js';

/** The way into the rules of history, for whoever has a definition. */
export class Engine {
  rulesFor(definition: Definition): Rules {
    return new Rules(definition);
  }
}
