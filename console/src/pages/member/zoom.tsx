import { formatCount } from '../../format/numbers';
import { setQuery, useParameter } from '../../navigation/router';

const FACTOR = 4;

/** The versions that the timeline shows, by their places from 1. The address holds them as `zoom=<first>-<last>`. */
export function useZoom(total: number) {
  const fit = (start: number, wanted: number) => {
    const count = Math.min(total, Math.max(1, Math.round(wanted)));
    return { count, first: Math.min(total - count + 1, Math.max(1, Math.round(start))) };
  };
  const [, from = 1, to = total] = /^(\d+)-(\d+)$/.exec(useParameter('zoom'))?.map(Number) ?? [];
  function show(start: number, wanted: number) {
    const { first, count } = fit(start, wanted);
    setQuery({ zoom: count === total ? '' : `${first}-${first + count - 1}` });
  }
  return { ...fit(from, to - from + 1), total, show };
}

/** `chosen` is the place of the version that zooming in keeps in view. */
export function ZoomButtons({ zoom, chosen }: { zoom: ReturnType<typeof useZoom>; chosen: number }) {
  const { first, count, total, show } = zoom;
  const last = first + count - 1;
  const centre = chosen >= first && chosen <= last ? chosen : (first + last) / 2;
  const scale = (wanted: number) => show(centre - (wanted - 1) / 2, wanted);
  const button = (label: string, possible: boolean, act: () => void) => (
    <button type="button" aria-disabled={!possible} onClick={act}>
      {label}
    </button>
  );
  return (
    <div className="actions">
      <span className="muted" role="status">
        Versions {formatCount(first)} to {formatCount(last)} of {formatCount(total)}
      </span>
      {button('Earlier', first > 1, () => show(first - count, count))}
      {button('Later', last < total, () => show(first + count, count))}
      {button('Zoom in', count > 1, () => scale(count / FACTOR))}
      {button('Zoom out', count < total, () => scale(count * FACTOR))}
    </div>
  );
}
