import type { Definition } from '../../model/definition.js';
import type { BusinessKey } from '../../model/value.js';
import type { SurrogateKey } from '../../model/version.js';
import type { JsonObject } from '../../values/json.js';
import { showKey } from '../../values/show-value.js';

const RESTORE = 'Undo the edit in SQL, or restore the row from a backup. Change history through batches.';

/** Each kind of problem, with its remedy. */
export const PROBLEM_HINTS = {
  wrong_value: `${RESTORE} The next batch that changes the member also mends it.`,
  wrong_interval: RESTORE,
  wrong_flag: RESTORE,
  wrong_key: RESTORE,
  missing_version:
    'Put the row back from a backup, since facts may hold its key. A later batch would give it a new one.',
  extra_version: 'Delete the row if it was added by hand and no fact holds its key. Load its values as a batch.',
  missing_table: 'Undo the change to the table or its columns. Change a table through its definition.',
  unknown_member: RESTORE,
};

export interface Problem {
  code: keyof typeof PROBLEM_HINTS;
  key: JsonObject | null;
  surrogateKey: SurrogateKey | null;
  message: string;
  hint: string;
}

export type Finding = [
  code: Problem['code'],
  key: BusinessKey | null,
  surrogateKey: SurrogateKey | null,
  message: string,
];

export function showProblem(definition: Definition, [code, key, surrogateKey, message]: Finding): Problem {
  return { code, key: key && showKey(definition, key), surrogateKey, message, hint: PROBLEM_HINTS[code] };
}
