// Cases where corrections or further sources meet a seal, each of which the naive model must also give.
import { expect, test } from 'vitest';
import { UTC } from '../model/naive-zones.js';
import { PlayedEngine } from '../model/played-engine.js';
import { PLAIN_KEYS } from '../model/scenarios.js';

/** One member, with `v` from the main source and `pay` from a further one. Times are hours. */
class Member extends PlayedEngine {
  constructor({ scd = 'type2', ...rules } = {}) {
    super({
      attributes: [
        { name: 'v', type: 'text', scd },
        { name: 'pay', type: 'text', scd: 'type2', fedBy: 'payroll' },
      ],
      ...{ keys: PLAIN_KEYS, zone: UTC, timed: true, firstVersionFrom: 'observed', onDelete: 'close', ...rules },
    });
  }

  send(batch, rows) {
    this.load({ asOf: 0, like: null, ...batch, rows: rows.map((row) => ({ id: 'a', ...row })) });
    this.check();
  }

  row(time, v) {
    this.send({ mode: 'incremental' }, [{ time, deleted: false, values: [v, undefined] }]);
  }

  delete(time) {
    this.send({ mode: 'incremental' }, [{ time, deleted: true }]);
  }

  pay(time, amount) {
    this.send({ mode: 'incremental', source: 'payroll' }, [{ time, values: [undefined, amount] }]);
  }

  correct(...rows) {
    const whole = rows.map(({ v, ...row }) => ({ lasts: null, exists: null, values: [v, undefined], ...row }));
    this.send({ mode: 'correction' }, whole);
  }

  get timeline() {
    this.check();
    return this.model
      .versions('a')
      .map(({ values, from, to }) => `${values.map(String)}[${from},${to ?? '-'})`)
      .join(' ');
  }
}

test('an unseal keeps the order of one batch that a seal had cut in two', () => {
  const a = new Member();
  a.row(1, 'A');
  a.correct({ time: 1, v: 'B' }, { time: 5, lasts: 2, v: 'C' });
  a.sealBefore(3);
  a.unseal();
  expect(a.timeline).toBe('B,null[1,5) C,null[5,7) B,null[7,-)');
});

test("after an unseal, a further source's late row holds only until the next version", () => {
  const a = new Member();
  a.row(1, 'A');
  a.pay(1, '10');
  a.row(5, 'B');
  a.seal();
  a.unseal();
  a.pay(3, '20');
  expect(a.timeline).toBe('A,10[1,3) A,20[3,5) B,10[5,-)');
});

test('a seal keeps a deletion that waits for its member beside values that wait', () => {
  const a = new Member();
  a.pay(5, '10');
  a.delete(5);
  a.seal();
  a.unseal();
  a.row(1, 'A');
  expect(a.timeline).toBe('A,null[1,5)');
});

test("under date grain, a correction from a seal's day lies over that day's last state", () => {
  const a = new Member({ grain: 'date' });
  a.row(24, 'A');
  a.correct({ time: 24, v: 'B' });
  a.seal();
  a.row(30, 'C');
  expect(a.timeline).toBe('B,null[24,-)');
});

test('a seal keeps a version that only a correction gives, after the last observation', () => {
  const a = new Member();
  a.row(1, 'A');
  a.delete(3);
  a.correct({ time: 1, lasts: 2, exists: false }, { time: 5, lasts: 2, exists: true });
  a.seal();
  expect(a.timeline).toBe('A,null[5,7)');
});

test('a fixed attribute that is corrected to null still refuses a third value', () => {
  const a = new Member({ scd: 'fixed' });
  a.row(1, 'A');
  a.correct({ time: 1, v: null });
  const row = (v) => ({
    mode: 'incremental',
    asOf: 0,
    sent: [{ id: 'a', time: 2, deleted: false, values: [v, undefined] }],
  });
  expect(a.engine.load(3, row('B'))).toMatchObject([{ code: 'fixed_attribute_changed' }]);
  expect(a.engine.load(4, row('A'))).toEqual([]);
});

test('a carried correction does not let a deletion into sealed time', () => {
  const a = new Member();
  a.row(1, 'A');
  a.delete(5);
  a.correct({ time: 3, lasts: Infinity, v: 'B' });
  a.seal();
  const deletion = { mode: 'incremental', asOf: 0, sent: [{ id: 'a', time: 2, deleted: true }] };
  expect(a.engine.load(4, deletion)).toMatchObject([{ code: 'late_row' }]);
});

test('new rules leave the versions that a correction gave after the last observation', () => {
  const a = new Member();
  a.row(1, 'A');
  a.correct({ time: 3, v: 'B' });
  a.redefine({ kind: 'scd', place: 0, flag: true });
  a.row(5, 'A');
  expect(a.timeline).toBe('A,null[1,3) B,null[3,-)');
});

test('a carried correction does not rewrite sealed versions once its attribute is type0', () => {
  const a = new Member();
  a.pay(1, '10');
  a.row(1, 'A');
  a.correct({ time: 3, values: [undefined, '20'] });
  a.redefine({ kind: 'scd', place: 1, scd: 'type0' });
  expect(a.timeline).toBe('A,10[1,3) A,20[3,-)');
});

test('a correction that held over all time stays in force under another scd', () => {
  const a = new Member({ scd: 'type0' });
  a.row(1, 'A');
  a.correct({ time: 2, lasts: 1, v: 'B' });
  a.row(5, 'A');
  a.redefine({ kind: 'scd', place: 0, flag: false });
  expect(a.timeline).toBe('B,null[1,-)');
});

test('a member that a correction deleted does not return when deletions come to be ignored', () => {
  const a = new Member();
  a.row(1, 'A');
  a.correct({ time: 3, exists: false });
  a.redefine({ kind: 'onDelete', onDelete: 'ignore' });
  expect(a.timeline).toBe('A,null[1,3)');
  a.row(5, 'A');
  expect(a.timeline).toBe('A,null[1,3) A,null[5,-)');
});

test("values that wait do not bear out the main source's row for a sealed time", () => {
  const a = new Member();
  a.pay(5, '10');
  a.seal();
  const sent = [{ id: 'a', time: 2, deleted: false, values: [null, undefined] }];
  expect(a.engine.load(2, { mode: 'incremental', asOf: 0, sent })).toMatchObject([{ code: 'late_row' }]);
});

test('after an unseal, earlier batches stay silent where only nulls waited', () => {
  const a = new Member();
  const rows = ['10', null, '30'].map((pay, i) => ({ time: 2 * i + 1, values: [undefined, pay] }));
  a.send({ mode: 'snapshot', source: 'payroll', asOf: 9 }, rows);
  a.sealBefore(4);
  a.unseal();
  a.row(0, 'A');
  expect(a.timeline).toBe('A,null[0,5) A,30[5,-)');
});

test('sealed versions get the last value where a correction ends at a deletion', () => {
  const a = new Member({ scd: 'type1All' });
  a.row(1, 'A');
  a.correct({ time: 0, lasts: 5, v: 'B' });
  a.seal();
  a.delete(5);
  expect(a.timeline).toBe('A,null[1,5)');
});

test('a correction that starts at the sealed time does not end one that lies over it', () => {
  const a = new Member();
  a.row(1, 'A');
  a.row(5, 'A');
  a.correct({ time: 5, v: 'B' });
  a.correct({ time: 1, v: 'B' }, { time: 3, v: 'C' });
  a.seal();
  expect(a.timeline).toBe('B,null[1,3) C,null[3,-)');
});
