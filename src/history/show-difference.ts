import type { Definition } from '../model/definition.js';
import type { Difference } from '../persistence/table/differences.js';
import type { JsonObject } from '../values/json.js';
import { showKey } from '../values/show-value.js';
import type { Omitted } from './included-columns.js';
import { versionShower, type ShownVersion } from './show-version.js';

export const DIFFERENCE_KINDS = ['added', 'removed', 'changed'] as const;

export interface ShownDifference {
  key: JsonObject;
  change: (typeof DIFFERENCE_KINDS)[number];
  before: ShownVersion | null;
  after: ShownVersion | null;
}

export function changeOf({ before, after }: Difference): ShownDifference['change'] {
  return before && after ? 'changed' : after ? 'added' : 'removed';
}

export function differenceShower(
  definition: Definition,
  omitted: Omitted,
): (difference: Difference) => ShownDifference {
  const show = versionShower(definition, omitted);
  return (difference) => ({
    key: showKey(definition, difference.anchor.key),
    change: changeOf(difference),
    before: difference.before && show(difference.before),
    after: difference.after && show(difference.after),
  });
}
