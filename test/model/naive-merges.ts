// Merges and changed keys, as a step after the naive history. It shares no code with the engine.
// A merge is `{ key, into, at, rename }`, with `at` as versions have their bounds. The present is the time Infinity.
import { START } from './naive-zones.js';

export class NaiveMerges {
  /** Those that stand, each `{ id, merges }`. No seal touches them. */
  batches = [];

  get all() {
    return this.batches.flatMap(({ merges }) => merges);
  }

  conflictsWith(merges) {
    const all = [...this.all, ...merges];
    const repeats = (ids) => new Set(ids).size < ids.length;
    const returnsTo = (start, id, steps = all.length) =>
      id === start || (steps > 0 && all.some(({ key, into }) => key === id && returnsTo(start, into, steps - 1)));
    return (
      repeats(all.map(({ key }) => key)) ||
      repeats(all.filter(({ rename }) => rename).map(({ into }) => into)) ||
      all.some(({ key, into }) => returnsTo(key, into))
    );
  }

  revert(id) {
    this.batches = this.batches.filter((batch) => batch.id !== id);
  }

  mergeOf(id) {
    return this.all.find(({ key }) => key === id);
  }

  renameTo(id) {
    return this.all.find(({ into, rename }) => rename && into === id);
  }

  /** The member that answers a lookup. */
  answering(id, time) {
    const [away, renamed] = [this.mergeOf(id), this.renameTo(id)];
    if (away && time >= away.at) return this.answering(away.into, time);
    return renamed && time < renamed.at ? this.answering(renamed.key, time) : id;
  }

  survivor(id) {
    const away = this.mergeOf(id);
    return away ? this.survivor(away.into) : id;
  }

  /** What is left of a member's versions. */
  cut(id, versions) {
    const [start, end] = [this.renameTo(id)?.at ?? START, this.mergeOf(id)?.at ?? Infinity];
    return versions
      .map((version) => ({
        ...version,
        from: Math.max(version.from, start),
        to: Math.min(version.to ?? Infinity, end),
      }))
      .filter(({ from, to }) => from < to)
      .map((version) => ({ ...version, to: version.to === Infinity ? null : version.to }));
  }
}

/** What a lookup finds among the versions of the member that answers it. */
export function lookUpIn(versions, time, fallback, { onDelete }) {
  const covering = versions.find(({ from, to }) => from <= time && (to === null || time < to));
  if (covering) {
    const isDeletion = covering.deleted && onDelete !== 'markDeleted';
    return { status: isDeletion ? 'deleted' : covering.inferred ? 'inferred' : 'found', version: covering };
  }
  const earlier = versions.findLast(({ from }) => from <= time);
  const status = earlier ? 'deleted' : versions.length > 0 ? 'early' : 'missing';
  return { status, version: fallback === 'nearest' ? (earlier ?? versions[0]) : undefined };
}
