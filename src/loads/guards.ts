import { DimkeeperError } from '../model/errors.js';

/** In a dimension this small, any share is ordinary. */
const FEW_MEMBERS = 10;

const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1).replace('.0', '')}%`;
const ratioFor = (part: number, whole: number) => Math.ceil((100 * part) / whole) / 100;

export function guardDeletes(leftOut: number, live: number, hasRows: boolean, maxDeleteRatio: number): void {
  if (leftOut === 0 || (live <= FEW_MEMBERS && hasRows) || leftOut / live <= maxDeleteRatio) return;
  throw new DimkeeperError('too_many_deletes', {
    detail: `The snapshot leaves out ${leftOut} of ${live} live members (${percent(leftOut, live)}), and maxDeleteRatio is ${maxDeleteRatio}.`,
    hint: `Nothing was changed. Check that the extract is whole. If they are gone, set maxDeleteRatio to ${ratioFor(leftOut, live)}.`,
  });
}

export function guardChanges(changed: number, live: number, maxChangeRatio: number): void {
  if (live <= FEW_MEMBERS || changed / live <= maxChangeRatio) return;
  throw new DimkeeperError('too_many_changes', {
    detail: `The batch changes ${changed} of ${live} live members (${percent(changed, live)}), and maxChangeRatio is ${maxChangeRatio}.`,
    hint: `Nothing was changed. See what changes with dryRun=true. If it is right, set maxChangeRatio to ${ratioFor(changed, live)}.`,
  });
}
