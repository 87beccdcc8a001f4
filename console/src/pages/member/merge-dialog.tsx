import { batchWrite } from '../../api/batches';
import type { Batch, Found } from '../../api/types';
import { refresh, useResource } from '../../api/use-resource';
import { useFields, useWrite } from '../../api/use-write';
import { BatchPreview } from '../../components/batch-preview';
import { useDimension } from '../../components/dimension-context';
import { Field, Select } from '../../components/field';
import { MomentField } from '../../components/moment-field';
import { Values } from '../../components/values';
import { WriteDialog } from '../../components/write-dialog';
import { WriteForm } from '../../components/write-form';
import { today } from '../../format/time';
import { keyInBody, keyLabel } from '../../format/values';
import { dimensionUrl } from '../../navigation/paths';
import { ReasonField } from './reason-field';

const KINDS = { duplicate: 'It was always a duplicate', merged: 'The two became one', renamed: 'Its key changed' };

export function MergeDialog({ member, onClose }: { member: string[]; onClose: () => void }) {
  const dimension = useDimension();
  const { name, businessKey } = dimension;
  const state = useWrite<Batch>();
  const [form, edit] = useFields(state, {
    into: businessKey.map(() => ''),
    kind: 'duplicate' as keyof typeof KINDS,
    at: today(dimension.history.timeZone),
    reason: '',
  });

  const { into, kind, at, reason } = form;
  const merge = { key: keyInBody(member), into, at: kind === 'duplicate' ? undefined : at, rename: kind === 'renamed' };
  return (
    <WriteDialog
      title={`Merge ${keyLabel(dimension, member)} into another member`}
      about="Lookups of this key then find the other's versions. Keys that facts hold still join, and a merge can be reverted."
      state={state}
      onClose={onClose}
    >
      <WriteForm
        state={state}
        write={batchWrite(
          name,
          dimensionUrl(name, 'merges', { label: reason }),
          { merges: [merge] },
          () => (refresh(), onClose()),
        )}
        verb="Merge"
        show={(batch) => (
          <>
            <Survivor member={into} />
            <BatchPreview batch={batch} />
          </>
        )}
      >
        <div className="fields">
          {businessKey.map((part, i) => (
            <Field key={part.name} label={`Into ${part.name}`}>
              <input
                required={!part.nullable}
                value={into[i]}
                onChange={({ target }) => edit({ into: into.with(i, target.value) })}
              />
            </Field>
          ))}
          <Field label="What happened">
            <Select value={kind} options={KINDS} onChange={(to) => edit({ kind: to })} />
          </Field>
          {kind !== 'duplicate' && <MomentField label="From" required value={at} onChange={(to) => edit({ at: to })} />}
        </div>
        <ReasonField value={reason} onChange={(to) => edit({ reason: to })} />
      </WriteForm>
    </WriteDialog>
  );
}

/** The service takes a key that has not been loaded yet, so only this shows a typing mistake. */
function Survivor({ member }: { member: string[] }) {
  const dimension = useDimension();
  const { name, attributes } = dimension;
  const include = attributes.map((each) => each.name).join();
  const { data } = useResource<Found>(dimensionUrl(name, 'lookup', { key: member, include, fallback: 'nearest' }));
  if (!data) return null;
  if (data.status === 'missing') {
    return (
      <p className="notice warnings" role="alert">
        No member has the key {keyLabel(dimension, member)} yet. Check it, unless a later load will bring it.
      </p>
    );
  }
  return (
    <div className="notice">
      <strong>It goes into {keyLabel(dimension, member)}</strong>
      <Values of={data.attributes ?? {}} />
    </div>
  );
}
