import { wholeList } from '../../api/request';
import type { Batch, Correction, Merge } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { Badge } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { PagedRows } from '../../components/paged';
import { Table } from '../../components/table';
import { NamedValues } from '../../components/value';
import { MemberLink, Time } from '../../components/values';
import { batchUrl, dimensionUrl } from '../../navigation/paths';

export function Corrections({ member }: { member: string[] }) {
  const url = dimensionUrl(useDimension().name, 'corrections', { key: member });
  const { data = [] } = useResource(url, { fetcher: wholeList<Correction> });
  if (data.length === 0) return null;
  return (
    <section className="more">
      <h2>Corrections</h2>
      <PagedRows name="corrections" rows={data}>
        {(shown) => (
          <Table
            label="Corrections"
            rows={shown}
            columns={[
              { heading: 'From', cell: ({ from }) => <Time value={from} /> },
              {
                heading: 'Until',
                cell: ({ to }) =>
                  to === null ? 'its next change' : to === 'infinity' ? 'for good' : <Time value={to} />,
              },
              {
                heading: 'Sets',
                kind: 'wide',
                cell: ({ values, memberExists }) => (
                  <>
                    {memberExists !== null && <Badge word={memberExists ? 'existed' : 'deleted'} />}
                    <NamedValues values={Object.entries(values)} />
                  </>
                ),
              },
              { heading: 'Reason', cell: ({ batch }) => <Reason batch={batch} /> },
            ]}
          />
        )}
      </PagedRows>
    </section>
  );
}

export function Merges({ merges }: { merges: Merge[] }) {
  if (merges.length === 0) return null;
  return (
    <section className="more">
      <h2>Merges</h2>
      <PagedRows name="merges" rows={merges}>
        {(shown) => (
          <Table
            label="Merges"
            rows={shown}
            columns={[
              { heading: 'From', cell: ({ at }) => <Time value={at} /> },
              {
                heading: 'Merge',
                kind: 'wide',
                cell: ({ key, into, rename }) => (
                  <>
                    <MemberLink of={key} /> {rename ? 'has the new key' : 'is merged into'} <MemberLink of={into} />
                  </>
                ),
              },
              { heading: 'Reason', cell: ({ batch }) => <Reason batch={batch} /> },
            ]}
          />
        )}
      </PagedRows>
    </section>
  );
}

function Reason({ batch }: { batch: string }) {
  return <BatchLink id={batch} label={useResource<Batch>(batchUrl(batch)).data?.label} />;
}
