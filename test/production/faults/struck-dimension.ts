import { isDeepStrictEqual } from 'node:util';
import { expect, vi } from 'vitest';
import { PlayedDimension } from '../../model/played-dimension.js';
import { MEMBERS } from '../../model/scenarios.js';
import { bodyOf } from '../../support/client.js';
import { uniqueName } from '../../support/database.js';
import { dimension } from '../../support/dimension.js';
import { eventually } from '../../support/holding.js';

/** A played dimension whose writes go through a `saboteur`. The model takes a step only once the database has it. */
export class StruckDimension extends PlayedDimension {
  perform(kind, request, happened) {
    return this.saboteur.perform({ kind, d: this.d, happened, checkAbsent: () => this.check(), ...request });
  }

  async loadAs(kind, batch) {
    this.loadKind = kind;
    await this.load(batch);
  }

  async deliver(rows, parameters) {
    const { service, d, loadKind } = this;
    const queued = loadKind === 'queuedLoad';
    const label = uniqueName();
    const query = { ...parameters, label };
    const headers = { 'idempotency-key': label, ...(queued && { prefer: 'respond-async' }) };
    const batches = () => service.sql('SELECT id, status FROM dimkeeper.batches WHERE label = $1', [label]);
    const isApplied = async () => (await batches())[0]?.status === 'applied';
    const follow = (isStruck) => vi.waitUntil(() => isStruck() || isApplied(), { timeout: 60_000, interval: 5 });
    const request = { path: `${d.path}/batches`, query, headers, body: rows, status: queued ? 202 : 201 };
    await this.perform(loadKind, { ...request, follow: queued ? follow : undefined }, async () => {
      return (await batches()).length > 0;
    });

    // Whatever became of the answer, a retry must find the batch and add none. It also wakes the queue.
    let retried;
    await eventually(async () => {
      // This spares the seconds until a struck worker's claim runs out.
      await service.sql('UPDATE dimkeeper.queue SET seen_at = NULL');
      retried = await d.send(rows, query, { headers });
      expect([retried.status < 300, await isApplied()]).toEqual([true, true]);
    });
    expect(await batches()).toEqual([{ id: retried.body.id, status: 'applied' }]);
    return service.get(`/v1/batches/${retried.body.id}`);
  }

  async revert(pick) {
    const { id } = this.model.batches[pick % this.model.batches.length];
    const isReverted = async () => (await this.service.get(`/v1/batches/${id}`)).status === 'reverted';
    await this.perform('revert', { path: `/v1/batches/${id}/revert`, status: 201 }, isReverted);
    this.model.revert(id);
  }

  async seal() {
    const sealed = 'SELECT FROM dimkeeper.dimensions WHERE name = $1 AND sealed_through >= $2';
    const values = [this.d.name, this.model.batches.at(-1).id];
    const isSealed = async () => (await this.service.sql(sealed, values)).length > 0;
    await this.perform('seal', { path: `${this.d.path}/seal`, status: 200 }, isSealed);
    this.model.sealAll(MEMBERS);
  }

  async infer(id) {
    const body = { lookups: [{ key: this.keyOf(id) }], infer: true };
    const isOfMember = ({ key }) => isDeepStrictEqual(Object.values(key), this.rules.keys[id]);
    const isThere = async () => (await this.d.versions()).some(isOfMember);
    await this.perform('placeholder', { path: `${this.d.path}/lookup`, body, status: 200 }, isThere);
    this.model.infer(id);
  }

  async erase(id) {
    const path = `${this.d.path}/erasures`;
    const isErased = async () => (await this.service.list(path)).length > this.model.erased.size;
    await this.perform('erasure', { path, body: { key: this.keyOf(id) }, status: 201 }, isErased);
    this.model.erase(id);
  }

  /** Imports the table into a new dimension, which must then agree with the same model. It gives that dimension. */
  async importCopy() {
    const { service, d } = this;
    const options = { query: { raw: true, retired: true }, headers: { accept: 'text/csv' } };
    const body = bodyOf(await service.call('GET', `${d.path}/versions`, options), 200);
    const copy = this.fork();
    copy.d = await dimension(service, d.definition);
    const checkAbsent = async () => {
      expect(await copy.d.versions({ retired: true })).toEqual([]);
      expect(await copy.d.verify()).toEqual({ ok: true, problems: [] });
    };
    const isImported = async () => (await service.list(`${copy.d.path}/batches`)).length > 0;
    const request = { path: `${copy.d.path}/import`, body, type: 'text/csv', status: 201, checkAbsent };
    await copy.perform('import', request, isImported);
    await copy.check();
    return copy;
  }

  /** The same dimension, with a model that stays as it is now. */
  fork() {
    const fork = like(this, { ...this, sent: [...this.sent], oracle: like(this.oracle, structuredClone(this.oracle)) });
    const { oracle } = fork;
    oracle.merges = like(this.oracle.merges, oracle.merges);
    fork.model = oracle.history = like(this.model, oracle.history);
    for (const [id, keys] of this.oracle.keys) oracle.keys.set(id, like(keys, oracle.keys.get(id)));
    return fork;
  }

  /** Also joins every key that was ever given, as a fact table would. */
  async check() {
    await super.check();
    const orphans = `SELECT key FROM unnest($1::text[]) key EXCEPT SELECT sk::text FROM dim.${this.d.name}`;
    expect(await this.service.sql(orphans, [[...this.oracle.keysGiven]])).toEqual([]);
  }
}

const like = (original, fields) => Object.assign(Object.create(Object.getPrototypeOf(original)), fields);
