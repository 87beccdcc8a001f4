import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { eventually, holdLoads } from '../support/holding.js';
import { useService } from '../support/service.js';

const service = useService();

const CSV = 'id,v\na,A\n';
const sameAs = async (d, body = CSV, query?, options?) =>
  bodyOf(await d.send(body, { dryRun: true, ...query }, { type: 'text/csv', ...options }), 200).sameInputAs;

test('a file is known however it is packed or sent, while its batch stands', async () => {
  const d = await dimension(service);
  bodyOf(await d.sendCsv(CSV, { fields: 'id', maxRejects: 0 }), 422);
  expect(await sameAs(d)).toBeNull();
  const first = await d.loadCsv(CSV, { asOf: day(1) });
  expect(first).not.toHaveProperty('sameInputAs');
  expect(await sameAs(d, CSV, { mode: 'snapshot', asOf: day(2) })).toBe(first.id);
  expect(await sameAs(d, gzipSync(CSV), {}, { headers: { 'content-encoding': 'gzip' } })).toBe(first.id);
  expect(await sameAs(d, zipSync({ 'a.csv': strToU8(CSV) }), {}, { type: 'application/zip' })).toBe(first.id);
  expect(await sameAs(d, 'id,v\na,B\n')).toBeNull();
  expect(await sameAs(await dimension(service))).toBeNull();

  const second = await d.loadCsv(CSV, {}, { 'idempotency-key': 'k' });
  expect(await sameAs(d)).toBe(second.id);
  await d.revert(second);
  expect(await sameAs(d)).toBe(first.id);
});

test('each source has its own files', async () => {
  const d = await dimension(service, { attributes: [text('v'), text('w', { fedBy: 'crm' })], sources: { crm: {} } });
  const csv = 'id,v,w\na,A,B\n';
  const { id } = await d.loadCsv(csv, { source: 'crm' });
  expect([await sameAs(d, csv), await sameAs(d, csv, { source: 'crm' })]).toEqual([null, id]);
});

test('after an erasure, a guess at a file is not confirmed', async () => {
  const d = await dimension(service);
  await d.loadCsv(CSV);
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
  expect(await sameAs(d)).toBeNull();
});

test('no digest is kept of a later file that brings erased values', async () => {
  const d = await dimension(service, { attributes: [text('v', { maxLength: 3 })] });
  await d.loadCsv(CSV);
  bodyOf(await service.call('POST', `${d.path}/erasures`, { body: { key: 'a' } }), 201);
  for (const mode of ['incremental', 'snapshot', 'snapshot', 'snapshot']) await d.loadCsv(CSV, { mode });
  await d.loadCsv('id,v\na,long\n', { maxRejects: 1 });
  bodyOf(await d.sendCsv('id,v\na,long\n'), 422);
  const { id } = bodyOf(await d.sendCsv(CSV, {}, { prefer: 'respond-async' }), 202);
  await eventually(async () => expect((await service.get(`/v1/batches/${id}`)).status).toBe('applied'));
  const other = await d.loadCsv('id,v\nb,B\n');
  const kept = await service.sql(`SELECT b.id::text FROM dimkeeper.batches b
    JOIN dimkeeper.dimensions d ON d.id = dimension_id WHERE name = '${d.name}' AND input_digest IS NOT NULL`);
  expect(kept).toEqual([[other.id]]);
});

test('a queued batch counts, until it is cancelled', needsPostgres, async () => {
  const d = await dimension(service);
  const hold = await holdLoads(service.databaseUrl, d.name);
  const queue = async (csv) => bodyOf(await d.sendCsv(csv, {}, { prefer: 'respond-async' }), 202);
  await queue('id,v\nb,B\n');
  await hold.reached();
  const [kept, cancelled] = [await queue(CSV), await queue(CSV)];
  bodyOf(await service.call('POST', `/v1/batches/${cancelled.id}/cancel`), 200);
  const asked = sameAs(d);
  await hold.release();
  expect(await asked).toBe(kept.id);
});
