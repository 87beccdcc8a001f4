import type { Version } from '../../api/types';
import { useKnownAfter } from '../../components/as-known';
import { useDimension } from '../../components/dimension-context';
import { Paged } from '../../components/paged';
import { Table } from '../../components/table';
import { dimensionUrl } from '../../navigation/paths';
import type { Query } from '../../navigation/query';
import { useVersionColumns } from './version-columns';

interface FurtherVersionsProps {
  /** What the address calls it. */
  name: string;
  label: string;
  title: string;
  about: string;
  query: Query;
  timeOf: (version: Version) => string;
}

/** A second list below a tab's own, which is left out where it is empty. */
export function FurtherVersions({ name, label, title, about, query, timeOf }: FurtherVersionsProps) {
  const url = dimensionUrl(useDimension().name, 'versions', { ...query, knownAfter: useKnownAfter() });
  const columns = useVersionColumns(timeOf);
  return (
    <Paged<Version> name={name} url={url} size={20} empty={null}>
      {(versions) => (
        <section className="more">
          <h2>{title}</h2>
          <p className="muted">{about}</p>
          <Table label={label} columns={columns} rows={versions} />
        </section>
      )}
    </Paged>
  );
}
