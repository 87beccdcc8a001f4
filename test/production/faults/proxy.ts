import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Stands between a service and a cluster's socket, and can stop a transaction at any exchange. */
export class DatabaseProxy {
  /** Is given `{ pid, cut, isCommit, isAnswer }` for each packet of a transaction, which waits until it resolves. */
  trap = null;

  async start(clusterUrl) {
    const url = new URL(clusterUrl);
    const socket = `.s.PGSQL.${url.port}`;
    const target = join(url.searchParams.get('host'), socket);
    this.folder = await mkdtemp(join(tmpdir(), 'dimkeeper-proxy-'));
    this.server = createServer((service) => this.relay(service, connect(target)));
    await once(this.server.listen(join(this.folder, socket)), 'listening');
    url.searchParams.set('host', this.folder);
    this.url = url.href;
    return this;
  }

  async stop() {
    this.server.close();
    await rm(this.folder, { recursive: true, force: true });
  }

  relay(service, database) {
    const session = new Session();
    const cut = () => [service, database].forEach((socket) => socket.destroy());
    let isCommit = false;
    const pass = async (from, to, isAnswer) => {
      from.on('error', () => undefined);
      for await (const packet of from) {
        if (!isAnswer) isCommit = packet.includes('COMMIT\0');
        const { pid, inTransaction } = session;
        if (isAnswer) session.read(packet);
        if (inTransaction) await this.trap?.({ pid, cut, isCommit, isAnswer });
        to.write(packet);
      }
      to.end();
    };
    pass(service, database, false).catch(cut);
    pass(database, service, true).catch(cut);
  }
}

/** What a backend has said of itself. */
class Session {
  unread = Buffer.alloc(0);
  inTransaction = false;

  read(packet) {
    let bytes = Buffer.concat([this.unread, packet]);
    while (bytes.length >= 5 && bytes.length > bytes.readInt32BE(1)) {
      const type = String.fromCharCode(bytes[0]);
      if (type === 'K') this.pid = bytes.readInt32BE(5);
      if (type === 'Z') this.inTransaction = String.fromCharCode(bytes[5]) !== 'I';
      bytes = bytes.subarray(1 + bytes.readInt32BE(1));
    }
    this.unread = bytes;
  }
}
