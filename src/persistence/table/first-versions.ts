import type { Affected } from '../../processing/shortcut.js';
import { isAffectedSql } from '../log/affected.js';
import type { Bindings } from '../sql/bindings.js';
import type { Layout } from './layout.js';

/** Whether one of these rows may start before its member was seen. A rename may have cut such a version short. */
export function isStretchedSql(layout: Layout, aliases: string[], bindings: Bindings): string {
  const { definition, merged } = layout.dimension;
  const rows = aliases.map((alias) => layout.row(alias));
  const start = bindings.bind(definition.history.startOfTime, layout.boundType);
  const tests = [`${start} IN (${rows.map(({ from }) => from).join(', ')})`];
  if (merged) tests.push(`1 IN (${rows.map(({ number }) => number).join(', ')})`);
  return `(${tests.join(' OR ')})`;
}

/** Whether the row `v` is of one of these members. It holds for all where the log is on other servers. */
export function isSuspectSql(layout: Layout, suspects: Affected | undefined, bindings: Bindings): string {
  return suspects && !layout.sharded ? isAffectedSql(layout, suspects, layout.row('v').member, bindings) : 'true';
}
