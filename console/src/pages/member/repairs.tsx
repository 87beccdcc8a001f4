import { wholeList } from '../../api/request';
import type { Batch, Correction, Merge } from '../../api/types';
import { useResource } from '../../api/use-resource';
import { Badge } from '../../components/badge';
import { BatchLink } from '../../components/batch-link';
import { useDimension } from '../../components/dimension-context';
import { NamedValues } from '../../components/value';
import { MemberLink, Time } from '../../components/values';
import { onClocks } from '../../format/values';
import { batchUrl, dimensionUrl } from '../../navigation/paths';
import { ListSection } from './list-section';

export function Corrections({ member }: { member: string[] }) {
  const dimension = useDimension();
  const url = dimensionUrl(dimension.name, 'corrections', { key: member });
  const { data = [] } = useResource(url, { fetcher: wholeList<Correction> });
  return (
    <ListSection
      title="Corrections"
      name="corrections"
      rows={data}
      columns={[
        { heading: 'From', cell: ({ from }) => <Time value={from} /> },
        {
          heading: 'Until',
          cell: ({ to }) => (to === null ? 'its next change' : to === 'infinity' ? 'for good' : <Time value={to} />),
        },
        {
          heading: 'Sets',
          kind: 'wide',
          cell: ({ values, memberExists }) => (
            <>
              {memberExists !== null && <Badge word={memberExists ? 'existed' : 'deleted'} />}
              <NamedValues
                values={Object.entries(values).map(([name, value]) => [name, onClocks(dimension, name, value)])}
              />
            </>
          ),
        },
        { heading: 'Reason', cell: ({ batch }) => <Reason batch={batch} /> },
      ]}
    />
  );
}

export function Merges({ merges }: { merges: Merge[] }) {
  return (
    <ListSection
      title="Merges"
      name="merges"
      rows={merges}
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
  );
}

function Reason({ batch }: { batch: string }) {
  return <BatchLink id={batch} label={useResource<Batch>(batchUrl(batch)).data?.label} />;
}
