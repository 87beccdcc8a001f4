import { Dialog } from '../../components/dialog';
import { DialogButton } from '../../components/dialog-button';
import { useDimension } from '../../components/dimension-context';
import { Check } from '../../components/field';
import { attributeColumns } from '../../format/values';
import { setQuery, useAddress } from '../../navigation/router';

/** The attribute columns that the address hides. One that has since been renamed is passed over. */
export function useHiddenColumns(): string[] {
  const hidden = useAddress().searchParams.getAll('hide');
  return attributeColumns(useDimension()).flatMap(({ name }) => (hidden.includes(name) ? name : []));
}

export function ColumnChooser() {
  const names = attributeColumns(useDimension()).map(({ name }) => name);
  const hidden = useHiddenColumns();
  const hide = (columns: string[]) => setQuery({ hide: columns });
  const count = hidden.length > 0 ? ` (${names.length - hidden.length} of ${names.length})` : '';
  return (
    <DialogButton label={`Columns${count}`}>
      {(close) => (
        <Dialog title="Columns to show" onClose={close}>
          <div className="actions">
            <button type="button" onClick={() => hide([])}>
              All
            </button>
            <button type="button" onClick={() => hide(names)}>
              None
            </button>
          </div>
          <div className="choices">
            {names.map((name) => (
              <Check
                key={name}
                checked={!hidden.includes(name)}
                onChange={(shown) => hide(shown ? hidden.filter((other) => other !== name) : [...hidden, name])}
              >
                {name}
              </Check>
            ))}
          </div>
        </Dialog>
      )}
    </DialogButton>
  );
}
