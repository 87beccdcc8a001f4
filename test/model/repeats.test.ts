// The memo of the last snapshot, and stamps, against the model.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useService } from '../support/service.js';
import { PlayedDimension } from './played-dimension.js';
import { batch, HOURS, MEMBERS, rules, runs, step } from './scenarios.js';

const service = useService();

/** It writes each batch in a spelling of its own, in which the same cell may mean something else. */
class Respelled extends PlayedDimension {
  spelling = {};

  deliver(rows, query) {
    if (query.envelope) return super.deliver(rows, query);
    const { nullAs, delimiter, reversed, padding = '' } = this.spelling;
    const [{ name: first }] = this.rules.attributes;
    const nullValues = rows.some((row) => row[first] === nullAs) ? undefined : nullAs;
    const spelled = rows.map((row) => ({
      ...row,
      [first]: row[first] === null ? (nullValues ?? null) : row[first] && padding + row[first],
    }));
    const names = Object.keys(rows[0] ?? {}).filter((name) => rows[0][name] !== undefined);
    const isTable =
      rows.length > 0 &&
      rows.every((row) => Object.keys(row).every((name) => names.includes(name) === (row[name] !== undefined)));
    if (!delimiter || !isTable) return super.deliver(spelled, { ...query, nullValues });
    if (reversed) names.reverse();
    const lines = [names, ...spelled.map((row) => names.map((name) => row[name]))];
    return this.d.loadCsv(lines.map((cells) => cells.join(delimiter)).join('\n'), { ...query, nullValues, delimiter });
  }

  respell(spelling) {
    this.spelling = spelling;
  }

  /** The next snapshot in order: mostly the last one again. */
  night([next, leads]) {
    const asOf = HOURS[1] * (this.nights = (this.nights ?? 0) + 1);
    const like = this.sent.findLastIndex(({ mode, scope }) => mode === 'snapshot' && !scope);
    const own = like < 0 || this.sent[like].sent.length === 0;
    const rows = next.rows.map((row, i) => ({
      ...row,
      time: Math.min(row.time, asOf),
      read: false,
      ...(own && { id: MEMBERS[i % 3] }),
    }));
    return this.load({
      ...next,
      mode: 'snapshot',
      scope: null,
      asOf,
      rows: own ? rows.slice(0, 3) : rows,
      like: own ? null : like,
      leads,
    });
  }

  addAttribute() {
    return this.redefine(
      ({ attributes }) => attributes.length < 3 && attributes.push({ name: 'x', type: 'text', scd: 'type2' }),
    );
  }
}

const spelling = fc.record({
  nullAs: fc.constantFrom(undefined, 'A', 'B'),
  delimiter: fc.constantFrom(undefined, ',', ';'),
  reversed: fc.boolean(),
  padding: fc.constantFrom('', '', ' '),
});

/** Gives how many of the scenarios' steps left something in a table of the catalogue. */
async function play(chosenRules, leads, usualRuns, table) {
  const steps = fc.oneof(
    step(16, 'night', fc.tuple(batch, leads)),
    step(3, 'load', batch),
    step(2, 'revert', fc.nat()),
    step(2, 'respell', spelling),
    step(1, 'addAttribute'),
    { weight: 1, arbitrary: fc.constantFrom(['seal'], ['erase', 'a'], ['infer', 'b']) },
  );
  let used = 0;
  const property = fc.asyncProperty(
    chosenRules,
    spelling,
    fc.array(steps, { minLength: 8, maxLength: 16, size: 'max' }),
    async (naiveRules, first, chosen) => {
      const played = await Respelled.start(service, naiveRules);
      for (const [name, argument] of [['respell', first], ...chosen]) {
        await played[name](argument);
        await played.check();
        used += (await service.sql(`SELECT 1 FROM dimkeeper.${table} LIMIT 1`)).length;
      }
      await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } });
    },
  );
  await fc.assert(property, runs(usualRuns));
  return used;
}

test('knowing a row by its print changes nothing, however files are spelled', async () => {
  expect(await play(rules, fc.constant(undefined), 25, 'memos')).toBeGreaterThan(100);
});

test('keeping only the stamps of restamped rows changes nothing', async () => {
  const lead = fc.constantFrom(0, 0, 1, 1, 6, 11, 12, -1);
  const leads = fc.option(fc.tuple(lead, lead, lead), { nil: undefined, freq: 8 });
  const timed = rules.map((each) => ({ ...each, timed: true }));
  expect(await play(timed, leads, 40, 'stamps')).toBeGreaterThan(60);
});
