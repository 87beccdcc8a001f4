import { useEffect, useState } from 'react';
import { formatOfFile, readingNames, type Reading } from '../../api/reading';
import type { Problem, Reject, Warning } from '../../api/types';
import type { Upload } from '../../api/upload';
import { Control } from '../../components/control';
import { Disclosure } from '../../components/disclosure';
import { controlsNamedIn } from '../../messages/plain-words';
import { sheetsOf } from './sheets';

interface ReadingFieldsProps {
  upload: Upload;
  /** What the service last said of the file. */
  problem?: Problem;
  remarks?: (Warning | Reject)[];
  onChange: (reading: Reading) => void;
}

/** They open by themselves where one is in force, or a message names one. */
export function ReadingFields({ upload: { file, reading }, problem, remarks = [], onChange }: ReadingFieldsProps) {
  const names = readingNames(file);
  const sheets = useSheets(file);
  const messages = [...remarks, ...(problem?.errors ?? [])].map(({ message }) => message);
  const named = controlsNamedIn([problem?.hint ?? '', ...messages]);
  const sheetOptions = sheets && {
    '': 'The first with the key',
    ...(reading.sheet && { [reading.sheet]: `${reading.sheet} (not in this workbook)` }),
    ...Object.fromEntries(sheets.map((sheet) => [sheet, sheet])),
  };
  return (
    <Disclosure title="How to read the file" needed={names.some((name) => reading[name] || named.includes(name))}>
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

function useSheets(file: File): string[] | undefined {
  const [found, setFound] = useState<{ file: File; sheets: string[] }>();
  useEffect(() => {
    if (formatOfFile(file) !== 'xlsx') return;
    // The service says what is wrong with a file that is no workbook.
    sheetsOf(file).then(
      (sheets) => setFound({ file, sheets }),
      () => undefined,
    );
  }, [file]);
  return found?.file === file ? found.sheets : undefined;
}
