import { useDimension } from '../../components/dimension-context';
import { formatDuration } from '../../format/time';

/** The API says only that some source is late, so where several are expected it names them all. */
export function OverdueNotice() {
  const { source, sources = {} } = useDimension();
  const expected = Object.entries({ 'the main source': source, ...sources }).flatMap(([name, settings]) =>
    settings?.expectEvery ? `${name} (expected every ${formatDuration(settings.expectEvery)})` : [],
  );
  return (
    <p className="notice warnings pending" role="status">
      Overdue: no load has come in time from {expected.join(' or from ')}.
    </p>
  );
}
