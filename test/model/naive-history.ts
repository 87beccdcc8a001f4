// The rules of history, written for reading and not for speed. It shares no code with the engine.
// A time is a number of hours; a row is `{ id, time?, sequence?, read?, deleted?, values }`, where undefined keeps a value.
import { dayOf } from './naive-zones.js';

export const START = -Infinity;

export class NaiveHistory {
  /** In the order of arrival: `{ id, mode, asOf, scope, rows, named }`. `named` has the rejected rows' members too. */
  batches = [];
  seals = new Map();
  inferred = new Set();
  erased = new Set();

  /** `rules` is what `rules` of scenarios.ts generates. */
  constructor(rules) {
    this.rules = rules;
  }

  revert(id) {
    this.batches = this.batches.filter((batch) => batch.id !== id);
  }

  infer(id) {
    if (this.versions(id).length === 0) this.inferred.add(id);
  }

  erase(id) {
    this.seal(id);
    this.rewrite((values) => values.map(() => null), id);
    for (const batch of this.batches) batch.rows = batch.rows.filter((row) => row.id !== id);
    this.erased.add(id);
  }

  isSealed({ id, time }) {
    return this.seals.has(id) && time <= this.seals.get(id).time;
  }

  /** Each version is `{ from, to, deleted, inferred, values, previous, current }`. */
  versions(id) {
    const { versions } = this.fold(id);
    if (versions.length > 0 || !this.inferred.has(id)) return versions;
    const nulls = this.rules.attributes.map(() => null);
    return [{ from: START, to: null, deleted: false, inferred: true, values: nulls, previous: nulls, current: nulls }];
  }

  /** The version at a time, or the open one, of a member that had been seen by then. */
  seenAt(id, time = Infinity) {
    const { versions, seenFrom } = this.fold(id);
    return versions.find(({ from, to }) => seenFrom <= time && from <= time && (to === null || time < to));
  }

  seal(id) {
    const { lastTime, ...carry } = this.fold(id);
    const through = Math.max(0, ...this.batches.map((batch) => batch.id));
    const reads = this.observations(id).flatMap(({ read, ownTime }) => (read ? ownTime : []));
    if (lastTime !== null) this.seals.set(id, { ...carry, time: Math.max(lastTime, ...reads), through });
  }

  sealAll(ids) {
    for (const id of ids) this.seal(id);
    this.batches = [];
  }

  /** Applies `change` to every list of values that is held. */
  rewrite(change, id?) {
    const sealed = [...this.seals].filter(([member]) => id === undefined || member === id).map(([, seal]) => seal);
    const holders = [...sealed, ...sealed.flatMap((seal) => seal.versions)];
    if (id === undefined) holders.push(...this.batches.flatMap((batch) => batch.rows));
    for (const holder of holders) {
      for (const list of ['values', 'previous', 'current']) if (holder[list]) holder[list] = change(holder[list]);
    }
  }

  observations(id) {
    const seal = this.seals.get(id);
    const mine = (batch) => batch.rows.filter((row) => row.id === id);
    const sightings = this.batches.flatMap((batch) =>
      mine(batch).map((row) => (batch.mode === 'snapshot' ? batch.asOf : (row.time ?? batch.asOf))),
    );
    const found = [];
    for (const batch of this.batches) {
      const { asOf, scope } = batch;
      const rows = mine(batch).map((row) => ({ ...row, time: row.time ?? asOf, batch: batch.id }));
      found.push(...rows);
      if (batch.mode !== 'snapshot') continue;
      const last = rows
        .map((row) => inEffect(row, rows))
        .filter(({ time }) => time <= asOf)
        .sort(inOrder)
        .at(-1);
      if (last && last.ownTime !== asOf && !last.deleted) found.push({ time: asOf, batch: batch.id, exists: true });
      const sighted = seal || sightings.some((time) => time <= asOf);
      const moved = scope && this.batches.some((other) => other.scope && other.asOf === asOf && other.named.has(id));
      if (!batch.named.has(id) && sighted && !moved) found.push({ time: asOf, batch: batch.id, absent: true, scope });
    }
    const counting = found.filter(({ time, batch }) => !seal || (time > seal.time && batch > seal.through));
    return counting.map((each) => inEffect(each, counting)).sort(inOrder);
  }

  /** One for each observation that has an effect. `values` is null for a deletion that still waits for its member. */
  states(id) {
    const { attributes, onDelete, grain, zone, keys } = this.rules;
    let values = this.seals.get(id)?.values ?? null;
    const states = [];
    for (const observation of this.observations(id)) {
      const { time, absent, scope, exists } = observation;
      const deleted = Boolean(absent || observation.deleted);
      if (deleted && onDelete === 'ignore') continue;
      if (absent && scope && !('id' in scope ? keys[id][0] === scope.id : values?.[0] === scope.value)) continue;
      if (observation.values)
        values = attributes.map((_, i) =>
          observation.values[i] === undefined ? (values?.[i] ?? null) : observation.values[i],
        );
      const at = grain === 'date' ? dayOf(time, zone) : time;
      if (values || observation.deleted) states.push({ time, at, deleted, absent, values, isRow: !deleted && !exists });
    }
    return states;
  }

  fold(id) {
    const { attributes, onDelete, onReappear, firstVersionFrom } = this.rules;
    const seal = structuredClone(this.seals.get(id));
    const observed = this.states(id);
    const lastTime = observed.at(-1)?.time ?? seal?.time ?? null;
    const states = observed.filter((state) => state.values);
    const values = states.at(-1)?.values ?? seal?.values ?? null;

    let versions = seal?.versions ?? [];
    let seenFrom = seal?.seenFrom;
    const sealedCount = versions.length;
    const previous = seal?.previous ?? attributes.map(() => null);
    const firsts = attributes.map((_, i) => versions.at(-1)?.values[i] ?? null);
    let before = { values: seal?.values, deleted: seal?.deleted ?? false };
    for (const state of states.filter(({ at }, i) => states[i + 1]?.at !== at)) {
      const last = versions.at(-1);
      if (last || !state.deleted) {
        const differs = (i) => last && state.values[i] !== before.values[i];
        attributes.forEach((_, i) => {
          if (differs(i)) previous[i] = before.values[i];
          firsts[i] ??= state.values[i];
        });
        const opens =
          (state.deleted && !before.deleted && onDelete === 'deletedVersion') ||
          (!state.deleted && before.deleted && (onDelete !== 'markDeleted' || onReappear === 'newVersion')) ||
          attributes.some(
            ({ scd, fillNulls }, i) => scd === 'type2' && differs(i) && !(fillNulls && before.values[i] === null),
          );
        const version = {
          to: null,
          deleted: state.deleted,
          inferred: false,
          values: [...state.values],
          previous: [...previous],
          current: [...state.values],
        };
        if (!last) {
          seenFrom = state.at;
          versions.push({
            ...version,
            from: firstVersionFrom === 'observed' && !this.inferred.has(id) ? state.at : START,
          });
        } else if (last.to !== null) {
          if (!state.deleted) versions.push({ ...version, from: state.at });
        } else if (state.deleted && onDelete === 'close') {
          if (!before.deleted) last.to = state.at;
        } else if (opens) {
          last.to = state.at;
          versions.push({ ...version, from: state.at });
        } else {
          const values = version.values.map((value, i) =>
            attributes[i].scd === 'insertOnly' ? last.values[i] : value,
          );
          Object.assign(last, version, { values });
        }
      }
      before = state;
    }

    versions.forEach((version, place) => {
      attributes.forEach(({ scd }, i) => {
        if (states.length > 0 && (scd === 'type0' || scd === 'fixed') && place >= sealedCount - 1)
          version.values[i] = firsts[i];
        if (!states.some(({ isRow }) => isRow)) return;
        if (scd === 'type1All') version.values[i] = values[i];
        version.current[i] = values[i];
      });
    });
    versions = versions.filter(({ from, to }) => from !== to);
    return { versions, values, deleted: before.deleted, previous, lastTime, seenFrom };
  }
}

/** A read takes effect no later than any change with a later position. */
export function inEffect(row, others) {
  const later = others.filter((other) => row.read && !other.read && (other.sequence ?? 0) > (row.sequence ?? 1e9));
  return { ...row, ownTime: row.time, time: Math.min(row.time, ...later.map(({ time }) => time)) };
}

function inOrder(a, b) {
  return a.time - b.time || (a.sequence ?? 1e9) - (b.sequence ?? 1e9) || a.batch - b.batch;
}
