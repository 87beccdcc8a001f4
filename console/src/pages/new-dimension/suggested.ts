import { withoutDates } from '../../../../src/model/file-names';
import type { Suggestion } from '../../api/types';
import { suggestedColumn, type DraftColumn } from '../definition/draft';

/** Empty where the file's name has no word. */
export function nameFor({ name }: File): string {
  const words = withoutDates(name)
    .replace(/\..*/, '')
    .toLowerCase()
    .match(/[a-z][a-z\d]*/g);
  return (words?.join('_') ?? '').slice(0, 40);
}

export function columnsOf({ definition: { businessKey, attributes } }: Suggestion): DraftColumn[] {
  return [
    ...businessKey.map((part) => suggestedColumn(part, 'key')),
    ...attributes.map((each) => suggestedColumn(each, 'attribute')),
  ];
}

/** Each column as it was suggested and as the user left it, by its field. One that a misreading hides stays here. */
export type Edits = Map<string | undefined, { suggested: DraftColumn; mine: DraftColumn }>;

/** `edited` is in the order of `last`. */
export function withLatest(edits: Edits, last: DraftColumn[], edited: DraftColumn[]): Edits {
  const latest = last.map((suggested, i) => [suggested.source, { suggested, mine: edited[i] ?? suggested }] as const);
  return new Map([...edits, ...latest]);
}

/** A new suggestion with what the user changed of earlier ones. */
export function withEdits(next: DraftColumn[], edits: Edits): DraftColumn[] {
  const known = next.map(({ source }) => edits.get(source));
  const hasNewRoles = known.some((each) => each?.mine.role !== each?.suggested.role);
  return next.map((column, i) => {
    if (!known[i]) return column;
    const { suggested, mine } = known[i];
    const changed = Object.entries(mine).filter(([name, value]) => value !== suggested[name as keyof DraftColumn]);
    return { ...column, ...Object.fromEntries(changed), ...(hasNewRoles && { role: mine.role }) };
  });
}
