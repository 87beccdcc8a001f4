import { bodyOf } from './client.js';
import { uniqueName } from './database.js';

/** Midnight on that day of January 2024. */
export const day = (n) => new Date(Date.UTC(2024, 0, n)).toISOString().replace('.000', '');
export const text = (name, more?) => ({ name, type: 'text', ...more });

/** Rows of plain fields as a file. */
export const csvOf = (rows) => rows.map((row) => `${row.join()}\n`).join('');

/** Each reject as `row column code`. */
export const places = (rejects) => rejects.map(({ row, column, code }) => `${row} ${column} ${code}`);

/** A day of January 2024 by its number, the start of time as `*` and an open end as `-`. */
function shortBound(bound) {
  if (bound === null) return '-';
  if (bound.startsWith('1900-01-01')) return '*';
  return /^2024-01-\d\d(T00:00:00Z)?$/.test(bound) ? Number(bound.slice(8, 10)) : bound;
}

/** `A,p[1,3)`: a version's values and its interval, with `!` after the values of one that is marked deleted. */
export function show({ attributes, deleted, validFrom, validTo }, names = Object.keys(attributes)) {
  const values = names.map((name) => `${attributes[name]}`).join(',');
  return `${values}${deleted ? '!' : ''}[${shortBound(validFrom)},${shortBound(validTo)})`;
}

/** One dimension of a service. `send...`, `redefine`, `import` and `revert` give the answer; the rest, its body. */
class TestDimension {
  constructor(client, name, definition) {
    Object.assign(this, { client, name, definition, path: `/v1/dimensions/${name}` });
  }

  async redefine(changes, query?) {
    const body = { ...this.definition, ...changes };
    const response = await this.client.call('PUT', this.path, { body, query });
    if (response.status < 300 && !query?.dryRun) this.definition = body;
    return response;
  }

  send(body, query?, options?) {
    return this.client.call('POST', `${this.path}/batches`, { body, query, ...options });
  }

  sendCsv(body, query?, headers?) {
    return this.send(body, query, { type: 'text/csv', headers });
  }

  async load(rows, query?) {
    return bodyOf(await this.send(rows, query), 201);
  }

  async loadCsv(body, query?, headers?) {
    return bodyOf(await this.sendCsv(body, query, headers), 201);
  }

  /** The members on day `n`, as `{ id: v }`. */
  snapshot(n, members, query?) {
    const rows = Object.entries(members).map(([id, v]) => ({ id, v }));
    return this.load(rows, { mode: 'snapshot', asOf: day(n), maxDeleteRatio: 1, ...query });
  }

  /** Sends `A,p@1 del@4 / B,null@2` for one member of an `events` dimension. `/` separates batches. */
  async play(script, id = 'a') {
    const summaries = [];
    for (const batch of script.split('/')) {
      summaries.push(await this.load(batch.match(/\S+/g).map((event) => this.rowOf(id, ...event.split('@')))));
    }
    return summaries;
  }

  rowOf(id, values, n) {
    const row = { id, at: day(Number(n)), op: values === 'del' ? 'D' : 'U' };
    if (values === 'del') return row;
    values
      .split(',')
      .forEach((value, i) => (row[this.definition.attributes[i].name] = value === 'null' ? null : value));
    return row;
  }

  import(csv, query?) {
    return this.client.call('POST', `${this.path}/import`, { body: csv, query, type: 'text/csv' });
  }

  revert(batch, query?) {
    return this.client.call('POST', `/v1/batches/${batch.id}/revert`, { query });
  }

  history(key = 'a', query?) {
    return this.client.list(`${this.path}/history`, { key, ...query });
  }

  versions(query?) {
    return this.client.list(`${this.path}/versions`, query);
  }

  async keys(key?) {
    return (await this.history(key)).map(({ surrogateKey }) => surrogateKey);
  }

  /** A member's versions, each as `show` gives it. */
  async timeline(key?) {
    const names = this.definition.attributes.flatMap((a) => [a.name, a.previousColumn ?? [], a.currentColumn ?? []]);
    return (await this.history(key)).map((version) => show(version, names.flat())).join(' ');
  }

  lookup(key, at?, query?) {
    return this.client.get(`${this.path}/lookup`, { key, at, ...query });
  }

  async lookups(lookups, options?) {
    return bodyOf(await this.client.call('POST', `${this.path}/lookup`, { body: { lookups, ...options } }), 200)
      .results;
  }

  verify() {
    return this.client.get(`${this.path}/verify`);
  }
}

/** Registers a dimension: unless `parts` say otherwise, a text key `id`, a text `v`, and first versions as observed. */
export async function dimension(client, parts = {}, name = uniqueName()) {
  const history = { firstVersionFrom: 'observed', ...parts.history };
  const definition = { businessKey: [text('id')], attributes: [text('v')], ...parts, history };
  const registered = new TestDimension(client, name, definition);
  bodyOf(await registered.redefine({}), 201);
  return registered;
}

/** A dimension whose rows have their own time in `at`, and are deletions where `op` is `D`. */
export function events(client, parts = {}) {
  return dimension(client, { source: { effectiveAt: 'at', deletedWhen: { field: 'op', in: ['D'] } }, ...parts });
}
