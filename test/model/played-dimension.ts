import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { NEW_RULES } from './correcting-scenarios.js';
import { boundAt, instant, START } from './naive-zones.js';
import { Oracle } from './oracle.js';
import { concrete, definitionOf, MEMBERS, shiftOf, spelled } from './scenarios.js';

/** A dimension of the service beside the naive model. Each step is done to both. */
export class PlayedDimension {
  sent = [];
  hasMerged = false;

  static async start(service, rules, style = {}) {
    const played = new this();
    const oracle = new Oracle(rules);
    Object.assign(played, { service, style, oracle, model: oracle.history });
    played.d = await dimension(service, definitionOf(rules, style));
    return played;
  }

  get rules() {
    return this.model.rules;
  }

  keyOf(id) {
    const parts = this.rules.keys[id];
    return parts.length === 1 ? parts[0] : parts;
  }

  /** The member of a key as the service shows it. */
  memberWith(key) {
    return MEMBERS.find((id) => isDeepStrictEqual(Object.values(key), this.rules.keys[id]));
  }

  async load(generated) {
    const { attributes, keys } = this.rules;
    const batch = concrete(generated, this.rules, this.sent);
    const plain = batch.sent.map((row) => ({
      ...{ id: keys[row.id][0], part: keys[row.id][1] },
      ...Object.fromEntries(attributes.map(({ name }, i) => [name, row.values?.[i]])),
      ...(batch.mode === 'correction' ? this.fieldsOfCorrection(row) : this.fieldsOfRow(row)),
    }));
    // Only a change event can be a read.
    const envelope = batch.sent.some(({ read }) => read) ? 'debezium' : undefined;
    const events = batch.sent.map(({ read, time, sequence }, i) => ({
      op: read ? 'r' : 'u',
      after: plain[i],
      source: envelope && { ts_ms: Date.parse(instant(time)), lsn: sequence },
    }));
    const rows = envelope ? events : plain;
    const scope =
      batch.scope && JSON.stringify('id' in batch.scope ? batch.scope : { [attributes[0].name]: batch.scope.value });
    const query = {
      envelope,
      mode: batch.mode,
      source: batch.source,
      asOf: spelled(batch.asOf, this.rules),
      onDuplicate: batch.onDuplicate,
      scope: scope ?? undefined,
      missingFields: batch.mode === 'correction' ? undefined : 'keep',
      maxRejects: 99,
      maxDeleteRatio: 1,
    };
    if (this.oracle.refuses(batch)) {
      expect(bodyOf(await this.d.send(rows, query), 422).code).toBe('rows_rejected');
      return;
    }
    const summary = await this.deliver(rows, query);
    const rejects = summary.rows.rejected > 0 ? await this.service.list(`/v1/batches/${summary.id}/rejects`) : [];
    this.sent.push(batch);
    this.oracle.load(Number(summary.id), batch, rejects);
  }

  fieldsOfRow({ source, time, sequence, deleted, unreadable }) {
    const { name } = this.rules.attributes.find(({ fedBy }) => fedBy === source);
    return {
      ...{ at: time === undefined ? undefined : spelled(time, this.rules), n: sequence, op: deleted ? 'D' : 'U' },
      ...(unreadable && { op: 'U', [name]: 'holds \0' }),
    };
  }

  fieldsOfCorrection({ stated, exists }) {
    const bound = (hour) => (hour == null ? undefined : hour === Infinity ? 'infinity' : spelled(hour, this.rules));
    return { valid_from: bound(stated.from), valid_to: bound(stated.to), member_exists: exists ?? undefined };
  }

  deliver(rows, query) {
    return this.d.load(rows, query);
  }

  async revert(pick) {
    const batch = this.model.revertible(pick);
    if (!batch) return;
    const response = await this.d.revert(batch);
    if (batch.mayBeSealed && response.body.code === 'sealed') return;
    bodyOf(response, 201);
    this.model.revert(batch.id);
  }

  async seal() {
    bodyOf(await this.service.call('POST', `${this.d.path}/seal`), 200);
    this.model.sealAll(MEMBERS);
  }

  async sealBefore(hour) {
    const time = hour + shiftOf(this.rules);
    bodyOf(
      await this.service.call('POST', `${this.d.path}/seal`, { query: { before: spelled(time, this.rules) } }),
      200,
    );
    this.model.sealBefore(MEMBERS, time);
    for (const batch of this.model.batches.filter(({ sealed }) => sealed))
      expect((await this.d.revert(batch)).status).toBe(409);
  }

  async unseal() {
    const { id } = bodyOf(await this.service.call('POST', `${this.d.path}/unseal`), 201);
    this.model.unseal(MEMBERS, Number(id));
  }

  async rebuild(to) {
    const rules = structuredClone(this.rules);
    NEW_RULES[to.kind](rules, to);
    bodyOf(await this.d.redefine(definitionOf(rules, this.style), { rebuild: true }), 200);
    this.model.rules = rules;
  }

  async infer(id) {
    this.oracle.infer(id, Infinity);
    await this.d.lookups([{ key: this.keyOf(id) }], { infer: true });
  }

  async inferAt([id, hour]) {
    const time = hour + shiftOf(this.rules);
    this.oracle.infer(id, boundAt(time, this.rules));
    await this.d.lookups([{ key: this.keyOf(id), at: instant(time) }], { infer: true });
  }

  async merge(generated) {
    const timed = generated.map((each) => ({
      ...each,
      at: each.at === undefined ? START : each.at + shiftOf(this.rules),
    }));
    const sent = timed.map(({ key, into, at, rename }) => ({
      ...{ key: this.keyOf(key), into: this.keyOf(into), rename },
      at: at === START ? undefined : spelled(at, this.rules),
    }));
    const merges = timed.map((each) => ({ ...each, at: boundAt(each.at, this.rules) }));
    const response = await this.service.call('POST', `${this.d.path}/merges`, { body: { merges: sent } });
    if (this.oracle.merges.conflictsWith(merges)) return void bodyOf(response, 409, 'merge_conflict');
    this.oracle.merges.batches.push({ id: bodyOf(response, 201).id, merges });
    this.hasMerged = true;
  }

  async unmerge(pick) {
    const { batches } = this.oracle.merges;
    const batch = batches[pick % batches.length];
    if (!batch) return;
    bodyOf(await this.d.revert(batch), 201);
    this.oracle.merges.revert(batch.id);
  }

  async erase(id) {
    bodyOf(await this.service.call('POST', `${this.d.path}/erasures`, { body: { key: this.keyOf(id) } }), 201);
    this.model.erase(id);
  }

  /** `change` edits a copy of the rules, or of the table's style. */
  async redefine(change) {
    const [rules, style] = [structuredClone(this.rules), structuredClone(this.style)];
    change(rules, style);
    const { dryRun } = bodyOf(await this.d.redefine(definitionOf(rules, style), { seal: true, dryRun: true }), 200);
    bodyOf(await this.d.redefine(definitionOf(rules, style), { seal: dryRun.sealed }), 200);
    if (dryRun.sealed) this.model.sealAll(MEMBERS, { whole: true });
    const added = rules.attributes.slice(this.rules.attributes.length).map(() => null);
    // Every row here is partial, and so says nothing of an attribute that is added later.
    for (const seal of this.model.seals.keys()) this.model.rewrite((values) => [...values, ...added], seal);
    [this.model.rules, this.style] = [rules, style];
  }

  async check() {
    const all = await this.d.versions({ retired: true });
    const rows = all.map(({ validFrom: from, validTo: to, version: number, attributes, ...rest }) => ({
      ...{ ...rest, from, to, number },
      values: Object.values(attributes),
    }));
    const rowsOf = (id) => rows.filter(({ key }) => this.memberWith(key) === id);
    expect(MEMBERS.flatMap(rowsOf)).toHaveLength(rows.length);
    const { surrogateKeys, columns } = this.style;
    this.oracle.check(rowsOf, { counted: surrogateKeys?.strategy !== 'uuid', linked: Boolean(columns?.durableKey) });
    expect(await this.d.verify()).toEqual({ ok: true, problems: [] });
  }
}
