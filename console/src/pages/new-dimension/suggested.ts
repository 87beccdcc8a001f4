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

/** A new suggestion with what the user changed of the last one. `edited` is in the order of `last`. */
export function withEdits(next: DraftColumn[], last: DraftColumn[], edited: DraftColumn[]): DraftColumn[] {
  const hasNewRoles = edited.some(({ role }, i) => role !== last[i]?.role);
  return next.map((column) => {
    const place = last.findIndex(({ source }) => source === column.source);
    const [before, mine] = [last[place], edited[place]];
    if (!before || !mine) return column;
    const edits = Object.entries(mine).filter(([property, value]) => value !== before[property as keyof DraftColumn]);
    return { ...column, ...Object.fromEntries(edits), ...(hasNewRoles && { role: mine.role }) };
  });
}
