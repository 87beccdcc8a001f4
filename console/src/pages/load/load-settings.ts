import { datesIn, doubtfulDatesIn } from '../../../../src/model/file-names';
import { readingFor } from '../../api/reading';
import type { SentDefinition } from '../../api/types';
import type { Upload } from '../../api/upload';
import { percentOf } from '../../messages/controls';
import type { Query } from '../../navigation/query';

type Guard = 'maxRejects' | 'maxDeleteRatio' | 'maxChangeRatio';

/** A batch's parameters, as the controls hold them. */
export type LoadSettings = Record<
  'mode' | 'source' | 'asOf' | 'label' | 'scope' | 'missingFields' | 'onDuplicate' | Guard,
  string
>;

export type Sources = Pick<SentDefinition, 'source' | 'sources' | 'history'>;

export const settingsOfSource = ({ source, sources }: Sources, name: string) => sources?.[name] ?? source;

/** What a source's batches start from. The guards of one batch are never carried to the next. */
export function usualSettings(dimension: Sources, source = ''): LoadSettings {
  const { defaults = {}, table } = settingsOfSource(dimension, source);
  const isFeed = table?.cursor !== undefined || dimension.source.deletedWhen !== undefined;
  return {
    mode: defaults.mode ?? (isFeed ? 'incremental' : 'snapshot'),
    source,
    asOf: '',
    label: '',
    scope: '',
    missingFields: defaults.missingFields ?? 'fail',
    onDuplicate: '',
    maxRejects: String(defaults.maxRejects ?? 0),
    maxDeleteRatio: String(percentOf(defaults.maxDeleteRatio ?? 0.2)),
    maxChangeRatio: String(percentOf(defaults.maxChangeRatio ?? 1)),
  };
}

/** For a new file: what its name says. Of the one before it keeps the source and, if it is that one mended, the mode. */
export function settingsFor({ name }: File, dimension: Sources, before: LoadSettings, last?: File): LoadSettings {
  const [date = '', another] = datesIn(name);
  return {
    ...usualSettings(dimension, before.source),
    ...(name === last?.name && { mode: before.mode }),
    asOf: another || doubtfulDatesIn(name).length > 0 ? '' : date,
    label: name,
  };
}

/** Change events are never all the members. */
export function underReading(settings: LoadSettings, { file, reading }: Upload): LoadSettings {
  return readingFor(file, reading).envelope ? { ...settings, mode: 'incremental' } : settings;
}

export const deletesOthers = ({ mode, source }: LoadSettings): boolean => mode === 'snapshot' && source === '';

export function loadQuery(settings: LoadSettings): Query {
  const { mode, source, scope, maxDeleteRatio, maxChangeRatio } = settings;
  const share = (percent: string) => percent && Number(percent) / 100;
  return {
    ...settings,
    source: mode === 'correction' ? '' : source,
    scope: deletesOthers(settings) ? scope : '',
    maxDeleteRatio: share(maxDeleteRatio),
    maxChangeRatio: share(maxChangeRatio),
  };
}
