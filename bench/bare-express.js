// The least that a lookup over HTTP can cost: one Express route, with the service's own prepared query.
import express from 'express';
import pg from 'pg';
import { memberId } from '../dist/src/model/member-id.js';
import { readDimension } from '../dist/src/persistence/catalogue/dimension-rows.js';
import { NearestSearch } from '../dist/src/persistence/table/nearest.js';
import { PostgresDatabase } from '../dist/src/persistence/connections/postgres-database.js';
import { Layout } from '../dist/src/persistence/table/layout.js';

const url = process.env.DATABASE_URL;
const dimension = await readDimension(new PostgresDatabase({ url, silenceSeconds: 20 }), 'customer');
const { statement } = NearestSearch.of(new Layout(dimension), []);
const pool = new pg.Pool({ connectionString: url, max: 10 });

const server = express()
  .disable('etag')
  .get('/v1/dimensions/customer/lookup', async ({ query: { key, at } }, response) => {
    const values = [`{${memberId(dimension.salt, [key])}}`, `{${at}}`];
    const { rows } = await pool.query({ ...statement, values, rowMode: 'array' });
    response.json({ status: rows[0][1] === 'covers' ? 'found' : 'missing', surrogateKey: rows[0][2] });
  })
  .listen(0, '127.0.0.1', () => console.log(JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` })));
