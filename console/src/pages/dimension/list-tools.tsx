import type { ReactNode } from 'react';
import { MEDIA_TYPES } from '../../../../src/model/file-names';
import { download } from '../../api/request';
import { useAction } from '../../api/use-action';
import { ActionStatus } from '../../components/action-status';
import { KnownField, useKnownAfter } from '../../components/as-known';
import { withQuery } from '../../navigation/query';
import { ColumnChooser, useHiddenColumns } from './column-chooser';

interface ListToolsProps {
  /** The list that is shown. */
  url: string;
  /** What a file of it is called, in words. */
  title: string[];
  children: ReactNode;
}

/** A list's filters, its choice of columns, and its download: all its rows, under those filters and in those columns. */
export function ListTools({ url, title, children }: ListToolsProps) {
  const omit = useHiddenColumns();
  const saving = useAction<void>();
  const knownAfter = useKnownAfter();
  const name = [...title, knownAfter && `after-batch-${knownAfter}`]
    .filter(Boolean)
    .join('-')
    .replace(/[^\w.-]/g, '');
  const button = (format: 'csv' | 'xlsx', label: string) => (
    <button
      type="button"
      onClick={() =>
        saving.run('Writing the file', (task) =>
          download(withQuery(url, { omit }), MEDIA_TYPES[format], `${name}.${format}`, task),
        )
      }
    >
      {label}
    </button>
  );
  return (
    <div className="rows list-tools">
      <div className="toolbar">
        {children}
        <KnownField />
        <div className="actions">
          <ColumnChooser />
          {button('csv', 'Download CSV')}
          {button('xlsx', 'Download workbook')}
        </div>
      </div>
      <ActionStatus action={saving} />
    </div>
  );
}
