import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';

/** Each is done while the proxy holds a packet of the operation's transaction. */
const FAULTS = {
  terminatedBackend: ({ site, pid }) => site.sql('SELECT pg_terminate_backend($1)', [pid]),
  cutConnection: ({ cut }) => cut(),
  clientLeft: ({ request }) => (request.abort(), sleep(10)),
  killedService: ({ site }) => site.serve(site.database),
  crashedDatabase: ({ site }) => site.crashDatabase(),
};
export const FAULT_KINDS = Object.keys(FAULTS);

const CHEAP = { terminatedBackend: 17, cutConnection: 19, clientLeft: 12 };
const RESTARTS = { killedService: 1, crashedDatabase: 1 };
/** Each such number of faults has every kind. */
export const ROUND = Object.values({ ...CHEAP, ...RESTARTS }).reduce((a, b) => a + b);

/** Sends operations, strikes them in flight, and sees that each is then whole or absent. */
export class Saboteur {
  /** `{ fault, operation, outcome }` for each fault that met an operation in flight. */
  hits = [];
  deck = [];
  /** How many packets each kind of operation took when it last ran to its end. */
  lengths = {};
  /** If set, it is run just before the next operation commits, in place of a fault. */
  interlude = null;
  /** A restart would end a running backup. */
  sparesServers = false;

  /** It is done when `wanted` faults have hit, and each of the `operations` has met one. */
  constructor(site, dice, wanted, operations) {
    Object.assign(this, { site, dice, wanted, operations });
  }

  get done() {
    const wasHit = (kind) => this.hits.some(({ operation }) => operation === kind);
    return this.hits.length >= this.wanted && this.operations.every(wasHit);
  }

  /**
   * Tries an operation until it has happened. `happened` asks the database, and `checkAbsent` must find no trace of
   * it. `follow` waits for work that goes on after the answer, unless that is struck.
   */
  async perform(operation) {
    for (let tries = 0; tries < 20; tries++) {
      const { answer, fault } = await this.attempt(operation, tries === 0 || this.dice.below(2) === 0);
      const acknowledged = answer?.status === operation.status;
      const story = `${operation.kind} under ${fault}: ${answer?.status} ${answer?.text}`;
      if (!answer) expect(['clientLeft', 'killedService'], story).toContain(fault);
      else if (!acknowledged) expect([answer.status, answer.retryAfter], story).toEqual([503, expect.any(String)]);
      await this.site.settle(operation.d);
      const whole = await operation.happened();
      if (acknowledged) expect(whole, `lost: ${story}`).toBe(true);
      if (fault) {
        const outcome = acknowledged ? 'acknowledged' : whole ? 'wholeUnacknowledged' : 'absent';
        this.hits.push({ fault, operation: operation.kind, outcome });
        this.deck.splice(this.deck.indexOf(fault), 1);
      }
      if (whole) return;
      await operation.checkAbsent();
    }
    throw new Error(`The ${operation.kind} never got through.`);
  }

  async attempt(operation, faulty) {
    const { site, interlude } = this;
    const request = new AbortController();
    const fault = faulty && !interlude && !this.done ? this.nextFault() : undefined;
    const isDue = interlude ? ({ isCommit }) => isCommit : this.moment(operation.kind);
    let packets = 0;
    let striking;
    site.proxy.trap = (packet) => {
      if (!isDue(packet, packets++) || !(interlude ?? fault)) return;
      site.proxy.trap = this.interlude = null;
      return (striking = Promise.resolve((interlude ?? FAULTS[fault])({ site, request, ...packet })));
    };
    const answer = await post(site, operation, request.signal);
    if (answer?.status === operation.status) await operation.follow?.(() => striking !== undefined);
    site.proxy.trap = null;
    if (!striking) this.lengths[operation.kind] = packets;
    await striking;
    // A client that has its answer cannot leave.
    return { answer, fault: striking && !(fault === 'clientLeft' && answer) ? fault : undefined };
  }

  /** A fault stays in the deck until it has hit. */
  nextFault() {
    if (this.deck.length === 0) this.deck = this.dice.shuffled({ ...CHEAP, ...RESTARTS });
    return this.deck.find((fault) => !this.sparesServers || fault in CHEAP);
  }

  /** Anywhere in the operation, but often on either side of its commit. */
  moment(kind) {
    const side = this.dice.below(8);
    if (side < 2) return ({ isCommit, isAnswer }) => isCommit && isAnswer === (side === 0);
    const place = this.dice.below(this.lengths[kind] || 20);
    return (_, packets) => packets === place;
  }
}

/** Null where no whole answer came. */
async function post(site, { path, query, body, type = 'application/json', headers }, signal) {
  const search = new URLSearchParams(Object.entries(query ?? {}).filter(([, value]) => value !== undefined));
  try {
    const response = await fetch(`${site.url}${path}?${search}`, {
      ...{ method: 'POST', signal, headers: { ...(body && { 'content-type': type }), ...headers } },
      body: typeof body === 'object' ? JSON.stringify(body) : body,
    });
    return { status: response.status, retryAfter: response.headers.get('retry-after'), text: await response.text() };
  } catch {
    return null;
  }
}
