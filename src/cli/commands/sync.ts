import type { SyncSummary } from '../../facts/syncing/sync-table.js';
import { answer, type ClientCommand, Parameter, withRequest } from '../command.js';
import { dryRun } from '../options.js';
import { count } from '../terminal.js';

export const sync: ClientCommand = {
  usage: 'sync <fact>',
  summary: 'key the rows of a fact table where they lie',
  route: 'POST /v1/facts/{name}/sync',
  options: [new Parameter('--full', 'check every row, not only those that a change can reach'), dryRun],
  run: (call) =>
    answer<SyncSummary>(withRequest(call, { repeatable: true }), ({ rows }) => {
      const counts = Object.entries<number>({ ...rows }).map(([name, n]) => count(n, name, name));
      return [`${call.flags.dryRun ? 'Dry run, nothing kept' : 'Synced'}: ${counts.join(', ')}.`];
    }),
};
