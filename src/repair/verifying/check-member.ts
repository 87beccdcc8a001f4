import type { MemberRecord } from '../../model/log.js';
import { memberId } from '../../model/member-id.js';
import type { Value } from '../../model/value.js';
import type { MemberVersion, Span } from '../../model/version.js';
import type { Layout } from '../../persistence/table/layout.js';
import { updateOf } from '../../persistence/table/write-versions.js';
import { historyOf } from '../../processing/history.js';
import { planOf } from '../../processing/plan.js';
import { revise } from '../../processing/revise.js';
import type { Rules } from '../../processing/rules.js';
import type { Snapshots } from '../../processing/snapshots.js';
import { showTime } from '../../time/time.js';
import { quoted } from '../../values/cells.js';
import type { Finding, Problem } from './problems.js';

const interval = ({ from, to }: Span) => `from ${showTime(from)}${to === null ? ' on' : ` to ${showTime(to)}`}`;
const shown = (value: Value) => (value === null ? 'null' : quoted(value));

/** How a member's rows differ from what the standing batches give: whatever a load would have to write to mend them. */
export function checkMember(record: MemberRecord, snapshots: Snapshots, rules: Rules, layout: Layout): Finding[] {
  const { key, member, versions } = record;
  const plan = planOf(record, historyOf(record, snapshots, rules), rules);
  const { inserts, updates } = revise(plan, rules, () => 'a new key');
  const findings: Finding[] = [];
  for (const version of inserts)
    findings.push(['missing_version', key, null, `The version ${interval(version)} is not in the table.`]);
  for (const [before, after] of updates) findings.push(findingOf(layout, before, after));
  const isErased = key?.every((part) => part === null) ?? true;
  if (!isErased && memberId(layout.dimension.salt, key!) !== member) {
    findings.push([
      'wrong_key',
      key,
      versions[0]?.surrogateKey ?? null,
      'The business key is not the one that the row was loaded with.',
    ]);
  }
  return findings;
}

function findingOf(layout: Layout, before: MemberVersion, after: MemberVersion): Finding {
  const { key, surrogateKey } = before;
  if (after.retired && !before.retired) {
    return ['extra_version', key, surrogateKey, `No standing batch gives the version ${interval(before)}.`];
  }
  const { changed } = updateOf(layout, before, after);
  const has = (...roles: string[]) => changed.some(([{ role }]) => roles.includes(role));
  const kinds: [Problem['code'], boolean][] = [
    ['wrong_key', has('key')],
    ['wrong_interval', has('validFrom', 'validTo')],
    ['wrong_value', has('value')],
  ];
  const differences = changed.map(
    ([{ name }, is, wanted]) => `${name} is ${shown(is)}, and should be ${shown(wanted)}`,
  );
  const message = `${differences.join('; ') || 'Its number or its marks are not what the batches give'}.`;
  return [kinds.find(([, holds]) => holds)?.[0] ?? 'wrong_flag', key, surrogateKey, message];
}
