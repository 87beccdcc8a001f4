import { batchWrite } from '../../api/batches';
import { parseJson } from '../../api/json';
import type { Attribute, Batch, Version } from '../../api/types';
import { refresh } from '../../api/use-resource';
import { useFields, useWrite } from '../../api/use-write';
import { BatchPreview } from '../../components/batch-preview';
import { useDimension } from '../../components/dimension-context';
import { Check, Field, Select } from '../../components/field';
import { MomentField } from '../../components/moment-field';
import { WriteDialog } from '../../components/write-dialog';
import { WriteForm } from '../../components/write-form';
import { today } from '../../format/time';
import { isNumeric, valueText } from '../../format/values';
import { dimensionUrl } from '../../navigation/paths';
import { asOneRow } from './correction-refusal';
import { ReasonField } from './reason-field';

const ENDS = { next: 'Until the value next changes', time: 'Until a time', ever: 'For good' };
const EXISTENCE = { '': 'As the source said', true: 'It existed', false: 'It did not exist' };
const NOT_JSON = 'This is not JSON. Put double quotes around names and text.';

interface Form {
  from: string;
  ends: keyof typeof ENDS;
  to: string;
  exists: keyof typeof EXISTENCE;
  /** The attributes that are corrected, as typed. */
  values: Map<string, string>;
  reason: string;
}

interface CorrectDialogProps {
  /** Its values are the ones to start from. */
  version: Version;
  /** The interval to start from: the version's, or that of a deletion after it. */
  interval: Pick<Version, 'validFrom' | 'validTo'>;
  onClose: () => void;
}

export function CorrectDialog({ version, interval: { validFrom, validTo }, onClose }: CorrectDialogProps) {
  const { name, attributes, columns, history } = useDimension();
  const state = useWrite<Batch>();
  const [form, edit] = useFields<Form>(state, {
    from: validFrom,
    ends: validTo === null ? 'next' : 'time',
    to: validTo ?? today(history.timeZone),
    exists: '',
    values: new Map(),
    reason: '',
  });

  const open = attributes.filter(({ discontinued }) => !discontinued);
  const row = {
    ...version.key,
    ...Object.fromEntries(
      open.flatMap((each) =>
        form.values.has(each.name) ? [[each.name, sent(each, form.values.get(each.name)!)]] : [],
      ),
    ),
    [columns.validFrom]: form.from,
    [columns.validTo]: { next: null, time: form.to, ever: 'infinity' }[form.ends],
    member_exists: form.exists || undefined,
  };
  const url = dimensionUrl(name, 'batches', { mode: 'correction', label: form.reason });
  const write = batchWrite(name, url, [row], () => (refresh(), onClose()));

  return (
    <WriteDialog
      title="Correct this member"
      about="A correction overrides the sources, also when they send the wrong value again. It is a batch, and can be reverted."
      state={state}
      onClose={onClose}
    >
      <WriteForm
        state={state}
        write={{ ...write, preview: (task) => write.preview(task).catch(asOneRow(columns)) }}
        verb="Apply the correction"
        show={(batch) => <BatchPreview batch={batch} />}
      >
        <div className="fields">
          <MomentField label="From" required value={form.from} onChange={(from) => edit({ from })} />
          <Field label="It holds">
            <Select value={form.ends} options={ENDS} onChange={(ends) => edit({ ends })} />
          </Field>
          {form.ends === 'time' && (
            <MomentField label="Until" required value={form.to} onChange={(to) => edit({ to })} />
          )}
          <Field label="The member">
            <Select value={form.exists} options={EXISTENCE} onChange={(exists) => edit({ exists })} />
          </Field>
        </div>
        <ValueFields attributes={open} version={version} values={form.values} onChange={(values) => edit({ values })} />
        <ReasonField value={form.reason} onChange={(reason) => edit({ reason })} />
      </WriteForm>
    </WriteDialog>
  );
}

interface ValueFieldsProps {
  attributes: Attribute[];
  version: Version;
  values: Form['values'];
  onChange: (values: Form['values']) => void;
}

function ValueFields({ attributes, version, values, onChange }: ValueFieldsProps) {
  function set(name: string, text: string | undefined) {
    const others = [...values].filter(([other]) => other !== name);
    onChange(new Map(text === undefined ? others : [...others, [name, text]]));
  }
  return (
    <fieldset className="corrected">
      <legend className="muted">Only ticked values are corrected. An empty one is null.</legend>
      {attributes.map(({ name, type }) => {
        const held = version.attributes[name] ?? null;
        const text =
          values.get(name) ?? (held === null ? '' : type === 'json' ? JSON.stringify(held) : valueText(held));
        return (
          <div key={name}>
            <Check checked={values.has(name)} onChange={(checked) => set(name, checked ? text : undefined)}>
              {name}
            </Check>
            {/* An input would drop a value's line breaks. */}
            <textarea
              rows={1}
              aria-label={`Value of ${name}`}
              value={text}
              ref={(area) => area?.setCustomValidity(type === 'json' && !isJson(text || 'null') ? NOT_JSON : '')}
              onChange={({ target }) => set(name, target.value)}
            />
          </div>
        );
      })}
    </fieldset>
  );
}

/** A number goes as one, so that the source's decimal mark has no say in it. Anything else the service judges. */
function sent({ type }: Attribute, text: string): unknown {
  if (text === '') return null;
  return (type === 'json' || isNumeric(type)) && isJson(text) ? parseJson(text) : text;
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
