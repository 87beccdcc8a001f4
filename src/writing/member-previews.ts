import { type BatchPreview, type Outcome, PREVIEW_SIZE } from '../model/batch.js';
import type { Definition } from '../model/definition.js';
import type { BusinessKey } from '../model/value.js';
import type { Span } from '../model/version.js';
import { changedIntervals } from '../processing/changed-intervals.js';
import { showTime } from '../time/time.js';
import { attributesShower, showKey } from '../values/show-value.js';

const SHOWN_INTERVALS = 5;

/** Keeps what a dry run does to the first members of each outcome. */
export class MemberPreviews {
  readonly lists: Omit<BatchPreview, 'rejected'> = { new: [], changed: [], deleted: [] };

  constructor(private readonly definition: Definition) {}

  add(outcome: Outcome, key: BusinessKey, old: readonly Span[], now: readonly Span[]): void {
    if (outcome === 'unchanged') return;
    const list = this.lists[outcome === 'new' || outcome === 'deleted' ? outcome : 'changed'];
    if (list.length === PREVIEW_SIZE) return;
    const show = attributesShower(this.definition);
    const intervals = changedIntervals(old, now);
    const changes = intervals.slice(0, SHOWN_INTERVALS).map(({ from, to, before, after }) => ({
      from: showTime(from),
      to: showTime(to),
      before: before && show(before),
      after: after && show(after),
    }));
    list.push({ key: showKey(this.definition, key), changes, more: intervals.length - changes.length });
  }
}
