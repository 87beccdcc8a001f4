import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useService } from '../support/service.js';
import { checkedTrend } from '../support/trend.js';
import { correctingSteps, fedRules } from './correcting-scenarios.js';
import { mergingSteps } from './merging-scenarios.js';
import { instant } from './naive-zones.js';
import { PlayedDimension } from './played-dimension.js';
import { member, runs, shiftOf, step } from './scenarios.js';

const service = useService();

const anyStep = fc.oneof(
  ...correctingSteps.filter(({ weight }) => weight > 1),
  ...mergingSteps,
  step(2, 'infer', member),
  step(1, 'erase', member),
);
const steps = fc.array(anyStep, { minLength: 4, maxLength: 14, size: 'max' });
// No diff can end on the day that Samoa skipped.
const withEveryDay = fedRules.filter(({ zone }) => zone.name !== 'Pacific/Apia');
const style = fc.constantFrom({}, { columns: { version: null, deleted: null } }, { history: { ends: 'inclusive' } });

test('every period of a trend has the counts of its diff, at every step', () => {
  const property = fc.asyncProperty(withEveryDay, style, steps, async (rules, tableStyle, chosen) => {
    const played = await PlayedDimension.start(service, rules, tableStyle);
    for (const [name, argument] of chosen) await played[name](argument);
    const dayAt = (hour) => instant(shiftOf(rules) + hour).slice(0, 10);
    const last = dayAt(24 * 14);
    expect((await checkedTrend(played.d, dayAt(-48), last)).step).toBe('day');

    // Earlier members widen the span.
    for (const [days, wider] of [
      [100, 'month'],
      [16 * 365, 'year'],
    ]) {
      const at = dayAt(-24 * days);
      for (const asOf of [at, last])
        await played.d.load([{ id: `${wider} ${asOf}`, part: null, at: asOf, n: 1, op: 'U' }], {
          asOf,
          missingFields: 'keep',
        });
      expect((await checkedTrend(played.d, at, last)).step).toBe(wider);
    }
    await service.call('DELETE', played.d.path, { query: { confirm: played.d.name } });
  });
  return fc.assert(property, runs(30));
});
