import { useEffect, useState } from 'react';
import { formatOfFile, type Reading } from '../../api/reading';
import type { Problem, Reject, Warning } from '../../api/types';
import { Control } from '../../components/control';
import { Disclosure } from '../../components/disclosure';
import type { ReadingName } from '../../messages/controls';
import { controlsNamedIn } from '../../messages/plain-words';
import { sheetsOf } from './sheets';

interface ReadingFieldsProps {
  reading: Reading;
  /** The options to offer. */
  names: ReadingName[];
  /** Without one, the rows are pulled. */
  file?: File;
  /** What the service last said of the file. */
  problem?: Problem;
  remarks?: (Warning | Reject)[];
  onChange: (reading: Reading) => void;
}

/** They open by themselves where one is in force, or a message names one. */
export function ReadingFields({ reading, names, file, problem, remarks = [], onChange }: ReadingFieldsProps) {
  const sheets = useSheets(file);
  const messages = [...remarks, ...(problem?.errors ?? [])].map(({ message }) => message);
  const named = controlsNamedIn([problem?.hint ?? '', ...messages]);
  const sheetOptions = sheets && {
    '': 'The first with the key',
    ...(reading.sheet && { [reading.sheet]: `${reading.sheet} (not in this workbook)` }),
    ...Object.fromEntries(sheets.map((sheet) => [sheet, sheet])),
  };
  return (
    <Disclosure
      title={`How to read the ${file ? 'file' : 'values'}`}
      needed={names.some((name) => reading[name] || named.includes(name))}
    >
      <div className="fields">
        {names.map((name) => (
          <Control
            key={name}
            name={name}
            value={reading[name]}
            options={name === 'sheet' ? sheetOptions : undefined}
            onChange={(value) => onChange({ ...reading, [name]: value })}
          />
        ))}
      </div>
      <small>This browser remembers these for the dimension.</small>
    </Disclosure>
  );
}

function useSheets(file: File | undefined): string[] | undefined {
  const [found, setFound] = useState<{ file: File; sheets: string[] }>();
  useEffect(() => {
    if (!file || formatOfFile(file) !== 'xlsx') return;
    // The service says what is wrong with a file that is no workbook.
    sheetsOf(file).then(
      (sheets) => setFound({ file, sheets }),
      () => undefined,
    );
  }, [file]);
  return found?.file === file ? found?.sheets : undefined;
}
