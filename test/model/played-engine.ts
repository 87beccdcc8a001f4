import { checkDefinition } from '../../src/definition/check-definition.js';
import { emptyRecord } from '../../src/model/log.js';
import { FOR_GOOD } from '../../src/model/rows.js';
import { admit } from '../../src/processing/admit.js';
import { historyOf } from '../../src/processing/history.js';
import { edited, withdraw } from '../../src/processing/listings.js';
import { planOf } from '../../src/processing/plan.js';
import { revise } from '../../src/processing/revise.js';
import { Rules } from '../../src/processing/rules.js';
import { sealBefore } from '../../src/processing/seal-before.js';
import { sealOf, wholeSealOf } from '../../src/processing/sealing.js';
import { Snapshots } from '../../src/processing/snapshots.js';
import { unsealing } from '../../src/processing/unseal.js';
import { timeReader } from '../../src/values/request-values.js';
import { NEW_RULES } from './correcting-scenarios.js';
import { Oracle } from './oracle.js';
import { concrete, definitionOf, LINKS, MEMBERS, shiftOf, spelled } from './scenarios.js';

/** The engine alone: every member is folded for every step, and kept in memory. */
export class Engine {
  snapshots = new Snapshots([]);
  records = new Map(MEMBERS.map((id) => [id, emptyRecord(id)]));
  lastKey = 0;

  constructor(naiveRules) {
    this.define(naiveRules);
  }

  define(naiveRules) {
    const definition = checkDefinition('d', JSON.parse(JSON.stringify(definitionOf(naiveRules, { columns: LINKS }))));
    const readTime = timeReader(definition);
    this.rules = new Rules(definition);
    this.keys = naiveRules.keys;
    this.instant = (hour) => readTime(spelled(hour, naiveRules));
  }

  inputRow({ id, source, time, sequence, read, deleted, values = [], until, exists }, row) {
    const { attributes } = this.rules.definition;
    const isCorrection = until !== undefined;
    const valueAt = (value, i) => (isCorrection || (attributes[i].fedBy ?? undefined) === source ? value : null);
    const end = until == null ? null : until === Infinity ? FOR_GOOD : this.instant(until);
    return {
      ...{ row, key: this.keys[id], deleted, values: values.slice(0, attributes.length).map(valueAt) },
      ...{ time: time === undefined ? null : this.instant(time), sequence: sequence?.toString() ?? null },
      ...(read && { read }),
      ...(source && { source }),
      ...(isCorrection && { partial: true, correction: { until: end, exists } }),
    };
  }

  /** Gives the rejects. */
  load(id, { mode, source, asOf: hour, scope, onDuplicate, sent }) {
    const [before, asOf] = [this.snapshots, this.instant(hour)];
    const columns = scope && ('id' in scope ? scope : { v: scope.value });
    const snapshot = mode === 'snapshot' && {
      id,
      asOf,
      source,
      scope: columns,
      chain: before.chainFor(columns, id, source),
    };
    const after = (this.snapshots = snapshot ? before.with(snapshot) : before);
    const arrival = {
      id,
      asOf,
      source,
      onDuplicate,
      before,
      after,
      neighbours: snapshot ? after.around(snapshot) : null,
    };
    const rejects = sent.flatMap(({ unreadable, code = 'invalid_value' }, i) =>
      unreadable ? { row: i + 1, code } : [],
    );
    for (const [member, record] of this.records) {
      const rows = sent.flatMap((row, i) => (row.id === member && !row.unreadable ? this.inputRow(row, i + 1) : []));
      const named = sent.some((row) => row.id === member);
      const { plan, screened } = admit(record, { rows, named }, arrival, this.rules);
      this.write(plan);
      rejects.push(...screened.rejects);
    }
    return rejects;
  }

  revert(id) {
    const snapshot = this.snapshots.all.find((each) => each.id === id);
    const neighbours = snapshot && this.snapshots.around(snapshot);
    this.snapshots = this.snapshots.without(id);
    for (const record of this.records.values()) this.refold(edited(record, withdraw(record, id, neighbours)));
  }

  seal(lastBatch, freeze = sealOf) {
    for (const [member, record] of this.records)
      this.records.set(member, { ...record, entries: [], seal: freeze(record, this.snapshots, this.rules, lastBatch) });
    this.snapshots = new Snapshots([]);
  }

  /** Gives the batches that lose rows to the seal. */
  sealBefore(hour) {
    return [...this.records.values()].flatMap((record) => {
      const sealing = sealBefore(record, this.snapshots, this.rules, this.instant(hour));
      if (!sealing) return [];
      this.records.set(record.member, { ...edited(record, sealing.edit), seal: sealing.seal });
      return sealing.edit.drop.map(({ batch }) => batch);
    });
  }

  unseal(id) {
    for (const record of this.records.values()) {
      const edit = unsealing(record, id, this.rules);
      if (edit) this.refold({ ...edited(record, edit), seal: null });
    }
  }

  refoldAll() {
    for (const record of this.records.values()) this.refold(record);
  }

  infer(member) {
    const record = this.records.get(member);
    if (record.versions.every(({ retired }) => retired))
      this.refold({ ...record, key: this.keys[member], inferred: true });
  }

  refold(record) {
    this.write(planOf(record, historyOf(record, this.snapshots, this.rules), this.rules));
  }

  write(plan) {
    const { record } = plan;
    const { inserts, updates } = revise(plan, this.rules, () => String(++this.lastKey));
    const updated = new Map(updates);
    const versions = [...record.versions.map((version) => updated.get(version) ?? version), ...inserts];
    this.records.set(record.member, { ...record, versions: versions.sort((a, b) => (a.from < b.from ? -1 : 1)) });
  }

  rowsOf = (member) => this.records.get(member).versions;
}

/** The engine beside the naive model. Each step is done to both. */
export class PlayedEngine {
  sent = [];
  lastBatch = 0;
  sealedBatches = [];

  constructor(rules) {
    this.engine = new Engine(rules);
    this.oracle = new Oracle(rules);
    this.model = this.oracle.history;
  }

  load(generated) {
    const batch = concrete(generated, this.model.rules, this.sent);
    // The service refuses such a batch before the engine sees it.
    if (this.oracle.refuses(batch)) return;
    const id = ++this.lastBatch;
    this.sent.push(batch);
    this.oracle.load(id, batch, this.engine.load(id, batch));
  }

  revert(pick) {
    const batch = this.model.revertible(pick);
    if (!batch || (batch.mayBeSealed && this.sealedBatches.includes(batch.id))) return;
    this.engine.revert(batch.id);
    this.model.revert(batch.id);
  }

  seal() {
    this.engine.seal(this.lastBatch);
    this.model.sealAll(MEMBERS);
    this.checkSeals();
  }

  sealBefore(hour) {
    const time = hour + shiftOf(this.model.rules);
    this.sealedBatches.push(...this.engine.sealBefore(time));
    this.model.sealBefore(MEMBERS, time);
    this.checkSeals();
  }

  /** A seal changes no version. The check that follows each step then shows that a fold of it changes none either. */
  checkSeals() {
    this.check();
    this.engine.refoldAll();
  }

  unseal() {
    this.engine.unseal(++this.lastBatch);
    this.model.unseal(MEMBERS, this.lastBatch);
  }

  /** New rules for later batches only. */
  redefine(to) {
    // That one needs a rebuild.
    if (to.kind === 'firstVersionFrom') return;
    this.engine.seal(this.lastBatch, wholeSealOf);
    this.model.sealAll(MEMBERS, { whole: true });
    NEW_RULES[to.kind](this.model.rules, to);
    this.engine.define(this.model.rules);
    this.checkSeals();
  }

  rebuild(to) {
    NEW_RULES[to.kind](this.model.rules, to);
    this.engine.define(this.model.rules);
    this.engine.refoldAll();
  }

  infer(id) {
    this.engine.infer(id);
    this.model.infer(id);
  }

  check() {
    // The order in which members draw their keys is the writer's.
    this.oracle.check(this.engine.rowsOf, { counted: false, linked: true });
  }
}
