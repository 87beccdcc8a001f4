import type { ReactNode } from 'react';

export interface TableColumn<T> {
  heading: string;
  cell: (row: T, index: number) => ReactNode;
  /** `number` aligns right. `wide` takes the spare width and wraps, and on a phone makes each row a card. */
  kind?: 'number' | 'wide';
}

interface TableProps<T> {
  label: string;
  columns: (TableColumn<T> | false)[];
  rows: readonly T[];
  isChosen?: (row: T) => boolean;
}

/** Scrolls the table's box alone. `scrollIntoView` would take the page from where the row was chosen. */
function reveal(row: HTMLTableRowElement | null) {
  const box = row?.closest('.table');
  if (row && box) box.scrollTop = row.offsetTop - box.clientHeight / 4;
}

export function Table<T>({ label, columns, rows, isChosen }: TableProps<T>) {
  const shown = columns.filter((column) => column !== false);
  return (
    // It takes the focus so that the arrow keys can scroll it.
    <div className="table" role="group" aria-label={`${label}, scrollable`} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ heading, kind }, place) => (
              <th key={place} scope="col" className={kind}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} {...(isChosen?.(row) && { 'aria-current': true, ref: reveal })}>
              {shown.map(({ heading, cell, kind }, place) => (
                <td key={place} className={kind} data-heading={heading}>
                  {cell(row, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
