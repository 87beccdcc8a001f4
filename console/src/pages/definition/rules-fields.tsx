import { Control } from '../../components/control';
import { Disclosure } from '../../components/disclosure';
import { Check } from '../../components/field';
import { CONTROLS } from '../../messages/controls';
import type { Draft } from './draft';

const FIRST_VERSIONS = {
  startOfTime:
    'Facts from before its first load still find a member. In SQL, a past date then also shows members that came later.',
  observed: 'A past date shows just the members of then. Facts from before its first load find no version of a member.',
};

/** The rules of history, and what the main source's rows mean. Each list starts with the default. */
export function RulesFields({
  draft,
  onChange,
  isNew,
}: {
  draft: Draft;
  onChange: (draft: Draft) => void;
  isNew?: boolean;
}) {
  const { history = {}, source } = draft;
  const setHistory = (change: Draft['history']) => onChange({ ...draft, history: { ...history, ...change } });
  const setSource = (change: Draft['source']) => onChange({ ...draft, source: { ...source, ...change } });
  const rule = (name: 'firstVersionFrom' | 'onDelete' | 'onReappear' | 'onLate' | 'grain' | 'timeZone') => ({
    name,
    value: history[name],
    onChange: (value: string) => setHistory({ [name]: value }),
  });
  const ofSource = (name: 'effectiveAt' | 'expectEvery') => (
    <Control name={name} value={source[name]} onChange={(value) => setSource({ [name]: value || undefined })} />
  );
  const zones = ['UTC', history.timeZone ?? 'UTC', ...Intl.supportedValuesOf('timeZone')];
  return (
    <>
      <div className="fields">
        <Control {...rule('firstVersionFrom')} help={FIRST_VERSIONS[history.firstVersionFrom ?? 'startOfTime']} />
        <Control
          {...rule('onDelete')}
          onChange={(value) => setHistory({ onDelete: value as typeof history.onDelete, onReappear: undefined })}
        />
        {history.onDelete === 'markDeleted' && <Control {...rule('onReappear')} />}
      </div>
      <Disclosure title="More rules">
        <div className="rows">
          <div className="fields">
            {ofSource('effectiveAt')}
            <Control {...rule('timeZone')} options={Object.fromEntries(zones.map((zone) => [zone, zone]))} />
            {isNew && <Control {...rule('grain')} />}
            <Control {...rule('onLate')} />
            {ofSource('expectEvery')}
            <Control
              name="ignoredFields"
              value={source.ignoredFields?.join('\n')}
              onChange={(value) => setSource({ ignoredFields: value.split('\n') })}
            />
          </div>
          <Check checked={history.allowFuture ?? false} onChange={(allowFuture) => setHistory({ allowFuture })}>
            {CONTROLS.allowFuture.label}
          </Check>
        </div>
      </Disclosure>
    </>
  );
}
