import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { createDatabase, installation, needsPostgresPrograms } from '../support/database.js';
import { day, dimension, events } from '../support/dimension.js';
import { openTransaction } from '../support/holding.js';
import { Service, useService } from '../support/service.js';

const service = useService({ DIMKEEPER_MAX_LOCK_SECONDS: '1' });

const beginBackup = async (statement) =>
  (await openTransaction(service.databaseUrl, statement, 'ISOLATION LEVEL REPEATABLE READ')).answer;

/** A service on a copy of the database as that snapshot saw it. */
async function restoredFrom(snapshot) {
  const run = (program, args, input?) => execFileSync(join(installation.bin, program), args, { input, stdio: 'pipe' });
  const dump = run('pg_dump', ['--format=custom', `--snapshot=${snapshot}`, service.databaseUrl]);
  const database = await createDatabase();
  onTestFinished(database.drop);
  run('pg_restore', ['--exit-on-error', `--dbname=${database.url}`], dump);
  const copy = await new Service().start(database.env);
  onTestFinished(() => copy.stop());
  return copy;
}

const seal = async (d) => bodyOf(await service.call('POST', `${d.path}/seal`), 200);
const logOf = async (d) =>
  `dimkeeper.d${(await service.sql('SELECT id FROM dimkeeper.dimensions WHERE name = $1', [d.name]))[0]}_log`;

describe('a backup', needsPostgresPrograms, () => {
  test('that began before a seal restores whole', async () => {
    const d = await events(service);
    await d.play('A@1 / B@3');
    const { id } = await beginBackup('SELECT pg_export_snapshot() AS id');
    await seal(d);

    d.client = await restoredFrom(id);
    await d.play('C@5');
    expect([await d.timeline(), await d.keys()]).toEqual(['A[1,3) B[3,5) C[5,-)', ['1', '2', '3']]);
    expect((await d.verify()).ok).toBe(true);
  });

  test('that began before a column is widened holds that change off, and restores whole', async () => {
    const d = await dimension(service, { attributes: [{ name: 'v', type: 'integer' }] });
    await d.snapshot(1, { a: 7 });
    const { id, pid } = await beginBackup('SELECT pg_export_snapshot() AS id, pg_backend_pid() AS pid');
    const refusal = bodyOf(await d.redefine({ attributes: [{ name: 'v', type: 'bigint' }] }), 503, 'unavailable');
    expect(refusal.detail).toContain(`process ${pid}`);
    d.client = await restoredFrom(id);
    expect(await d.timeline()).toBe('7[1,-)');
  });

  test.each([
    [
      'an empty table',
      [
        { name: 'v', type: 'bigint' },
        { name: 'w', type: 'integer' },
      ],
    ],
    [
      'swapped columns',
      [
        { name: 'w', type: 'integer', renamedFrom: 'v' },
        { name: 'v', type: 'integer', renamedFrom: 'w' },
      ],
    ],
  ])('that the change could not see fails, and does not save %s', async (_, attributes) => {
    const d = await dimension(service, { attributes: ['v', 'w'].map((name) => ({ name, type: 'integer' })) });
    await d.load([{ id: 'a', v: 7, w: 8 }]);
    // Under the service's own name it goes unnoticed, as one would that began a moment later.
    const { id } = await beginBackup(
      "SELECT pg_export_snapshot() AS id, set_config('application_name', 'dimkeeper', false)",
    );
    bodyOf(await d.redefine({ attributes }), 200);
    await expect(restoredFrom(id)).rejects.toThrow('pg_dump: error');
  });

  test('that is running does not hold up a seal', async () => {
    const d = await events(service);
    await d.play('A@1');
    await beginBackup(`LOCK dim.${d.name}, ${await logOf(d)} IN ACCESS SHARE MODE`);
    expect((await seal(d)).members).toBe(1);
  });
});

test('a copy that has lost its log refuses loads, and can be taken over with its keys', async () => {
  const d = await events(service);
  await d.play('A@1 / B@3');
  await service.sql(`DELETE FROM ${await logOf(d)}`);
  const refusal = bodyOf(await d.send([{ id: 'a', v: 'C', at: day(5) }]), 409, 'unexplained_history');
  expect(refusal.hint).toContain('verify');
  expect((await d.verify()).problems.map(({ code }) => code)).toEqual(['extra_version', 'extra_version']);

  const saved = await service.call('GET', `${d.path}/versions`, {
    query: { raw: true },
    headers: { accept: 'text/csv' },
  });
  bodyOf(await service.call('DELETE', d.path, { query: { confirm: d.name } }), 204);
  bodyOf(await d.redefine({}), 201);
  bodyOf(await d.import(saved.body), 201);
  await d.play('C@5');
  expect([await d.timeline(), await d.keys()]).toEqual(['A[1,3) B[3,5) C[5,-)', ['1', '2', '3']]);
});

test('a lost deletion stops a load and a revert too', async () => {
  const d = await dimension(service);
  const first = await d.snapshot(1, { a: 'A', b: 'B' });
  const second = await d.snapshot(3, { b: 'B' });
  await service.sql(`DELETE FROM ${await logOf(d)} WHERE batch = ${second.id}`);
  bodyOf(await d.send([{ id: 'a', v: 'A' }], { asOf: day(2) }), 409, 'unexplained_history');
  bodyOf(await d.revert(first), 409, 'unexplained_history');
  expect(await d.timeline()).toBe('A[1,3)');
});
