import { PagedRows } from '../../components/paged';
import { Table, type TableColumn } from '../../components/table';

interface ListSectionProps<T> {
  title: string;
  /** What the address calls it. */
  name: string;
  about?: string;
  rows: T[];
  columns: TableColumn<T>[];
}

/** A list that most members lack, and that is then left out. */
export function ListSection<T>({ title, name, about, rows, columns }: ListSectionProps<T>) {
  if (rows.length === 0) return null;
  return (
    <section className="more">
      <h2>{title}</h2>
      {about && <p className="muted">{about}</p>}
      <PagedRows name={name} rows={rows}>
        {(shown) => <Table label={title} rows={shown} columns={columns} />}
      </PagedRows>
    </section>
  );
}
