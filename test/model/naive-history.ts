// The rules of history, written for reading and not for speed. It shares no code with the engine.
// A time is a number of hours; a row is `{ id, source?, time?, sequence?, read?, deleted?, values }`, where undefined
// keeps a value. A correction's row also has `until` and `exists`.
import { isDeepStrictEqual } from 'node:util';
import { corrected, holdsForAllTime } from './naive-corrections.js';
import { pastOf, rowsOfSeal } from './naive-unseal.js';
import { boundAt, START, startOf } from './naive-zones.js';

export class NaiveHistory {
  /** In the order of arrival: `{ id, mode, source, asOf, scope, rows, named }`. `named` has rejected rows' members too. */
  batches = [];
  seals = new Map();
  /** Each `{ id, time, unseal }`: the batches before that unseal say nothing of the member up to that time. */
  silences = [];
  /** The corrections that no revert reaches any more. */
  carried = [];
  inferred = new Set();
  erased = new Set();

  /** `rules` is what `rules` of scenarios.ts generates. A rebuild only replaces them. */
  constructor(rules) {
    this.rules = rules;
  }

  /** One of the batches that no seal is sure to hold. */
  revertible(pick) {
    const open = this.batches.filter(({ sealed }) => !sealed);
    return open[pick % open.length];
  }

  revert(id) {
    this.batches = this.batches.filter((batch) => batch.id !== id);
  }

  infer(id) {
    if (this.versions(id).length === 0) this.inferred.add(id);
  }

  erase(id) {
    this.sealWhole(id);
    this.rewrite((values) => values.map(() => null), id);
    for (const row of this.carried) if (row.id === id) row.values = [];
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
    return versions.find(({ from, to }) => (from === START ? seenFrom : from) <= time && (to === null || time < to));
  }

  seal(id) {
    const reads = this.observations(id).flatMap(({ read, ownTime }) => (read ? ownTime : []));
    const last = this.states(id).at(-1) ?? this.seals.get(id);
    const through = Math.max(0, ...this.batches.map((batch) => batch.id));
    if (last) this.freeze(id, Math.max(last.time, ...reads), () => true);
    else
      this.carried = [
        ...this.carried.filter((row) => row.id !== id),
        ...this.corrections(id).map((row) => ({ ...row, standing: false })),
      ];
    if (last) this.seals.get(id).through = through;
    for (const batch of this.batches) batch.rows = batch.rows.filter((row) => row.id !== id);
  }

  /** Before new rules or an erasure, a seal goes on to the last time that a correction names. */
  sealWhole(id) {
    this.seal(id);
    const last = corrected(this.timeline(id, []), this.corrections(id), this.rules).states.at(-1);
    const time = last && startOf(last.at, this.rules);
    if (time > this.seals.get(id)?.time) this.freeze(id, time, () => true);
  }

  /** Seals a member up to a time, with the corrections that `isTaken` picks. */
  freeze(id, time, isTaken) {
    const bound = boundAt(time, this.rules);
    const corrections = this.corrections(id).filter((row) => !row.standing || isTaken(row));
    const { timeline, ...folded } = this.fold(id, time, corrections);
    const { left } = corrected(timeline, corrections, this.rules, bound);
    const hasLived = timeline.length > 0;
    // A first value that came later is in the versions as they stand.
    const standing = this.fold(id, Infinity, corrections).versions.at(-1);
    for (const version of folded.versions.slice(Math.max((this.seals.get(id)?.versions.length ?? 0) - 1, 0))) {
      this.rules.attributes.forEach((each, i) => holdsForAllTime(each) && (version.values[i] = standing.values[i]));
    }
    this.seals.set(id, { through: 0, ...this.seals.get(id), ...folded, time, hasLived });
    this.carried = [
      ...this.carried.filter((row) => row.id !== id),
      ...left.map((row) => ({
        ...row,
        standing: false,
        underWay: hasLived && boundAt(row.time, this.rules) <= bound,
        beganEarlier: hasLived && boundAt(row.time, this.rules) < bound,
      })),
    ];
    for (const batch of this.batches.filter(({ mode }) => mode === 'correction'))
      batch.rows = batch.rows.filter((row) => row.id !== id || !isTaken(row));
  }

  sealAll(ids, { whole = false } = {}) {
    for (const id of ids) this[whole ? 'sealWhole' : 'seal'](id);
    this.batches = [];
  }

  sealBefore(ids, time) {
    const cut = startOf(boundAt(time, this.rules), this.rules);
    for (const batch of this.batches) {
      const hasEarlierRow = batch.rows.some((row) => (row.time ?? batch.asOf) < cut);
      // A snapshot stores only the rows that are news, so an old row need not tie it to the seal.
      if (batch.mode === 'snapshot' ? batch.asOf < cut : hasEarlierRow) batch.sealed = true;
      else if (hasEarlierRow) batch.mayBeSealed = true;
    }
    for (const id of ids) this.sealMemberBefore(id, cut);
  }

  sealMemberBefore(id, cut) {
    // A read that takes effect before the cut, and has a time after it, stays open with all that follows it.
    const read = this.observations(id).findLast(({ time, ownTime }) => time < cut && ownTime >= cut);
    if (read) return this.sealMemberBefore(id, startOf(boundAt(read.time, this.rules), this.rules));
    const last = this.states(id).findLast(({ time }) => time < cut);
    if (!last) return;
    const reads = this.observations(id).flatMap(({ read, time, ownTime }) => (read && time < cut ? ownTime : []));
    const time = Math.max(last.time, ...reads);
    const isTaken = (row) => boundAt(row.time, this.rules) <= boundAt(time, this.rules);

    // A seal is a sighting, so more snapshots may delete the member. Where that would change a version, it stays open.
    const trial = Object.assign(new NaiveHistory(), structuredClone({ ...this }));
    trial.freeze(id, time, isTaken);
    const absences = (history) => history.states(id).filter((state) => state.absent && state.time > time).length;
    if (absences(trial) > absences(this) && !isDeepStrictEqual(trial.versions(id), this.versions(id))) return;
    this.freeze(id, time, isTaken);
  }

  unseal(ids, batchId) {
    const batch = { id: batchId, mode: 'unseal', sealed: true, rows: [] };
    for (const id of ids.filter((id) => this.seals.has(id) && !this.erased.has(id))) {
      const seal = this.seals.get(id);
      batch.rows.push(...rowsOfSeal(seal, this.rules, this.inferred.has(id)).map((row) => ({ ...row, id })));
      this.silences.push({ id, time: seal.time, unseal: batchId });
      this.seals.delete(id);
      const own = this.carried.filter((each) => each.id === id);
      const pasts = own.flatMap((row) => pastOf(row, seal, this.rules));
      for (const row of own)
        Object.assign(row, {
          underWay: false,
          beganEarlier: false,
          time: seal.versions.length > 0 ? Math.max(row.time, seal.time) : row.time,
        });
      this.carried.unshift(...pasts.sort((a, b) => a.time - b.time));
    }
    this.batches.push(batch);
  }

  /** Applies `change` to every list of values that is sealed of a member. */
  rewrite(change, id) {
    const seal = this.seals.get(id);
    for (const holder of seal ? [seal, seal.said, ...seal.versions] : []) {
      for (const list of ['values', 'previous', 'current']) if (holder[list]) holder[list] = change(holder[list]);
    }
  }

  rowsIn(batch, id) {
    return batch.rows.flatMap((row) =>
      row.id === id ? { ...row, time: row.time ?? batch.asOf, batch: batch.id } : [],
    );
  }

  /** In the order in which they are laid. */
  corrections(id) {
    const standing = this.batches.flatMap((batch) => (batch.mode === 'correction' ? this.rowsIn(batch, id) : []));
    const carried = this.carried.filter((row) => row.id === id);
    return [...carried, ...standing.sort((a, b) => a.time - b.time).map((row) => ({ ...row, standing: true }))].sort(
      (a, b) => a.batch - b.batch,
    );
  }

  observations(id) {
    const seal = this.seals.get(id);
    const batches = this.batches.filter(({ mode }) => mode !== 'correction');
    const sightings = batches.flatMap((batch) =>
      this.rowsIn(batch, id).flatMap((row) => (row.source ? [] : batch.mode === 'snapshot' ? batch.asOf : row.time)),
    );
    const found = [];
    for (const batch of batches) {
      const { asOf, scope } = batch;
      const rows = this.rowsIn(batch, id);
      found.push(...rows);
      if (batch.mode !== 'snapshot' || batch.source) continue;
      const last = rows
        .map((row) => inEffect(row, rows))
        .filter(({ time }) => time <= asOf)
        .sort(inOrder)
        .at(-1);
      if (last && last.ownTime !== asOf && !last.deleted) found.push({ time: asOf, batch: batch.id, exists: true });
      const sighted = seal?.isKnown || sightings.some((time) => time <= asOf);
      const moved = scope && batches.some((other) => other.scope && other.asOf === asOf && other.named.has(id));
      if (!batch.named.has(id) && sighted && !moved) found.push({ time: asOf, batch: batch.id, absent: true, scope });
    }
    const counting = found
      .filter(({ time, batch }) => !seal || (time > seal.time && batch > seal.through))
      .filter(
        ({ time, batch }) => !this.silences.some((each) => each.id === id && time <= each.time && batch < each.unseal),
      );
    return counting.map((each) => inEffect(each, counting)).sort(inOrder);
  }

  /** What the sources had said by the seal. Once deletions are ignored, only a row ends one that a correction made. */
  lastSaid(id) {
    const seal = this.seals.get(id);
    if (!seal) return { values: this.rules.attributes.map(() => null), deleted: false, sources: [] };
    return this.rules.onDelete === 'ignore' && seal.deleted ? { ...seal.said, deleted: true } : seal.said;
  }

  /**
   * One for each observation that has an effect. `sources` are those that have given values, and until the main one
   * is among them the state only waits for its member.
   */
  states(id) {
    const { onDelete, keys } = this.rules;
    let { values, deleted, sources } = this.lastSaid(id);
    const states = [];
    for (const observation of this.observations(id)) {
      const { time, source, absent, scope, exists } = observation;
      const deletes = Boolean(absent || observation.deleted);
      if (deletes && onDelete === 'ignore') continue;
      if (absent && scope && !('id' in scope ? keys[id][0] === scope.id : values[0] === scope.value)) continue;
      if ((absent || exists) && isWaiting({ sources })) continue;
      if (observation.values) {
        values = values.map((value, i) => (observation.values[i] === undefined ? value : observation.values[i]));
        sources = [...new Set([...sources, source])];
      }
      if (!source) deleted = deletes;
      const at = boundAt(time, this.rules);
      states.push({ time, at, source, deleted, absent, values, sources, isRow: !deletes && !exists });
    }
    return states;
  }

  /** The states of all sources, one for an instant, from the start of time. It is empty until there is a live one. */
  timeline(id, observed) {
    const seal = this.seals.get(id);
    const sealed = seal?.hasLived ? [{ ...this.lastSaid(id), at: START }] : [];
    const states = [...sealed, ...observed.filter((state) => !isWaiting(state))]
      .filter(({ at }, i, all) => all[i + 1]?.at !== at)
      .map(({ at, deleted, values }) => ({ at, deleted, values }));
    if (sealed.length > 0) return states;
    const first = states.findIndex(({ deleted }) => !deleted);
    if (first < 0) return [];
    const deleted = this.rules.firstVersionFrom === 'observed' && !this.inferred.has(id);
    return [...(states[first].at === START ? [] : [{ ...states[first], at: START, deleted }]), ...states.slice(first)];
  }

  /** The member up to a time, with these corrections. */
  fold(id, upTo = Infinity, corrections = this.corrections(id)) {
    const { attributes, onDelete, onReappear, firstVersionFrom } = this.rules;
    const seal = structuredClone(this.seals.get(id));
    const observed = this.states(id).filter(({ time }) => time <= upTo);
    const timeline = this.timeline(id, observed);

    let versions = seal?.versions ?? [];
    const sealedCount = versions.length;
    const sealedAt = seal?.hasLived ? boundAt(seal.time, this.rules) : START;
    let before = versions.length > 0 ? seal : {};
    const laid = corrected(timeline, corrections, this.rules).states;
    const atSeal = laid.findLast(({ at }) => at <= sealedAt);
    const states = [...(atSeal ? [{ ...atSeal, at: sealedAt }] : []), ...laid.filter(({ at }) => at > sealedAt)]
      .filter(({ at }) => at <= boundAt(upTo, this.rules))
      .filter(
        (state, i, all) => observed.some(({ at }) => at === state.at) || !isSameState(state, all[i - 1] ?? before),
      );
    const isReached =
      observed.some(({ isRow }) => isRow) || states.some(({ values }) => !isSameList(values, before.values));

    // Where no first state is stretched back, a correction can say that the member was there earlier.
    const isStretched = firstVersionFrom === 'startOfTime' || this.inferred.has(id);
    const sightings = isStretched ? timeline.filter(({ at }) => at > START) : laid;
    const seenFrom = versions.length > 0 ? seal.seenFrom : sightings.find(({ deleted }) => !deleted)?.at;
    const previous = seal?.previous ?? attributes.map(() => null);
    const firsts = attributes.map((_, i) => versions.at(-1)?.values[i] ?? null);
    for (const state of states) {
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
            ({ scd, fillNulls }, i) =>
              scd === 'type2' && last && state.values[i] !== last.values[i] && !(fillNulls && last.values[i] === null),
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
      attributes.forEach((attribute, i) => {
        if (holdsForAllTime(attribute)) {
          const correction = corrections.findLast(({ values }) => values[i] !== undefined);
          const isInSeal =
            sealedCount > 0 && !correction?.standing && boundAt(correction?.time, this.rules) <= sealedAt;
          if (correction && !isInSeal) version.values[i] = correction.values[i];
          else if (states.length > 0 && place >= sealedCount - 1) version.values[i] = firsts[i];
        }
        if (!isReached) return;
        if (attribute.scd === 'type1All') version.values[i] = before.values[i];
        version.current[i] = before.values[i];
      });
    });
    versions = versions.filter(({ from, to }) => from !== to);
    const { values, deleted, sources } = observed.at(-1) ?? this.lastSaid(id);
    const isKnown = Boolean(seal?.isKnown) || observed.some(({ source }) => !source);
    const last = { values: before.values, deleted: before.deleted };
    return { ...last, versions, previous, seenFrom, timeline, isKnown, said: { values, deleted, sources } };
  }
}

export const isWaiting = ({ sources }) => !sources.includes(undefined);

const isSameList = (a, b) => b !== undefined && a.every((value, i) => value === b[i]);

const isSameState = (a, b) => a.deleted === b.deleted && isSameList(a.values, b.values);

/** A read takes effect no later than any change with a later position. */
export function inEffect(row, others) {
  const later = others.filter(
    (other) => row.read && !other.read && !other.source && (other.sequence ?? 0) > (row.sequence ?? 1e9),
  );
  return { ...row, ownTime: row.time, time: Math.min(row.time, ...later.map(({ time }) => time)) };
}

function inOrder(a, b) {
  return a.time - b.time || (a.sequence ?? 1e9) - (b.sequence ?? 1e9) || a.batch - b.batch;
}
