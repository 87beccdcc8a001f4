import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { installation, needsPostgresPrograms, sharded, uniqueName } from '../support/database.js';
import { day, dimension, places, text } from '../support/dimension.js';
import { eventually } from '../support/holding.js';
import { useService } from '../support/service.js';

const service = useService();
const NUMBERED = { attributes: [{ name: 'v', type: 'integer' }], columns: { surrogateKey: 'sk' } };
const HEADER = 'sk,id,v,valid_from,valid_to\n';

const erase = async (d, body) => bodyOf(await service.call('POST', `${d.path}/erasures`, { body }), 201);
const messagesOf = async ({ batch }) =>
  (await service.list(`/v1/batches/${batch}/rejects`)).map(({ message }) => message);

describe('after an erasure, a dump of the database lacks the value', needsPostgresPrograms, () => {
  const dump = () => execFileSync(join(installation.bin, 'pg_dump'), [service.databaseUrl], { encoding: 'utf8' });
  async function expectErased(d, secret, key = 'a') {
    expect(dump().includes(secret)).toBe(true);
    await erase(d, { key });
    expect(dump().includes(secret)).toBe(false);
  }

  test("in a failed import's rejects, while another member's stay", async () => {
    const [d, secret] = [await dimension(service, NUMBERED), uniqueName()];
    const rows = `1,a,${secret},2024-01-01,\n${secret},a,1,2024-01-02,\n3,b,kept,2024-01-01,\n`;
    const failure = bodyOf(await d.import(HEADER + rows), 422);
    await expectErased(d, secret);
    expect((await messagesOf(failure))[2]).toContain('kept');
  });

  test('in the rejects of an import that were stored without their member', async () => {
    const [d, other, secret] = [await dimension(service, NUMBERED), await dimension(service, NUMBERED), uniqueName()];
    const { batch } = bodyOf(await d.import(`${HEADER}1,a,${secret},2024-01-01,\n`), 422);
    const elsewhere = bodyOf(await other.import(`${HEADER}1,a,kept,2024-01-01,\n`), 422);
    await service.sql('UPDATE dimkeeper.rejects SET member = NULL WHERE batch_id IN ($1, $2)', [
      batch,
      elsewhere.batch,
    ]);
    await expectErased(d, secret);
    expect((await messagesOf(elsewhere))[0]).toContain('kept');
  });

  test("in a failed batch's rejects, also where the key cannot be read", async () => {
    const d = await dimension(service, { ...NUMBERED, businessKey: [{ name: 'id', type: 'integer' }] });
    const secret = uniqueName();
    bodyOf(await d.sendCsv(`id,v\n7,${secret}\n${secret},7\n`), 422);
    await expectErased(d, secret, '7');
  });

  test('in the error of a file whose first row was taken for its header', async () => {
    const [d, secret] = [await dimension(service), uniqueName()];
    const { id } = bodyOf(await d.sendCsv(`a,${secret}\n`, {}, { prefer: 'respond-async' }), 202);
    await eventually(async () => expect((await service.get(`/v1/batches/${id}`)).status).toBe('failed'));
    await expectErased(d, secret);
  });

  test("in the error that a user's trigger raised", { skip: sharded }, async () => {
    const [d, secret] = [await dimension(service), uniqueName()];
    await service.sql(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'No %', NEW.v; END $$;
      CREATE TRIGGER refuse BEFORE INSERT ON dim.${d.name} FOR EACH ROW EXECUTE FUNCTION refuse()`);
    bodyOf(await d.send([{ id: 'a', v: secret }]), 409);
    await expectErased(d, secret);
  });

  test('in a warning as the first release worded it', async () => {
    const d = await dimension(service);
    const { id } = await d.load([{ id: 'a', v: 'A' }]);
    const warning = (time) => ({
      code: 'repeated_local_time',
      message: `"${time}" is repeated when the clocks change in America/New_York, and was read as PostgreSQL reads it. Send an offset to be exact.`,
    });
    const stored = JSON.stringify([warning('2019-11-03 01:27:43')]);
    await service.sql('UPDATE dimkeeper.batches SET warnings = $2 WHERE id = $1', [id, stored]);
    await expectErased(d, '2019-11-03 01:27:43');
    expect((await service.get(`/v1/batches/${id}`)).warnings).toEqual([warning('…')]);
  });
});

test('erasing a key names the dimensions that hold it, and no others', async () => {
  const name = uniqueName();
  const d = await dimension(service, { attributes: [text('v', { references: name })] }, name);
  const referrer = (more?) => dimension(service, { attributes: [text('v', { references: name, ...more })] });
  const [formerly, never] = [await referrer({ scd: 'type1', previousColumn: 'was' }), await referrer()];
  await d.snapshot(1, { a: null, b: 'a' });
  await formerly.snapshot(1, { x: 'a' });
  await formerly.snapshot(2, { x: 'b' });
  await never.snapshot(1, { x: 'b' });
  expect((await erase(d, { key: 'a' })).warnings).toEqual([]);
  expect((await erase(d, { key: 'a', eraseKey: true })).warnings).toEqual(
    [d, formerly].map((each) => ({ code: 'key_still_referenced', message: expect.stringContaining(each.name) })),
  );
});

test('an erasure blocks an import until it is lifted', async () => {
  const d = await dimension(service, NUMBERED);
  const file = `${HEADER}1,a,1,2024-01-01,\n`;
  const { id } = await erase(d, { key: 'a', eraseKey: true });
  bodyOf(await d.import(file), 409, 'not_empty');
  bodyOf(await service.call('DELETE', `${d.path}/erasures/${id}`), 204);
  const batch = bodyOf(await d.import(file), 201);
  await d.load([{ id: 'a', v: 2 }], { asOf: day(3) });
  expect([await d.timeline(), (await d.verify()).ok]).toEqual(['1[1,3) 2[3,-)', true]);
  expect(await service.list(`/v1/batches/${batch.id}/changes`)).toHaveLength(1);
});

test.each([
  ['state the same one', '1,a,9,2024-01-01,\n2,b,9,2024-01-01,\n', 2],
  ['meet in a later row', '1,a,1,2024-01-01,\n2,b,2,2024-01-01,2024-01-02\n3,b,1,2024-01-02,\n', 3],
  ['meet where one takes its own surrogate key', '1,a,,2024-01-01,\n2,b,1,2024-01-01,\n', 2],
  ['are a real and the unknown one', '1,a,-1,2024-01-01,\n', 1],
])('an import is rejected where two members share a durable key: they %s', async (_, rows, row) => {
  const columns = { surrogateKey: 'sk', durableKey: 'dk' };
  const d = await dimension(service, { attributes: [text('v')], columns, surrogateKeys: { unknown: -1 } });
  const file = (lines) => `sk,id,dk,valid_from,valid_to,v\n${lines.replaceAll('\n', ',A\n')}`;
  const { errors } = bodyOf(await d.import(file(rows), { repair: true }), 422, 'rows_rejected');
  expect(places(errors)).toEqual([`${row} dk conflicting_rows`]);
  const sound = '1,a,9,2024-01-01,2024-01-02\n2,a,9,2024-01-02,\n3,,9,2024-01-01,\n4,b,,2024-01-01,\n';
  bodyOf(await d.import(file(sound), { repair: true }), 201);
});
