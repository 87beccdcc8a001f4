import { randomUUID } from 'node:crypto';
import { Option } from 'commander';
import type { BatchSummary } from '../../model/batch.js';
import { answer, type ClientCommand, Parameter, withRequest } from '../command.js';
import { batchLines } from '../wording.js';
import { followUp } from './batches.js';
import { load } from './load.js';

const OF_A_LOAD = [
  'source',
  'asOf',
  'scope',
  'onDuplicate',
  'missingFields',
  'maxRejects',
  'maxDeleteRatio',
  'maxChangeRatio',
  'ifLastBatch',
  'dryRun',
  'dateOrder',
  'decimalMark',
  'yearsFrom',
  'nullValues',
  'idempotencyKey',
];

export const pull: ClientCommand = {
  usage: 'pull <dimension>',
  summary: "load from the table that the definition's source names",
  route: 'POST /v1/dimensions/{name}/pull',
  options: [
    new Parameter('--mode <mode>', 'a snapshot reads all rows, and deletes what it leaves out').choices([
      'incremental',
      'snapshot',
    ]),
    new Parameter('--label <text>', 'text to find the batches by'),
    ...load.options!.filter((option) => OF_A_LOAD.includes(option.attributeName())),
    new Option('--async', 'return once the rows are read and queued'),
  ],
  async run(call) {
    const { idempotencyKey = randomUUID(), async } = call.flags;
    const headers = { 'idempotency-key': idempotencyKey, ...(async && { prefer: 'respond-async' }) };
    const { batches } = await answer<{ batches: BatchSummary[] }>(
      withRequest(call, { headers, repeatable: true }),
      (pulled) =>
        pulled.batches.length > 0 ? pulled.batches.flatMap(batchLines) : ['The table has no copy that is new.'],
    );
    for (const batch of batches) followUp(call, batch);
  },
};
