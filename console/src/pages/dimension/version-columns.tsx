import type { Version } from '../../api/types';
import { Marks } from '../../components/badge';
import { useDimension } from '../../components/dimension-context';
import type { TableColumn } from '../../components/table';
import { ColumnValue, MemberLink, Time } from '../../components/values';
import { attributeColumns, keyHeading } from '../../format/values';
import { useHiddenColumns } from './column-chooser';

/** `timeOf` gives the time at which a row's link opens its member. */
export function useVersionColumns(timeOf: (version: Version) => string): TableColumn<Version>[] {
  const dimension = useDimension();
  const hidden = useHiddenColumns();
  return [
    {
      heading: keyHeading(dimension),
      cell: (version) => (
        <>
          <MemberLink of={version.key} at={timeOf(version)} /> <Marks version={version} />
        </>
      ),
    },
    ...attributeColumns(dimension)
      .filter(({ name }) => !hidden.includes(name))
      .map(({ name, numeric }) => ({
        heading: name,
        kind: numeric ? ('number' as const) : undefined,
        cell: ({ attributes }: Version) => <ColumnValue column={name} value={attributes[name]} />,
      })),
    { heading: 'Version', kind: 'number', cell: ({ version }) => version },
    { heading: 'Valid from', cell: ({ validFrom, retired }) => retired || <Time value={validFrom} /> },
    { heading: 'Valid to', cell: ({ validTo, retired }) => retired || <Time value={validTo} /> },
  ];
}
