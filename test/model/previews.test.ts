// Each batch is first sent as a dry run, whose preview must be the difference that the batch then makes.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Client } from '../support/client.js';
import { useService } from '../support/service.js';
import { correctingSteps, fedRules } from './correcting-scenarios.js';
import { mergingSteps } from './merging-scenarios.js';
import { PlayedDimension } from './played-dimension.js';
import { batch, HOURS, LINKS_AND_SURVIVOR, member, MEMBERS, rules, runs, step } from './scenarios.js';

const service = useService();

const timeOf = (bound) => (bound === null ? Infinity : Date.parse(bound));
const isLive = (version) => version !== undefined && !version.deleted && !version.inferred;

function listOf(old, now) {
  const isReal = (versions) => versions.some(({ inferred }) => !inferred);
  const endsLive = (versions) => isLive(versions.find(({ validTo }) => validTo === null));
  const said = (versions) => versions.map((v) => [v.validFrom, v.validTo, v.deleted, v.inferred, v.attributes]);
  if (!isReal(old) && isReal(now)) return 'new';
  if (endsLive(old) && !endsLive(now)) return 'deleted';
  return isDeepStrictEqual(said(old), said(now)) ? undefined : 'changed';
}

function changesOf(old, now) {
  const bounds = [...new Set([...old, ...now].flatMap(({ validFrom, validTo }) => [validFrom, validTo ?? validFrom]))];
  const pieces = bounds
    .sort((a, b) => timeOf(a) - timeOf(b))
    .map((from) => {
      const covers = (v) => timeOf(v.validFrom) <= timeOf(from) && timeOf(from) < timeOf(v.validTo) && isLive(v);
      return { from, before: old.find(covers)?.attributes ?? null, after: now.find(covers)?.attributes ?? null };
    });
  return pieces
    .filter((piece, i) => !isDeepStrictEqual(piece, { ...pieces[i - 1], from: piece.from }))
    .map((piece, i, starts) => ({ ...piece, to: starts[i + 1]?.from ?? null }))
    .filter(({ before, after }) => !isDeepStrictEqual(before, after));
}

function previewOf(before, after) {
  const lists = { new: [], changed: [], deleted: [] };
  for (const key of new Set([...before, ...after].map(({ key }) => JSON.stringify(key)))) {
    const [old, now] = [before, after].map((versions) => versions.filter((v) => JSON.stringify(v.key) === key));
    const changes = changesOf(old, now);
    lists[listOf(old, now)]?.push({
      key: JSON.parse(key),
      changes: changes.slice(0, 5),
      more: changes.slice(5).length,
    });
  }
  return lists;
}

const byKey = (members) => members.toSorted((a, b) => (JSON.stringify(a.key) < JSON.stringify(b.key) ? -1 : 1));

class Rehearser extends Client {
  async call(method, path, options = {}) {
    const isBatch = (method === 'POST' && /\/(batches|revert|merges|unseal)$/.test(path)) || options.query?.rebuild;
    if (!isBatch) return super.call(method, path, options);
    const before = await this.d.versions();
    const dry = await super.call(method, path, { ...options, query: { ...options.query, dryRun: true } });
    const real = await super.call(method, path, options);
    const [rehearsed, applied] = [dry, real].map(({ body }) => (method === 'PUT' ? body.batch : body));
    if (real.status >= 300 || !applied) return real;
    const { preview, members } = rehearsed;
    for (const [name, expected] of Object.entries(previewOf(before, await this.d.versions())))
      expect(byKey(preview[name]), name).toEqual(byKey(expected));
    expect([preview.new, preview.changed, preview.deleted].map(({ length }) => length)).toEqual([
      members.new,
      members.versioned + members.overwritten,
      members.deleted,
    ]);
    const places = (rejects) => rejects.map(({ row, column, code }) => ({ row, column, code }));
    expect(places(preview.rejected)).toEqual(places(await this.list(`/v1/batches/${applied.id}/rejects`)));
    for (const { row, fields } of preview.rejected) {
      const sent = options.body[row - 1];
      expect(fields.id).toBe((sent.after ?? sent).id?.toString() ?? null);
    }
    return real;
  }
}

function play(ruleChoices, steps, usualRuns) {
  const style = fc.constantFrom(
    {},
    { columns: LINKS_AND_SURVIVOR, history: { ends: 'inclusive', openEnd: '9999-12-31' } },
  );
  const property = fc.asyncProperty(ruleChoices, style, steps, async (naiveRules, tableStyle, chosen) => {
    const client = new Rehearser(service.url);
    const played = await PlayedDimension.start(client, naiveRules, tableStyle);
    client.d = played.d;
    for (const [name, argument] of chosen) {
      await played[name](argument);
      await played.check();
    }
    await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } });
  });
  return fc.assert(property, runs(usualRuns));
}

const inTurn = (shape) =>
  fc
    .array(batch, { minLength: 10, maxLength: HOURS.length })
    .map((all) => all.map((each, i) => ['load', shape(each, i)]));

test('the preview of every kind of batch is what it then does', () => {
  const steps = fc.oneof(
    ...correctingSteps.filter(({ weight }) => weight > 1),
    ...mergingSteps,
    step(1, 'infer', member),
    step(1, 'erase', member),
  );
  return play(fedRules, fc.array(steps, { minLength: 8, maxLength: 20, size: 'max' }), 20);
});

test('so it is where snapshots repeat each other', () => {
  const nights = inTurn((each, i) => {
    const rows = each.rows.map((row, j) => ({
      ...row,
      id: MEMBERS[j % 3],
      time: Math.min(row.time, HOURS[i]),
      read: false,
    }));
    return { ...each, mode: 'snapshot', scope: null, asOf: HOURS[i], rows, like: i % 3 ? -1 : null };
  });
  return play(rules, nights, 8);
});

test('so it is where members are folded from checkpoints', () => {
  const stream = inTurn((each, i) => {
    const rows = each.rows.map((row, j) => ({ ...row, id: 'a', time: HOURS[i] + j }));
    return { ...each, mode: 'incremental', asOf: HOURS[i], rows, like: null };
  });
  return play(rules, stream, 8);
});
