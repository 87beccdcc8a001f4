import { useEffectEvent, useLayoutEffect, useState } from 'react';
import { formatBytes } from '../format/numbers';

interface DropZoneProps {
  prompt: string;
  file?: File;
  disabled?: boolean;
  onFile: (file: File) => void;
}

/** A file picker. While it is on the page, a file can be dropped anywhere in the window. */
export function DropZone({ prompt, file, disabled, onFile }: DropZoneProps) {
  const [over, setOver] = useState(false);
  const [several, setSeveral] = useState(false);

  function take(files: FileList | null) {
    const [first, second] = files ?? [];
    setSeveral(second !== undefined);
    if (first && !second && !disabled) onFile(first);
  }

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take(event.dataTransfer.files);
  });

  useLayoutEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  return (
    <label className="drop-zone" data-over={over} data-filled={file !== undefined}>
      <input
        type="file"
        className="unseen"
        disabled={disabled}
        onChange={({ target }) => {
          take(target.files);
          // The same file can then be chosen again, once it is mended.
          target.value = '';
        }}
      />
      <svg viewBox="0 0 24 24" aria-hidden>
        <path d="M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8l-5-5v5h5M12 18v-6m-3 3 3-3 3 3" />
      </svg>
      <strong>{file?.name ?? prompt}</strong>
      <span>
        {file
          ? `${formatBytes(file.size)}. Drop or choose another file to replace it.`
          : 'Or choose one: CSV, TSV, Excel, JSON, NDJSON or Parquet, gzipped or not.'}
      </span>
      {several && <span role="alert">Drop one file at a time: each is a batch of its own.</span>}
    </label>
  );
}
