import { datesIn } from '../../../../src/model/file-names';
import { Field, Select } from '../../components/field';
import { MomentField } from '../../components/moment-field';

const MODES = { snapshot: 'A snapshot of all members', incremental: 'Changes to some members' };
const MISSING = { fail: 'Refuse the file', keep: 'Keep their last values', null: 'Make them null' };

export interface LoadSettings {
  mode: keyof typeof MODES;
  asOf: string;
  label: string;
  missingFields: keyof typeof MISSING;
  maxRejects: string;
  maxDeleteRatio: number;
}

export const USUAL_SETTINGS: LoadSettings = {
  mode: 'snapshot',
  asOf: '',
  label: '',
  missingFields: 'fail',
  maxRejects: '0',
  maxDeleteRatio: 0.2,
};

/** What a file's name says of its batch. */
export function settingsFor({ name }: File, settings: LoadSettings): LoadSettings {
  const [date = '', another] = datesIn(name);
  return { ...settings, asOf: another ? '' : date, label: name };
}

export function LoadFields({
  settings,
  onChange,
}: {
  settings: LoadSettings;
  onChange: (settings: LoadSettings) => void;
}) {
  const set = (change: Partial<LoadSettings>) => onChange({ ...settings, ...change });
  const isSnapshot = settings.mode === 'snapshot';
  return (
    <>
      <div className="fields">
        <Field
          label="The file holds"
          help={isSnapshot ? 'Members that it leaves out are deleted.' : 'Other members stay as they are.'}
        >
          <Select value={settings.mode} options={MODES} onChange={(mode) => set({ mode })} />
        </Field>
        <MomentField label="As of" value={settings.asOf} onChange={(asOf) => set({ asOf })} />
        <Field label="Label">
          <input value={settings.label} maxLength={1000} onChange={({ target }) => set({ label: target.value })} />
        </Field>
        <Field label="Rejected rows to allow">
          <input
            type="number"
            min={0}
            value={settings.maxRejects}
            onChange={({ target }) => set({ maxRejects: target.value })}
          />
        </Field>
        <Field label="Columns that the file lacks">
          <Select
            value={settings.missingFields}
            options={MISSING}
            onChange={(missingFields) => set({ missingFields })}
          />
        </Field>
      </div>
      {isSnapshot && (
        <label className="check">
          <input
            type="checkbox"
            checked={settings.maxDeleteRatio === 1}
            onChange={({ target }) => set({ maxDeleteRatio: target.checked ? 1 : USUAL_SETTINGS.maxDeleteRatio })}
          />
          Allow it to delete more than a fifth of the members
        </label>
      )}
    </>
  );
}
