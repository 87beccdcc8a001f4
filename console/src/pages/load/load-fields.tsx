import { datesIn, doubtfulDatesIn } from '../../../../src/model/file-names';
import { Control } from '../../components/control';
import { Disclosure } from '../../components/disclosure';
import { MomentField } from '../../components/moment-field';
import { controlId } from '../../messages/controls';
import { deletesOthers, type LoadSettings, type Sources } from './load-settings';

interface LoadFieldsProps {
  settings: LoadSettings;
  onChange: (settings: LoadSettings) => void;
  dimension: Sources;
  /** The sources to choose from, where not all will do. The main one is the empty name. */
  sources?: string[];
  /** The modes to choose from, where not all will do. */
  modes?: Record<string, string>;
  /** Without one, the rows are pulled. */
  file?: File;
}

export function LoadFields({
  settings,
  onChange,
  dimension,
  modes,
  file,
  sources = ['', ...Object.keys(dimension.sources ?? {})],
}: LoadFieldsProps) {
  const bind = (name: keyof LoadSettings) => ({
    name,
    value: settings[name],
    onChange: (value: string) => onChange({ ...settings, [name]: value }),
  });
  const percent = { type: 'number', min: 0, max: 100, step: 'any' };
  const deletes = deletesOthers(settings);
  return (
    <>
      <div className="fields">
        {sources.length > 1 && settings.mode !== 'correction' && (
          <Control
            {...bind('source')}
            options={Object.fromEntries(sources.map((name) => [name, name || 'The main one']))}
          />
        )}
        <Control
          {...bind('mode')}
          options={modes}
          help={
            deletes && dimension.history?.onDelete !== 'ignore'
              ? 'Members that it leaves out are deleted.'
              : 'Other members stay as they are.'
          }
        />
        {file && <MomentField {...bind('asOf')} id={controlId('asOf')} label="As of" clock={dimension.history} />}
        <Control {...bind('label')} maxLength={1000} />
      </div>
      {file && !settings.asOf && <DateDoubt file={file} />}
      <div className="fields">
        <Control {...bind('maxRejects')} type="number" min={0} />
        {deletes && <Control {...bind('maxDeleteRatio')} {...percent} />}
      </div>
      <Disclosure title="More about this batch">
        <div className="fields">
          <Control {...bind('missingFields')} />
          <Control {...bind('onDuplicate')} />
          <Control {...bind('maxChangeRatio')} {...percent} />
          {deletes && <Control {...bind('scope')} />}
        </div>
      </Disclosure>
    </>
  );
}

function DateDoubt({ file: { name } }: { file: File }) {
  const [doubtful] = doubtfulDatesIn(name);
  if (!doubtful && datesIn(name).length < 2) return null;
  return (
    <p className="notice warnings" role="status">
      {doubtful
        ? `${doubtful} in the file's name is no day of the calendar, or could be two.`
        : "The file's name has several dates."}{' '}
      Set “As of”, or the rows take effect now.
    </p>
  );
}
