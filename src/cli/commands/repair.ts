import { Option } from 'commander';
import type { ShownCorrection } from '../../history/corrections.service.js';
import type { ShownErasure } from '../../repair/erasures.service.js';
import type { SealSummary } from '../../repair/run-seal.js';
import type { Verdict } from '../../repair/verify.service.js';
import { acknowledge, answer, type ClientCommand, Parameter, warn, withRequest } from '../command.js';
import { Failure } from '../failure.js';
import { tableOptions, withFileOrTable } from '../file-or-table.js';
import { dryRun, fileOptions, ifLastBatch, paging, repeated } from '../options.js';
import { printList } from '../pages.js';
import { tableOf } from '../table.js';
import { count } from '../terminal.js';
import { keyText, timeText } from '../wording.js';
import { answerBatch } from './batches.js';

const erased = ({ eraseKey, attributes }: ShownErasure): string =>
  [...(eraseKey ? ['the key'] : []), ...attributes].join(', ');

const importTable: ClientCommand = {
  usage: 'import <dimension> [file]',
  summary: 'take over an existing table, with its surrogate keys',
  route: 'POST /v1/dimensions/{name}/import',
  options: [
    new Parameter('--open-end <time>', 'what the file holds for an open end, such as 9999-12-31'),
    new Parameter('--ends <kind>', "whether the file's ends are part of a version").choices(['exclusive', 'inclusive']),
    new Parameter('--generate-keys', 'the file has no usable surrogate keys'),
    new Parameter('--repair', 'end a version that overlaps the next where that one starts'),
    new Parameter('--label <text>', 'text to find the batch by'),
    ifLastBatch,
    dryRun,
    ...tableOptions,
    ...fileOptions,
  ],
  run: (call) => withFileOrTable(call, answerBatch),
};

const verify: ClientCommand = {
  usage: 'verify <dimension>',
  summary: 'check the table against every rule of history; fails if one is broken',
  route: 'GET /v1/dimensions/{name}/verify',
  async run(call) {
    const { ok, problems } = await answer<Verdict>(call, (verdict) => {
      if (verdict.ok) return ['The table keeps every rule of history.'];
      const rows = verdict.problems.map(({ code, key, surrogateKey, message }) =>
        Object.entries({ problem: code, key: keyText(key), 'surrogate key': surrogateKey, message }),
      );
      return tableOf(rows);
    });
    if (ok) return;
    const hint = [...new Set(problems.map((problem) => problem.hint))].join(' ');
    throw new Failure({ detail: `The table breaks the rules: ${count(problems.length, 'problem')} listed.`, hint });
  },
};

const seal: ClientCommand = {
  usage: 'seal <dimension>',
  summary: 'freeze the history as it stands; its batches can no longer be reverted',
  route: 'POST /v1/dimensions/{name}/seal',
  options: [new Parameter('--before <time>', 'seal only what was observed before this time'), dryRun],
  run: (call) =>
    answer<SealSummary>(call, ({ dimension, members }) => [
      `${call.flags.dryRun ? 'Dry run, nothing kept: would seal' : 'Sealed'} ${count(members, 'member')} of ${dimension}.`,
    ]),
};

const unseal: ClientCommand = {
  usage: 'unseal <dimension>',
  summary: 'open the sealed history, an imported one too, to late rows, corrections and rebuilds',
  route: 'POST /v1/dimensions/{name}/unseal',
  options: [new Parameter('--label <text>', 'text to find the batch by'), ifLastBatch, dryRun],
  run: answerBatch,
};

const corrections: ClientCommand = {
  usage: 'corrections <dimension> [key...]',
  summary: "list the corrections that stand, or one member's",
  route: 'GET /v1/dimensions/{name}/corrections',
  options: paging,
  run: (call) =>
    printList<ShownCorrection>(
      withRequest(call, { query: { key: call.rest } }),
      'There are no corrections.',
      ({ batch, key, from, to, values, memberExists }) => {
        const fields = Object.entries({ ...values, ...(memberExists !== null && { member_exists: memberExists }) });
        const place = { batch, key: keyText(key), from: timeText(from), to: timeText(to) };
        return fields.map(([field, value]) => Object.entries({ ...place, field, value }));
      },
    ),
};

const erase: ClientCommand = {
  usage: 'erase <dimension> <key...>',
  summary: "erase a member's values from every place that holds them, for good",
  route: 'POST /v1/dimensions/{name}/erasures',
  options: [
    new Option('--erase-key', 'erase its business key too'),
    new Option('--attributes <name>', 'erase only this attribute; repeat it for each').argParser(repeated),
    dryRun,
  ],
  async run(call) {
    const { eraseKey, attributes } = call.flags;
    const body = JSON.stringify({ key: call.rest, eraseKey, attributes });
    const { warnings } = await answer<ShownErasure>(withRequest(call, { body }), (erasure) => [
      `${call.flags.dryRun ? 'Dry run, nothing kept: would erase' : `Erasure ${erasure.id}: erased`} ` +
        `${erased(erasure)} in ${count(erasure.versions, 'version')}.`,
    ]);
    warn(call, warnings);
  },
};

const erasures: ClientCommand = {
  usage: 'erasures <dimension>',
  summary: 'list the erasures in force',
  route: 'GET /v1/dimensions/{name}/erasures',
  options: paging,
  run: (call) =>
    printList<ShownErasure>(call, 'There are no erasures.', (erasure) => [
      Object.entries({ erasure: erasure.id, key: keyText(erasure.key), at: erasure.erasedAt, erased: erased(erasure) }),
    ]),
};

const liftErasure: ClientCommand = {
  usage: 'lift-erasure <dimension> <erasure>',
  summary: 'let later rows give values to an erased member again',
  route: 'DELETE /v1/dimensions/{name}/erasures/{id}',
  run: (call) => acknowledge(call, 'Lifted. What was erased stays erased.'),
};

export const REPAIR_COMMANDS = [importTable, verify, seal, unseal, corrections, erase, erasures, liftErasure];
