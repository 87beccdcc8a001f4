import type { Change } from '../model/batch.js';
import { type HistorySettings, valueColumns } from '../model/definition.js';
import type { Value } from '../model/value.js';
import { shownChanges, type StoredChange } from '../persistence/feeds/changes.js';
import type { Layout } from '../persistence/table/layout.js';
import type { TableColumn } from '../persistence/table/table-columns.js';
import { addDays, addMicroseconds, showTime } from '../time/time.js';
import type { Json } from '../values/json.js';
import { showKey, showValue } from '../values/show-value.js';

type Show = (text: string) => Json;

/** Shows changes as the API does: with exclusive ends and boolean flags, whatever the table holds. */
export function changeShower(layout: Layout): (change: Omit<StoredChange, 'sortKey'>) => Change {
  const { definition } = layout.dimension;
  const shows = new Map<string, Show | undefined>([
    ...layout.columns.map(({ name, role }) => [name, systemShower(role, definition.history)] as const),
    ...valueColumns(definition).map(({ name, attribute }): [string, Show] => [name, (t) => showValue(attribute, t)]),
  ]);
  // A column that has since been renamed is shown as text.
  const show = (column: string, text: Value) => (text === null ? null : (shows.get(column) ?? String)(text));
  return ({ op, surrogateKey, key, changed }) => {
    const change: Change = { op, surrogateKey, key: showKey(definition, key) };
    if (op !== 'update') return change;
    const columns = shownChanges({ op, changed }).map(
      ([column, [before, after]]) => [column, { before: show(column, before), after: show(column, after) }] as const,
    );
    return { ...change, changed: Object.fromEntries(columns) };
  };
}

function systemShower(role: TableColumn['role'], history: HistorySettings): Show | undefined {
  switch (role) {
    case 'validFrom':
      return (text) => showTime(text);
    case 'validTo':
      return (text) => showTime(exclusiveEnd(text, history));
    case 'version':
      return Number;
    case 'current':
    case 'deleted':
    case 'inferred':
    case 'retired':
      return (text) => text === String(history.flags[0]);
    default:
      return undefined;
  }
}

function exclusiveEnd(end: string, { openEnd, ends, grain }: HistorySettings): string | null {
  if (end === openEnd) return null;
  if (ends === 'exclusive') return end;
  return grain === 'date' ? addDays(end, 1) : addMicroseconds(end, 1);
}
