// Every answer that is given after a batch is kept, and asked for again at the end.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { useService } from '../support/service.js';
import { correctingSteps, fedRules, NEW_RULES } from './correcting-scenarios.js';
import { instant } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { hour, HOURS, LINKS, member, MEMBERS, runs, shiftOf, step } from './scenarios.js';

const service = useService();

const AUDIT = { insertedAt: 'inserted_at', updatedAt: 'updated_at', changedAt: 'changed_at' };

const style = fc.constantFrom(
  {},
  { columns: { ...LINKS, ...AUDIT }, history: { ends: 'inclusive', openEnd: '9999-12-31', flags: ['Y', 'N'] } },
  {
    columns: { version: null, deleted: null, inferred: null, retired: null, changedAt: 'changed_at' },
    history: { flags: [1, 0] },
    surrogateKeys: { strategy: 'uuid' },
  },
);

const merge = fc.record({ key: member, into: member, at: fc.option(hour), rename: fc.boolean() });
const anyStep = fc.oneof(...correctingSteps, step(2, 'infer', member), step(3, 'merge', merge), step(1, 'unmerge'));
const steps = fc.array(anyStep, { minLength: 6, maxLength: 14, size: 'max' });

const timeOf = ({ rules }, hours) => instant(hours + shiftOf(rules));

async function answersOf(played, known = {}) {
  const { d } = played;
  const keys = MEMBERS.map((id) => played.keyOf(id));
  const times = [undefined, ...HOURS.map((hours) => timeOf(played, hours))];
  const lookups = keys.flatMap((key) => times.map((at) => ({ key, at })));
  const include = played.rules.attributes.map(({ name }) => name);
  const [found, file, diff, history, linked] = await Promise.all([
    service.call('POST', `${d.path}/lookup`, { body: { lookups, include, fallback: 'nearest', ...known } }),
    service.call('GET', `${d.path}/versions`, { query: { raw: true, ...known }, headers: { accept: 'text/csv' } }),
    service.list(`${d.path}/diff`, { from: times[4], limit: 2, ...known }),
    d.history(
      [keys[0]].flat().map((part) => part ?? ''),
      { retired: true, batches: true, ...known },
    ),
    d.history(
      [keys[1]].flat().map((part) => part ?? ''),
      { linked: true, ...known },
    ),
  ]);
  const cursor = found.headers['restatement-cursor'];
  return { lookups: bodyOf(found, 200), cursor, file: bodyOf(file, 200), diff, history, linked };
}

/** Merges go past the naive model, which here only chooses the other steps. */
async function take(played, merges, [kind, argument]) {
  if (kind === 'merge') {
    const { key, into, at, rename } = argument;
    if (key === into) return;
    const timing = at === null ? {} : { at: timeOf(played, at), rename };
    const body = { merges: [{ key: played.keyOf(key), into: played.keyOf(into), ...timing }] };
    const response = await service.call('POST', `${played.d.path}/merges`, { body });
    if (response.body.code !== 'merge_conflict') merges.push(bodyOf(response, 201));
  } else if (kind === 'unmerge') {
    if (merges.length > 0) bodyOf(await played.d.revert(merges.pop()), 201);
  } else if (kind !== 'redefine') await played[kind](argument);
  // That one needs a rebuild.
  else if (argument.kind !== 'firstVersionFrom')
    await played.redefine((next) => NEW_RULES[argument.kind](next, argument));
}

test('every answer that was given after a batch is given again by knownAfter and knownAt', () => {
  const property = fc.asyncProperty(fedRules, style, steps, async (rules, tableStyle, chosen) => {
    const played = await PlayedDimension.start(service, rules, tableStyle);
    const { path, name } = played.d;
    const [kept, merges, seen] = [[], [], new Set()];
    for (const each of chosen) {
      await take(played, merges, each);
      const batch = (await service.list(`${path}/batches`)).find(({ appliedAt }) => appliedAt !== null);
      const [[now]] = await service.sql(`SELECT to_json(clock_timestamp()) #>> '{}'`);
      const isNew = batch && !seen.has(batch.id);
      const ways = isNew ? [{ knownAfter: batch.id }, { knownAt: batch.appliedAt }] : [{ knownAt: now }];
      seen.add(batch?.id);
      kept.push({ ways, answers: await answersOf(played) });
    }
    for (const { ways, answers } of kept)
      for (const known of ways) expect(await answersOf(played, known), JSON.stringify(known)).toEqual(answers);
    await service.call('DELETE', path, { query: { confirm: name } });
  });
  return fc.assert(property, runs(12));
});
