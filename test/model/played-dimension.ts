import { expect } from 'vitest';
import { bodyOf } from '../support/client.js';
import { dimension } from '../support/dimension.js';
import { NaiveHistory } from './naive-history.js';
import { concrete, definitionOf, instant, lineOf, MEMBERS, modelLine } from './scenarios.js';

/** A dimension of the service beside the naive model. Each step is done to both. */
export class PlayedDimension {
  sent = [];
  erased = new Set();
  keysGiven = new Map();

  static async start(service, rules, style = {}) {
    const played = new PlayedDimension();
    Object.assign(played, { service, style, model: new NaiveHistory(structuredClone(rules)) });
    played.d = await dimension(service, definitionOf(rules, style));
    return played;
  }

  get rules() {
    return this.model.rules;
  }

  async load(generated) {
    const { attributes } = this.rules;
    const batch = concrete(generated, this.rules, this.sent);
    const rows = batch.sent.map(({ id, time, sequence, deleted, values = [], unreadable }) => ({
      ...{ id, at: time === undefined ? undefined : instant(time), n: sequence, op: deleted ? 'D' : 'U' },
      ...Object.fromEntries(attributes.map(({ name }, i) => [name, values[i]])),
      ...(unreadable && { op: 'U', [attributes[0].name]: 'holds \0' }),
    }));
    const scope =
      batch.scope && JSON.stringify(batch.scope.id ? batch.scope : { [attributes[0].name]: batch.scope.value });
    const query = {
      mode: batch.mode,
      asOf: instant(batch.asOf),
      scope: scope ?? undefined,
      missingFields: 'keep',
      maxRejects: 99,
      maxDeleteRatio: 1,
    };
    const summary = await this.d.load(rows, query);
    // Which rows are accepted is decided once, by rules that have tests of their own.
    const rejects = summary.rows.rejected > 0 ? await this.service.list(`/v1/batches/${summary.id}/rejects`) : [];
    const accepted = batch.sent
      .filter((_, i) => !rejects.some(({ row }) => row === i + 1))
      .map((row) => ({
        ...row,
        values: row.values && attributes.map((_, i) => (this.erased.has(row.id) ? null : row.values[i])),
      }));
    this.sent.push(batch);
    this.model.batches.push({
      ...batch,
      id: Number(summary.id),
      rows: accepted,
      named: new Set(batch.sent.map(({ id }) => id)),
    });
    return summary;
  }

  async revert(pick) {
    const batch = this.model.batches[pick % this.model.batches.length];
    if (!batch) return;
    bodyOf(await this.d.revert(batch), 201);
    this.model.revert(batch.id);
  }

  async seal() {
    bodyOf(await this.service.call('POST', `${this.d.path}/seal`), 200);
    this.model.sealAll(MEMBERS);
  }

  async infer(id) {
    if (this.model.versions(id).length === 0) this.model.inferred.add(id);
    await this.d.lookups([{ key: id }], { infer: true });
  }

  async erase(id) {
    bodyOf(await this.service.call('POST', `${this.d.path}/erasures`, { body: { key: id } }), 201);
    this.model.seal(id);
    this.model.rewrite((values) => values.map(() => null), id);
    for (const batch of this.model.batches) batch.rows = batch.rows.filter((row) => row.id !== id);
    this.erased.add(id);
  }

  /** `change` edits a copy of the rules, or of the table's style. */
  async redefine(change) {
    const [rules, style] = [structuredClone(this.rules), structuredClone(this.style)];
    change(rules, style);
    const { dryRun } = bodyOf(await this.d.redefine(definitionOf(rules, style), { seal: true, dryRun: true }), 200);
    bodyOf(await this.d.redefine(definitionOf(rules, style), { seal: dryRun.sealed }), 200);
    if (dryRun.sealed) this.model.sealAll(MEMBERS);
    const added = rules.attributes.slice(this.rules.attributes.length).map(() => null);
    this.model.rewrite((values) => [...values, ...added]);
    [this.model.rules, this.style] = [rules, style];
  }

  async check() {
    const all = await this.d.versions({ retired: true });
    const asSpan = ({ validFrom: from, validTo: to, attributes, ...marks }) => ({
      ...marks,
      from,
      to,
      values: Object.values(attributes),
    });
    for (const id of MEMBERS) {
      const lines = all
        .filter(({ key, retired }) => key.id === id && !retired)
        .map((version) => lineOf(asSpan(version)));
      expect(lines, `member ${id}`).toEqual(this.model.versions(id).map((version) => modelLine(version, this.rules)));
    }
    const members = new Map(all.map(({ surrogateKey, key }) => [surrogateKey, key.id]));
    for (const [key, id] of this.keysGiven) expect(members.get(key), `key ${key} still joins`).toBe(id);
    this.keysGiven = members;
    expect(await this.d.verify()).toEqual({ ok: true, problems: [] });
  }
}
