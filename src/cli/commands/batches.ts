import { setTimeout as sleep } from 'node:timers/promises';
import { Option } from 'commander';
import { BATCH_STATUSES, type BatchSummary, type Change } from '../../model/batch.js';
import type { Reject } from '../../model/errors.js';
import { answer, Parameter, parseAnswer, warn, type Call, type ClientCommand } from '../command.js';
import { Failure } from '../failure.js';
import { dryRun, ifLastBatch, paging } from '../options.js';
import { printList } from '../pages.js';
import { note } from '../terminal.js';
import { batchLines, changeRows, memberCounts, rejectCells, timeText } from '../wording.js';

const POLL_MILLISECONDS = 500;

/** Makes a request whose answer is a batch, and fails if the batch has. */
export async function answerBatch(call: Call): Promise<void> {
  followUp(call, await answer<BatchSummary>(call, batchLines));
}

/** Says what is left to do about a batch, and fails if it has. */
export function followUp(call: Call, { id, status, rows, warnings, error }: BatchSummary): void {
  warn(call, warnings);
  if (error) throw new Failure({ ...error, batch: id ?? undefined });
  if (status === 'applied' && rows.rejected > 0) note(`See the rejected rows with dimkeeper rejects ${id}`);
  if (status === 'queued') note(`Follow it with dimkeeper batch ${id} --wait`);
}

const batches: ClientCommand = {
  usage: 'batches <dimension>',
  summary: "list a dimension's batches, newest first",
  route: 'GET /v1/dimensions/{name}/batches',
  options: [
    new Parameter('--label <text>', 'only those with this label'),
    new Parameter('--status <status>', 'only those with this status').choices(BATCH_STATUSES),
    ...paging,
  ],
  run: (call) =>
    printList<BatchSummary>(call, 'There are no such batches.', (batch) => [
      Object.entries({
        batch: batch.id,
        status: batch.status,
        mode: batch.reverts
          ? `revert of ${batch.reverts}`
          : batch.source
            ? `${batch.mode} from ${batch.source}`
            : batch.mode,
        'as of': timeText(batch.asOf),
        rows: batch.rows.received,
        rejected: batch.rows.rejected,
        members: memberCounts(batch),
        label: batch.label,
      }),
    ]),
};

const batch: ClientCommand = {
  usage: 'batch <id>',
  summary: 'show a batch; fails if the batch did',
  route: 'GET /v1/batches/{id}',
  options: [new Option('--wait', 'wait until it is no longer queued or running')],
  async run(call) {
    while (call.flags.wait) {
      const { status } = parseAnswer<BatchSummary>(await call.api.text(call.request));
      if (status === 'cancelled') throw new Failure({ detail: 'The batch was cancelled.' });
      if (status !== 'queued' && status !== 'running') break;
      await sleep(POLL_MILLISECONDS);
    }
    await answerBatch(call);
  },
};

const rejects: ClientCommand = {
  usage: 'rejects <batch>',
  summary: 'list the rows that a batch rejected, and why',
  route: 'GET /v1/batches/{id}/rejects',
  options: paging,
  run: (call) => printList<Reject>(call, 'It rejected no rows.', (reject) => [rejectCells(reject)]),
};

const changes: ClientCommand = {
  usage: 'changes <batch>',
  summary: 'list what a batch did to the table',
  route: 'GET /v1/batches/{id}/changes',
  options: paging,
  run: (call) => printList<Change>(call, 'It changed nothing.', changeRows),
};

const cancel: ClientCommand = {
  usage: 'cancel <batch>',
  summary: 'cancel a batch that is queued or running',
  route: 'POST /v1/batches/{id}/cancel',
  run: (call) => answer<BatchSummary>(call, batchLines),
};

const revert: ClientCommand = {
  usage: 'revert <batch>',
  summary: 'undo a batch, whichever it is',
  route: 'POST /v1/batches/{id}/revert',
  options: [ifLastBatch, dryRun],
  run: answerBatch,
};

export const BATCH_COMMANDS = [batches, batch, rejects, changes, cancel, revert];
