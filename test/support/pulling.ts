import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { bodyOf } from './client.js';
import { uniqueName } from './database.js';

/** A new table. In the statements of `run`, `$t` is its name. */
export async function tableIn(sql, columns, place = {}) {
  const table = { schema: 'public', name: uniqueName('s'), ...place };
  const run = (statement) => sql(statement.replaceAll('$t', `${table.schema}.${table.name}`));
  await run(`CREATE TABLE $t (${columns})`);
  return { table, run };
}

export const sendPull = (d, query?, headers?) => d.client.call('POST', `${d.path}/pull`, { query, headers });

export const pull = async (d, query?, headers?) => bodyOf(await sendPull(d, query, headers), 200).batches;

/** Stands before the database of a URL, and can break into an answer. */
export class SourceProxy {
  /** Is called once, with `{ cut }`, when a connection has had this many bytes. The rest waits for it. */
  trap = null;
  isFrozen = false;
  sockets = new Set();

  async start(databaseUrl) {
    const url = new URL(databaseUrl);
    const folder = url.searchParams.get('host');
    const target = folder ? { path: `${folder}/.s.PGSQL.${url.port}` } : { host: url.hostname, port: url.port };
    this.server = createServer((service) => this.relay(service, connect(target)));
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    url.searchParams.delete('host');
    this.url = Object.assign(url, { host: `127.0.0.1:${this.server.address().port}` }).href;
    return this;
  }

  at(bytes, act) {
    this.trap = { bytes, act };
  }

  reset() {
    Object.assign(this, { trap: null, isFrozen: false });
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  stop() {
    this.reset();
    this.server.close();
  }

  async relay(service, database) {
    const cut = () => [service, database].forEach((socket) => socket.destroy());
    for (const socket of [service, database]) this.sockets.add(socket.on('error', cut));
    service.on('close', cut).pipe(database);
    let bytes = 0;
    try {
      for await (const packet of database) {
        const { trap } = this;
        if (trap && (bytes += packet.length) > trap.bytes) {
          this.trap = null;
          await trap.act({ cut });
        }
        if (!this.isFrozen) service.write(packet);
      }
      if (!this.isFrozen) service.end();
    } catch {
      cut();
    }
  }
}
