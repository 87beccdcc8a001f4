import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { bodyOf } from '../support/client.js';
import { needsPostgres, uniqueName } from '../support/database.js';
import { day, dimension, text } from '../support/dimension.js';
import { workbook } from '../support/files.js';
import { eventually, openTransaction } from '../support/holding.js';
import { useService } from '../support/service.js';

const folder = await mkdtemp(join(tmpdir(), 'dimkeeper-test-'));
afterAll(() => rm(folder, { recursive: true }));

const DEFINITION = { businessKey: [text('id')], attributes: [text('v', { maxLength: 3 })] };
const CSV = 'id,v\na,é\n';
const defined = (more?) => ['definition', JSON.stringify({ ...DEFINITION, ...more }, null, 2)];
// As Windows states it for a CSV file.
const file = (content = CSV, name = 'rows.csv') => [
  'file',
  new File([content], name, { type: 'application/vnd.ms-excel' }),
];

async function trial(client, parts, query?, name = uniqueName()) {
  const form = new FormData();
  for (const [field, value] of parts) form.append(field, value);
  const written = new Response(form);
  const [type, body] = [written.headers.get('content-type'), Buffer.from(await written.arrayBuffer())];
  return client.call('POST', `/v1/dimensions/${name}/trial`, { query, body, type });
}

const PGLITE = {
  DATABASE_URL: undefined,
  DIMKEEPER_DISTRIBUTION: 'local',
  DIMKEEPER_EMBEDDED: 'pglite',
  DIMKEEPER_DATA_DIR: folder,
};

describe.for([
  ['the usual database', {}],
  ['PGlite', PGLITE],
])('on %s', ([, env]) => {
  const service = useService(env);
  const stored = () =>
    service.sql(`SELECT (SELECT count(*) FROM pg_class), (SELECT count(*) FROM pg_namespace),
      (SELECT count(*) FROM dimkeeper.dimensions), (SELECT count(*) FROM dimkeeper.batches)`);

  test.for([3, 60_000])('a trial of %i rows answers as the dry run would, and keeps nothing', async (count) => {
    const name = uniqueName();
    const csv = `id,v,note\nbad,long,\n${Array.from({ length: count }, (_, i) => `member ${i},A,a note\n`).join('')}`;
    const query = { mode: 'snapshot', asOf: day(1), maxRejects: 1 };
    const before = await stored();
    const summary = bodyOf(await trial(service, [defined(), file(csv)], query, name), 200);
    expect(summary).toMatchObject({ status: 'dryRun', members: { new: count }, lastBatch: '0', sameInputAs: null });
    expect(summary.preview.rejected).toMatchObject([{ row: 1, fields: { id: 'bad', v: 'long' } }]);
    expect(await stored()).toEqual(before);
    expect(await service.get('/metrics')).not.toContain(name);

    const d = await dimension(service, { ...DEFINITION, history: { firstVersionFrom: 'startOfTime' } }, name);
    const rehearsed = bodyOf(await d.sendCsv(csv, { ...query, dryRun: true }), 200);
    expect(summary).toEqual({ ...rehearsed, acceptedAt: expect.any(String) });
    bodyOf(await trial(service, [defined({ table: { name: 'other' } }), file()], {}, name), 409, 'table_exists');
  });

  const LATIN = Buffer.from(CSV, 'latin1');

  test.for([
    ['rows.export', CSV],
    ['Zoë "1".TSV', 'id\tv\na\té\n'],
    ['rows.json.gz', gzipSync('[{"id":"a","v":"é"}]')],
    ['rows.gz', gzipSync(CSV)],
    [
      'rows.xlsx',
      workbook({
        Sheet1: [
          ['id', 'v'],
          ['a', 'é'],
        ],
      }),
      'utf-8',
    ],
    ['rows.csv', LATIN, 'windows-1252'],
    ['rows.zip', zipSync({ 'part-0.csv': new Uint8Array(LATIN), _SUCCESS: strToU8('') }), 'windows-1252'],
  ])('%s is read as its name says', async ([name, content, charset = '']) => {
    const { preview } = bodyOf(await trial(service, [defined(), ['charset', charset], file(content, name)]), 200);
    expect(preview.new).toMatchObject([{ key: { id: 'a' }, changes: [{ after: { v: 'é' } }] }]);
  });

  test.for([
    ['a bad definition', [defined({ businessKey: [] }), file()], 422, 'invalid_definition'],
    [
      'a reference to nothing',
      [defined({ attributes: [text('v', { references: 'no' })] }), file()],
      422,
      'invalid_definition',
    ],
    ['bad JSON', [['definition', '{'], file()], 400, 'malformed_body'],
    ['a huge definition', [['definition', ' '.repeat(2 ** 23)], file()], 413, 'limit_exceeded'],
    ['a bad row', [defined(), file('id,v\na,long\n')], 422, 'rows_rejected'],
    ['a missing column', [defined(), file('id\na\n')], 422, 'missing_column'],
    ['bad gzip', [defined(), file(CSV.repeat(400_000), 'rows.csv.gz')], 400, 'malformed_body'],
    ['an unknown charset', [defined(), ['charset', 'x"\0'], file()], 415, 'unsupported_media_type'],
    ['no definition', [file()], 400, 'malformed_body'],
    ['no file', [defined()], 400, 'malformed_body'],
    ['two files', [defined(), file(), file()], 400, 'malformed_body'],
    ['a late field', [defined(), file(CSV.repeat(200_000)), ['charset', 'utf-8']], 400, 'malformed_body'],
    ['an unknown field', [defined(), ['mode', 'snapshot'], file()], 400, 'malformed_body'],
    ['a dry run', [defined(), file()], 400, 'invalid_request', { dryRun: false }],
    ['a bad time', [defined(), file()], 400, 'invalid_request', { asOf: 'soon' }],
  ])('%s is refused', async ([, parts, status, code, query]) => {
    const before = await stored();
    expect(bodyOf(await trial(service, parts, query), status, code)).not.toHaveProperty('batch');
    expect(await stored()).toEqual(before);
  });

  test('a definition in an unknown charset is refused', async () => {
    const part = (head, content) => `--b\r\nContent-Disposition: form-data; ${head}\r\n\r\n${content}\r\n`;
    const definition = part('name="definition"\r\nContent-Type: application/json; charset=nonsense', defined()[1]);
    const body = `${definition}${part('name="file"; filename="a.csv"', CSV)}--b--\r\n`;
    const sent = { body, type: 'multipart/form-data; boundary=b' };
    bodyOf(await service.call('POST', '/v1/dimensions/tried/trial', sent), 415, 'unsupported_media_type');
  });
});

describe('beside other sessions', needsPostgres, () => {
  const service = useService({ DIMKEEPER_API_KEYS: 'admin:all,admin/team/crm_*:some' });

  test('a key tries only what it could register', async () => {
    const some = service.as('some');
    await dimension(service.as('all'), {}, 'payroll');
    const referring = defined({ attributes: [text('v', { references: 'payroll' })] });
    bodyOf(await trial(some, [defined(), file()], {}, 'other'), 403);
    bodyOf(await trial(some, [referring, file()], {}, 'crm_lead'), 403);
    expect(bodyOf(await trial(some, [defined(), file()], {}, 'crm_lead'), 200).sentBy).toBe('team');
  });

  test('a trial is not seen, and holds up nobody who wants its name, schema or table', async () => {
    const all = service.as('all');
    // Every load takes its ticket under this lock, which has the dimension's id.
    const other = await openTransaction(
      service.databaseUrl,
      `SELECT pg_advisory_xact_lock(hashtext('dimkeeper.tickets'),
        nextval(pg_get_serial_sequence('dimkeeper.dimensions', 'id'))::int + 1)`,
    );
    const table = { schema: 'fresh' };
    const trying = trial(all, [defined({ table }), file()], {}, 'tried');
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    await eventually(async () => expect(await service.sql(waiting)).toHaveLength(1));
    bodyOf(await all.call('GET', '/v1/dimensions/tried'), 404);
    await (await dimension(all, { table }, 'tried')).loadCsv(CSV);
    await other.query('COMMIT');
    expect(bodyOf(await trying, 200)).toMatchObject({ dimension: 'tried', members: { new: 1 } });
  });
});
